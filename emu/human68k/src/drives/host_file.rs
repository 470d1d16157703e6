//! An open file in a host folder. Nothing is buffered, so a crash of the guest loses no write.

use std::fs;
use std::io::{Read, Seek, SeekFrom, Write};

use x68kit_formats::{DateTime, Timestamp};

use super::medium::File;
use super::{Attributes, FileError, LARGEST_FILE, Metadata};

/// Guests ask for far more than there is, so no more than this is reserved ahead of a read.
const FIRST_RESERVE: u32 = 1 << 16;

pub(super) struct HostFile {
    file: fs::File,
    /// Where the host's own position is known to be, which saves a seek on every sequential access.
    position: Option<u32>,
}

impl HostFile {
    pub(super) fn new(file: cap_std::fs::File) -> Self {
        Self { file: file.into_std(), position: Some(0) }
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
        self.file.write_all(bytes)?;
        self.position = position.checked_add(bytes.len() as u32);
        Ok(())
    }

    fn truncate(&mut self, size: u32) -> Result<(), FileError> {
        Ok(self.file.set_len(size.into())?)
    }

    fn metadata(&mut self) -> Result<Metadata, FileError> {
        Ok(describe(&cap_std::fs::Metadata::from_file(&self.file)?))
    }

    fn set_modified(&mut self, modified: Timestamp) -> Result<(), FileError> {
        Ok(self.file.set_modified(modified.date_time().unwrap_or_default().to_system_time())?)
    }

    fn touch(&mut self, _now: Timestamp) -> Result<(), FileError> {
        Ok(())
    }
}

/// The host's facts about a file, as the guest gets them.
pub(super) fn describe(host: &cap_std::fs::Metadata) -> Metadata {
    let modified = host.modified().map(|time| DateTime::from_system_time(time.into_std()));
    let size = host.len().min(LARGEST_FILE.into()) as u32;
    let (attributes, size) = match (host.is_dir(), host.permissions().readonly()) {
        (true, _) => (Attributes::DIRECTORY, 0),
        (false, true) => (Attributes::ARCHIVE | Attributes::READ_ONLY, size),
        (false, false) => (Attributes::ARCHIVE, size),
    };
    Metadata { attributes, modified: modified.unwrap_or_default().timestamp(), size }
}
