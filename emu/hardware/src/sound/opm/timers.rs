//! The YM2151's two timers, by which music drivers keep time.

use serde::{Deserialize, Serialize};

const CLKA1: u8 = 0x10;
const CLKA2: u8 = 0x11;
const CLKB: u8 = 0x12;
pub(super) const FIRST_REGISTER: u8 = CLKA1;
pub(super) const CONTROL: u8 = 0x14;

// In the control register, for timer A. Timer B has the next bit of each.
const LOAD: u8 = 0x01;
const IRQ_EN: u8 = 0x04;
const F_RESET: u8 = 0x10;
/// Composite sine mode: timer A keys every operator on.
const CSM: u8 = 0x80;

/// Timer B counts a divider of this many samples, which never stops.
const B_DIVIDER: u64 = 16;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Timers {
    a: u16,
    b: u8,
    control: u8,
    flags: u8,
    /// The sample at which each running timer overflows.
    overflows: [Option<u64>; 2],
}

impl Timers {
    /// A new count takes effect at the next overflow, or when a stopped timer starts.
    pub(super) fn write(&mut self, register: u8, value: u8, now: u64) {
        match register {
            CLKA1 => self.a = self.a & 3 | u16::from(value) << 2,
            CLKA2 => self.a = self.a & !3 | u16::from(value & 3),
            CLKB => self.b = value,
            CONTROL => {
                self.control = value;
                self.flags &= !(value / F_RESET);
                for (timer, start) in [now, now - now % B_DIVIDER].into_iter().enumerate() {
                    let overflow = self.overflows[timer].unwrap_or(start + self.period(timer));
                    self.overflows[timer] = (value & LOAD << timer != 0).then_some(overflow);
                }
            }
            _ => {}
        }
    }

    /// Bit 0 for timer A and bit 1 for B: it has overflowed, and nobody has cleared that.
    pub(crate) fn flags(&self) -> u8 {
        self.flags
    }

    pub(crate) fn overflows(&self) -> [Option<u64>; 2] {
        self.overflows
    }

    /// Runs the overflows that are due, and says whether one keys the operators on.
    pub(super) fn run(&mut self, now: u64) -> bool {
        let [a_overflowed, _] = [0, 1].map(|timer| {
            let Some(due) = self.overflows[timer].filter(|&due| due <= now) else { return false };
            self.overflows[timer] = Some(due + self.period(timer));
            self.flags |= u8::from(self.control & IRQ_EN << timer != 0) << timer;
            true
        });
        a_overflowed && self.is_composite()
    }

    pub(super) fn is_composite(&self) -> bool {
        self.control & CSM != 0
    }

    fn period(&self, timer: usize) -> u64 {
        if timer == 0 { 1024 - u64::from(self.a) } else { B_DIVIDER * (256 - u64::from(self.b)) }
    }
}
