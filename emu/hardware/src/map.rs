//! The memory map: which chip answers at an address.

use x68kit_m68k::Address;

/// The opcode that, followed by an id word, hands the CPU to firmware that runs on the host. It does
/// so only from [`ROM_START`] up; anywhere else it is the illegal instruction that it is on a 68000.
pub const HOST_CALL: u16 = 0x7100;

/// Where the ROM sockets for code start.
pub const ROM_START: Address = Address(0x00FC_0000);

/// Where [`Hardware::install_rom`](crate::Hardware::install_rom) puts its code.
pub const ROM_BASE: u32 = 0xFF_0000;

/// A word of the map above main memory. Offsets are in bytes and even; registers are numbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    GraphicsVram(usize),
    TextVram(usize),
    Crtc(usize),
    VideoController(usize),
    Dmac(usize),
    SupervisorArea,
    /// An 8-bit chip, wired to the odd addresses, and the number of its register.
    Port(Chip, usize),
    Sprites(usize),
    Sram(usize),
    CharacterRom(usize),
    /// The IPL and SCSI ROM sockets, below our own code.
    BlankRom,
    Rom(usize),
}

/// The 8-bit chips.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Chip {
    Mfp,
    Rtc,
    Printer,
    SystemPort,
    Opm,
    Adpcm,
    Floppy,
    HardDisk,
    Scc,
    Ppi,
    IoController,
}

impl Chip {
    /// Whether the chip leaves a byte access to an even address unanswered.
    pub(crate) fn faults_at_even_bytes(self) -> bool {
        !matches!(self, Self::Printer | Self::SystemPort | Self::HardDisk | Self::IoController)
    }
}

/// What answers at a 24-bit `address`. Each chip repeats through its 8 KB slot.
#[inline]
pub(crate) fn decode(address: u32) -> Option<Target> {
    let offset = |size: usize| address as usize & (size - 1) & !1;
    let port = |chip, registers: usize| Target::Port(chip, offset(registers * 2) / 2);
    Some(match address {
        0xC0_0000..0xE0_0000 => Target::GraphicsVram(offset(0x20_0000)),
        0xE0_0000..0xE8_0000 => Target::TextVram(offset(0x8_0000)),
        0xE8_0000..0xE8_2000 => Target::Crtc(offset(0x800)),
        0xE8_2000..0xE8_4000 => Target::VideoController(offset(0x1000)),
        0xE8_4000..0xE8_6000 => Target::Dmac(offset(0x100)),
        0xE8_6000..0xE8_8000 => Target::SupervisorArea,
        0xE8_8000..0xE8_A000 => port(Chip::Mfp, 32),
        0xE8_A000..0xE8_C000 => port(Chip::Rtc, 16),
        0xE8_C000..0xE8_E000 => port(Chip::Printer, 2),
        0xE8_E000..0xE9_0000 => port(Chip::SystemPort, 8),
        0xE9_0000..0xE9_2000 => port(Chip::Opm, 2),
        0xE9_2000..0xE9_4000 => port(Chip::Adpcm, 2),
        0xE9_4000..0xE9_6000 => port(Chip::Floppy, 4),
        0xE9_6000..0xE9_8000 => port(Chip::HardDisk, 4),
        0xE9_8000..0xE9_A000 => port(Chip::Scc, 4),
        0xE9_A000..0xE9_C000 => port(Chip::Ppi, 4),
        0xE9_C000..0xE9_E000 => port(Chip::IoController, 2),
        0xEB_0000..0xEC_0000 => Target::Sprites(offset(0x1_0000)),
        0xED_0000..0xED_4000 => Target::Sram(offset(0x4000)),
        0xF0_0000..0xFC_0000 => Target::CharacterRom(offset(0x10_0000)),
        0xFC_0000..ROM_BASE => Target::BlankRom,
        ROM_BASE.. => Target::Rom(offset(0x1_0000)),
        _ => return None,
    })
}
