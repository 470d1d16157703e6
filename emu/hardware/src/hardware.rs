//! The chips as one machine, and what the host may do to it.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use x68kit_m68k::{Access, AccessSize, Address, Bus, BusError, Cpu, Cycles, Ram};

use crate::chips::area_set;
use crate::chips::fdc::Fdc;
use crate::clock::Clock;
use crate::input::{Buttons, Event, InputEvent, Lever};
use crate::map::Chips;
use crate::render::Frame;
use crate::sound::Sample;
use crate::unsaved::Unsaved;
use crate::video::{ConsoleEdit, GRAPHICS_VRAM_WORDS, TEXT_VRAM_BYTES, TextWindow};
use crate::{Region, SentByte, Timing};

/// What differs between machines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    /// The CPU's clock.
    pub clock_hz: u32,
    /// The size of main memory in bytes, for SRAM to report.
    pub ram_size: u32,
    /// What the calendar clock shows at cycle 0.
    pub start_seconds_since_1980: u64,
    /// How long bus cycles take.
    pub timing: Timing,
}

impl Config {
    pub(crate) fn clock(self) -> Clock {
        Clock::new(self.clock_hz)
    }
}

impl Default for Config {
    /// 10 MHz with no waits and 12 MB, at the start of 1980.
    fn default() -> Self {
        Self {
            clock_hz: 10_000_000,
            ram_size: 12 << 20,
            start_seconds_since_1980: 0,
            timing: Timing::NO_WAITS,
        }
    }
}

/// The X68000's chips, memory map and scheduler.
///
/// Methods that take `now` want the CPU's cycle count, which must never go back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hardware {
    pub(crate) clock: Clock,
    pub(crate) timing: Timing,
    pub(crate) chips: Chips,
    // What the chips last said. The CPU asks for both after every access.
    pub(crate) next_event: Cycles,
    pub(crate) interrupt_level: u8,
    /// What peripherals have been sent, until the host takes it.
    #[serde(skip)]
    pub(crate) sent: Unsaved<Vec<SentByte>>,
    /// How long the DMAC has held the bus during this call of a [`Bus`] method.
    #[serde(skip)]
    pub(crate) hold: Cycles,
    /// What DMA and the firmware have read, while a debugger takes a step.
    #[serde(skip)]
    pub(crate) reads: Option<Vec<Range<u32>>>,
}

impl Hardware {
    /// The machine at cycle 0, in the state that the IPL leaves: screen mode 16 showing text, and
    /// the keyboard and the 100 Hz tick ready to interrupt. Rendering is off.
    pub fn new(config: Config) -> Self {
        let mut chips = Chips::new(config);
        chips.update_beam(Cycles::ZERO);
        Self {
            clock: config.clock(),
            timing: config.timing,
            next_event: chips.next_event(),
            interrupt_level: chips.interrupt_level(),
            sent: Unsaved::default(),
            chips,
            hold: Cycles::ZERO,
            reads: None,
        }
    }

    /// Resets the whole machine, as at power-on: the chips take their reset state, and the CPU
    /// starts from the two vectors at [`ROM_BASE`](crate::ROM_BASE). Memories keep their contents.
    pub fn reset_machine(&mut self, cpu: &mut Cpu, ram: &mut Ram) {
        cpu.add_cycles(self.advance(ram, cpu.cycles()));
        self.reset(ram, cpu.cycles());
        ram.set_supervisor_limit(Address(area_set::STEP));
        let [stack_pointer, pc] = self.chips.rom.reset_vectors();
        cpu.reset(stack_pointer, Address(pc));
    }

    /// Puts up to 64 KB of code at [`ROM_BASE`](crate::ROM_BASE).
    pub fn install_rom(&mut self, code: &[u8]) {
        self.chips.rom.install(code);
    }

    /// Puts code in the SCSI ROM's socket, `offset` bytes from [`ROM_START`](crate::ROM_START).
    pub fn install_scsi_rom(&mut self, offset: usize, code: &[u8]) {
        self.chips.rom.install_scsi(offset, code);
    }

    /// Fits an IPL ROM of the user's. It is left out when the hardware is serialised.
    pub fn install_ipl_rom(&mut self, image: &[u8; crate::IPL_BYTES]) {
        self.chips.rom.install_ipl(image);
    }

    /// The CPU's clock.
    pub fn clock_hz(&self) -> u32 {
        self.clock.hz() as u32
    }

    /// The byte at an address above main memory, with no side effect; nothing if no chip is there.
    pub fn peek(&self, address: Address, now: Cycles) -> Option<u8> {
        let access = Access::supervisor(address, AccessSize::Word, now);
        let word = self.peek_region(self.request(Region::at(address)?, access)).ok()?;
        Some(word.to_be_bytes()[usize::from(address.is_odd())])
    }

    /// Works the keyboard, a joystick, the mouse or the far end of the serial cable.
    pub fn input(&mut self, event: impl Into<Event>, now: Cycles) {
        let chips = &mut self.chips;
        match event.into() {
            Event::Input(InputEvent::Key { code, down }) => {
                chips.keyboard.key(code, down, now, self.clock);
                chips.update_keyboard(now);
            }
            Event::Input(InputEvent::Joystick { port, buttons }) => {
                if let Some(pad) = chips.ppi.pads.get_mut(usize::from(port)) {
                    pad.buttons = buttons;
                }
            }
            Event::Lever { port, lever, position } => {
                if let Some(pad) = chips.ppi.pads.get_mut(usize::from(port)) {
                    pad.levers[lever as usize] = position;
                }
            }
            Event::Input(InputEvent::MouseMove { dx, dy }) => chips.mouse.moved(dx, dy),
            Event::Input(InputEvent::MouseButton { button, down }) => {
                chips.mouse.set_button(button, down);
            }
            Event::Serial(byte) => chips.scc.send_to_port(byte, now, self.clock),
            Event::Floppy { drive, disk } => {
                chips.fdc.change_disk(drive, disk.map(usize::from), now, self.clock);
                Fdc::update_interrupts(self);
            }
            // That takes the CPU too: see `reset_machine`.
            Event::Reset => {}
        }
        self.reschedule();
    }

    /// The input that would let go of every key, button and lever that is held.
    pub fn releases(&self) -> Vec<Event> {
        let pads = || (0..).zip(&self.chips.ppi.pads);
        let keys = self.chips.keyboard.held().map(|code| InputEvent::Key { code, down: false });
        let sticks = pads().filter(|(_, pad)| pad.buttons != Buttons::NONE);
        let sticks = sticks.map(|(port, _)| InputEvent::Joystick { port, buttons: Buttons::NONE });
        let mouse =
            self.chips.mouse.held().map(|button| InputEvent::MouseButton { button, down: false });
        let levers = pads().flat_map(|(port, pad)| {
            let pushed = Lever::ALL.into_iter().filter(|&lever| pad.levers[lever as usize] != 0);
            pushed.map(move |lever| Event::Lever { port, lever, position: 0 })
        });
        keys.chain(sticks).chain(mouse).map(Event::Input).chain(levers).collect()
    }

    /// When the guest last read the first joystick, if it has since the machine was made or loaded.
    /// `tst.b $E9A001` does not count: it is the usual short delay, and tells nothing of the stick.
    pub fn joystick_read_at(&self) -> Option<Cycles> {
        *self.chips.ppi.last_read
    }

    /// Whether the guest has switched the power off.
    pub fn is_powered_off(&self) -> bool {
        self.chips.system_port.is_powered_off()
    }
}

/// The battery-backed SRAM.
impl Hardware {
    /// The battery-backed memory at `$ED0000`.
    pub fn sram(&self) -> &[u8] {
        self.chips.sram.bytes.as_slice()
    }

    /// The same, for the host to fill with what an earlier run left there.
    pub fn sram_mut(&mut self) -> &mut [u8] {
        self.chips.sram.bytes.as_mut_slice()
    }

    /// Whether the guest has changed SRAM since the last call. The answer is not saved.
    pub fn take_sram_written(&mut self) -> bool {
        self.chips.sram.take_dirty()
    }
}

/// Reads that are not the CPU's, for a debugger's watchpoints.
impl Hardware {
    /// Starts a log of them.
    pub fn log_reads(&mut self) {
        self.reads = Some(Vec::new());
    }

    /// Adds to the log, if there is one.
    #[inline]
    pub fn note_read(&mut self, start: Address, length: u32) {
        if let Some(reads) = &mut self.reads {
            reads.push(start.masked().0..start.masked().0.saturating_add(length));
        }
    }

    /// Ends the log.
    pub fn take_reads(&mut self) -> Vec<Range<u32>> {
        self.reads.take().unwrap_or_default()
    }
}

/// The picture.
impl Hardware {
    /// How many times vertical display has ended.
    pub fn frame_count(&self) -> u64 {
        self.chips.video.frames()
    }

    /// When [`frame_count`](Self::frame_count) next goes up, unless the guest changes the mode.
    pub fn next_frame_at(&self) -> Cycles {
        self.chips.video.frame_ends_at()
    }

    /// Switches drawing on or off. The guest cannot tell, and the setting is not saved.
    ///
    /// Switching it on draws the picture at once, as [`redraw`](Self::redraw) does.
    pub fn set_rendering(&mut self, on: bool) {
        self.chips.video.set_rendering(on);
    }

    /// Draws the whole picture from the present state, without waiting for the beam and so without
    /// raster effects. It is for the last picture of a program that has ended.
    pub fn redraw(&mut self) {
        self.chips.video.redraw();
    }

    /// The picture, which is empty while rendering is off. It is one whole frame from the moment
    /// that the frame count goes up until the end of vertical blanking.
    pub fn frame(&self) -> &Frame {
        self.chips.video.frame()
    }
}

/// The sound.
impl Hardware {
    /// Switches synthesis on or off. The guest cannot tell, and the setting is not saved.
    ///
    /// While it is on, samples pile up until [`take_audio`](Self::take_audio) is called.
    pub fn set_audio_enabled(&mut self, on: bool, now: Cycles) {
        self.chips.sound.set_audio_enabled(on, now);
    }

    /// The sound since the last call, at [`SAMPLE_RATE`](crate::SAMPLE_RATE).
    pub fn take_audio(&mut self, now: Cycles) -> Vec<Sample> {
        self.chips.sound.take_samples(now)
    }
}

/// Direct access, for firmware that runs on the host.
impl Hardware {
    /// Reads as the CPU would in supervisor state, and makes it wait as long.
    pub fn read_for_firmware(
        &mut self,
        cpu: &mut Cpu,
        ram: &mut Ram,
        address: Address,
        size: AccessSize,
    ) -> Result<u16, BusError> {
        let response = self.read(ram, Access::supervisor(address, size, cpu.cycles()));
        cpu.add_cycles(response.wait);
        response.result
    }

    /// Writes as the CPU would in supervisor state, and makes it wait as long.
    pub fn write_for_firmware(
        &mut self,
        cpu: &mut Cpu,
        ram: &mut Ram,
        address: Address,
        size: AccessSize,
        value: u16,
    ) -> Result<(), BusError> {
        let response = self.write(ram, Access::supervisor(address, size, cpu.cycles()), value);
        cpu.add_cycles(response.wait);
        response.result
    }

    /// The four text planes, one after another, past the CRTC's mask and simultaneous access.
    pub fn text_vram(&mut self, now: Cycles) -> &mut [u8; TEXT_VRAM_BYTES] {
        self.chips.video.text_vram(now)
    }

    /// If not, it is blank from power-on, and takes none of the host's memory until it is touched.
    pub fn is_text_vram_used(&self) -> bool {
        !self.chips.video.scene().text.is_untouched()
    }

    /// Changes the console's part of text VRAM, at next to no cost while nothing looks at it.
    pub fn edit_console(&mut self, window: TextWindow, edit: ConsoleEdit, now: Cycles) {
        self.chips.video.edit_console(window, edit, now);
    }

    /// Graphics VRAM as it is stored: 512x512 words, with 4-bit page 0 in the lowest nibble.
    pub fn graphics_vram(&mut self, now: Cycles) -> &mut [u16; GRAPHICS_VRAM_WORDS] {
        self.chips.video.graphics_vram(now)
    }

    /// What was written to CRTC register R00 to R23, most of which the guest cannot read.
    pub fn crtc_register(&self, number: usize) -> u16 {
        self.chips.video.scene().crtc.register(number)
    }

    /// Whether the SCC would interrupt with `vector` for each byte from the mouse.
    pub fn mouse_interrupts_with(&self, vector: u8) -> bool {
        self.chips.scc.mouse_interrupts_with(vector)
    }

    /// The three bytes that the mouse would send the SCC: its buttons, and its motion in x and y.
    pub fn take_mouse_packet(&mut self) -> [u8; 3] {
        self.chips.mouse.take_packet()
    }

    /// The calendar clock, in seconds since 1980 began.
    pub fn calendar(&self, now: Cycles) -> u64 {
        self.chips.rtc.seconds(self.clock.seconds(now))
    }

    /// Sets the calendar clock.
    pub fn set_calendar(&mut self, seconds_since_1980: u64, now: Cycles) {
        self.chips.rtc.set_seconds(seconds_since_1980, self.clock.seconds(now));
    }
}
