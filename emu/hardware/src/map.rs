//! The memory map: every chip on the board, its interrupt level and the regions that it answers in.
//!
//! The CPU, the DMAC and the firmware all go through this table. A region's wait differs from model
//! to model, so it is in [`Timing`](crate::Timing), under the region's name.
//!
//! Reference: XEiJ's `MemoryMappedDevice.java`.

use x68kit_m68k::Address;

use crate::board::board;
use crate::chips::{
    area_set, disk_bus, dmac, fdc, io_controller, keyboard, mfp, midi, mouse, ppi, printer, rom,
    rtc, sasi, scc, sram, system_port,
};
use crate::{sound, video};

// Events that fall on one cycle run in the order of this table.
//
// field: chip, interrupt level {
//     region: addresses, size of each mirror, width, kind;
// }
board! {
    main_memory: 0x00_0000..0xC0_0000;

    video: video::Video {
        GraphicsVram:    0xC0_0000..0xE0_0000, 0x20_0000, Word,    Memory;
        TextVram:        0xE0_0000..0xE8_0000, 0x08_0000, Word,    Memory;
        Crtc:            0xE8_0000..0xE8_2000, 0x800,     Word,    Io;
        VideoController: 0xE8_2000..0xE8_4000, 0x1000,    Word,    Memory;
        Sprites:         0xEB_0000..0xEC_0000, 0x1_0000,  Word,    Memory;
    }
    mfp: mfp::Mfp, level 6 {
        Mfp:             0xE8_8000..0xE8_A000, 0x40,      Byte,    Io;
    }
    keyboard: keyboard::Keyboard {}
    sound: sound::Sound {
        Opm:             0xE9_0000..0xE9_2000, 4,         Byte,    Io;
        Adpcm:           0xE9_2000..0xE9_4000, 4,         Byte,    Io;
    }
    dmac: dmac::Dmac, level 3 {
        Dmac:            0xE8_4000..0xE8_6000, 0x100,     Word,    Io;
    }
    #[serde(skip)]
    area_set: area_set::AreaSet {
        AreaSet:         0xE8_6000..0xE8_8000, 2,         LaxByte, Io;
    }
    rtc: rtc::Rtc {
        Rtc:             0xE8_A000..0xE8_C000, 0x20,      Byte,    Io;
    }
    printer: printer::Printer {
        Printer:         0xE8_C000..0xE8_E000, 4,         LaxByte, Io;
    }
    system_port: system_port::SystemPort {
        SystemPort:      0xE8_E000..0xE9_0000, 0x10,      LaxByte, Io;
    }
    fdc: fdc::Fdc {
        Fdc:             0xE9_4000..0xE9_6000, 8,         Byte,    Io;
    }
    scsi: disk_bus::DiskBus {}
    sasi: sasi::Sasi {
        Sasi:            0xE9_6000..0xE9_8000, 8,         LaxByte, Io;
    }
    scc: scc::Scc, level 5 {
        Scc:             0xE9_8000..0xE9_A000, 8,         Byte,    Io;
    }
    mouse: mouse::Mouse {}
    ppi: ppi::Ppi {
        Ppi:             0xE9_A000..0xE9_C000, 8,         Byte,    Io;
    }
    io_controller: io_controller::IoController, level 1 {
        IoController:    0xE9_C000..0xE9_E000, 4,         LaxByte, Io;
    }
    midi: midi::MidiBoard, level 4 {
        Midi:            0xEA_E000..0xEB_0000, 0x2000,    Byte,    Io;
    }
    sram: sram::Sram {
        Sram:            0xED_0000..0xED_4000, 0x4000,    Word,    Memory;
    }
    rom: rom::Rom {
        CharacterRom:    0xF0_0000..0xFC_0000, 0x10_0000, Word,    Memory;
        Rom:             0xFC_0000..0x100_0000, 0x4_0000, Word,    Memory;
    }
}

/// Regions start and end at multiples of this.
const PAGE: u32 = 0x2000;
const PAGE_COUNT: usize = (Address::MASK / PAGE) as usize + 1;

/// A map in which regions overlap or are misaligned does not compile.
static PAGES: [Option<Region>; PAGE_COUNT] = {
    let (mut pages, mut index) = ([None; PAGE_COUNT], 0);
    while index < Region::ALL.len() {
        let Row { addresses, mirror, .. } = Region::ALL[index].row();
        assert!(addresses.start.is_multiple_of(PAGE) && addresses.end.is_multiple_of(PAGE));
        assert!(mirror.is_power_of_two() && addresses.start.is_multiple_of(mirror));
        let mut page = addresses.start / PAGE;
        while page < addresses.end / PAGE {
            assert!(pages[page as usize].is_none());
            pages[page as usize] = Some(Region::ALL[index]);
            page += 1;
        }
        index += 1;
    }
    pages
};

impl Region {
    /// The region that `address` is in, if anything answers there.
    #[inline]
    pub fn at(address: Address) -> Option<Self> {
        PAGES[(address.masked().0 / PAGE) as usize]
    }
}
