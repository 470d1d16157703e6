//! Files that hold other files: LZH and ZIP archives, and XDF and DIM floppy images.
//!
//! A volume is unpacked whole, into memory, so that all its faults show at once and not in the
//! middle of a run. One bad member does not spoil the rest: it is left out, with the reason.

mod fat;
mod floppy;
mod lzh;
mod zip;

use std::fmt;

use crate::{Timestamp, sjis};

const READ_ONLY: u8 = 0x01;
const LABEL: u8 = 0x08;
const DIRECTORY: u8 = 0x10;
const ARCHIVE: u8 = 0x20;

/// A kind of archive or disk image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VolumeKind {
    /// An archive made by `LHA` or `LHarc`.
    Lzh,
    /// A ZIP archive.
    Zip,
    /// The sectors of a floppy, with no header.
    Xdf,
    /// The used tracks of a floppy, behind a header.
    Dim,
}

impl VolumeKind {
    /// The kind of a file, by its contents and failing that by its name.
    pub fn detect(name: &[u8], bytes: &[u8]) -> Option<Self> {
        match bytes {
            [_, _, b'-', b'l', _, _, b'-', ..] => Some(Self::Lzh),
            [b'P', b'K', 3, 4, ..] => Some(Self::Zip),
            _ if floppy::is_dim(bytes) => Some(Self::Dim),
            _ => Self::from_name(name),
        }
    }

    /// The kind that a file name's extension stands for.
    pub fn from_name(name: &[u8]) -> Option<Self> {
        let dot = name.iter().rposition(|&byte| byte == b'.')?;
        match &name[dot + 1..].to_ascii_lowercase()[..] {
            b"lzh" | b"lha" => Some(Self::Lzh),
            b"zip" => Some(Self::Zip),
            b"xdf" | b"hdm" | b"2hd" | b"2hc" | b"2hq" => Some(Self::Xdf),
            b"dim" => Some(Self::Dim),
            _ => None,
        }
    }
}

impl fmt::Display for VolumeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Lzh => "LZH archive",
            Self::Zip => "ZIP archive",
            Self::Xdf => "XDF floppy image",
            Self::Dim => "DIM floppy image",
        })
    }
}

/// A file or directory in a volume.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    /// Its names from the root down, in Shift-JIS, or in UTF-8 where that cannot spell them.
    /// There is at least one, and none is empty, `.`, `..` or a drive.
    pub path: Vec<Vec<u8>>,
    /// Human68k's attribute byte.
    pub attributes: u8,
    /// When it was last written.
    pub modified: Timestamp,
    /// Its unpacked bytes.
    pub contents: Vec<u8>,
}

impl Member {
    /// Whether this is a directory. An archive need not have members for its directories.
    pub fn is_directory(&self) -> bool {
        self.attributes & DIRECTORY != 0
    }

    /// The path for people to read.
    pub fn display_path(&self) -> String {
        sjis::decode(&self.path.join(&b'/'))
    }
}

/// A member that cannot be unpacked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{path} is left out: {reason}")]
pub struct Skipped {
    /// Its path in the volume.
    pub path: String,
    /// What is wrong with it.
    pub reason: String,
}

/// Why a volume cannot be read at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message is its description")]
pub enum VolumeError {
    #[error("the file is empty")]
    Empty,
    #[error("the {kind} is truncated or damaged: {cause}")]
    Damaged { kind: VolumeKind, cause: String },
    #[error("its contents are over the limit of {} MB", Volume::SIZE_LIMIT >> 20)]
    TooLarge,
    #[error("it has more than {} files and directories", Volume::MEMBER_LIMIT)]
    TooManyMembers,
    #[error("{0} bytes is not the size of a 2HD, 2HC, 2HQ or 2DD floppy")]
    FloppySize(usize),
    #[error("the image is of floppy type {0}; only 2HD (0), 2HC (2) and 2HQ (9) can be read")]
    FloppyType(u8),
    #[error("the floppy has no Human68k file system; disks that boot their own loader cannot run")]
    NoFileSystem,
}

/// The unpacked contents of an archive or disk image.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Volume {
    /// The name of a floppy, in Shift-JIS.
    pub label: Option<Vec<u8>>,
    /// In the order in which they are stored.
    pub members: Vec<Member>,
    /// What is not in `members`.
    pub skipped: Vec<Skipped>,
    /// How much of each limit is used, counting what is skipped.
    claimed_bytes: u64,
    claimed_members: usize,
}

impl Volume {
    /// The most bytes that a volume may unpack to.
    pub const SIZE_LIMIT: u64 = 128 << 20;
    /// The most files and directories that a volume may hold.
    pub const MEMBER_LIMIT: usize = 65_536;
    /// How deep a member may lie. No path of Human68k's is long enough to reach further.
    const DEPTH_LIMIT: usize = 32;

    /// Unpacks a file of a known kind; see [`VolumeKind::detect`].
    pub fn parse(bytes: &[u8], kind: VolumeKind) -> Result<Self, VolumeError> {
        match kind {
            _ if bytes.is_empty() => Err(VolumeError::Empty),
            VolumeKind::Lzh => lzh::unpack(bytes),
            VolumeKind::Zip => zip::unpack(bytes),
            VolumeKind::Xdf => floppy::unpack_xdf(bytes),
            VolumeKind::Dim => floppy::unpack_dim(bytes),
        }
    }

    /// Adds `member` with the `size` bytes that `unpack` fills in, or notes why it cannot.
    fn add(
        &mut self,
        mut member: Member,
        size: u64,
        unpack: impl FnOnce(&mut [u8]) -> Result<(), String>,
    ) -> Result<(), VolumeError> {
        self.claimed_bytes = self.claimed_bytes.saturating_add(size);
        self.claimed_members += 1;
        if self.claimed_bytes > Self::SIZE_LIMIT {
            return Err(VolumeError::TooLarge);
        } else if self.claimed_members > Self::MEMBER_LIMIT {
            return Err(VolumeError::TooManyMembers);
        }
        let outcome = match member.path.len() {
            0 if member.is_directory() => return Ok(()),
            0 => Err("it has no name".to_owned()),
            Self::DEPTH_LIMIT.. => Err("it lies too deep".to_owned()),
            _ if member.is_directory() => Ok(()),
            _ => {
                member.contents = vec![0; size as usize];
                unpack(&mut member.contents)
            }
        };
        match outcome {
            Ok(()) => self.members.push(member),
            Err(reason) => self.skipped.push(Skipped { path: member.display_path(), reason }),
        }
        Ok(())
    }
}

/// Splits a stored Shift-JIS path, and drops every part of it that would lead out of the volume.
fn split_path(stored: &[u8]) -> Vec<Vec<u8>> {
    let characters: Vec<_> = sjis::characters(stored).collect();
    let names = characters.split(|character| matches!(character, [b'/' | b'\\']));
    names.map(<[&[u8]]>::concat).filter(|name| stays_inside(name)).collect()
}

fn stays_inside(name: &[u8]) -> bool {
    !matches!(name, b"" | b"." | b".." | [_, b':'])
}

/// As [`split_path`], for archives that may come from a system that speaks UTF-8. Hardly any
/// Japanese text in Shift-JIS is valid UTF-8, so the two can be told apart.
fn split_archived_path(stored: &[u8]) -> Vec<Vec<u8>> {
    let Ok(text) = str::from_utf8(stored) else { return split_path(stored) };
    let names = text.split(['/', '\\']).filter(|name| stays_inside(name.as_bytes()));
    names.map(|name| sjis::encode(name).unwrap_or_else(|_| name.into())).collect()
}
