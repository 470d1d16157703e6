//! ZIP archives, which the `zip` crate writes.

use std::io::{Cursor, Write};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use super::PackError;
use crate::Member;

/// An archive of the `members`, deflated, with names in UTF-8.
pub fn zip(members: &[Member]) -> Result<Vec<u8>, PackError> {
    write(members).map_err(|error| PackError::Archiver(error.to_string()))
}

fn write(members: &[Member]) -> ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for member in members {
        let modified = DateTime::try_from_msdos(member.modified.date(), member.modified.time());
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .last_modified_time(modified.unwrap_or_default());
        if member.is_directory() {
            archive.add_directory(member.display_path(), options)?;
        } else {
            archive.start_file(member.display_path(), options)?;
            archive.write_all(&member.contents)?;
        }
    }
    Ok(archive.finish()?.into_inner())
}
