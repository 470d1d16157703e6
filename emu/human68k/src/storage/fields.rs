//! The calls that take a name apart, into fields of fixed width.

use super::{Name, PaddedName, pattern};
use crate::kernel::prelude::*;

pub(crate) const CALLS: &[Call] = calls![
    /// Splits a name into the padded fields that device drivers get.
    0x29 NAMESTS => namests(name, buffer), 2_000;
    /// Splits a name into drive, directory, stem and extension.
    0x37 NAMECK => nameck(name, buffer), 2_000;
];

const DIRECTORY_SIZE: usize = 65;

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

pub(super) fn padded_fields(name: &Name) -> Vec<u8> {
    let padded = PaddedName::new(&name.file);
    [&directory_field(name), padded.head(), padded.extension(), &padded.tail()].concat()
}

/// 0 for a plain name, 1 for one with wildcards, and $FF for none.
fn wildcard_code(name: &Name) -> u8 {
    if name.file.is_empty() { 0xFF } else { name.has_wildcards().into() }
}

fn namests(cx: &mut Context, name: Text, buffer: Address) -> Outcome<i32> {
    let name = Name::parse(cx, &name)?;
    let start = [wildcard_code(&name), name.directory.drive.index()];
    cx.guest.write_bytes(buffer, &[&start[..], &padded_fields(&name)].concat())?;
    Ok(0)
}

fn nameck(cx: &mut Context, name: Text, buffer: Address) -> Outcome<u32> {
    let name = Name::parse(cx, &name)?;
    let (stem, extension) = pattern::split(&name.file);
    let stem = pattern::spread(stem, pattern::STEM_SIZE);
    let extension = pattern::spread(extension, pattern::EXTENSION_SIZE);
    let dot = if extension.is_empty() { &b""[..] } else { b"." };
    let fields = [
        vec![name.directory.drive.letter(), b':'],
        directory_field(&name),
        string_field(&stem, pattern::STEM_SIZE + 1),
        string_field(&[dot, &extension].concat(), pattern::EXTENSION_SIZE + 2),
    ];
    cx.guest.write_bytes(buffer, &fields.concat())?;
    Ok(wildcard_code(&name).into())
}
