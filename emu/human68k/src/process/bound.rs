//! Bound files, which hold several .X programs one after another.
//!
//! The first header points to a list with 32 bytes a module: a directory entry whose last long is
//! the module's place in the file. This layout is unverified against Sharp's BIND.X.

use x68kit_formats::sjis;

use crate::drives::FileError;
use crate::error::DosError;
use crate::storage::PaddedName;

const LIST_POINTER: usize = 0x3C;
const ENTRY_SIZE: usize = 32;

fn offset_at(bytes: &[u8], place: usize) -> Option<usize> {
    Some(u32::from_be_bytes(*bytes.get(place..)?.first_chunk()?) as usize)
}

fn list(file: &[u8]) -> Result<&[[u8; ENTRY_SIZE]], DosError> {
    let start = offset_at(file, LIST_POINTER).filter(|&start| start != 0);
    Ok(start.and_then(|start| file.get(start..)).ok_or(DosError::BadExecutable)?.as_chunks().0)
}

/// The file from the start of a module on.
pub(super) fn module(file: &[u8], number: u8) -> Result<&[u8], DosError> {
    let entry = list(file)?.get(usize::from(number)).ok_or(FileError::FileNotFound)?;
    let start = offset_at(entry, ENTRY_SIZE - 4);
    start.and_then(|start| file.get(start..)).ok_or(DosError::BadExecutable)
}

/// The number of the module with this file name.
pub(super) fn number(file: &[u8], name: &[u8]) -> Result<u8, DosError> {
    let wanted = PaddedName::new(&sjis::to_uppercase(name));
    let is_wanted = |entry: &[u8; ENTRY_SIZE]| {
        sjis::to_uppercase(&[&entry[..8], &entry[12..22]].concat()) == wanted.stem_fields()
            && sjis::to_uppercase(&entry[8..11]) == wanted.extension()
    };
    let found = list(file)?.iter().position(is_wanted).and_then(|index| index.try_into().ok());
    Ok(found.ok_or(FileError::FileNotFound)?)
}
