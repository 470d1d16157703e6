//! The calls that take a name apart, into fields of fixed width.

use super::Name;
use super::pattern::{self, EXTENSION_SIZE, HEAD_SIZE, STEM_SIZE};
use crate::kernel::prelude::*;

pub(crate) const CALLS: &[Call] = calls![
    /// Splits a name into the padded fields that device drivers get, after a count of its wildcards.
    0x29 NAMESTS => namests(name, buffer), 2_000;
    /// Splits a name into drive, directory, stem and extension, and counts its wildcards.
    0x37 NAMECK => nameck(name, buffer), 2_000;
];

const DIRECTORY_SIZE: usize = 65;
/// In place of the count of wildcards.
const NO_FILE: u8 = 0xFF;

/// `text` padded with NULs, of which there is at least one.
pub(super) fn string_field(text: &[u8], size: usize) -> Vec<u8> {
    let mut field = text[..text.len().min(size - 1)].to_vec();
    field.resize(size, 0);
    field
}

/// The directory without its drive, and with a separator at each end.
fn directory_field(name: &Name) -> Vec<u8> {
    string_field(&name.directory.join(b"").to_bytes()[2..], DIRECTORY_SIZE)
}

/// The stem and the extension as they are written. To these calls `.C` has no stem.
fn parts(name: &Name) -> (&[u8], &[u8]) {
    match pattern::split(&name.file) {
        ([b'.', extension @ ..], []) if pattern::fits(extension, EXTENSION_SIZE) => {
            (b"", extension)
        }
        parts => parts,
    }
}

pub(super) fn padded_fields(name: &Name) -> Vec<u8> {
    let (stem, extension) = parts(name);
    let mut head = pattern::spread(stem, STEM_SIZE);
    let mut tail = head.split_off(head.len().min(HEAD_SIZE));
    let mut extension = pattern::spread(extension, EXTENSION_SIZE);
    head.resize(HEAD_SIZE, b' ');
    extension.resize(EXTENSION_SIZE, b' ');
    tail.resize(STEM_SIZE - HEAD_SIZE, 0);
    [directory_field(name), head, extension, tail].concat()
}

/// A `*` counts for the places that it fills among the first eight, or in the extension. A missing
/// stem counts for all eight.
fn count_wildcards(name: &Name) -> u8 {
    let count = |part: &[u8], size: usize| {
        let star = part.iter().position(|&byte| byte == b'*');
        let marks = part.iter().filter(|byte| b"?".contains(byte)).count();
        (marks + star.map_or(0, |star| size.saturating_sub(star))) as u8
    };
    match parts(name) {
        ([], []) => NO_FILE,
        ([], extension) => HEAD_SIZE as u8 + count(extension, EXTENSION_SIZE),
        (stem, extension) => count(stem, HEAD_SIZE) + count(extension, EXTENSION_SIZE),
    }
}

fn namests(cx: &mut Context, name: Text, buffer: Address) -> Outcome<i32> {
    let name = Name::parse(cx, &name)?;
    let start = [count_wildcards(&name), name.directory.drive.index()];
    cx.guest.write_bytes(buffer, &[&start[..], &padded_fields(&name)].concat())?;
    Ok(0)
}

fn nameck(cx: &mut Context, name: Text, buffer: Address) -> Outcome<u32> {
    let name = Name::parse(cx, &name)?;
    let (stem, extension) = parts(&name);
    let dot = if extension.is_empty() && !name.ends_in_dot { &b""[..] } else { b"." };
    let fields = [
        vec![name.directory.drive.letter(), b':'],
        directory_field(&name),
        string_field(&pattern::spread(stem, STEM_SIZE), STEM_SIZE + 1),
        string_field(
            &[dot, &pattern::spread(extension, EXTENSION_SIZE)].concat(),
            EXTENSION_SIZE + 2,
        ),
    ];
    cx.guest.write_bytes(buffer, &fields.concat())?;
    Ok(count_wildcards(&name).into())
}
