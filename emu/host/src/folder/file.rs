//! An open file in a host folder. Nothing is buffered, so a crash of the guest loses no write.

use std::fs;
use std::io::{self, Read, Seek, SeekFrom, Write};

use x68kit_formats::Timestamp;
use x68kit_human68k::drives::medium::File;
use x68kit_human68k::drives::{FileDates, FileError, Metadata};

use super::metadata::Override;

/// Guests ask for far more than there is, so no more than this is reserved ahead of a read.
const FIRST_RESERVE: u32 = 1 << 16;

pub(super) struct HostFile {
    file: fs::File,
    /// Where the host's own position is known to be, which saves a seek on every sequential access.
    position: Option<u32>,
    overrides: Override,
    dates: FileDates,
    /// Whether the host has put its own time on the file.
    is_changed: bool,
}

impl HostFile {
    pub(super) fn new(file: cap_std::fs::File, overrides: Override, dates: FileDates) -> Self {
        Self { file: file.into_std(), position: Some(0), overrides, dates, is_changed: false }
    }

    fn seek(&mut self, position: u32) -> Result<(), FileError> {
        if self.position.take() != Some(position) {
            self.file.seek(SeekFrom::Start(position.into()))?;
        }
        Ok(())
    }
}

impl File for HostFile {
    fn read(&mut self, position: u32, length: u32) -> Result<Vec<u8>, FileError> {
        self.seek(position)?;
        let mut bytes = Vec::with_capacity(length.min(FIRST_RESERVE) as usize);
        (&self.file).take(length.into()).read_to_end(&mut bytes)?;
        self.position = position.checked_add(bytes.len() as u32);
        Ok(bytes)
    }

    fn write(&mut self, position: u32, bytes: &[u8]) -> Result<(), FileError> {
        self.seek(position)?;
        self.is_changed = true;
        self.file.write_all(bytes)?;
        self.position = position.checked_add(bytes.len() as u32);
        Ok(())
    }

    fn truncate(&mut self, size: u32) -> Result<(), FileError> {
        self.is_changed = true;
        Ok(self.file.set_len(size.into())?)
    }

    fn metadata(&mut self) -> Result<Metadata, FileError> {
        Ok(self.overrides.describe(&cap_std::fs::Metadata::from_file(&self.file)?, self.dates))
    }

    fn set_modified(&mut self, modified: Timestamp) -> Result<(), FileError> {
        self.touch(modified)?;
        self.overrides.last_set.set(modified);
        Ok(set_modified(&self.file, modified)?)
    }

    fn touch(&mut self, now: Timestamp) -> Result<(), FileError> {
        if let Some(date) = &self.overrides.date {
            date.set(now);
            self.is_changed = true;
        }
        Ok(())
    }
}

/// A file that the guest never closes must not keep the host's time either.
impl Drop for HostFile {
    fn drop(&mut self) {
        if let Some(date) = self.overrides.date.as_ref().filter(|_| self.is_changed) {
            try_set_modified(&self.file, date.get());
        }
    }
}

fn set_modified(file: &fs::File, date: Timestamp) -> io::Result<()> {
    file.set_modified(date.date_time().unwrap_or_default().to_system_time())
}

/// Only a file's owner may date it, and the guest's view of the date does not depend on that.
pub(super) fn try_set_modified(file: &fs::File, date: Timestamp) {
    if let Err(error) = set_modified(file, date) {
        log::debug!("a file keeps the host's date: {error}");
    }
}
