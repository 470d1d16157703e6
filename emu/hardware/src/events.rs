//! The wiring between chips: what each event does, and when the next is due.

use x68kit_m68k::{Access, AccessSize, Address, BusError, Cycles, Ram};

use crate::Hardware;
use crate::dmac::{ADPCM_CHANNEL, Channel, DmaBus, Pace};
use crate::map::{self, Target};
use crate::mfp::input;
use crate::scheduler::Event;

pub(crate) const MFP_LEVEL: u8 = 6;
pub(crate) const SCC_LEVEL: u8 = 5;
pub(crate) const DMAC_LEVEL: u8 = 3;

/// A channel at a limited rate moves this many operands at a time, with this long between.
const BURST_OPERANDS: u32 = 16;
const BURST_MICROSECONDS: u64 = 32;
/// At the maximum rate, a longer transfer goes on in bursts. A chain can be endless.
const MOST_OPERANDS_AT_ONCE: u32 = 1 << 20;

impl Hardware {
    /// Each event runs at its own time, so the result does not depend on how late `now` is.
    #[inline(never)]
    pub(crate) fn run_events(&mut self, ram: &mut Ram, now: Cycles) {
        while let Some((event, time)) = self.scheduler.pop(now) {
            match event {
                Event::RasterCopy => {
                    self.video.raster_copy(time);
                    self.scheduler.set(event, self.video.next_raster_copy(time));
                }
                Event::Beam => self.follow_beam(time),
                Event::Timer => {
                    self.mfp.run_timers(time);
                    self.scheduler.set(event, self.mfp.next_timeout());
                }
                Event::Keyboard => {
                    if let Some(byte) = self.keyboard.send(time, self.clock) {
                        self.mfp.receive(byte);
                    }
                }
                Event::Sound => {
                    if self.sound.run(time) {
                        self.request_dma(ADPCM_CHANNEL, ram, time);
                    }
                    self.follow_sound(time);
                }
                Event::Dma => self.run_dma_burst(ram, time),
            }
        }
        self.update_interrupt_level();
    }

    pub(crate) fn update_interrupt_level(&mut self) {
        self.interrupt_level = if self.mfp.request().is_some() {
            MFP_LEVEL
        } else if self.scc.is_interrupting() {
            SCC_LEVEL
        } else if self.dmac.request().is_some() {
            DMAC_LEVEL
        } else {
            0
        };
    }

    /// The levels of those inputs of the MFP that change.
    pub(crate) fn mfp_inputs(&self, now: Cycles) -> u8 {
        let opm = if self.sound.is_interrupting() { 0 } else { input::OPM };
        self.video.beam_at(now).signals() | opm
    }

    /// Shows the MFP the CRTC's signals, and waits for the next edge that can have a consequence.
    pub(crate) fn follow_beam(&mut self, now: Cycles) {
        self.video.follow_beam(now);
        self.mfp.set_inputs(self.mfp_inputs(now));
        let heard =
            [input::RASTER, input::SYNC].into_iter().filter(|&bit| self.mfp.listens_to(bit));
        let next = self.video.beam_at(now).next_edge(input::DISPLAY | heard.sum::<u8>());
        self.scheduler.set(Event::Beam, Some(next));
    }

    /// After a change of the video timing, or of the CRTC's action port.
    pub(crate) fn follow_crtc(&mut self, now: Cycles) {
        self.follow_beam(now);
        self.scheduler.set(Event::RasterCopy, self.video.next_raster_copy(now));
    }

    /// After a change of what the MFP listens to.
    pub(crate) fn follow_mfp(&mut self, now: Cycles) {
        self.follow_beam(now);
        self.scheduler.set(Event::Timer, self.mfp.next_timeout());
        self.schedule_keyboard(now);
    }

    /// After any change in the sound chips.
    pub(crate) fn follow_sound(&mut self, now: Cycles) {
        self.mfp.set_inputs(self.mfp_inputs(now));
        self.scheduler.set(Event::Sound, self.sound.next_event());
    }

    /// The keyboard holds its bytes back until the last one has been read.
    pub(crate) fn schedule_keyboard(&mut self, now: Cycles) {
        let clear = self.mfp.can_receive() && self.system_port.keyboard_may_send();
        self.scheduler.set(Event::Keyboard, self.keyboard.next_byte_at(now).filter(|_| clear));
    }

    pub(crate) fn start_dma(&mut self, number: usize, ram: &mut Ram, now: Cycles) {
        self.with_channel(number, ram, now, |channel, bus| {
            channel.start(bus);
            if channel.pace() == Some(Pace::Maximum) {
                channel.transfer(bus, MOST_OPERANDS_AT_ONCE);
            }
        });
    }

    /// A device pulls a channel's request line, for one operand.
    fn request_dma(&mut self, number: usize, ram: &mut Ram, now: Cycles) {
        if self.dmac.channels[number].pace() == Some(Pace::External) {
            self.with_channel(number, ram, now, |channel, bus| channel.transfer(bus, 1));
        }
    }

    fn run_dma_burst(&mut self, ram: &mut Ram, now: Cycles) {
        for number in 0..self.dmac.channels.len() {
            if self.dmac.channels[number].paces_itself() {
                self.with_channel(number, ram, now, |channel, bus| {
                    channel.transfer(bus, BURST_OPERANDS);
                });
            }
        }
        self.schedule_dma(now);
    }

    pub(crate) fn schedule_dma(&mut self, now: Cycles) {
        if !self.scheduler.is_scheduled(Event::Dma)
            && self.dmac.channels.iter().any(Channel::paces_itself)
        {
            self.scheduler.set(Event::Dma, Some(self.clock.after(now, BURST_MICROSECONDS)));
        }
    }

    /// Lends a channel the bus.
    fn with_channel(
        &mut self,
        number: usize,
        ram: &mut Ram,
        now: Cycles,
        work: impl FnOnce(&mut Channel, &mut LentBus),
    ) {
        let mut channel = self.dmac.channels[number];
        work(&mut channel, &mut LentBus { hardware: self, ram, now });
        self.dmac.channels[number] = channel;
    }
}

/// The whole map but the DMAC itself, reached as a supervisor.
struct LentBus<'a> {
    hardware: &'a mut Hardware,
    ram: &'a mut Ram,
    now: Cycles,
}

impl LentBus<'_> {
    /// Nothing for an address in main memory.
    fn device_access(
        &self,
        address: Address,
        size: AccessSize,
    ) -> Result<Option<Access>, BusError> {
        let address = address.masked();
        if matches!(map::decode(address.0), Some(Target::Dmac(_))) {
            return Err(BusError);
        }
        let access = Access::supervisor(address, size, self.now);
        Ok((address.0 >= self.ram.len()).then_some(access))
    }
}

impl DmaBus for LentBus<'_> {
    fn read(&mut self, address: u32, size: AccessSize) -> Result<u16, BusError> {
        let address = Address(address);
        match (self.device_access(address, size)?, size) {
            (Some(access), _) => self.hardware.read_device(access),
            (None, AccessSize::Byte) => self.ram.read_u8(address).map(u16::from),
            (None, AccessSize::Word) => self.ram.read_u16(address),
        }
    }

    fn write(&mut self, address: u32, size: AccessSize, value: u16) -> Result<(), BusError> {
        let address = Address(address);
        match (self.device_access(address, size)?, size) {
            (Some(access), _) => self.hardware.write_device(self.ram, access, value),
            (None, AccessSize::Byte) => self.ram.write_u8(address, value as u8),
            (None, AccessSize::Word) => self.ram.write_u16(address, value),
        }
    }
}
