//! Chooses the program in an archive or floppy image, which may lie inside another.

use std::collections::VecDeque;
use std::path::Path;

use x68kit_formats::{VolumeKind, sjis};
use x68kit_human68k::drives::{FileSystem, GuestPath, Protection};

use super::BootError;
use super::locate::{EXTENSIONS, Located, Locator};

/// An archive with several programs is started by one of these.
const STARTERS: [&[u8]; 3] = [b"!start.bat", b"start.bat", BOOT_SCRIPT];
const BOOT_SCRIPT: &[u8] = b"autoexec.bat";
const MAX_LISTED: usize = 20;
/// Each volume takes a drive and memory, and an archive can be made to hold itself.
const MAX_NESTING: usize = 4;

pub(super) fn is_archive(name: &[u8]) -> bool {
    VolumeKind::from_name(name).is_some()
}

/// Whether this starts a boot disk, which takes for granted that it is in A:.
pub(super) fn is_boot_script(path: &GuestPath) -> bool {
    matches!(&path.components[..], [name] if sjis::eq_ignore_case(name, BOOT_SCRIPT))
}

/// Where the search goes from one volume.
enum Choice {
    Program(Located),
    /// An inner volume, and how many of the wanted names lead to it.
    Volume(GuestPath, usize),
}

impl Locator<'_> {
    /// The program at the path `member`; or where that names none, the one that is meant to run.
    pub(super) fn in_archive(
        &mut self,
        archive: &Path,
        member: &Path,
    ) -> Result<Located, BootError> {
        let mut root =
            self.mount(|drives, drive| drives.mount(drive, archive, Protection::Writable))?;
        let (mut title, member) = (archive.display().to_string(), member.to_string_lossy());
        let mut wanted: Vec<_> = member.split(['/', '\\']).filter(|it| !it.is_empty()).collect();
        for _ in 0..MAX_NESTING {
            match self.choose(&root, &title, &wanted)? {
                Choice::Program(program) => return Ok(program),
                Choice::Volume(inner, used) => {
                    root = self.mount(|drives, drive| drives.mount_from_drive(drive, &inner))?;
                    title = path_through(&title, &inner);
                    wanted.drain(..used);
                }
            }
        }
        Err(BootError::unloadable(title, format!("archives nest at most {MAX_NESTING} deep")))
    }

    fn choose(
        &mut self,
        root: &GuestPath,
        title: &str,
        wanted: &[&str],
    ) -> Result<Choice, BootError> {
        for used in 1..=wanted.len() {
            match self.find(root, &wanted[..used].join("/")) {
                Some(path) if is_archive(name(&path)) => return Ok(Choice::Volume(path, used)),
                Some(path) if used == wanted.len() => {
                    return self.on_drive(path, false).map(Choice::Program);
                }
                _ => {}
            }
        }
        let (volumes, programs): (Vec<_>, Vec<_>) =
            self.candidates(root).into_iter().partition(|path| is_archive(name(path)));
        let is_starter =
            |path: &&GuestPath| STARTERS.iter().any(|it| sjis::eq_ignore_case(name(path), it));
        match (&programs[..], &volumes[..], programs.iter().find(is_starter)) {
            ([path], ..) | (.., Some(path)) if wanted.is_empty() => {
                self.on_drive(path.clone(), true).map(Choice::Program)
            }
            ([], [only], _) => Ok(Choice::Volume(only.clone(), 0)),
            _ => Err(BootError::NotFound(choices(title, &[programs, volumes].concat()))),
        }
    }

    /// Every program, archive and floppy image on a drive, the shallowest first.
    fn candidates(&mut self, root: &GuestPath) -> Vec<GuestPath> {
        let (mut found, mut directories) = (Vec::new(), VecDeque::from([root.clone()]));
        while let Some(directory) = directories.pop_front() {
            for entry in self.drives.list(&directory).unwrap_or_default() {
                let name = entry.name.to_ascii_lowercase();
                if entry.metadata.attributes.is_directory() {
                    directories.push_back(directory.join(&entry.name));
                } else if is_archive(&name) || EXTENSIONS.iter().any(|it| name.ends_with(it)) {
                    found.push(directory.join(&entry.name));
                }
            }
        }
        found
    }
}

fn name(path: &GuestPath) -> &[u8] {
    path.name().unwrap_or_default()
}

/// The path that a user writes for a member of the volume `title`.
fn path_through(title: &str, member: &GuestPath) -> String {
    format!("{title}/{}", sjis::decode(&member.components.join(&b'/')))
}

fn choices(title: &str, candidates: &[GuestPath]) -> String {
    if candidates.is_empty() {
        return format!("{title} holds no program");
    }
    let mut lines = vec![format!("name one of the {} programs in {title}:", candidates.len())];
    let listed = candidates.iter().take(MAX_LISTED);
    lines.extend(listed.map(|path| format!("  {}", path_through(title, path))));
    lines.join("\n")
}
