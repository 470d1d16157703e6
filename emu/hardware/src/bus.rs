//! Bus cycles: from an address to a chip's register.

use x68kit_m68k::{Access, AccessSize, Address, Bus, BusError, Cycles, Ram};

use crate::Hardware;
use crate::events::{DMAC_LEVEL, MFP_LEVEL, SCC_LEVEL};
use crate::io_controller::{IDLE_FLOPPY, IDLE_HARD_DISK};
use crate::map::{self, Chip, Target};
use crate::memory::{Lanes, word_at};
use crate::mfp::{self, Mfp};
use crate::ppi;

/// What the data lines read when nothing drives them.
const FLOATING: u16 = 0xFFFF;
const SPURIOUS_INTERRUPT: u8 = 24;
/// The supervisor area grows in steps of this size.
const AREA_STEP: u32 = 0x2000;

/// Everything above main memory is for the supervisor only.
#[inline]
fn target_of(access: Access) -> Result<Target, BusError> {
    let even_byte = access.size == AccessSize::Byte && !access.address.is_odd();
    match map::decode(access.address.0).filter(|_| access.supervisor) {
        Some(Target::Port(chip, _)) if even_byte && chip.faults_at_even_bytes() => Err(BusError),
        target => target.ok_or(BusError),
    }
}

impl Hardware {
    #[inline]
    pub(crate) fn peek_word(&self, target: Target, now: Cycles) -> Result<u16, BusError> {
        Ok(match target {
            Target::GraphicsVram(offset) => self.video.peek_graphics(offset)?,
            Target::TextVram(offset) => self.video.peek_text(offset),
            Target::Crtc(offset) => self.video.peek_crtc(offset)?,
            Target::VideoController(offset) => self.video.scene().controller.peek(offset),
            Target::Dmac(offset) => {
                u16::from_be_bytes([offset, offset + 1].map(|at| self.dmac.peek(at)))
            }
            Target::SupervisorArea => return Err(BusError),
            Target::Port(chip, register) => {
                FLOATING << 8 | u16::from(self.peek_port(chip, register, now))
            }
            Target::Sprites(offset) => self.video.peek_sprites(offset)?,
            Target::Sram(offset) => word_at(self.sram.bytes.as_slice(), offset),
            Target::CharacterRom(offset) => word_at(x68kit_roms::CHARACTER_ROM, offset),
            Target::Rom(offset) if offset + 1 < self.rom.len() => word_at(&self.rom, offset),
            Target::Rom(_) | Target::BlankRom => FLOATING,
        })
    }

    fn peek_port(&self, chip: Chip, register: usize, now: Cycles) -> u8 {
        match chip {
            Chip::Mfp if register == mfp::GPIP => Mfp::gpip(self.mfp_inputs(now)),
            Chip::Mfp => self.mfp.peek(register, now),
            Chip::Rtc => self.rtc.peek(register, self.uptime(now)),
            Chip::Printer => FLOATING as u8,
            Chip::SystemPort => self.system_port.peek(register, self.clock),
            Chip::Opm => self.sound.opm_status(now),
            Chip::Adpcm => self.sound.peek_adpcm(register),
            Chip::Floppy => IDLE_FLOPPY[register],
            Chip::HardDisk => IDLE_HARD_DISK[register],
            Chip::Scc => self.scc.peek(register),
            Chip::Ppi => self.ppi.peek(register),
            Chip::IoController => self.io_controller.peek(register),
        }
    }

    #[inline]
    pub(crate) fn read_device(&mut self, access: Access) -> Result<u16, BusError> {
        let target = target_of(access)?;
        let word = self.peek_word(target, access.now)?;
        match target {
            Target::TextVram(_) => self.video.settle_text(),
            Target::Port(Chip::Mfp, mfp::UDR) => {
                self.mfp.empty_receiver();
                self.schedule_keyboard(access.now);
            }
            Target::Port(Chip::Ppi, ppi::FIRST_JOYSTICK) if !access.is_tst => {
                *self.ppi.last_read = Some(access.now);
            }
            Target::Port(Chip::Scc, port) => {
                self.scc.after_read(port);
                self.update_interrupt_level();
            }
            _ => {}
        }
        Ok(match access.size {
            AccessSize::Word => word,
            AccessSize::Byte if access.address.is_odd() => word & 0xFF,
            AccessSize::Byte => word >> 8,
        })
    }

    #[inline]
    pub(crate) fn write_device(
        &mut self,
        ram: &mut Ram,
        access: Access,
        value: u16,
    ) -> Result<(), BusError> {
        let lanes = match access.size {
            AccessSize::Byte => Lanes::byte(access.address.0, value as u8),
            AccessSize::Word => Lanes::word(value),
        };
        match target_of(access)? {
            Target::GraphicsVram(offset) => self.video.write_graphics(offset, lanes, access.now)?,
            Target::TextVram(offset) => self.video.write_text(offset, lanes, access.now),
            Target::Sprites(offset) => self.video.write_sprites(offset, lanes, access.now)?,
            target => self.write_register(ram, target, lanes, access.now)?,
        }
        Ok(())
    }

    /// The writes that are rare enough to be kept out of the way of VRAM's.
    #[inline(never)]
    fn write_register(
        &mut self,
        ram: &mut Ram,
        target: Target,
        lanes: Lanes,
        now: Cycles,
    ) -> Result<(), BusError> {
        match (target, lanes.low()) {
            (Target::Crtc(offset), _) => {
                let rescheduled = self.video.write_crtc(offset, lanes, now)?;
                if rescheduled {
                    self.follow_crtc(now);
                }
            }
            (Target::VideoController(offset), _) => self.video.write_controller(offset, lanes, now),
            (Target::Dmac(offset), low) => {
                for (offset, byte) in [(offset, lanes.high()), (offset + 1, low)] {
                    if let Some(channel) = byte.and_then(|byte| self.dmac.write(offset, byte)) {
                        self.start_dma(channel, ram, now);
                    }
                }
                self.schedule_dma(now);
            }
            (Target::SupervisorArea, Some(steps)) => {
                ram.set_supervisor_limit(Address((u32::from(steps) + 1) * AREA_STEP));
            }
            (Target::Port(chip, register), Some(value)) => {
                self.write_port(chip, register, value, now);
            }
            (Target::Sram(offset), _) => self.sram.write(offset, lanes),
            (Target::CharacterRom(_) | Target::BlankRom | Target::Rom(_), _) => {
                return Err(BusError);
            }
            _ => {}
        }
        self.update_interrupt_level();
        Ok(())
    }

    fn write_port(&mut self, chip: Chip, register: usize, value: u8, now: Cycles) {
        match chip {
            Chip::Mfp => {
                // Edges from before the write must not count as coming after it.
                self.mfp.set_inputs(self.mfp_inputs(now));
                self.mfp.write(register, value, now);
                if register == mfp::UDR {
                    self.keyboard.command(value);
                }
                self.follow_mfp(now);
            }
            Chip::Rtc => self.rtc.write(register, value, self.uptime(now)),
            Chip::SystemPort => {
                self.system_port.write(register, value);
                self.sram.is_writable = self.system_port.sram_is_writable();
                self.video.follow_system_port(&self.system_port, now);
                self.follow_crtc(now);
                self.schedule_keyboard(now);
            }
            Chip::Opm => {
                self.sound.write_opm(register, value, now);
                self.follow_sound(now);
            }
            Chip::Adpcm => {
                self.sound.write_adpcm(register, value, now);
                self.follow_sound(now);
            }
            Chip::Ppi => {
                self.ppi.write(register, value);
                self.sound.set_port_c(self.ppi.port_c(), now);
                self.follow_sound(now);
            }
            Chip::Scc => self.scc.write(register, value, &mut self.mouse),
            Chip::IoController => self.io_controller.write(register, value),
            Chip::Printer | Chip::Floppy | Chip::HardDisk => {}
        }
    }
}

impl Bus for Hardware {
    fn read(&mut self, ram: &mut Ram, access: Access) -> Result<u16, BusError> {
        self.advance(ram, access.now);
        self.read_device(access)
    }

    fn write(&mut self, ram: &mut Ram, access: Access, value: u16) -> Result<(), BusError> {
        self.advance(ram, access.now);
        self.write_device(ram, access, value)
    }

    #[inline]
    fn advance(&mut self, ram: &mut Ram, now: Cycles) {
        if now >= self.scheduler.earliest() {
            self.run_events(ram, now);
        }
    }

    fn next_event(&self) -> Cycles {
        self.scheduler.earliest()
    }

    fn interrupt_level(&self) -> u8 {
        self.interrupt_level
    }

    fn acknowledge(&mut self, level: u8) -> u8 {
        let vector = match level {
            MFP_LEVEL => self.mfp.acknowledge(),
            SCC_LEVEL => Some(self.scc.acknowledge()),
            DMAC_LEVEL => self.dmac.request(),
            _ => None,
        };
        self.update_interrupt_level();
        vector.unwrap_or(SPURIOUS_INTERRUPT)
    }

    fn is_host_call(&self, opcode: u16, address: Address) -> bool {
        opcode == map::HOST_CALL && address >= map::ROM_START
    }

    fn stable_until(&self, address: Address, bits: u16, now: Cycles) -> Cycles {
        match map::decode(address.masked().0) {
            Some(Target::Port(Chip::Mfp, mfp::GPIP)) => {
                self.video.beam_at(now).next_edge(bits as u8)
            }
            Some(Target::Port(Chip::Mfp, register)) => {
                self.mfp.next_change(register, now).unwrap_or(Cycles::NEVER)
            }
            Some(Target::Port(Chip::Rtc, _)) => self.clock.time_of(self.uptime(now) + 1, 1),
            Some(Target::Port(Chip::Opm | Chip::Adpcm, _)) => self.sound.next_change(now),
            Some(Target::Port(Chip::Scc, _)) | None => now,
            Some(_) => Cycles::NEVER,
        }
    }
}
