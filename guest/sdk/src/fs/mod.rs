//! Files and directories.
//!
//! Paths are Human68k's: `B:\DATA\MAP.BIN`, with `/` as good as `\`, and case ignored. A name has
//! at most 18 bytes of Shift-JIS, and an extension of 3.

mod directory;
mod file;

use alloc::string::String;
use alloc::vec::Vec;

pub use directory::{DirEntry, ReadDir, metadata, read_dir};
pub use file::{File, SeekFrom};

use crate::io::Result;
use crate::sjis;
use crate::sys::dos;

/// The bytes of a file.
pub fn read(path: &str) -> Result<Vec<u8>> {
    File::open(path)?.read_to_end()
}

/// Makes or replaces a file.
pub fn write(path: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut file = File::create(path)?;
    file.write_all(bytes.as_ref())?;
    file.close()
}

/// The text of a Shift-JIS file, up to any Ctrl-Z, with `\n` for each CR LF.
pub fn read_text(path: &str) -> Result<String> {
    let bytes = read(path)?;
    let text = bytes.split(|&byte| byte == 0x1A).next().unwrap_or_default();
    Ok(sjis::decode(text).replace("\r\n", "\n"))
}

/// Makes or replaces a Shift-JIS file, with CR LF for each `\n`.
pub fn write_text(path: &str, text: &str) -> Result<()> {
    write(path, sjis::encode(&text.replace('\n', "\r\n")))
}

/// Deletes a file.
pub fn remove_file(path: &str) -> Result<()> {
    dos::delete(path)
}

/// Renames a file or a directory, or moves a file within its drive. `to` must not exist.
pub fn rename(from: &str, to: &str) -> Result<()> {
    dos::rename(from, to)
}

/// Makes a directory inside one that exists.
pub fn create_dir(path: &str) -> Result<()> {
    dos::make_directory(path)
}

/// Deletes an empty directory.
pub fn remove_dir(path: &str) -> Result<()> {
    dos::remove_directory(path)
}
