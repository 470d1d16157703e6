//! Loose files that are in memory, as a browser has them: a program with its data, or a set of disks.

use std::path::Path;

use x68kit_formats::{DateTime, Digest, Disk, Member, MemberName, Volume, VolumeId};
use x68kit_human68k::drives::{Attributes, Drive, GuestPath, MountError, VolumeFile};

use super::disks::{disks_in, is_program, is_volume, order, start_with_bootable};
use super::locate::{Located, Locator};
use super::media::{self, Media};
use super::{BootError, Program, Setup, disk_list};

/// What Windows leaves in a folder. With these, and with hidden files, a folder would lose its saves.
const LITTER: [&str; 2] = ["Thumbs.db", "desktop.ini"];

#[derive(Clone, Debug)]
pub(super) struct Files {
    pub(super) name: String,
    /// In the order of their paths.
    members: Vec<Member>,
}

impl Setup {
    /// Runs files that are in memory, each with its path, as `play` would run them from a folder
    /// called `name`. They become A:, unless they are one archive, or disks.
    ///
    /// `start` is the path of the program among them, or inside the one archive. If it is empty,
    /// the choice is made as in an archive.
    pub fn from_files(name: &str, mut files: Vec<(String, Vec<u8>)>, start: &str) -> Self {
        if files.len() > 1 {
            files.retain(|(path, _)| !is_litter(path));
        }
        files.sort_by(|a, b| a.0.cmp(&b.0));
        let is_alone = files.len() == 1;
        let volume = files
            .iter()
            .position(|(path, bytes)| (is_alone || path == start) && is_volume(path, bytes.len()));
        let (program, member) = if let Some(index) = volume {
            let (path, bytes) = files.swap_remove(index);
            let name = path.rsplit('/').next().unwrap_or_default().into();
            (Program::Bytes { name, bytes }, if is_alone { start } else { "" }.into())
        } else {
            let only = files.first().filter(|it| is_alone && !disk_list::is_list(&it.0));
            let member = only.map_or(start, |it| &it.0).into();
            let members = files.into_iter().filter_map(member_of).collect();
            (Program::Files(Files { name: name.into(), members }), member)
        };
        Self { member, has_private_drive: true, ..Self::of(program) }
    }

    /// What `start` can be in [`from_files`](Self::from_files), where that leaves a choice.
    pub fn choices(&self) -> Vec<String> {
        let mut media = Media::new(&self.saves);
        let located = Locator { media: &mut media, current: None, search_path: None }
            .locate(&self.program, &self.member);
        let title = format!("{}/", self.program.name());
        let paths = media.choices.iter().filter(|_| located.is_err());
        paths.filter_map(|path| path.strip_prefix(&title).map(String::from)).collect()
    }
}

fn is_litter(path: &str) -> bool {
    let is_hidden = |name: &str| name.starts_with('.') && name != "." && name != "..";
    path.split('/').any(|name| is_hidden(name) || LITTER.contains(&name))
}

fn member_of((path, contents): (String, Vec<u8>)) -> Option<Member> {
    let names = path.split('/').filter(|name| !matches!(*name, "" | "." | ".."));
    let path: Vec<_> = names.map(MemberName::from_unicode).collect();
    let (attributes, modified) = (Attributes::ARCHIVE.0, DateTime::default().timestamp());
    (!path.is_empty()).then_some(Member { path, attributes, modified, contents })
}

impl Files {
    /// Those of the list, if there is one; else all, unless there is a program beside them.
    pub(super) fn disks(&self) -> Result<Vec<Disk>, BootError> {
        let listed = self.listed()?;
        let mut members = listed.clone();
        if listed.is_empty() && !self.members.iter().any(is_program) {
            let volumes = self.members.iter();
            members.extend(volumes.filter(|it| is_volume(&it.display_path(), it.contents.len())));
            members.sort_by_cached_key(|member| order(member, &[]));
        }
        let mut disks = Vec::new();
        for member in members {
            let name = member.display_path();
            let file = VolumeFile::new(Path::new(&name), member.contents.clone(), "");
            let own = file.and_then(|file| disks_in(file, 1)).map_err(unloadable)?;
            if own.is_empty() && !listed.is_empty() {
                return Err(BootError::unloadable(name, "it is no disk"));
            }
            disks.extend(own);
        }
        if listed.is_empty() {
            start_with_bootable(&mut disks);
        }
        Ok(disks)
    }

    /// What the first `.m3u` list names. A browser may give a file without its folder.
    fn listed(&self) -> Result<Vec<&Member>, BootError> {
        let Some(list) = self.members.iter().find(|it| disk_list::is_list(&it.display_path()))
        else {
            return Ok(Vec::new());
        };
        let entries = Setup::listed_paths(&list.display_path(), &list.contents)?;
        let names = |path: &str| -> Vec<_> {
            let names = path.rsplit('/').map(|name| MemberName::from_unicode(name).to_string());
            names.map(|name| name.to_lowercase()).collect()
        };
        let find = |entry: &String| {
            let wanted = names(entry);
            let likeness = |member: &Member| {
                let own = names(&member.display_path());
                own.iter().zip(&wanted).take_while(|(a, b)| a == b).count()
            };
            let best = self.members.iter().rev().max_by_key(|it| likeness(it));
            best.filter(|it| likeness(it) > 0).ok_or_else(|| {
                let cause = format!("it names {entry}, which was not given with it");
                BootError::unloadable(list.display_path(), cause)
            })
        };
        entries.iter().map(find).collect()
    }

    fn id(&self) -> VolumeId {
        let listing = self
            .members
            .iter()
            .map(|member| format!("{} {}\n", Digest::of(&member.contents), member.display_path()));
        VolumeId::new(&self.name, listing.collect::<String>().as_bytes())
    }
}

impl Setup {
    /// The paths that a file names, if it is an `.m3u` list.
    #[doc(hidden)]
    pub fn listed_paths(name: &str, contents: &[u8]) -> Result<Vec<String>, BootError> {
        let parsed = disk_list::is_list(name).then(|| disk_list::parse(contents));
        parsed.unwrap_or(Ok(Vec::new())).map_err(|cause| BootError::unloadable(name, cause))
    }

    /// The disks that files in memory stand for: images, a list or an archive of them.
    #[doc(hidden)]
    pub fn disks_in_files(files: Vec<(String, Vec<u8>)>) -> Result<Vec<Disk>, BootError> {
        Self::from_files("", files, "").program_disks()
    }
}

impl Locator<'_, '_> {
    pub(super) fn in_files(&mut self, files: &Files, member: &str) -> Result<Located, BootError> {
        // A list of disks that do not boot: the program is on the first, and the second is B:.
        if let [first, rest @ ..] = &files.listed()?[..] {
            let is_free = Drive::from_letter(b'B').is_some_and(|it| self.media.is_free(it));
            if let Some(second) = rest.first().filter(|_| is_free) {
                self.media.mount_as('B', media::bytes(&second.display_path(), &second.contents))?;
            }
            let name = first.display_path();
            let root = self.media.mount_for_program(media::bytes(&name, &first.contents))?;
            return self.in_archive(root, files.name.clone(), member);
        }
        let size: u64 = files.members.iter().map(|it| it.contents.len() as u64).sum();
        if size > Volume::SIZE_LIMIT || files.members.len() > Volume::MEMBER_LIMIT {
            let (megabytes, count) = (Volume::SIZE_LIMIT >> 20, Volume::MEMBER_LIMIT);
            let cause = format!("a drive holds at most {megabytes} MB, in {count} files");
            return Err(BootError::unloadable(&files.name, cause));
        }
        self.media.mount_as('A', |drives, drive| {
            drives.mount_members(drive, files.members.clone(), files.id()).map(|()| Vec::new())
        })?;
        let located = self.in_archive(GuestPath::root(Drive::A), files.name.clone(), member)?;
        Ok(Located { packaged: true, ..located })
    }
}

#[expect(clippy::needless_pass_by_value, reason = "it is passed to map_err")]
pub(super) fn unloadable(error: MountError) -> BootError {
    BootError::Unloadable(error.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Saved data is stored under this digest, so it must never change.
    #[test]
    fn loose_files_are_known_by_their_paths_and_contents_alone() {
        let (game, level) = (("game.r", "2"), ("data/level.dat", "1"));
        let littered = [level, (".DS_Store", "3"), ("data/Thumbs.db", "4"), game];
        for (name, files) in [("one", &[game, level][..]), ("other", &littered)] {
            let files = files.iter().map(|&(path, text)| (path.into(), text.into())).collect();
            let Program::Files(files) = Setup::from_files(name, files, "").program else {
                panic!("they are no archive");
            };
            assert_eq!(files.id().digest.to_string(), "f32c9e9db74e493e6fa67734d0431ed7");
        }
    }
}
