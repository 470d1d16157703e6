//! The names of members, as the guest spells them and as people write them.

use std::fmt;

use crate::sjis::{self, Unmarked};

/// One name in a member's path. It displays as the archive has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MemberName {
    spelling: Vec<u8>,
    /// Where `spelling` does not say it all.
    unicode: Option<String>,
}

impl MemberName {
    pub(super) fn from_shift_jis(spelling: Vec<u8>) -> Self {
        Self { spelling, unicode: None }
    }

    /// A name that a user or a modern archiver has written.
    pub fn from_unicode(text: &str) -> Self {
        sjis::encode(text).map_or_else(
            |_| Self::from_shift_jis(sjis::encode_lossy(text)).with_long_name(text),
            Self::from_shift_jis,
        )
    }

    /// Adds the name that Windows keeps beside a short one.
    pub(super) fn with_long_name(self, long: &str) -> Self {
        Self { unicode: Some(sjis::composed(long).collect()), ..self }
    }

    /// In Shift-JIS, with `?` for what that lacks. Of a file with a long name, the short one.
    pub fn spelling(&self) -> &[u8] {
        &self.spelling
    }

    /// Bytes that tell this name from every other.
    pub fn identity(&self) -> &[u8] {
        self.unicode.as_ref().map_or(&self.spelling, String::as_bytes)
    }

    /// Whether a user who writes `wanted` means this name. ASCII case does not count.
    pub fn matches(&self, wanted: &Self) -> bool {
        match (&self.unicode, &wanted.unicode) {
            (Some(own), _) if own.eq_ignore_ascii_case(&wanted.to_string()) => true,
            (_, None) => sjis::eq_ignore_case(&self.spelling, &wanted.spelling),
            (_, Some(_)) => false,
        }
    }
}

impl fmt::Display for MemberName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.unicode {
            Some(text) => f.pad(text),
            None => f.pad(&sjis::decode(&self.spelling)),
        }
    }
}

/// Splits a path whose archive does not name its encoding. Where both fit, it is the X68000's.
pub(super) fn split_unmarked(stored: &[u8]) -> Vec<MemberName> {
    if let Unmarked::Utf8(text) = Unmarked::new(stored) {
        return split_unicode(text);
    }
    let characters: Vec<_> = sjis::characters(stored).collect();
    let names = characters.split(|character| matches!(character, [b'/' | b'\\']));
    let names = names.map(<[&[u8]]>::concat).filter(|name| stays_inside(name));
    names.map(MemberName::from_shift_jis).collect()
}

/// Splits a path, and drops every part of it that would lead out of the volume.
pub(super) fn split_unicode(path: &str) -> Vec<MemberName> {
    let names = path.split(['/', '\\']).map(MemberName::from_unicode);
    names.filter(|name| stays_inside(name.spelling())).collect()
}

pub(super) fn stays_inside(name: &[u8]) -> bool {
    !matches!(name, b"" | b"." | b".." | [_, b':'])
}
