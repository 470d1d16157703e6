//! The drives' part of a snapshot.
//!
//! Overlays are saved whole. Host folders are not: a snapshot keeps only a fingerprint of each
//! open file, since a guest that resumed in the middle of different contents would go wrong in
//! ways that nobody could trace.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::medium::{File, Medium};
use super::mounts::{Backing, Mount};
use super::operations::{OpenFile, Usage};
use super::overlay::{Overlay, SavedOverlay};
use super::{Access, Drive, Drives, FileError, FileId, Protection, RestoreError, names};

/// The open files and overlays of a [`FileSystem`](super::FileSystem), for a snapshot.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedFiles {
    overlays: Vec<(Drive, SavedOverlay)>,
    open: Vec<(FileId, Usage, Fingerprint)>,
}

impl SavedFiles {
    /// Whether `drive` is an archive or a disk image, which a restore brings back whole.
    pub fn has_volume(&self, drive: Drive) -> bool {
        self.overlays.iter().any(|(saved, _)| *saved == drive)
    }
}

/// Goes by contents and not by date, so that a snapshot can move along with a copy of its folder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Fingerprint {
    size: u32,
    checksum: u32,
}

impl Fingerprint {
    fn of(file: &mut dyn File) -> Result<Self, FileError> {
        const CHUNK: u32 = 1 << 16;
        let size = file.metadata()?.size;
        let mut hasher = crc32fast::Hasher::new();
        for position in (0..size).step_by(CHUNK as usize) {
            hasher.update(&file.read(position, CHUNK)?);
        }
        Ok(Self { size, checksum: hasher.finalize() })
    }
}

pub(super) fn save(drives: &mut Drives) -> Result<SavedFiles, FileError> {
    let overlay = |(&drive, mount): (_, &Mount)| Some((drive, mount.overlay()?.save()));
    let mut open = Vec::new();
    for (&id, OpenFile { file, usage }) in &mut drives.open {
        open.push((id, usage.clone(), Fingerprint::of(file.as_mut())?));
    }
    Ok(SavedFiles { overlays: drives.mounts.iter().filter_map(overlay).collect(), open })
}

pub(super) fn restore(drives: &mut Drives, saved: &SavedFiles) -> Result<(), RestoreError> {
    if let Some((drive, _)) = saved.overlays.iter().find(|it| !drives.mounts.contains_key(&it.0)) {
        return Err(RestoreError::OtherMedium(*drive));
    }
    let mut overlays = BTreeMap::new();
    for (&drive, mount) in &drives.mounts {
        let saved = saved.overlays.iter().find(|it| it.0 == drive).map(|it| &it.1);
        if mount.overlay().is_some() || saved.is_some() {
            let restored = mount.overlay().and_then(|overlay| overlay.restored(saved));
            overlays.insert(drive, restored.ok_or(RestoreError::OtherMedium(drive))?);
        }
    }

    let mut open = BTreeMap::new();
    for (id, usage, expected) in &saved.open {
        let path = usage.path.to_string();
        match reopen(&mut drives.mounts, &mut overlays, usage) {
            Ok((file, found)) if found == *expected => {
                open.insert(*id, OpenFile { file, usage: usage.clone() });
            }
            Ok(_) => return Err(RestoreError::Changed { path }),
            Err(cause) => return Err(RestoreError::Unavailable { path, cause }),
        }
    }
    for (drive, overlay) in overlays {
        drives.mounts.entry(drive).and_modify(|mount| mount.backing = Backing::Volume(overlay));
    }
    drives.open = open;
    Ok(())
}

/// Ignores the file's attributes: the guest may have protected it while it had it open.
fn reopen(
    mounts: &mut BTreeMap<Drive, Mount>,
    overlays: &mut BTreeMap<Drive, Overlay>,
    usage: &Usage,
) -> Result<(Box<dyn File>, Fingerprint), FileError> {
    let mount = mounts.get_mut(&usage.path.drive).ok_or(FileError::BadDrive)?;
    if usage.access == Access::ReadWrite && mount.protection == Protection::ReadOnly {
        return Err(FileError::NotWritable);
    }
    let medium =
        overlays.get_mut(&usage.path.drive).map_or(mount.medium(), |it| it as &mut dyn Medium);
    let mut path = usage.path.components.clone();
    if medium.entry(&path).is_err()
        && let Some(name) = path.last_mut()
    {
        *name = names::migrate_alias(name);
    }
    let mut file = medium.open(&path, usage.access)?;
    let fingerprint = Fingerprint::of(file.as_mut())?;
    Ok((file, fingerprint))
}
