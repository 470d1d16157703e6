//! The searches that `_FILES` has begun.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::drives::Entry;

/// No call ends a search, so those that were used longest ago are dropped past these limits.
const SEARCH_LIMIT: usize = 1_024;
const ENTRY_LIMIT: usize = 100_000;

/// What each unfinished search found when it began, the most recently used first. So deleting or
/// creating files in between neither skips nor repeats one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Searches {
    live: VecDeque<(u32, Vec<Entry>)>,
    last_id: u32,
}

impl Searches {
    pub(crate) fn begin(&mut self, entries: Vec<Entry>) -> u32 {
        self.last_id = self.last_id.wrapping_add(1);
        let mut total = 0;
        let within_limit = |(_, entries): &&(u32, Vec<Entry>)| {
            let is_within = total <= ENTRY_LIMIT;
            total += entries.len();
            is_within
        };
        let kept = self.live.iter().take_while(within_limit).count();
        self.live.truncate(kept.min(SEARCH_LIMIT - 1));
        self.live.push_front((self.last_id, entries));
        self.last_id
    }

    pub(crate) fn has_begun(&self, id: u32) -> bool {
        (1..=self.last_id).contains(&id)
    }

    /// An entry, and whether it is the last. A search is forgotten when it has given that.
    pub(crate) fn take(&mut self, id: u32, position: u32) -> Option<(Entry, bool)> {
        let index = self.live.iter().position(|search| search.0 == id)?;
        let (_, entries) = self.live.remove(index)?;
        let entry = entries.get(position as usize)?.clone();
        let is_last = position as usize + 1 == entries.len();
        if !is_last {
            self.live.push_front((id, entries));
        }
        Some((entry, is_last))
    }
}
