//! File names in the fixed-width form that buffers hold and wildcards match.

use std::iter::repeat;

use x68kit_formats::sjis;

pub(super) const STEM_SIZE: usize = 18;
pub(super) const EXTENSION_SIZE: usize = 3;
/// Buffers keep the stem in two fields, the first of this size.
pub(super) const HEAD_SIZE: usize = 8;

/// The stem and the extension of a name. The last dot starts the extension, unless it starts the name.
pub(super) fn split(name: &[u8]) -> (&[u8], &[u8]) {
    match name.iter().rposition(|&byte| byte == b'.') {
        Some(dot @ 1..) if name != b".." => (&name[..dot], &name[dot + 1..]),
        _ => (name, &[]),
    }
}

/// Whether part of a name fits in `size` bytes. A `*` after a full field stands for nothing.
pub(super) fn fits(part: &[u8], size: usize) -> bool {
    part.strip_suffix(b"*").unwrap_or(part).len() <= size
}

/// A name padded with spaces, and with each `*` spread out as `?`s.
#[derive(Clone, Copy)]
pub(crate) struct PaddedName {
    stem: [u8; STEM_SIZE],
    extension: [u8; EXTENSION_SIZE],
}

impl PaddedName {
    pub(crate) fn new(name: &[u8]) -> Self {
        let (stem, extension) = split(name);
        let mut padded = Self { stem: pad(stem), extension: pad(extension) };
        // Programs from the days of eight-byte names write `????????` for any name.
        if stem.len() == HEAD_SIZE && stem.ends_with(b"?") {
            padded.stem[HEAD_SIZE..].fill(b'?');
        }
        padded
    }

    /// The first eight bytes of the stem, padded with spaces.
    pub(crate) fn head(&self) -> &[u8] {
        &self.stem[..HEAD_SIZE]
    }

    /// The other ten, padded with NULs.
    pub(crate) fn tail(&self) -> Vec<u8> {
        let mut tail = self.stem[HEAD_SIZE..].trim_ascii_end().to_vec();
        tail.resize(STEM_SIZE - HEAD_SIZE, 0);
        tail
    }

    pub(crate) fn stem_fields(&self) -> Vec<u8> {
        [self.head(), &self.tail()].concat()
    }

    pub(crate) fn extension(&self) -> &[u8] {
        &self.extension
    }

    /// This pattern as a name, with what `name` has in the place of each wildcard.
    pub(crate) fn fill_from(&self, name: &[u8]) -> Vec<u8> {
        let fill = |pattern: &[u8], part: &[u8]| -> Vec<u8> {
            let byte =
                |(index, &byte)| if byte == b'?' { part.get(index).copied() } else { Some(byte) };
            pattern.trim_ascii_end().iter().enumerate().filter_map(byte).collect()
        };
        let (stem, extension) = split(name);
        let (stem, extension) = (fill(&self.stem, stem), fill(&self.extension, extension));
        if extension.is_empty() { stem } else { [stem, extension].join(&b'.') }
    }

    /// Whether `name` fits this pattern, byte by byte.
    pub(crate) fn matches(&self, name: &[u8]) -> bool {
        let name = Self::new(name);
        field_matches(&self.stem, &name.stem) && field_matches(&self.extension, &name.extension)
    }
}

/// Replaces a `*` and what follows it by `?`s, up to `size` bytes.
pub(super) fn spread(part: &[u8], size: usize) -> Vec<u8> {
    match part.iter().position(|&byte| byte == b'*') {
        Some(star) => part[..star].iter().copied().chain(repeat(b'?')).take(size).collect(),
        None => part.to_vec(),
    }
}

fn pad<const SIZE: usize>(part: &[u8]) -> [u8; SIZE] {
    let part = spread(part, SIZE);
    std::array::from_fn(|index| part.get(index).copied().unwrap_or(b' '))
}

fn field_matches(pattern: &[u8], name: &[u8]) -> bool {
    let mut is_second_byte = false;
    pattern.iter().zip(name).all(|(wanted, found)| {
        let is_same = wanted == found || !is_second_byte && wanted.eq_ignore_ascii_case(found);
        is_second_byte = !is_second_byte && sjis::is_lead(*found);
        is_same || *wanted == b'?'
    })
}
