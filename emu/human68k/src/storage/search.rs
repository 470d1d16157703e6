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
    /// Finds the next one. The end of a search with wildcards is -2, and after that -18.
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
/// The position of a search that has told its caller of its end, or has had no wildcards.
const EXHAUSTED: u32 = u32::MAX;
/// The position of one that has given its last entry, and will next fail to find another.
const AT_END: u32 = u32::MAX << 16;
const CYCLES_PER_ENTRY: u64 = 100;

/// The entries that `name` stands for, in order.
pub(crate) fn matching(cx: &mut Context, name: &Name, mask: Attributes) -> Outcome<Vec<Entry>> {
    let mut entries = if name.has_wildcards() {
        let pattern = PaddedName::new(&name.file);
        let mut entries = list(cx, &name.directory)?;
        // `.` and `..` fit `*.*`, but not `.*`, which stands for a missing stem or a dot file.
        let is_hidden = |entry: &Entry| is_link(entry) && name.file.starts_with(b".");
        entries.retain(|entry| pattern.matches(&entry.name) && !is_hidden(entry));
        entries
    } else if name.file.is_empty() {
        super::directories::check_exists(cx, &name.directory)?;
        Vec::new()
    } else {
        vec![super::entry(cx, &name.directory.join(&name.file))?]
    };
    entries.retain(|entry| is_wanted(entry, mask));
    Ok(entries)
}

/// A file with no attribute at all counts as an ordinary one.
pub(crate) fn is_wanted(entry: &Entry, mask: Attributes) -> bool {
    match entry.metadata.attributes {
        Attributes(0) => mask.intersects(Attributes::ARCHIVE),
        attributes => mask.intersects(attributes),
    }
}

/// Whether an entry is `.` or `..`.
pub(crate) fn is_link(entry: &Entry) -> bool {
    matches!(&entry.name[..], b"." | b"..")
}

/// Replaces each component that has wildcards with the first directory that fits it.
fn settle_directory(cx: &mut Context, directory: &GuestPath) -> Outcome<GuestPath> {
    directory.components.iter().try_fold(GuestPath::root(directory.drive), |parent, component| {
        if !super::has_wildcards(component) {
            return Ok(parent.join(component));
        }
        let name = Name { directory: parent, file: component.clone(), ends_in_dot: false };
        let first = matching(cx, &name, Attributes::DIRECTORY)?.into_iter().find(|it| !is_link(it));
        Ok(name.directory.join(&first.ok_or(FileError::DirectoryNotFound)?.name))
    })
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
    if completes == 1 && !name.has_extension() && !name.ends_in_dot {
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
    name.directory = settle_directory(cx, &name.directory)?;
    let entries = matching(cx, &name, Attributes(attributes))?;
    let first = entries.first().ok_or(FileError::FileNotFound)?.clone();
    let (id, next) = match entries.len() {
        _ if !name.has_wildcards() => (0, EXHAUSTED),
        1 => (0, AT_END),
        _ => (cx.state.searches.begin(super::locate(cx, &name.directory), entries), 1),
    };
    cx.guest.write_bytes(buffer + SEARCH_ID, &id.to_be_bytes())?;
    store(cx, buffer, &first, next)
}

fn nfiles(cx: &mut Context, buffer: Address) -> Outcome<i32> {
    // The buffer may lie at an odd address.
    let mut long_at = |offset| {
        let bytes = cx.guest.read_bytes(buffer + offset, 4);
        bytes.map(|bytes| bytes.into_iter().fold(0, |long, byte| long << 8 | u32::from(byte)))
    };
    let (id, mut position) = (long_at(SEARCH_ID)?, long_at(POSITION)?);
    while position != AT_END {
        let (entry, next) = advance(cx, id, position).ok_or(DosError::NoMoreFiles)?;
        if let Some(entry) = entry {
            return store(cx, buffer, &entry, next);
        }
        position = next;
    }
    cx.guest.write_bytes(buffer + POSITION, &EXHAUSTED.to_be_bytes())?;
    Err(FileError::FileNotFound.into())
}

/// An entry of a search as it is now, unless it has been deleted, and the position after it.
fn advance(cx: &mut Context, id: u32, position: u32) -> Option<(Option<Entry>, u32)> {
    let index = (position != EXHAUSTED).then_some(position as usize)?;
    let Some(search) = cx.state.searches.resume(id, index) else {
        if cx.state.searches.has_begun(id) {
            cx.tell_once("_NFILES ends a search early: too many others have been left unfinished");
        }
        return None;
    };
    let listed = search.entries.get(index)?;
    let entry = match &search.directory {
        Some(directory) if !is_link(listed) => {
            cx.host.files().entry(&directory.join(&listed.name)).ok()
        }
        _ => Some(listed.clone()),
    };
    Some((entry, if index + 1 == search.entries.len() { AT_END } else { position + 1 }))
}

fn store(cx: &mut Context, buffer: Address, entry: &Entry, next: u32) -> Outcome<i32> {
    let Entry { name, metadata } = entry;
    cx.note("found", || describe_bytes(name));
    cx.guest.write_bytes(buffer + POSITION, &next.to_be_bytes())?;
    let found = [
        &[metadata.attributes.0][..],
        &metadata.modified.time().to_be_bytes(),
        &metadata.modified.date().to_be_bytes(),
        &metadata.size.to_be_bytes(),
        &string_field(name, FOUND_NAME_SIZE),
    ];
    cx.guest.write_bytes(buffer + FOUND, &found.concat())?;
    Ok(0)
}
