//! The entries of a directory.

use crate::{Member, MemberName, Timestamp};

pub(super) const ENTRY_BYTES: usize = 32;

/// First bytes of a name with a special meaning.
const END_OF_DIRECTORY: u8 = 0x00;
pub(super) const DELETED: u8 = 0xE5;
const ESCAPED_E5: u8 = 0x05;
/// The attributes of the entries in which Windows keeps long names.
const LONG_NAME: u8 = 0x0F;

/// A directory entry. Unlike everything else on the X68000, it is little-endian.
#[derive(Clone, Copy)]
pub(super) struct Entry(pub(super) [u8; ENTRY_BYTES]);

impl Entry {
    /// The entry of a file or directory. What is too long of `name` is cut off.
    pub(super) fn new(name: &[u8], attributes: u8, modified: Timestamp) -> Self {
        let (stem, extension) = match name.iter().rposition(|&byte| byte == b'.') {
            Some(dot) if dot > 0 && name != b".." => (&name[..dot], &name[dot + 1..]),
            _ => (name, &[][..]),
        };
        let (start, rest) = stem.split_at(stem.len().min(8));
        let mut bytes = [0; ENTRY_BYTES];
        bytes[..11].fill(b' ');
        for (field, text) in [(0..8, start), (8..11, extension), (12..22, rest)] {
            bytes[field].iter_mut().zip(text).for_each(|(byte, &new)| *byte = new);
        }
        if bytes[0] == DELETED {
            bytes[0] = ESCAPED_E5;
        }
        bytes[11] = attributes;
        bytes[22..24].copy_from_slice(&modified.time().to_le_bytes());
        bytes[24..26].copy_from_slice(&modified.date().to_le_bytes());
        Self(bytes)
    }

    pub(super) fn with_contents(mut self, first_cluster: usize, size: usize) -> Self {
        self.0[26..28].copy_from_slice(&(first_cluster as u16).to_le_bytes());
        self.0[28..].copy_from_slice(&(size as u32).to_le_bytes());
        self
    }

    /// Whether this and all that follow it have never been used.
    pub(super) fn is_end(&self) -> bool {
        self.0[0] == END_OF_DIRECTORY
    }

    /// Whether it stands for a file, a directory or the disk's label.
    pub(super) fn is_used(&self) -> bool {
        !self.is_end() && self.0[0] != DELETED && self.attributes() != LONG_NAME
    }

    pub(super) fn name(&self) -> Vec<u8> {
        let (start, extension, rest) = (&self.0[..8], &self.0[8..11], &self.0[12..22]);
        // Windows keeps flags and dates in the rest, starting with a byte below a space.
        let rest = rest.iter().take_while(|&&byte| byte >= b' ');
        let mut name: Vec<u8> = start.iter().chain(rest).copied().collect();
        name.truncate(name.trim_ascii_end().len());
        if let Some(first @ &mut ESCAPED_E5) = name.first_mut() {
            *first = DELETED;
        }
        match extension.trim_ascii_end() {
            [] => name,
            extension => [&name, &b"."[..], extension].concat(),
        }
    }

    /// The VFAT name in the entries just `before` this one, which carry this one's checksum.
    pub(super) fn long_name(&self, before: &[Self]) -> Option<String> {
        const MAX_PARTS: usize = 20;
        let sum = self.0[..11].iter().fold(0, |sum: u8, &it| sum.rotate_right(1).wrapping_add(it));
        let is_part = |part: &&Self| {
            part.attributes() == LONG_NAME && part.0[0] != DELETED && part.0[13] == sum
        };
        let units = before.iter().rev().take(MAX_PARTS).take_while(is_part).flat_map(|part| {
            let offsets = [1..11, 14..26, 28..32].into_iter().flat_map(|field| field.step_by(2));
            offsets.map(|offset| part.word(offset))
        });
        let units: Vec<_> = units.take_while(|&unit| unit != 0).collect();
        String::from_utf16(&units).ok().filter(|name| !name.is_empty())
    }

    pub(super) fn describe(&self, path: Vec<MemberName>) -> Member {
        let modified = Timestamp::new(self.word(24), self.word(22));
        Member { path, attributes: self.attributes(), modified, contents: Vec::new() }
    }

    pub(super) fn attributes(&self) -> u8 {
        self.0[11]
    }

    pub(super) fn first_cluster(&self) -> usize {
        self.word(26).into()
    }

    pub(super) fn size(&self) -> usize {
        usize::from(self.word(30)) << 16 | usize::from(self.word(28))
    }

    fn word(&self, offset: usize) -> u16 {
        u16::from_le_bytes([self.0[offset], self.0[offset + 1]])
    }
}
