//! The code cache, and its invalidation when guest code is overwritten.

use std::collections::HashMap;
use std::ops::Range;

use x68kit_m68k::{Address, Ram};

use crate::context::{Context, EntryPoint};
use crate::region::Source;

/// A write of no more bytes than this is taken for a patch, not for new code.
const MAX_PATCH_BYTES: usize = 8;
/// A word that has been patched this often is left to the interpreter.
const MAX_PATCHES: u8 = 2;

pub(crate) struct Cache {
    context: Box<Context>,
    regions: Vec<(EntryPoint, Source)>,
    /// How often each word has been patched under compiled code.
    patches: HashMap<u32, u8>,
    /// The memory that the regions are for, and its supervisor limit.
    memory: (u64, Address),
}

#[inline]
fn describe(ram: &Ram) -> (u64, Address) {
    (ram.identity(), ram.supervisor_limit())
}

impl Cache {
    pub(crate) fn new(ram: &Ram) -> Self {
        let (regions, patches) = Default::default();
        Self { context: Context::new(), regions, patches, memory: describe(ram) }
    }

    #[inline]
    pub(crate) fn context(&mut self) -> &mut Context {
        &mut self.context
    }

    #[inline]
    pub(crate) fn has(&self, entry: EntryPoint) -> bool {
        self.context.entries[entry.index()] != 0
    }

    /// Whether the program keeps changing the word at `address`.
    pub(crate) fn is_self_modified(&self, address: u32) -> bool {
        self.patches.get(&address).is_some_and(|&count| count >= MAX_PATCHES)
    }

    /// Makes the host code at `code` the way to run `entry`, until its source changes.
    pub(crate) fn insert(&mut self, entry: EntryPoint, source: Source, code: usize, ram: &mut Ram) {
        source.set_watched(ram, true);
        self.context.entries[entry.index()] = code;
        self.regions.push((entry, source));
    }

    /// Drops every region that is not valid for `ram` as it is now.
    #[inline]
    pub(crate) fn invalidate_stale(&mut self, ram: &mut Ram, on_drop: impl FnMut(EntryPoint)) {
        if self.memory != describe(ram) {
            self.clear(ram, on_drop);
        } else if let Some(written) = ram.take_overwritten() {
            self.invalidate_overwritten(written.start & !1..written.end, ram, on_drop);
        }
    }

    #[cold]
    pub(crate) fn clear(&mut self, ram: &mut Ram, mut on_drop: impl FnMut(EntryPoint)) {
        for (entry, source) in self.regions.drain(..) {
            self.context.entries[entry.index()] = 0;
            source.set_watched(ram, false);
            on_drop(entry);
        }
        self.patches.clear();
        self.memory = describe(ram);
    }

    /// A long write that changes nothing, as when a program is loaded again, keeps the code. A
    /// short one does not, because each such write stops compiled code.
    #[cold]
    fn invalidate_overwritten(
        &mut self,
        written: Range<u32>,
        ram: &mut Ram,
        mut on_drop: impl FnMut(EntryPoint),
    ) {
        let is_short = written.len() <= MAX_PATCH_BYTES;
        let mut suspects = Vec::new();
        let is_stale = |(_, source): &mut (EntryPoint, Source)| {
            let known = suspects.len();
            let words = source.within(&written).filter(|word| is_short || !word.is_current(ram));
            suspects.extend(words.map(|word| word.address));
            suspects.len() > known
        };
        let stale: Vec<_> = self.regions.extract_if(.., is_stale).collect();
        let mut unwatched = Vec::new();
        for (entry, source) in stale {
            log::trace!("a write to {written:x?} invalidates the code compiled from {}", entry.pc);
            self.context.entries[entry.index()] = 0;
            source.set_watched(ram, false);
            unwatched.push(source.bounds());
            on_drop(entry);
        }
        // Regions overlap, so some of those words may still be needed.
        let start = unwatched.iter().map(|bounds| bounds.start).min().unwrap_or(0);
        let end = unwatched.iter().map(|bounds| bounds.end).max().unwrap_or(0);
        for (_, source) in &self.regions {
            source.within(&(start..end)).for_each(|word| word.set_watched(ram, true));
        }
        self.count_patches(suspects, &written);
    }

    fn count_patches(&mut self, mut words: Vec<u32>, written: &Range<u32>) {
        words.sort_unstable();
        words.dedup();
        if 2 * words.len() > MAX_PATCH_BYTES {
            return self.patches.retain(|address, _| !written.contains(address));
        }
        for address in words {
            let count = self.patches.entry(address).or_default();
            *count = count.saturating_add(1);
        }
    }
}
