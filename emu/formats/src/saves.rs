//! Saved data: what guests have changed on archives, on disk images and in SRAM.
//!
//! A file is the line `x68kit saves`, a big-endian long with the version, and gzipped CBOR with
//! field names. It holds changes only, so it needs the original media beside it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::io::Read;
use std::ops::Range;

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::{Digest, Timestamp};

const MAGIC: &[u8] = b"x68kit saves\n";
const VERSION: u32 = 1;

const SRAM_BLOCK: usize = 256;
/// Where SRAM gives the size of main memory. That follows each run's configuration.
const SRAM_MEMORY_SIZE: Range<usize> = 0x08..0x0C;

/// The changes to any number of media.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saves {
    /// By what was changed.
    pub media: BTreeMap<MediumId, SavedMedium>,
}

/// What a guest can save on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum MediumId {
    /// The battery-backed memory.
    Sram,
    /// The archive or disk image that has these contents, wherever it lies.
    Volume(Digest),
}

impl fmt::Display for MediumId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sram => f.pad("sram"),
            Self::Volume(digest) => digest.fmt(f),
        }
    }
}

/// The changes to one medium, and how a user knows it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedMedium {
    /// The name that it had when it was last written.
    pub name: String,
    /// The archives that it has been found in.
    pub containers: BTreeSet<Digest>,
    /// How it differs from the original.
    pub changes: Changes,
}

/// How a medium differs from its original.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Changes {
    /// By upper-cased path. `None` is a file or directory that has been removed.
    pub files: BTreeMap<Vec<Vec<u8>>, Option<SavedFile>>,
    /// By number, for a medium that is written in blocks or sectors.
    pub blocks: BTreeMap<u32, ByteBuf>,
}

/// A file or directory that is new or changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedFile {
    /// Its names from the root down, in Shift-JIS.
    pub path: Vec<Vec<u8>>,
    /// Human68k's attribute byte.
    pub attributes: u8,
    /// When it was last written.
    pub modified: Timestamp,
    /// Its bytes.
    pub contents: SavedContents,
}

/// The bytes of a saved file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SavedContents {
    /// The guest has written these.
    Written(#[serde(with = "serde_bytes")] Vec<u8>),
    /// Those that the original has at this upper-cased path.
    Original(Vec<Vec<u8>>),
}

impl Changes {
    /// Whether the medium is as it came.
    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.blocks.is_empty()
    }

    /// Every block of `sram`.
    pub fn of_sram(sram: &[u8]) -> Self {
        let mut sram = sram.to_vec();
        sram[SRAM_MEMORY_SIZE].fill(0);
        let blocks = (0..).zip(sram.chunks(SRAM_BLOCK).map(ByteBuf::from)).collect();
        Self { blocks, ..Self::default() }
    }

    /// Puts the blocks in their places in `sram`.
    pub fn apply_to_sram(&self, sram: &mut [u8]) {
        let memory_size = sram[SRAM_MEMORY_SIZE].to_vec();
        for (number, block) in (0..).zip(sram.chunks_mut(SRAM_BLOCK)) {
            if let Some(saved) = self.blocks.get(&number).filter(|it| it.len() == block.len()) {
                block.copy_from_slice(saved);
            }
        }
        sram[SRAM_MEMORY_SIZE].copy_from_slice(&memory_size);
    }

    /// A three-way merge: takes over each file and block in which `after` differs from `before`.
    /// Returns those that this replaces although neither of the two has them.
    #[must_use]
    pub fn merge(&mut self, before: &Self, after: &Self) -> Self {
        Self {
            files: merge(&mut self.files, &before.files, &after.files),
            blocks: merge(&mut self.blocks, &before.blocks, &after.blocks),
        }
    }

    /// Whether a file or directory has gone that was there in `before`.
    pub fn removes_from(&self, before: &Self) -> bool {
        let added = before.files.iter().filter(|(_, file)| file.is_some());
        added.map(|(path, _)| self.files.get(path)).any(|now| !matches!(now, Some(Some(_))))
            || self
                .files
                .iter()
                .any(|(path, file)| file.is_none() && !before.files.contains_key(path))
    }

    /// Forgets the files that `other` lacks.
    pub fn retain_files_of(&mut self, other: &Self) {
        self.files.retain(|path, _| other.files.contains_key(path));
    }

    /// Takes over all that `other` has.
    pub fn extend(&mut self, other: Self) {
        self.files.extend(other.files);
        self.blocks.extend(other.blocks);
    }
}

fn merge<K: Ord + Clone, V: PartialEq + Clone>(
    target: &mut BTreeMap<K, V>,
    before: &BTreeMap<K, V>,
    after: &BTreeMap<K, V>,
) -> BTreeMap<K, V> {
    let keys: BTreeSet<_> = before.keys().chain(after.keys()).collect();
    let mut conflicts = BTreeMap::new();
    for key in keys.into_iter().filter(|key| before.get(key) != after.get(key)) {
        let replaced = match after.get(key) {
            Some(value) => target.insert(key.clone(), value.clone()),
            None => target.remove(key),
        };
        let is_unknown = |old: &V| before.get(key) != Some(old) && after.get(key) != Some(old);
        conflicts.extend(replaced.filter(is_unknown).map(|old| (key.clone(), old)));
    }
    conflicts
}

/// Why bytes are not saved data, or saved data cannot become bytes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message is its description")]
pub enum SavesError {
    #[error("it is not saved data of x68kit's")]
    Foreign,
    #[error("it has format version {0}, and this x68kit reads version {VERSION}")]
    Version(u32),
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error("it holds more than {} MB", Saves::MAX_MEGABYTES)]
    TooLarge,
}

impl Saves {
    /// The most that a file holds, unpacked: room for three full drives.
    pub const MAX_MEGABYTES: u32 = 256;
    const MAX_BYTES: usize = (Self::MAX_MEGABYTES as usize) << 20;

    /// The file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, SavesError> {
        let mut contents = Vec::new();
        ciborium::into_writer(self, &mut contents).map_err(damaged)?;
        if contents.len() > Self::MAX_BYTES {
            return Err(SavesError::TooLarge);
        }
        let header = [MAGIC, &VERSION.to_be_bytes()].concat();
        let mut stream = GzEncoder::new(header, Compression::fast());
        std::io::copy(&mut &contents[..], &mut stream).map_err(damaged)?;
        stream.finish().map_err(damaged)
    }

    /// Reads a file.
    pub fn parse(file: &[u8]) -> Result<Self, SavesError> {
        let rest = file.strip_prefix(MAGIC).ok_or(SavesError::Foreign)?;
        let (version, stream) = rest.split_first_chunk().ok_or(SavesError::Foreign)?;
        match u32::from_be_bytes(*version) {
            VERSION => {}
            other => return Err(SavesError::Version(other)),
        }
        let mut contents = Vec::new();
        let mut stream = GzDecoder::new(stream).take(Self::MAX_BYTES as u64 + 1);
        if stream.read_to_end(&mut contents).map_err(damaged)? > Self::MAX_BYTES {
            return Err(SavesError::TooLarge);
        }
        ciborium::from_reader(&contents[..]).map_err(damaged)
    }
}

fn damaged(cause: impl fmt::Display) -> SavesError {
    SavesError::Damaged(cause.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn blocks(values: &[(u32, u8)]) -> Changes {
        let blocks = values.iter().map(|&(number, value)| (number, vec![value].into())).collect();
        Changes { blocks, ..Changes::default() }
    }

    #[test]
    fn a_merge_takes_only_what_changed_and_returns_what_it_replaced_unseen() {
        let mut stored = blocks(&[(0, 1), (1, 7), (2, 7), (3, 1), (5, 7)]);
        let before = blocks(&[(0, 1), (1, 1), (2, 1), (3, 1)]);
        let conflicts = stored.merge(&before, &blocks(&[(0, 2), (1, 1), (2, 2), (4, 2)]));
        assert_eq!(stored, blocks(&[(0, 2), (1, 7), (2, 2), (4, 2), (5, 7)]));
        assert_eq!(conflicts, blocks(&[(2, 7)]));
    }

    #[test]
    fn no_damage_to_a_file_yields_other_contents() {
        let medium = SavedMedium { changes: blocks(&[(3, 4)]), ..SavedMedium::default() };
        let saves = Saves { media: [(MediumId::Sram, medium)].into() };
        let file = saves.to_bytes().unwrap();
        assert_eq!(Saves::parse(&file).as_ref(), Ok(&saves));
        for length in 0..file.len() {
            assert!(Saves::parse(&file[..length]).is_err(), "{length} bytes");
        }
        for bit in 0..8 * file.len() {
            let mut file = file.clone();
            file[bit / 8] ^= 1 << (bit % 8);
            assert!(Saves::parse(&file).ok().is_none_or(|read| read == saves), "bit {bit}");
        }
    }
}
