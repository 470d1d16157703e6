//! Wildcard searches.

use x68kit_iocs::call::describe_bytes;

use super::fields::{padded_fields, string_field};
use super::{Name, PaddedName};
use crate::drives::{Attributes, Entry, FileError, GuestPath};
use crate::error::DosError;
use crate::kernel::prelude::*;

pub(crate) const CALLS: &[Call] = calls![
    /// Finds the first entry that fits a pattern and has one of the attributes. With $100, a missing name or extension is `*`.
    0x4E FILES => files(buffer, name, attributes), 6_000;
    /// Finds the next one.
    0x4F NFILES => nfiles(buffer), 1_500;
];

/// In the buffer of `_FILES`: a long that names the search, and a long that counts what it gave.
const SEARCH_ID: u32 = 2;
const POSITION: u32 = 6;
const PATTERN: u32 = 10;
const FOUND: u32 = 21;
const FOUND_NAME_SIZE: usize = 23;
const EXTRA: u32 = 53;
/// In the buffer's address: it has room for the pattern's whole path.
const IS_EXTENDED: u32 = 1 << 31;
const EXHAUSTED: u32 = u32::MAX;
const CYCLES_PER_ENTRY: u64 = 100;

/// The entries that `name` stands for, in order.
pub(crate) fn matching(cx: &mut Context, name: &Name, mask: Attributes) -> Outcome<Vec<Entry>> {
    let mut entries = if name.has_wildcards() {
        let pattern = PaddedName::new(&name.file);
        let mut entries = list(cx, &name.directory)?;
        entries.retain(|entry| pattern.matches(&entry.name));
        entries
    } else if name.file.is_empty() {
        super::directories::check_exists(cx, &name.directory)?;
        Vec::new()
    } else {
        vec![super::entry(cx, &name.directory.join(&name.file))?]
    };
    // A file with no attribute at all counts as an ordinary one.
    entries.retain(|entry| match entry.metadata.attributes {
        Attributes(0) => mask.intersects(Attributes::ARCHIVE),
        attributes => mask.intersects(attributes),
    });
    Ok(entries)
}

fn list(cx: &mut Context, directory: &GuestPath) -> Outcome<Vec<Entry>> {
    let path = super::locate(cx, directory);
    let mut entries = cx.host.files().list(&path).map_err(|error| match error {
        FileError::FileNotFound => FileError::DirectoryNotFound,
        error => error,
    })?;
    if !directory.components.is_empty() {
        let metadata = cx.host.files().entry(&path)?.metadata;
        entries.splice(..0, [".", ".."].map(|name| Entry { name: name.into(), metadata }));
    }
    cx.charge(CYCLES_PER_ENTRY * entries.len() as u64);
    Ok(entries)
}

fn files(cx: &mut Context, buffer: Address, name: Text, attributes: u16) -> Outcome<i32> {
    super::hint_at_alias(cx, &name);
    let (mut name, [completes, attributes]) = (Name::parse(cx, &name)?, attributes.to_be_bytes());
    if completes != 0 && !name.has_extension() {
        name.file.extend_from_slice(if name.file.is_empty() { b"*.*" } else { b".*" });
    }
    let pattern = PaddedName::new(&name.file);
    cx.guest.write_bytes(buffer, &[attributes, name.directory.drive.index()])?;
    cx.guest.write_bytes(buffer + POSITION, &EXHAUSTED.to_be_bytes())?;
    cx.guest.write_bytes(buffer + PATTERN, &[pattern.head(), pattern.extension()].concat())?;
    if buffer.0 & IS_EXTENDED != 0 {
        let drive = [name.directory.drive.letter(), b':'];
        cx.guest.write_bytes(buffer + EXTRA, &[&drive[..], &padded_fields(&name)].concat())?;
    }
    let entries = matching(cx, &name, Attributes(attributes))?;
    if entries.is_empty() {
        return Err(FileError::FileNotFound.into());
    }
    let id = cx.state.searches.begin(entries);
    cx.guest.write_bytes(buffer + SEARCH_ID, [id, 0].map(u32::to_be_bytes).as_flattened())?;
    nfiles(cx, buffer)
}

fn nfiles(cx: &mut Context, buffer: Address) -> Outcome<i32> {
    // The buffer may lie at an odd address.
    let mut long_at = |offset| {
        let bytes = cx.guest.read_bytes(buffer + offset, 4);
        bytes.map(|bytes| bytes.into_iter().fold(0, |long, byte| long << 8 | u32::from(byte)))
    };
    let (id, position) = (long_at(SEARCH_ID)?, long_at(POSITION)?);
    let found = cx.state.searches.take(id, position);
    if found.is_none() && position != EXHAUSTED && cx.state.searches.has_begun(id) {
        cx.tell_once("_NFILES ends a search early: too many others have been left unfinished");
    }
    let (Entry { name, metadata }, is_last) = found.ok_or(DosError::NoMoreFiles)?;
    cx.note("found", || describe_bytes(&name));

    let next = if is_last { EXHAUSTED } else { position + 1 };
    cx.guest.write_bytes(buffer + POSITION, &next.to_be_bytes())?;
    let found = [
        &[metadata.attributes.0][..],
        &metadata.modified.time().to_be_bytes(),
        &metadata.modified.date().to_be_bytes(),
        &metadata.size.to_be_bytes(),
        &string_field(&name, FOUND_NAME_SIZE),
    ];
    cx.guest.write_bytes(buffer + FOUND, &found.concat())?;
    Ok(0)
}
