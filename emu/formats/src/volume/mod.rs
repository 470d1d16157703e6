//! Files that hold other files: LZH and ZIP archives, and the images of floppies and hard disks.
//!
//! A volume is unpacked whole, into memory, so that all its faults show at once and not in the
//! middle of a run. One bad member does not spoil the rest: it is left out, with the reason.

mod boot;
mod extract;
mod fat;
mod kind;
mod lzh;
mod name;
mod zip;

pub use self::boot::NotBootable;
pub use self::extract::ExtractError;
pub use self::fat::EditError;
pub use self::kind::VolumeKind;
pub use self::name::MemberName;
use crate::{Disk, DiskError, Timestamp, VolumeId};

const READ_ONLY: u8 = 0x01;
const LABEL: u8 = 0x08;
const DIRECTORY: u8 = 0x10;
const ARCHIVE: u8 = 0x20;

/// A file or directory in a volume.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    /// Its names from the root down. There is at least one, and none is empty, `.`, `..` or a drive.
    pub path: Vec<MemberName>,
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
        display(&self.path)
    }

    /// Whether this only holds what macOS knows about another member (`AppleDouble`, RFC 1740).
    pub fn is_finder_data(&self) -> bool {
        const MAGIC: &[u8] = b"\0\x05\x16\x07";
        let is_named = self.path.last().is_some_and(|name| name.spelling().starts_with(b"._"));
        self.path.iter().any(|name| name.spelling() == b"__MACOSX")
            || is_named && self.contents.starts_with(MAGIC)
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
    #[error(transparent)]
    Disk(DiskError),
    #[error("the disk has no Human68k file system")]
    NoFileSystem,
}

/// The unpacked contents of an archive or disk image.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Volume {
    /// The name of a disk, in Shift-JIS.
    pub label: Option<Vec<u8>>,
    /// In the order in which they are stored. Snapshots refer to them by index.
    pub members: Vec<Member>,
    /// The files that cannot be unpacked, each without contents and with the reason.
    pub unreadable: Vec<(Member, String)>,
    /// Why the list of members stops short, if it does.
    pub lost_end: Option<Skipped>,
    /// The members to which no path can lead.
    unreachable: Vec<Skipped>,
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
            _ => Self::of_disk(&kind.parse_disks(&VolumeId::new("", &[]), bytes.to_vec())?[0]),
        }
    }

    /// The files on a disk. A hard disk's second partition is the directory `PARTITION2`, and so on.
    pub fn of_disk(disk: &Disk) -> Result<Self, VolumeError> {
        fat::unpack(disk)
    }

    /// All that is not in `members`, of which the user should be told.
    pub fn skipped(&self) -> Vec<Skipped> {
        let unreadable = self.unreadable.iter().filter(|(member, _)| !member.is_finder_data());
        let unreadable = unreadable.map(|(member, reason)| Skipped {
            path: member.display_path(),
            reason: reason.clone(),
        });
        unreadable.chain(self.unreachable.iter().chain(&self.lost_end).cloned()).collect()
    }

    /// Adds `member` with the `size` bytes that `unpack` fills in, or notes why it cannot.
    fn add(
        &mut self,
        member: Member,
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
        let mut leave_out = |reason: &str| {
            self.unreachable.push(Skipped { path: member.display_path(), reason: reason.into() });
        };
        match member.path.len() {
            0 if member.is_directory() => {}
            0 => leave_out("it has no name"),
            Self::DEPTH_LIMIT.. => leave_out("it lies too deep"),
            _ if member.is_directory() => self.members.push(member),
            _ => {
                let mut contents = vec![0; size as usize];
                match unpack(&mut contents) {
                    Ok(()) => self.members.push(Member { contents, ..member }),
                    Err(reason) => self.unreadable.push((member, reason)),
                }
            }
        }
        Ok(())
    }
}

fn display(path: &[MemberName]) -> String {
    path.iter().map(MemberName::to_string).collect::<Vec<_>>().join("/")
}
