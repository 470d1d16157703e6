//! The noise generator: a 17-bit shift register, sampled at one of 32 rates.

use serde::{Deserialize, Serialize};

const ENABLE: u8 = 0x80;
const FASTEST: u8 = 0x1F;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Noise {
    register: u8,
    shifter: u32,
    /// Half samples since `is_high` was last taken from the shifter.
    waited: u8,
    is_high: bool,
}

impl Noise {
    pub(super) fn write(&mut self, value: u8) {
        self.register = value;
    }

    /// Moves on by a sample, and gives the level if noise is switched on.
    pub(super) fn advance(&mut self) -> Option<bool> {
        for _ in 0..2 {
            let feedback = !(self.shifter >> 16 ^ self.shifter >> 13) & 1;
            self.shifter = self.shifter << 1 | feedback;
            self.waited += 1;
            if self.waited > !self.register & FASTEST {
                (self.waited, self.is_high) = (0, feedback != 0);
            }
        }
        (self.register & ENABLE != 0).then_some(self.is_high)
    }

    /// A random byte, for the LFO.
    pub(super) fn byte(&self) -> u8 {
        self.shifter as u8
    }
}
