//! The words of guest memory that a region was made from.

use std::ops::Range;

use x68kit_m68k::{Address, Ram};

/// In order of address.
pub(crate) struct Source(Box<[Word]>);

#[derive(Clone, Copy)]
pub(crate) struct Word {
    pub(crate) address: u32,
    value: u16,
}

impl Word {
    pub(crate) fn is_current(self, ram: &Ram) -> bool {
        ram.read_u16(Address(self.address)) == Ok(self.value)
    }

    pub(crate) fn set_watched(self, ram: &mut Ram, watched: bool) {
        ram.set_watched(self.address..self.address + 2, watched);
    }
}

impl Source {
    /// The words at `addresses`, if all are in memory.
    pub(super) fn read(ram: &Ram, mut addresses: Vec<u32>) -> Option<Self> {
        addresses.sort_unstable();
        addresses.dedup();
        let read = |address| Some(Word { address, value: ram.read_u16(Address(address)).ok()? });
        addresses.into_iter().map(read).collect::<Option<_>>().map(Self)
    }

    pub(crate) fn bounds(&self) -> Range<u32> {
        let ends = self.0.first().zip(self.0.last());
        ends.map_or(0..0, |(first, last)| first.address..last.address + 2)
    }

    pub(crate) fn within(&self, range: &Range<u32>) -> impl Iterator<Item = Word> + use<'_> {
        let [start, end] = [range.start, range.end]
            .map(|bound| self.0.partition_point(|word| word.address < bound));
        self.0[start..end].iter().copied()
    }

    pub(super) fn is_current(&self, ram: &Ram) -> bool {
        self.0.iter().all(|word| word.is_current(ram))
    }

    pub(crate) fn set_watched(&self, ram: &mut Ram, watched: bool) {
        self.0.iter().for_each(|word| word.set_watched(ram, watched));
    }
}
