//! Writes what a running guest saves to the store.
//!
//! Only the guest's own writes go there. When the machine jumps to a snapshot or back in time, its
//! drives and SRAM go with it, but the store does not: see [`Autosave::restart`].

use std::collections::BTreeSet;
use std::time::Duration;

use x68kit_formats::saves::{Changes, MediumId, SavedMedium};
use x68kit_formats::{Digest, Disk};

use super::{Checkout, Drive, Drives, SaveStore};

/// What a write takes at least from the budget, which spares the disk a guest that saves all the time.
const MIN_COST: Duration = Duration::from_millis(200);
/// It takes this many times its own duration, so that large saves never hold a run up.
const COST_FACTOR: u32 = 10;
/// The budget refills in real time, up to this.
const MAX_BUDGET: Duration = Duration::from_secs(1);
/// How long the removal of a file is held back: many programs delete their save to write it anew.
const REMOVAL_DELAY: Duration = Duration::from_millis(500);

/// Keeps a [`SaveStore`] up to date with one machine's drives, disks and SRAM.
pub struct Autosave<S> {
    store: S,
    media: Vec<Watched>,
    /// SRAM as it was last [noted](Self::note_sram), and how often that has been.
    sram: (Vec<u8>, u64),
    is_replay: bool,
    /// When the budget for writes will be full again.
    refilled_at: Duration,
    has_failed: bool,
    notices: Vec<String>,
}

/// Where a medium's present state is found.
enum Source {
    Sram,
    Drive(Drive),
    /// A disk as it was last [noted](Autosave::note_disk), and how often that has been.
    Disk(Disk, u64),
}

struct Watched {
    source: Source,
    /// The one that the checkout's base was taken at.
    revision: u64,
    checkout: Checkout,
    is_announced: bool,
    /// Since when a removal has been held back.
    removed_at: Option<Duration>,
}

impl<S: SaveStore> Autosave<S> {
    /// Keeps all that is written to `drives` and `sram` from now on. In a replay it only tells the
    /// user what is not kept, until [`end_replay`](Self::end_replay).
    pub fn new(store: S, drives: &Drives, sram: &[u8], is_replay: bool) -> Self {
        let volumes = Drive::all().filter_map(|drive| {
            let volume = drives.volume(drive)?.clone();
            let id = MediumId::Volume(volume.digest);
            Some(Watched::new(Source::Drive(drive), id, volume.name, volume.containers))
        });
        let sram_medium = Watched::new(Source::Sram, MediumId::Sram, "SRAM".into(), [].into());
        let media = volumes.chain([sram_medium]);
        let mut autosave = Self {
            refilled_at: store.now(),
            store,
            media: media.collect(),
            sram: (Vec::new(), 0),
            is_replay,
            has_failed: false,
            notices: Vec::new(),
        };
        autosave.take_base(drives, sram, false);
        autosave
    }

    /// Keeps what is written to `disks` from now on, and takes their present state for granted.
    /// This follows [`new`](Self::new), and each [`restart`](Self::restart).
    pub fn watch_disks<'a>(&mut self, disks: impl IntoIterator<Item = &'a Disk>) {
        for disk in disks.into_iter().filter(|disk| !disk.is_protected) {
            let (id, source) = (disk.id.clone(), Source::Disk(disk.clone(), 0));
            let mut new = Watched::new(source, MediumId::Volume(id.digest), id.name, id.containers);
            new.checkout.base.changes = disk.changes();
            match self.media.iter_mut().find(|it| it.is_of(disk)) {
                Some(old) => *old = Watched { is_announced: old.is_announced, ..new },
                None => self.media.push(new),
            }
        }
    }

    /// The store.
    pub fn store(&mut self) -> &mut S {
        &mut self.store
    }

    /// The media that it keeps.
    pub fn media(&self) -> impl Iterator<Item = MediumId> {
        self.media.iter().map(|medium| medium.checkout.id)
    }

    /// Notes what the guest has made of a disk.
    pub fn note_disk(&mut self, disk: &Disk) {
        if let Some(Watched { source: Source::Disk(noted, count), .. }) =
            self.media.iter_mut().find(|it| it.is_of(disk))
        {
            (*noted, *count) = (disk.clone(), *count + 1);
        }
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

    /// Writes what has changed, as far as that is due. To be called many times a second.
    pub fn tick(&mut self, drives: &Drives) {
        if self.is_dirty(drives) && self.store.now() + MAX_BUDGET > self.refilled_at {
            let outcome = self.commit(drives, REMOVAL_DELAY);
            self.note_failure(outcome);
        }
    }

    /// As [`flush`](Self::flush), but a failure becomes a [notice](Self::take_notices).
    pub fn write(&mut self, drives: &Drives) {
        let outcome = self.flush(drives);
        self.note_failure(outcome);
    }

    /// Writes all that has changed now. What fails is tried again with the next write.
    pub fn flush(&mut self, drives: &Drives) -> Result<(), S::Error> {
        self.commit(drives, Duration::ZERO)
    }

    fn note_failure(&mut self, outcome: Result<(), S::Error>) {
        if let Err(error) = outcome
            && !std::mem::replace(&mut self.has_failed, true)
        {
            self.notices.push(error.to_string());
        }
    }

    /// One medium's failure does not hold up the others.
    fn commit(&mut self, drives: &Drives, removal_delay: Duration) -> Result<(), S::Error> {
        let (started, mut outcome, mut cost) = (self.store.now(), Ok(()), Duration::ZERO);
        for medium in &mut self.media {
            let revision = medium.present_revision(drives, &self.sram);
            if revision == medium.revision {
                continue;
            }
            let changes = medium.present_changes(drives, &self.sram.0);
            if changes.removes_from(&medium.checkout.base.changes)
                && started < *medium.removed_at.get_or_insert(started) + removal_delay
            {
                continue;
            }
            if changes != medium.checkout.base.changes {
                cost = MIN_COST;
                let store = (!self.is_replay).then_some(&mut self.store);
                if let Err(error) = medium.commit(changes, store, &mut self.notices) {
                    outcome = outcome.and(Err(error));
                    continue;
                }
            }
            (medium.revision, medium.removed_at) = (revision, None);
        }
        let duration = self.store.now().saturating_sub(started);
        self.refilled_at = self.refilled_at.max(started) + cost.max(duration * COST_FACTOR);
        outcome
    }

    /// What the user should be told since the last call: where things went, and what failed.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }
}

impl Watched {
    fn new(source: Source, id: MediumId, name: String, containers: BTreeSet<Digest>) -> Self {
        let base = SavedMedium { name, containers, changes: Changes::default() };
        let is_by_sectors = matches!(source, Source::Disk(..));
        let checkout = Checkout { id, base, is_detached: false, is_by_sectors, backup: None };
        Self { source, revision: 0, checkout, is_announced: false, removed_at: None }
    }

    fn is_of(&self, disk: &Disk) -> bool {
        matches!(&self.source, Source::Disk(own, _) if own.id.digest == disk.id.digest)
    }

    fn present_revision(&self, drives: &Drives, sram: &(Vec<u8>, u64)) -> u64 {
        match self.source {
            Source::Sram => sram.1,
            Source::Drive(drive) => drives.revision(drive),
            Source::Disk(_, count) => count,
        }
    }

    fn present_changes(&self, drives: &Drives, sram: &[u8]) -> Changes {
        match &self.source {
            Source::Sram => Changes::of_sram(sram),
            Source::Drive(drive) => drives.changes(*drive, &self.checkout.base.changes),
            Source::Disk(disk, _) => disk.changes(),
        }
    }

    fn commit<S: SaveStore>(
        &mut self,
        changes: Changes,
        store: Option<&mut S>,
        notices: &mut Vec<String>,
    ) -> Result<(), S::Error> {
        let had_backup = self.checkout.backup.is_some();
        let fate = if let Some(store) = store {
            store.commit(&mut self.checkout, &changes)?;
            (self.checkout.base.changes, self.checkout.is_detached) = (changes, false);
            format!("are kept in {}", store.location(self.checkout.id)?)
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
