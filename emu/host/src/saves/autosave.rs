//! Writes what a running guest saves to the store.
//!
//! Only the guest's own writes go there. When the machine jumps to a snapshot or back in time, its
//! drives and SRAM go with it, but the store does not: see [`Autosave::restart`].

use std::time::{Duration, Instant};

use x68kit_formats::saves::{Changes, MediumId, SavedMedium};
use x68kit_human68k::drives::{Drive, Drives};

use super::store::Checkout;
use super::{Store, StoreError};

/// The least time between two writes, which spares the disk a guest that saves in every frame.
const MIN_INTERVAL: Duration = Duration::from_millis(200);
/// A write is followed by a pause this many times as long, so that large saves never hold a run up.
const PAUSE_FACTOR: u32 = 9;

/// Keeps a [`Store`] up to date with one machine's drives and SRAM.
pub struct Autosave {
    store: Store,
    media: Vec<Watched>,
    /// SRAM as it was last [noted](Self::note_sram), and how often that has been.
    sram: (Vec<u8>, u64),
    is_replay: bool,
    next_write: Instant,
    has_failed: bool,
    notices: Vec<String>,
}

struct Watched {
    /// `None` for SRAM.
    drive: Option<Drive>,
    /// The one that the checkout's base was taken at.
    revision: u64,
    checkout: Checkout,
    is_announced: bool,
}

impl Autosave {
    /// Keeps all that is written to `drives` and `sram` from now on. In a replay it only tells the
    /// user what is not kept, until [`end_replay`](Self::end_replay).
    pub fn new(store: Store, drives: &Drives, sram: &[u8], is_replay: bool) -> Self {
        let volumes = Drive::all().filter_map(|drive| {
            let volume = drives.volume(drive)?.clone();
            Some((Some(drive), MediumId::Volume(volume.digest), volume.name, volume.containers))
        });
        let media = volumes.chain([(None, MediumId::Sram, "SRAM".into(), [].into())]);
        let media = media.map(|(drive, id, name, containers)| {
            let base = SavedMedium { name, containers, changes: Changes::default() };
            let checkout = Checkout { id, base, is_detached: false, backup: None };
            Watched { drive, revision: 0, checkout, is_announced: false }
        });
        let mut autosave = Self {
            store,
            media: media.collect(),
            sram: (Vec::new(), 0),
            is_replay,
            next_write: Instant::now(),
            has_failed: false,
            notices: Vec::new(),
        };
        autosave.take_base(drives, sram, false);
        autosave
    }

    /// Takes the present state for granted, after the machine has jumped to it. What the guest
    /// wrote before the jump must have been [flushed](Self::flush).
    pub fn restart(&mut self, drives: &Drives, sram: &[u8]) {
        self.take_base(drives, sram, true);
    }

    /// Keeps what is written from now on, as when a player takes over from a recording.
    pub fn end_replay(&mut self, drives: &Drives, sram: &[u8]) {
        if std::mem::take(&mut self.is_replay) {
            self.restart(drives, sram);
            self.media.iter_mut().for_each(|medium| medium.is_announced = false);
        }
    }

    fn take_base(&mut self, drives: &Drives, sram: &[u8], is_detached: bool) {
        self.note_sram(sram);
        for medium in &mut self.media {
            medium.revision = medium.present_revision(drives, &self.sram);
            medium.checkout.base.changes = Changes::default();
            medium.checkout.base.changes = medium.present_changes(drives, sram);
            (medium.checkout.is_detached, medium.checkout.backup) = (is_detached, None);
        }
    }

    /// Notes what the guest has made of SRAM.
    pub fn note_sram(&mut self, sram: &[u8]) {
        sram.clone_into(&mut self.sram.0);
        self.sram.1 += 1;
    }

    /// Whether there may be something to write.
    pub fn is_dirty(&self, drives: &Drives) -> bool {
        self.media.iter().any(|it| it.revision != it.present_revision(drives, &self.sram))
    }

    /// [Writes](Self::write) what has changed, unless the last write was a moment ago. To be
    /// called many times a second.
    pub fn tick(&mut self, drives: &Drives) {
        if self.is_dirty(drives) && Instant::now() >= self.next_write {
            self.write(drives);
        }
    }

    /// As [`flush`](Self::flush), but the first failure becomes a [notice](Self::take_notices).
    /// What has failed is tried again with the next write.
    pub fn write(&mut self, drives: &Drives) {
        if let Err(error) = self.flush(drives)
            && !std::mem::replace(&mut self.has_failed, true)
        {
            self.notices.push(error.to_string());
        }
    }

    /// Writes what has changed now. One medium's failure does not hold up the others.
    pub fn flush(&mut self, drives: &Drives) -> Result<(), StoreError> {
        let (started, mut outcome, mut pause) = (Instant::now(), Ok(()), Duration::ZERO);
        let store = (!self.is_replay).then_some(&self.store);
        for medium in &mut self.media {
            let revision = medium.present_revision(drives, &self.sram);
            if revision == medium.revision {
                continue;
            }
            let changes = medium.present_changes(drives, &self.sram.0);
            if changes != medium.checkout.base.changes {
                pause = MIN_INTERVAL;
                if let Err(error) = medium.commit(changes, store, &mut self.notices) {
                    outcome = outcome.and(Err(error));
                    continue;
                }
            }
            medium.revision = revision;
        }
        self.next_write = Instant::now() + pause.max(started.elapsed() * PAUSE_FACTOR);
        outcome
    }

    /// What the user should be told since the last call: where things went, and what failed.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }
}

impl Watched {
    fn present_revision(&self, drives: &Drives, sram: &(Vec<u8>, u64)) -> u64 {
        self.drive.map_or(sram.1, |drive| drives.revision(drive))
    }

    fn present_changes(&self, drives: &Drives, sram: &[u8]) -> Changes {
        match self.drive {
            Some(drive) => drives.changes(drive, &self.checkout.base.changes),
            None => Changes::of_sram(sram),
        }
    }

    fn commit(
        &mut self,
        changes: Changes,
        store: Option<&Store>,
        notices: &mut Vec<String>,
    ) -> Result<(), StoreError> {
        let had_backup = self.checkout.backup.is_some();
        let fate = if let Some(store) = store {
            store.commit(&mut self.checkout, changes)?;
            format!("are kept in {}", store.path(self.checkout.id)?.display())
        } else {
            "are not kept, since a script with a date is a replay".into()
        };
        let name = &self.checkout.base.name;
        if !std::mem::replace(&mut self.is_announced, true) {
            notices.push(format!("changes to {name} {fate}"));
        }
        if let Some(backup) = self.checkout.backup.as_ref().filter(|_| !had_backup) {
            notices.push(format!("{name} had another save, which is now in {}", backup.display()));
        }
        Ok(())
    }
}
