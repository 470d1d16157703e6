//! Finds the disks that a program's name stands for: an image's, a list's or an archive's.

use std::path::Path;

use x68kit_formats::{Digest, Disk, Member, Volume, VolumeKind};
use x68kit_human68k::drives::{MountError, Protection, VolumeFile};

use super::archive::MAX_NESTING;
use super::files::unloadable;
use super::locate::EXTENSIONS;
use super::media::Media;
use super::{BootError, Program, Setup, disk_list};
use crate::Config;

/// The disks that are given as one drive letter.
pub(super) struct DriveDisks {
    pub(super) letter: char,
    pub(super) protection: Protection,
    pub(super) disks: Vec<Disk>,
}

impl Setup {
    /// The drives that a disk which boots can use. The user is told of the others.
    pub(super) fn drive_disks(
        &self,
        config: &Config,
        media: &mut Media,
    ) -> Result<Vec<DriveDisks>, BootError> {
        let mut drives = self.host_drive_disks(config, media)?;
        for (letter, name, bytes) in &self.volumes {
            let disks =
                VolumeFile::new(Path::new(name), bytes.clone(), "").and_then(|it| disks_in(it, 1));
            let disks = disks.map_err(|error| BootError::Setting(error.to_string()))?;
            drives.push(DriveDisks { letter: *letter, protection: Protection::Writable, disks });
        }
        media.warnings.extend(drives.iter().filter(|it| it.disks.is_empty()).map(|drive| {
            format!(
                "a disk that boots sees only disks, which {}: is not; the firmware `dos` would \
                 run its files",
                drive.letter
            )
        }));
        Ok(drives)
    }

    /// In their order; none if the program is not a disk, nor a set of them.
    pub(super) fn program_disks(&self) -> Result<Vec<Disk>, BootError> {
        match &self.program {
            Program::Bytes { name, bytes } if is_volume(name, bytes.len()) => {
                let file = VolumeFile::new(Path::new(name), bytes.clone(), &self.member);
                match file.and_then(|file| disks_in(file, 1)) {
                    // The search for a program tells better what is wrong with a path into it.
                    Err(_) if !self.member.is_empty() => Ok(Vec::new()),
                    disks => disks.map_err(unloadable),
                }
            }
            Program::Files(files) if self.member.is_empty() => files.disks(),
            Program::Path(path) => Self::disks_on_host(path),
            _ => Ok(Vec::new()),
        }
    }
}

pub(super) fn is_volume(name: &str, size: usize) -> bool {
    VolumeKind::from_name_and_size(name.as_bytes(), size as u64).is_some()
}

/// The disks of an image, or of an archive that holds disks and no program.
pub(super) fn disks_in(file: VolumeFile, depth: usize) -> Result<Vec<Disk>, MountError> {
    if file.kind.is_disk() {
        return file.into_disks();
    }
    // What is wrong with an archive is told when it is searched for a program.
    let Ok(volume) = Volume::parse(&file.bytes, file.kind) else { return Ok(Vec::new()) };
    let is_intact = volume.lost_end.is_none() && !volume.unreadable.iter().any(|it| matters(&it.0));
    let mut members = volume.members;
    members.retain(|member| !member.is_directory() && !member.is_finder_data());
    if !is_intact || depth == MAX_NESTING || members.iter().any(is_program) {
        return Ok(Vec::new());
    }
    let listed = members.iter().find(|member| disk_list::is_list(&member.display_path()));
    let listed = listed.and_then(|list| disk_list::parse(&list.contents).ok()).unwrap_or_default();
    members.retain(|member| is_volume(&member.display_path(), member.contents.len()));
    members.sort_by_cached_key(|member| order(member, &listed));

    let mut disks = Vec::new();
    // Only the one archive in another is looked into, which bounds what is unpacked.
    let is_alone = members.len() == 1;
    for member in members {
        let name = member.display_path();
        let id = file.id.inner(&name, Digest::of(&member.contents));
        let inner = VolumeFile::identified(id, file.path.join(name), member.contents)?;
        if inner.kind.is_disk() || is_alone {
            disks.extend(disks_in(inner, depth + 1)?);
        }
    }
    if listed.is_empty() {
        start_with_bootable(&mut disks);
    }
    Ok(disks)
}

/// A set of disks that no list puts in order starts from the first that boots.
pub(super) fn start_with_bootable(disks: &mut [Disk]) {
    if let Some(first) = disks.iter().position(|disk| disk.check_bootable().is_ok()) {
        disks[..=first].rotate_right(1);
    }
}

pub(super) fn is_program(member: &Member) -> bool {
    let name = member.display_path().to_ascii_lowercase();
    EXTENSIONS.iter().any(|extension| name.as_bytes().ends_with(extension))
}

fn matters(member: &Member) -> bool {
    !member.is_finder_data() && (is_program(member) || is_volume(&member.display_path(), 0))
}

/// A member's place in the archive's list, and failing that its name, in which 2 comes before 10.
pub(super) fn order(member: &Member, listed: &[String]) -> (usize, Vec<(usize, Vec<u8>)>) {
    let path = member.display_path().to_lowercase();
    let file_name = |path: &str| path.rsplit('/').next().unwrap_or_default().to_lowercase();
    let place = listed.iter().position(|entry| file_name(entry) == file_name(&path));
    let runs = path.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    (place.unwrap_or(usize::MAX), runs.map(|run| (run.len(), run.to_vec())).collect())
}
