//! What directories say about their files.

use alloc::string::String;

use crate::io::{Error, Result};
use crate::sjis;
use crate::sys::dos::{Search, until_zero};
use crate::time::DateTime;

const READ_ONLY: u8 = 0x01;
const DIRECTORY: u8 = 0x10;
const NO_MORE_FILES: i32 = -18;

/// A file or a directory, as the directory above it lists it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DirEntry {
    /// With its extension, and without the path.
    pub name: String,
    /// In bytes.
    pub size: u32,
    /// To two seconds.
    pub modified: DateTime,
    /// Whether it is a directory.
    pub is_dir: bool,
    /// Whether it refuses to be written and deleted.
    pub is_read_only: bool,
}

impl DirEntry {
    fn found_by(search: &Search) -> Self {
        let entry = search.entry();
        let word = |at: usize| u16::from_be_bytes([entry[at], entry[at + 1]]);
        Self {
            name: sjis::decode(until_zero(&entry[9..])),
            size: u32::from(word(5)) << 16 | u32::from(word(7)),
            modified: DateTime::unpack(word(3), word(1)),
            is_dir: entry[0] & DIRECTORY != 0,
            is_read_only: entry[0] & READ_ONLY != 0,
        }
    }
}

/// The entry of one file or directory. A drive's root has none.
pub fn metadata(path: &str) -> Result<DirEntry> {
    if path.contains(['*', '?']) {
        return Err(Error::INVALID_NAME);
    }
    Search::start(path).map(|search| DirEntry::found_by(&search))
}

/// The entries of a directory, without `.` and `..`, in the order that the drive keeps them.
pub fn read_dir(path: &str) -> Result<ReadDir> {
    let is_open_ended = path.is_empty() || path.ends_with(['\\', '/', ':']);
    match Search::start(&[path, if is_open_ended { "*.*" } else { "\\*.*" }].concat()) {
        Err(error) if is_the_end(error) => Ok(ReadDir { search: None, is_fresh: false }),
        search => Ok(ReadDir { search: Some(search?), is_fresh: true }),
    }
}

fn is_the_end(error: Error) -> bool {
    error == Error::NOT_FOUND || error.code() == NO_MORE_FILES
}

/// The iterator of [`read_dir`].
#[derive(Debug)]
pub struct ReadDir {
    search: Option<Search>,
    /// Whether the search holds an entry that has not been given out.
    is_fresh: bool,
}

impl Iterator for ReadDir {
    type Item = Result<DirEntry>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let search = self.search.as_mut()?;
            if !core::mem::take(&mut self.is_fresh)
                && let Err(error) = search.advance()
            {
                self.search = None;
                return (!is_the_end(error)).then_some(Err(error));
            }
            let entry = DirEntry::found_by(search);
            if !matches!(&*entry.name, "." | "..") {
                return Some(Ok(entry));
            }
        }
    }
}
