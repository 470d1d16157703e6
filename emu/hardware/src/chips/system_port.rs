//! The system port: contrast, the model's identity, SRAM's write enable and the power switch.
//!
//! Reference: XEiJ's `MemoryMappedDevice.java`.

use serde::{Deserialize, Serialize};

use crate::device::prelude::*;

const CONTRAST: usize = 0;
const SWITCHES: usize = 3;
const MODEL: usize = 5;
const SRAM_KEY: usize = 6;
const POWER: usize = 7;

/// Written, lets the keyboard send. Read, says that one is plugged in.
const KEYBOARD: u8 = 0x08;
/// Slows the dot clock of the narrower 31 kHz modes.
const HRL: u8 = 0x02;
const SRAM_UNLOCK: u8 = 0x31;
const POWER_OFF_SEQUENCE: [u8; 3] = [0x00, 0x0F, 0x0F];

pub(crate) const FULL_CONTRAST: u8 = 15;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SystemPort {
    contrast: u8,
    switches: u8,
    sram_key: u8,
    /// How much of the power-off sequence has been written.
    power_off_progress: usize,
}

impl SystemPort {
    const INITIAL: Self =
        Self { contrast: FULL_CONTRAST, switches: KEYBOARD, sram_key: 0, power_off_progress: 0 };

    pub(crate) fn keyboard_may_send(&self) -> bool {
        self.switches & KEYBOARD != 0
    }

    pub(crate) fn is_powered_off(&self) -> bool {
        self.power_off_progress >= POWER_OFF_SEQUENCE.len()
    }
}

impl Device for SystemPort {
    type Output = ();

    fn new(_: Config) -> Self {
        Self::INITIAL
    }

    fn reset(&mut self, _: Cycles, _: Clock) -> Option<()> {
        if !self.is_powered_off() {
            *self = Self::INITIAL;
        }
        Some(())
    }

    fn peek(&self, request: Request, _: &Hardware) -> Result<u16, BusError> {
        Ok(u16::from(match request.register() {
            CONTRAST => 0xF0 | self.contrast,
            SWITCHES => 0xF0 | KEYBOARD | self.switches & HRL,
            MODEL if request.clock.hz() > 10_000_000 => 0xFE,
            _ => 0xFF,
        }))
    }

    fn write(&mut self, request: Request, lanes: Lanes) -> Written<Self> {
        let value = lanes.low_byte();
        match request.register() {
            CONTRAST => self.contrast = value & 0x0F,
            SWITCHES => self.switches = value,
            SRAM_KEY => self.sram_key = value,
            POWER if !self.is_powered_off() => {
                let expected = |step: usize| POWER_OFF_SEQUENCE[step] == value & 0x0F;
                let step = self.power_off_progress;
                self.power_off_progress =
                    if expected(step) { step + 1 } else { expected(0).into() };
            }
            _ => request.log_ignored(lanes),
        }
        Ok(Some(()))
    }

    fn drive((): (), board: &mut Hardware, _: &mut Ram, now: Cycles) {
        let chips = &mut board.chips;
        let Self { contrast, switches, sram_key, .. } = chips.system_port;
        chips.sram.is_writable = sram_key == SRAM_UNLOCK;
        chips.video.set_contrast_and_hrl(contrast, switches & HRL != 0, now);
        chips.update_beam(now);
        chips.update_keyboard(now);
    }
}
