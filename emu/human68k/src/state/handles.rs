//! Which channel each handle leads to.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::channel::Channel;
use crate::drives::FileError;

/// Handles are numbered from 0 up to this.
pub(crate) const HANDLE_COUNT: u16 = 96;
/// The handles that are always open.
pub(crate) const STANDARD_COUNT: u16 = 5;

/// Names a channel, and is the number of its FCB.
pub(crate) type Slot = u8;

/// The handle table, which all processes share.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Handles {
    channels: BTreeMap<Slot, Channel>,
    open: BTreeMap<u16, Slot>,
    /// What each standard handle goes back to when it is closed.
    defaults: BTreeMap<u16, Slot>,
}

impl Handles {
    pub(crate) fn new(standard: [Channel; STANDARD_COUNT as usize]) -> Self {
        let open: BTreeMap<_, _> = (0..STANDARD_COUNT).zip(0..).collect();
        Self { channels: (0..).zip(standard).collect(), defaults: open.clone(), open }
    }

    pub(crate) fn is_connected(&self) -> bool {
        !self.defaults.is_empty()
    }

    pub(crate) fn lowest_free(&self) -> Result<u16, FileError> {
        let free = (STANDARD_COUNT..HANDLE_COUNT).find(|handle| !self.open.contains_key(handle));
        free.ok_or(FileError::TooManyOpenFiles)
    }

    pub(crate) fn slot(&self, handle: u16) -> Result<Slot, FileError> {
        check_range(handle)?;
        self.open.get(&handle).copied().ok_or(FileError::NotOpen)
    }

    pub(crate) fn channel(&mut self, handle: u16) -> Result<&mut Channel, FileError> {
        let slot = self.slot(handle)?;
        self.channels.get_mut(&slot).ok_or(FileError::NotOpen)
    }

    pub(crate) fn channels(&self) -> impl Iterator<Item = (Slot, &Channel)> {
        self.channels.iter().map(|(&slot, channel)| (slot, channel))
    }

    /// How many handles lead to a channel.
    pub(crate) fn references(&self, slot: Slot) -> usize {
        self.open.values().filter(|&&other| other == slot).count()
    }

    /// Opens a free handle on a new channel.
    pub(crate) fn insert(&mut self, handle: u16, channel: Channel) {
        let slot =
            (0..Slot::MAX).find(|slot| !self.channels.contains_key(slot)).unwrap_or_default();
        self.channels.insert(slot, channel);
        self.open.insert(handle, slot);
    }

    /// Makes `copy` lead where `handle` does.
    pub(crate) fn duplicate(&mut self, handle: u16, copy: u16) -> Result<(), FileError> {
        check_range(copy)?;
        self.open.insert(copy, self.slot(handle)?);
        Ok(())
    }

    /// As [`duplicate`](Self::duplicate), and closing the standard handle no longer undoes it.
    /// Gives what it went back to before.
    pub(crate) fn set_default(&mut self, handle: u16, standard: u16) -> Result<Slot, FileError> {
        let old = self.defaults.insert(standard, self.slot(handle)?);
        self.duplicate(handle, standard).map(|()| old.unwrap_or_default())
    }

    pub(crate) fn close(&mut self, handle: u16) -> Result<(), FileError> {
        self.slot(handle)?;
        match self.defaults.get(&handle) {
            Some(&slot) => self.open.insert(handle, slot),
            None => self.open.remove(&handle),
        };
        Ok(())
    }

    /// Takes out a channel that nothing leads to any more.
    pub(crate) fn take_unused(&mut self) -> Option<(Slot, Channel)> {
        let is_used = |slot| self.open.values().chain(self.defaults.values()).any(|&it| it == slot);
        let unused = self.channels.keys().copied().find(|&slot| !is_used(slot))?;
        self.channels.remove_entry(&unused)
    }
}

fn check_range(handle: u16) -> Result<(), FileError> {
    if handle < HANDLE_COUNT { Ok(()) } else { Err(FileError::TooManyOpenFiles) }
}
