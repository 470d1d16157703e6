//! What a place for saved data has to do, and how one run's writes join what it holds.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::Duration;

use x68kit_formats::saves::{Changes, MediumId, SavedMedium};

/// Where an [`Autosave`](super::Autosave) keeps what the guest saves.
pub trait SaveStore {
    /// Why it cannot.
    type Error: Display;

    /// The host's time, from any origin.
    fn now(&self) -> Duration;

    /// Stores what [`Checkout::merge`] gives, and notes any backup in the checkout.
    fn commit(&mut self, checkout: &mut Checkout, changes: &Changes) -> Result<(), Self::Error>;

    /// Where a medium's changes are, as the user is told.
    fn location(&self, id: MediumId) -> Result<String, Self::Error>;
}

/// One run's view of a medium, from which its writes are a change.
#[derive(Clone, Debug)]
pub struct Checkout {
    /// The medium.
    pub id: MediumId,
    /// What the run started from, or last stored.
    pub base: SavedMedium,
    /// The base came from a snapshot or from the past, so the store may lack some of its files.
    pub is_detached: bool,
    /// It is a disk that is written by sectors. Those of two runs make no file system together.
    pub is_by_sectors: bool,
    /// Where the run has put what it replaced without having seen it.
    pub backup: Option<PathBuf>,
}

/// What a write replaces although the run never saw it, as when another has written it.
pub struct Displaced {
    before: SavedMedium,
    conflicts: Changes,
}

impl Checkout {
    /// What is to take the place of `stored`, now that the run has come to `changes`: whatever
    /// differs from the base or, for a disk that is written by sectors, all of it.
    pub fn merge(
        &self,
        stored: Option<SavedMedium>,
        changes: &Changes,
    ) -> (SavedMedium, Option<Displaced>) {
        let was_stored = stored.is_some();
        let before = stored.unwrap_or_default();
        let mut new = SavedMedium { name: self.base.name.clone(), ..before.clone() };
        new.containers.extend(&self.base.containers);
        if self.is_by_sectors {
            new.changes = changes.clone();
            let is_unseen = was_stored && ![&self.base.changes, changes].contains(&&before.changes);
            return (new, is_unseen.then(|| Displaced { before, conflicts: Changes::default() }));
        }
        let mut base = self.base.changes.clone();
        if self.is_detached {
            base.retain_files_of(&before.changes);
        }
        let conflicts = new.changes.merge(&base, changes);
        (new, (!conflicts.is_empty()).then_some(Displaced { before, conflicts }))
    }

    /// The backup to which more may be added. A whole disk needs a new one each time.
    pub fn open_backup(&self) -> Option<&Path> {
        self.backup.as_deref().filter(|_| !self.is_by_sectors)
    }
}

impl Displaced {
    /// The contents of the backup, given what the [open one](Checkout::open_backup) holds.
    pub fn into_backup(self, earlier: Option<SavedMedium>) -> SavedMedium {
        let mut kept = earlier.unwrap_or(self.before);
        kept.changes.extend(self.conflicts);
        kept
    }
}
