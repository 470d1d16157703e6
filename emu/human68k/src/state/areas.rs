//! The named areas of `_COMMON`.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use x68kit_m68k::Address;

use crate::drives::FileError;
use crate::error::DosError;

/// What all areas can hold together, each counted with its overhead.
pub(crate) const CAPACITY: usize = 64 << 10;
pub(crate) const OVERHEAD: usize = 32;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Area {
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    /// A range that no read or write may touch, and the key that unlocks it.
    pub lock: Option<(Range<usize>, Address)>,
}

impl Area {
    pub(crate) fn check_unlocked(&self, range: &Range<usize>) -> Result<(), DosError> {
        match &self.lock {
            Some((locked, _)) if locked.start < range.end && range.start < locked.end => {
                Err(DosError::BadParameter)
            }
            _ => Ok(()),
        }
    }
}

/// The areas, by their escaped names.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Areas(pub BTreeMap<String, Area>);

impl Areas {
    pub(crate) fn get(&mut self, name: &str) -> Result<&mut Area, FileError> {
        self.0.get_mut(name).ok_or(FileError::FileNotFound)
    }

    pub(crate) fn free(&self) -> usize {
        CAPACITY.saturating_sub(self.0.values().map(|area| OVERHEAD + area.bytes.len()).sum())
    }
}
