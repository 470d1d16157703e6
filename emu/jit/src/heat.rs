//! How often the interpreter arrives where, which decides what is worth translating and entering.

use x68kit_m68k::Address;

const PLACES: usize = 1 << 15;
/// Entering and leaving translated code costs about as much as interpreting this many instructions.
const ENTRY_COST: i16 = 3;
/// The most instructions that good runs can put by for poor ones.
const MAX_CREDIT: i16 = 64;
/// How often an address is passed over once it has proved not worth entering.
const BACKOFF: i16 = 500;

/// A count for each address. Those that are 64 KB apart share one, which can only cost time.
///
/// It climbs to the threshold with each arrival. From there on it is the credit of the block.
pub(crate) struct Heat {
    threshold: i16,
    counts: Box<[i16; PLACES]>,
}

impl Heat {
    pub(crate) fn new(threshold: i16) -> Self {
        let counts = vec![0; PLACES].try_into().expect("the lengths are equal");
        Self { threshold: threshold.clamp(0, i16::MAX / 2), counts }
    }

    #[inline]
    fn count(&mut self, address: Address) -> &mut i16 {
        &mut self.counts[address.0 as usize / 2 % PLACES]
    }

    /// Notes an arrival, and gives whether the address is hot.
    #[inline]
    pub(crate) fn arrive(&mut self, address: Address) -> bool {
        let threshold = self.threshold;
        let count = self.count(address);
        let is_hot = *count >= threshold;
        *count += i16::from(!is_hot);
        is_hot
    }

    /// Whether the address is reached more than rarely.
    pub(crate) fn is_warm(&self, address: Address) -> bool {
        self.counts[address.0 as usize / 2 % PLACES] >= self.threshold / 4
    }

    /// Whether the address is being passed over.
    #[inline]
    pub(crate) fn is_backed_off(&mut self, address: Address) -> bool {
        *self.count(address) < 0
    }

    /// With no threshold, all stays hot.
    pub(crate) fn back_off(&mut self, address: Address) {
        if self.threshold > 0 {
            *self.count(address) = -BACKOFF;
        }
    }

    /// Starts counting again, for code that has changed.
    pub(crate) fn forget(&mut self, address: Address) {
        *self.count(address) = 0;
    }

    pub(crate) fn note_translation(&mut self, address: Address) {
        *self.count(address) = self.threshold + MAX_CREDIT;
    }

    /// Backs off from a block that keeps stopping at once, as in a loop that writes to a chip.
    #[inline]
    pub(crate) fn note_run(&mut self, address: Address, instructions: u64) {
        let gain = instructions.min(MAX_CREDIT as u64) as i16 - ENTRY_COST;
        let credit = (*self.count(address) - self.threshold + gain).min(MAX_CREDIT);
        *self.count(address) = self.threshold + credit.max(0);
        if credit < 0 {
            self.back_off(address);
        }
    }
}
