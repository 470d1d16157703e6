//! Tells the kinds of archive and disk image apart.

use std::fmt;

use super::{Volume, VolumeError, lzh};
use crate::disk::{self, ImageFormat};
use crate::{Disk, DiskError, VolumeId};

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
    /// The sectors of one or more floppies, each with its ID.
    D88,
    /// The bytes of a SASI hard disk.
    Hdf,
    /// The bytes of a SCSI hard disk.
    Hds,
}

impl VolumeKind {
    /// The kind of a file, by its contents and failing that by its name and size.
    pub fn detect(name: &[u8], bytes: &[u8]) -> Option<Self> {
        match bytes {
            _ if lzh::starts_with_header(bytes) => Some(Self::Lzh),
            [b'P', b'K', 3, 4, ..] => Some(Self::Zip),
            _ if disk::is_dim(bytes) => Some(Self::Dim),
            _ if bytes.starts_with(b"X68SCSI1") => Some(Self::Hds),
            _ => Self::from_name_and_size(name, bytes.len() as u64),
        }
    }

    /// The kind that a file name's extension stands for. Raw images go by many others, so what has
    /// the size of a floppy or of a SASI disk is one, unless it is named as a program.
    pub fn from_name_and_size(name: &[u8], size: u64) -> Option<Self> {
        /// 10, 20 and 40 MB.
        const SASI_SIZES: [u64; 3] = [10_441_728, 20_748_288, 41_496_576];
        let extension = name.rsplit(|&byte| byte == b'.').next().filter(|it| it.len() < name.len());
        match &extension.unwrap_or_default().to_ascii_lowercase()[..] {
            b"lzh" | b"lha" => Some(Self::Lzh),
            b"zip" => Some(Self::Zip),
            b"xdf" | b"hdm" | b"2hd" | b"2hc" | b"2hq" | b"2hs" | b"2hde" | b"2dd" => {
                Some(Self::Xdf)
            }
            b"dim" => Some(Self::Dim),
            b"d88" | b"88d" | b"d68" => Some(Self::D88),
            b"hdf" => Some(Self::Hdf),
            b"hds" => Some(Self::Hds),
            b"r" | b"z" | b"x" | b"elf" | b"bat" => None,
            _ if SASI_SIZES.contains(&size) => Some(Self::Hdf),
            _ => disk::geometry_of_size(size).map(|_| Self::Xdf),
        }
    }

    /// Whether it is a disk image, and not an archive.
    pub fn is_disk(self) -> bool {
        self.image_format().is_some()
    }

    /// The most that a file of this kind may take.
    pub fn max_megabytes(self) -> u32 {
        match self {
            Self::Hdf | Self::Hds => Disk::MAX_MEGABYTES,
            _ => (Volume::SIZE_LIMIT >> 20) as u32,
        }
    }

    fn image_format(self) -> Option<ImageFormat> {
        Some(match self {
            Self::Lzh | Self::Zip => return None,
            Self::Xdf => ImageFormat::Raw,
            Self::Dim => ImageFormat::Dim,
            Self::D88 => ImageFormat::D88,
            Self::Hdf => ImageFormat::Hdf,
            Self::Hds => ImageFormat::Hds,
        })
    }

    /// The disks that a file of this kind is an image of: one as a rule, and none if it is an
    /// archive.
    pub fn parse_disks(self, id: &VolumeId, bytes: Vec<u8>) -> Result<Vec<Disk>, VolumeError> {
        let Some(format) = self.image_format() else { return Ok(Vec::new()) };
        if bytes.is_empty() {
            return Err(VolumeError::Empty);
        }
        Disk::parse(id, bytes, format).map_err(|error| match error {
            DiskError::Damaged(cause) => VolumeError::Damaged { kind: self, cause },
            other => VolumeError::Disk(other),
        })
    }
}

impl fmt::Display for VolumeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Lzh => "LZH archive",
            Self::Zip => "ZIP archive",
            Self::Xdf => "XDF floppy image",
            Self::Dim => "DIM floppy image",
            Self::D88 => "D88 floppy image",
            Self::Hdf => "SASI hard disk image",
            Self::Hds => "SCSI hard disk image",
        })
    }
}
