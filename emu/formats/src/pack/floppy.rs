//! A 2HD floppy as FORMAT.X lays it out: 77 cylinders of 2 tracks of 8 sectors of 1 KB.

use std::collections::HashMap;

use super::PackError;
use crate::saves::{Changes, SavedContents, SavedFile};
use crate::{EditError, Member, VolumeId, VolumeKind, sjis};

const SECTOR: usize = 1024;
const SECTORS: usize = 77 * 2 * 8;
/// The boot sector, two FATs of two sectors, and the root directory.
const SYSTEM_SECTORS: usize = 11;
const ROOT_ENTRIES: usize = 192;
const ENTRY_BYTES: usize = 32;
const FAT_STARTS: [usize; 2] = [SECTOR, 3 * SECTOR];
const FAT_HEAD: [u8; 3] = [0xFE, 0xFF, 0xFF];

/// The size of a floppy's boot code.
pub const BOOT_SECTOR_BYTES: usize = SECTOR;

/// For other systems' tools. It starts with a jump of the 8086, so the IPL does not try to boot it.
fn data_boot_sector() -> Vec<u8> {
    let words =
        |values: &[usize]| values.iter().flat_map(|&it| (it as u16).to_le_bytes()).collect();
    let parts: [Vec<u8>; 8] = [
        b"\xEB\xFE\x90X68KIT  ".into(),
        words(&[SECTOR]),
        // Sectors in a cluster, reserved sectors, and FATs.
        vec![1, 1, 0, 2],
        words(&[ROOT_ENTRIES, SECTORS]),
        vec![FAT_HEAD[0]],
        // Sectors in a FAT and in a track, and heads.
        words(&[2, 8, 2]),
        vec![0; 26],
        b"FAT12   ".into(),
    ];
    parts.concat()
}

/// An XDF image with the `members` in their order, each in one piece. Directories come before what
/// they hold.
pub fn xdf(members: &[Member], boot_sector: Option<&[u8]>) -> Result<Vec<u8>, PackError> {
    check_names(members)?;
    check_room(members)?;
    let mut image = boot_sector.map_or_else(data_boot_sector, Vec::from);
    image.resize(SECTOR, 0);
    image.resize(SECTORS * SECTOR, 0);
    for start in FAT_STARTS {
        image[start..][..FAT_HEAD.len()].copy_from_slice(&FAT_HEAD);
    }
    let disks = VolumeKind::Xdf.parse_disks(&VolumeId::new("", &[]), image);
    let mut disk = disks.ok().and_then(|mut disks| disks.pop()).ok_or(EditError::NoFileSystem)?;
    for member in members {
        let path: Vec<_> = member.path.iter().map(|name| name.spelling().to_vec()).collect();
        let (attributes, modified) = (member.attributes, member.modified);
        let contents = SavedContents::Written(member.contents.clone());
        let file = SavedFile { path: path.clone(), attributes, modified, contents };
        disk.apply_files(&Changes { files: [(path, Some(file))].into(), ..Changes::default() })?;
    }
    Ok(disk.read(0..SECTORS * SECTOR))
}

fn check_names(members: &[Member]) -> Result<(), PackError> {
    let mut seen = HashMap::new();
    for member in members {
        let Some((name, parents)) = member.path.split_last() else { continue };
        let name = sjis::to_uppercase(name.spelling());
        let (stem, extension) =
            name.split_at(name.iter().position(|&it| it == b'.').unwrap_or(name.len()));
        let parents: Vec<_> = parents.iter().map(|it| sjis::to_uppercase(it.spelling())).collect();
        let key = (parents, stem[..stem.len().min(8)].to_vec(), extension.to_vec());
        if let Some(other) = seen.insert(key, member) {
            return Err(PackError::SameStart(other.display_path(), member.display_path()));
        }
    }
    Ok(())
}

fn check_room(members: &[Member]) -> Result<(), PackError> {
    let count_in = |directory: &[_]| {
        members.iter().filter(|it| it.path.split_last().is_some_and(|it| it.1 == directory)).count()
    };
    if count_in(&[]) > ROOT_ENTRIES {
        return Err(PackError::TooManyInRoot(count_in(&[])));
    }
    // A directory also has `.` and `..`.
    let size = |member: &Member| {
        if member.is_directory() {
            (count_in(&member.path) + 2) * ENTRY_BYTES
        } else {
            member.contents.len()
        }
    };
    let needed = members.iter().map(|member| size(member).div_ceil(SECTOR)).sum();
    let room = SECTORS - SYSTEM_SECTORS;
    if needed > room { Err(PackError::TooLarge { needed, room }) } else { Ok(()) }
}
