//! Which blocks are translated, what they were made from, and what running them has shown.

use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use x68kit_m68k::{Address, Ram};

use crate::block::MAX_SOURCE_BYTES;
use crate::context::{Code, EntryPoint};

/// A write of no more bytes than this is taken for a patch, not for new code.
const MAX_PATCH_BYTES: usize = 8;
/// A word that has been patched this often is left to the interpreter.
const MAX_PATCHES: u8 = 2;

#[derive(Default)]
pub(crate) struct Cache {
    blocks: FxHashMap<EntryPoint, (Code, Vec<Range<u32>>)>,
    /// The start and the end of each range of guest memory that a block depends on.
    sources: BTreeSet<(u32, u32, EntryPoint)>,
    /// How often each word has been patched under translated code.
    patches: FxHashMap<u32, u8>,
    /// The instructions whose operands have not been the usual ones.
    irregular: FxHashSet<Address>,
}

impl Cache {
    pub(crate) fn get(&self, entry: EntryPoint) -> Option<Code> {
        self.blocks.get(&entry).map(|&(code, _)| code)
    }

    /// Whether the program keeps changing a word in this range.
    pub(crate) fn is_self_modified(&self, range: Range<u32>) -> bool {
        let is_patched = |word| self.patches.get(&word).is_some_and(|&count| count >= MAX_PATCHES);
        !self.patches.is_empty() && range.step_by(2).any(is_patched)
    }

    pub(crate) fn is_irregular(&self, instruction: Address) -> bool {
        self.irregular.contains(&instruction)
    }

    pub(crate) fn note_irregular(&mut self, instruction: Address) {
        self.irregular.insert(instruction);
    }

    /// Makes `code` the way to run `entry`, and watches its source.
    pub(crate) fn insert(
        &mut self,
        entry: EntryPoint,
        code: Code,
        source: Vec<Range<u32>>,
        ram: &mut Ram,
    ) {
        for range in &source {
            self.sources.insert((range.start, range.end, entry));
            ram.set_watched(range.clone(), true);
        }
        self.blocks.insert(entry, (code, source));
    }

    /// Forgets a block, and gives its code.
    pub(crate) fn remove(&mut self, entry: EntryPoint, ram: &mut Ram) -> Option<Code> {
        let (code, source) = self.blocks.remove(&entry)?;
        for range in source {
            self.sources.remove(&(range.start, range.end, entry));
            ram.set_watched(range.clone(), false);
            // Blocks overlap, so some of those words may still be needed.
            self.overlapping(&range).for_each(|(needed, _)| ram.set_watched(needed, true));
        }
        Some(code)
    }

    pub(crate) fn unwatch_all(&self, ram: &mut Ram) {
        self.sources.iter().for_each(|&(start, end, _)| ram.set_watched(start..end, false));
    }

    fn overlapping(&self, range: &Range<u32>) -> impl Iterator<Item = (Range<u32>, EntryPoint)> {
        let lowest = |start| (start, 0, EntryPoint { pc: Address(0), supervisor: false });
        let near = lowest(range.start.saturating_sub(MAX_SOURCE_BYTES))..lowest(range.end);
        let sources = self.sources.range(near).filter(|&&(_, end, _)| end > range.start);
        sources.map(|&(start, end, entry)| (start..end, entry))
    }

    /// Notes a write to watched memory, and gives the blocks that it has made stale.
    pub(crate) fn note_write(&mut self, written: Range<u32>) -> Vec<EntryPoint> {
        let written = written.start & !1..written.end;
        if written.len() > MAX_PATCH_BYTES {
            self.patches.retain(|word, _| !written.contains(word));
            self.irregular.retain(|instruction| !written.contains(&instruction.0));
        } else {
            for word in written.clone().step_by(2) {
                let count = self.patches.entry(word).or_default();
                *count = count.saturating_add(1);
            }
        }
        self.overlapping(&written).map(|(_, entry)| entry).collect()
    }
}
