//! Small ways of reading and writing words: chips' registers, and blocks of arguments.

use crate::prelude::*;

impl Context<'_> {
    /// Consecutive words, as the signed numbers that coordinates are.
    pub(crate) fn read_words<const N: usize>(&mut self, start: Address) -> Outcome<[i32; N]> {
        let mut words = [0; N];
        for (index, word) in (0..).zip(&mut words) {
            *word = (self.guest.read_u16(start + 2 * index)? as i16).into();
        }
        Ok(words)
    }

    pub(crate) fn write_words(&mut self, start: Address, words: &[u16]) -> Outcome<()> {
        for (index, &word) in (0..).zip(words) {
            self.guest.write_u16(start + 2 * index, word)?;
        }
        Ok(())
    }

    /// Gives the bits of a word that are in `mask` the values that they have in `bits`.
    pub(crate) fn update(&mut self, word: Address, mask: u16, bits: u16) -> Outcome<()> {
        let old = self.guest.read_u16(word)?;
        Ok(self.guest.write_u16(word, old & !mask | bits & mask)?)
    }

    /// Gives a word's value, and replaces it unless `value` is negative, which only asks.
    pub(crate) fn exchange(&mut self, word: Address, value: i32) -> Outcome<i32> {
        let old = self.guest.read_u16(word)?;
        if value >= 0 {
            self.guest.write_u16(word, value as u16)?;
        }
        Ok(old.into())
    }
}

/// Two words in one register.
pub(crate) fn pair(high: u16, low: u16) -> u32 {
    u32::from(high) << 16 | u32::from(low)
}

/// The high and the low word of a register.
pub(crate) fn halves(long: u32) -> (u16, u16) {
    ((long >> 16) as u16, long as u16)
}
