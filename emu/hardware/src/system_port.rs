//! The system port: contrast, the model's identity, and a few switches.

use serde::{Deserialize, Serialize};

use crate::clock::Clock;

const CONTRAST: usize = 0;
const SWITCHES: usize = 3;
const MODEL: usize = 5;
const SRAM_KEY: usize = 6;
const POWER: usize = 7;

/// Written, lets the keyboard send. Read, says that one is plugged in.
const KEYBOARD: u8 = 0x08;
/// HRL, which slows the dot clock of the narrower 31 kHz modes.
const SLOW_DOTS: u8 = 0x02;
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
    pub(crate) fn new() -> Self {
        Self { contrast: FULL_CONTRAST, switches: KEYBOARD, sram_key: 0, power_off_progress: 0 }
    }

    pub(crate) fn contrast(&self) -> u8 {
        self.contrast
    }

    pub(crate) fn slow_dots(&self) -> bool {
        self.switches & SLOW_DOTS != 0
    }

    pub(crate) fn keyboard_may_send(&self) -> bool {
        self.switches & KEYBOARD != 0
    }

    pub(crate) fn sram_is_writable(&self) -> bool {
        self.sram_key == SRAM_UNLOCK
    }

    pub(crate) fn is_powered_off(&self) -> bool {
        self.power_off_progress >= POWER_OFF_SEQUENCE.len()
    }

    pub(crate) fn peek(&self, register: usize, clock: Clock) -> u8 {
        match register {
            CONTRAST => 0xF0 | self.contrast,
            SWITCHES => 0xF0 | KEYBOARD | self.switches & SLOW_DOTS,
            MODEL if clock.hz() > 10_000_000 => 0xFE,
            _ => 0xFF,
        }
    }

    pub(crate) fn write(&mut self, register: usize, value: u8) {
        match register {
            CONTRAST => self.contrast = value & 0x0F,
            SWITCHES => self.switches = value,
            SRAM_KEY => self.sram_key = value,
            POWER if !self.is_powered_off() => {
                let expected = |step: usize| POWER_OFF_SEQUENCE[step] == value & 0x0F;
                let step = self.power_off_progress;
                self.power_off_progress =
                    if expected(step) { step + 1 } else { expected(0).into() };
            }
            _ => {}
        }
    }
}
