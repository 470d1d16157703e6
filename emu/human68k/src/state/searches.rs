//! The searches that `_FILES` has begun.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::drives::{Entry, GuestPath};

/// No call ends a search, so those that were used longest ago are dropped past these limits.
const SEARCH_LIMIT: usize = 1_024;
const ENTRY_LIMIT: usize = 100_000;

/// What a search found when it began. So making or deleting files meanwhile neither skips nor
/// repeats another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Search {
    id: u32,
    /// Where the file system has the entries, which a snapshot of version 1 does not say.
    pub directory: Option<GuestPath>,
    pub entries: Vec<Entry>,
}

/// The most recently used come first, and those that have reached their end come last.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Searches {
    live: VecDeque<Search>,
    last_id: u32,
}

impl Searches {
    pub(crate) fn begin(&mut self, directory: GuestPath, entries: Vec<Entry>) -> u32 {
        self.last_id = self.last_id.wrapping_add(1);
        let mut total = 0;
        let within_limit = |search: &&Search| {
            let is_within = total <= ENTRY_LIMIT;
            total += search.entries.len();
            is_within
        };
        let kept = self.live.iter().take_while(within_limit).count();
        self.live.truncate(kept.min(SEARCH_LIMIT - 1));
        self.live.push_front(Search { id: self.last_id, directory: Some(directory), entries });
        self.last_id
    }

    pub(crate) fn has_begun(&self, id: u32) -> bool {
        (1..=self.last_id).contains(&id)
    }

    /// The search `id`, which is about to give the entry at `position`.
    pub(crate) fn resume(&mut self, id: u32, position: usize) -> Option<&Search> {
        let search = self.live.remove(self.live.iter().position(|search| search.id == id)?)?;
        let index = if position + 1 < search.entries.len() { 0 } else { self.live.len() };
        self.live.insert(index, search);
        self.live.get(index)
    }
}
