//! The dates and attributes of the files in a host folder.
//!
//! The host stores them only in part, and by its own clock and time zone. So what the guest has set
//! is kept beside the folder for the length of the run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use x68kit_formats::{DateTime, Timestamp};
use x68kit_human68k::drives::{Attributes, FileDates, MAX_FILE_SIZE, Metadata};

/// The date of a file, which its folder and its open handles share.
#[derive(Clone, Default)]
pub(super) struct SharedDate(Arc<AtomicU32>);

impl SharedDate {
    pub(super) fn get(&self) -> Timestamp {
        Timestamp(self.0.load(Relaxed))
    }

    pub(super) fn set(&self, date: Timestamp) {
        self.0.store(date.0, Relaxed);
    }
}

/// What the guest sees of one file in place of the host's facts.
#[derive(Clone, Default)]
pub(super) struct Override {
    pub attributes: Option<Attributes>,
    pub date: Option<SharedDate>,
    /// The date that the guest has set last. If there is no such day or time, the host has the start
    /// of 1980 in its place.
    pub last_set: SharedDate,
    /// For a directory: the guest has made it, so its date on the host is the guest's too.
    pub is_guests: bool,
}

impl Override {
    pub(super) fn describe(&self, host: &cap_std::fs::Metadata, dates: FileDates) -> Metadata {
        let (modified, read_only) = match dates {
            FileDates::Fixed(date) => (date, false),
            FileDates::Host | FileDates::Guest => {
                let time = host.modified().map(|time| DateTime::from_system_time(time.into_std()));
                let (time, set) = (time.unwrap_or_default(), self.last_set.get());
                let stands_in =
                    time == DateTime::default() && set.0 != 0 && set.date_time().is_none();
                (if stands_in { set } else { time.timestamp() }, host.permissions().readonly())
            }
        };
        let size = host.len().min(MAX_FILE_SIZE.into()) as u32;
        let (attributes, size) = match (host.is_dir(), read_only) {
            (true, _) => (Attributes::DIRECTORY, 0),
            (false, true) => (Attributes::ARCHIVE | Attributes::READ_ONLY, size),
            (false, false) => (Attributes::ARCHIVE, size),
        };
        Metadata {
            attributes: self.attributes.unwrap_or(attributes),
            modified: self.date.as_ref().map_or(modified, SharedDate::get),
            size,
        }
    }
}

/// The overrides of one mounted folder, by path within it.
pub(super) struct Overrides {
    pub dates: FileDates,
    files: BTreeMap<PathBuf, Override>,
}

impl Overrides {
    pub(super) fn new(dates: FileDates) -> Self {
        Self { dates, files: BTreeMap::new() }
    }

    pub(super) fn get(&self, path: &Path) -> Override {
        self.files.get(path).cloned().unwrap_or_default()
    }

    pub(super) fn get_mut(&mut self, path: &Path) -> &mut Override {
        self.files.entry(path.to_owned()).or_default()
    }

    pub(super) fn describe(&self, path: &Path, host: &cap_std::fs::Metadata) -> Metadata {
        self.get(path).describe(host, self.dates)
    }

    /// Keeps the present date of something that is about to change, unless the host's clock is the
    /// one that counts.
    pub(super) fn pin_date(&mut self, path: &Path, host: &cap_std::fs::Metadata) {
        // From here on, the folder and the open file share their dates.
        self.get_mut(path);
        if self.dates != FileDates::Host {
            let date = self.describe(path, host).modified;
            self.get_mut(path).date.get_or_insert_with(|| SharedDate(Arc::new(date.0.into())));
        }
    }

    pub(super) fn remove(&mut self, path: &Path) {
        self.files.remove(path);
    }

    /// Follows a file, or a directory and all below it, to its new name.
    pub(super) fn rename(&mut self, from: &Path, to: &Path) {
        let moved: Vec<_> = (self.files.range(from.to_owned()..))
            .map_while(|(old, _)| Some((old.clone(), to.join(old.strip_prefix(from).ok()?))))
            .collect();
        for (old, new) in moved {
            if let Some(file) = self.files.remove(&old) {
                self.files.insert(new, file);
            }
        }
    }
}
