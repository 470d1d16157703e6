//! Floppy images: from the file to the disk's sectors.
//!
//! Human68k goes by the kind of floppy and not by its boot sector, which often holds no parameters.

use super::fat::{self, Geometry};
use super::{Volume, VolumeError, VolumeKind};

/// The X68000's own format, 1232 KB.
const HD: Geometry =
    Geometry { sector: 1024, track: 8, tracks: 154, cluster: 1, table: 2, root_entries: 192 };
/// 2HC, 1200 KB.
const HC: Geometry =
    Geometry { sector: 512, track: 15, tracks: 160, cluster: 1, table: 7, root_entries: 224 };
/// 2HQ, 1440 KB.
const HQ: Geometry = Geometry { track: 18, table: 9, ..HC };
/// 2DD, 640 KB.
const DD8: Geometry = Geometry { track: 8, cluster: 2, table: 2, root_entries: 112, ..HC };
/// 2DD, 720 KB.
const DD9: Geometry = Geometry { track: 9, table: 3, ..DD8 };

const DIM_HEADER_SIZE: usize = 256;
const DIM_MAGIC: &[u8] = b"DIFC HEADER";
const DIM_MAGIC_OFFSET: usize = 0xAB;
/// What formatting fills a track with, and so what a track that was not saved holds.
const UNUSED: u8 = 0xE5;

pub(super) fn is_dim(bytes: &[u8]) -> bool {
    bytes.get(DIM_MAGIC_OFFSET..).is_some_and(|rest| rest.starts_with(DIM_MAGIC))
}

pub(super) fn geometry_of_size(size: u64) -> Option<Geometry> {
    [HD, HC, HQ, DD8, DD9].into_iter().find(|kind| kind.disk_size() as u64 == size)
}

pub(super) fn unpack_xdf(bytes: &[u8]) -> Result<Volume, VolumeError> {
    let geometry = geometry_of_size(bytes.len() as u64);
    fat::unpack(bytes, geometry.ok_or(VolumeError::FloppySize(bytes.len()))?)
}

/// The header has the floppy's type, then a byte for each track that says whether it was saved.
pub(super) fn unpack_dim(mut bytes: &[u8]) -> Result<Volume, VolumeError> {
    let damaged = |cause| VolumeError::Damaged { kind: VolumeKind::Dim, cause };
    let header = bytes.split_off(..DIM_HEADER_SIZE).filter(|header| is_dim(header));
    let header = header.ok_or_else(|| damaged("it has no header".to_owned()))?;
    let geometry = match header[0] {
        0 => HD,
        2 => HC,
        9 => HQ,
        other => return Err(VolumeError::FloppyType(other)),
    };

    let mut disk = vec![UNUSED; geometry.disk_size()];
    let tracks = disk.chunks_mut(geometry.sector * geometry.track).zip(&header[1..]);
    for (number, (track, _)) in tracks.enumerate().filter(|(_, (_, saved))| **saved != 0) {
        let saved = bytes.split_off(..track.len());
        track.copy_from_slice(saved.ok_or_else(|| damaged(format!("it ends in track {number}")))?);
    }
    fat::unpack(&disk, geometry)
}
