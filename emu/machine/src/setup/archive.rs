//! Chooses the program in an archive or floppy image, which may lie inside another.

use std::collections::VecDeque;

use x68kit_formats::{MemberName, VolumeKind, sjis};
use x68kit_human68k::drives::{FileSystem, GuestPath};

use super::BootError;
use super::locate::{EXTENSIONS, Located, Locator, resolve};

/// An archive with several programs is started by one of these.
const STARTERS: [&[u8]; 3] = [b"!start.bat", b"start.bat", BOOT_SCRIPT];
const BOOT_SCRIPT: &[u8] = b"autoexec.bat";
const MAX_LISTED: usize = 20;
/// Each volume takes a drive and memory, and an archive can be made to hold itself.
pub(super) const MAX_NESTING: usize = 4;

/// Whether this starts a boot disk, which takes for granted that it is in A:.
pub(super) fn is_boot_script(path: &GuestPath) -> bool {
    matches!(&path.components[..], [name] if sjis::eq_ignore_case(name, BOOT_SCRIPT))
}

/// Where the search goes from one volume.
enum Choice {
    Program(GuestPath),
    /// An inner volume, and how many of the wanted names lead to it.
    Volume(GuestPath, usize),
}

impl Locator<'_, '_> {
    /// The program at the path `member` of the volume `title`; or where that names none, the one that is meant to run.
    pub(super) fn in_archive(
        &mut self,
        mut root: GuestPath,
        mut title: String,
        member: &str,
    ) -> Result<Located, BootError> {
        let mut wanted: Vec<_> = member.split(['/', '\\']).filter(|it| !it.is_empty()).collect();
        for _ in 0..MAX_NESTING {
            let choice = self.choose(&root, &title, &wanted)?;
            let (Choice::Program(path) | Choice::Volume(path, _)) = &choice;
            title = self.path_through(&title, path);
            if let Some(reason) = self.media.drives.damage(path) {
                return Err(BootError::unloadable(title, reason));
            }
            match choice {
                Choice::Program(path) => return self.on_drive(path, wanted.is_empty()),
                Choice::Volume(inner, used) => {
                    root = self
                        .media
                        .mount_for_program(|drives, drive| drives.mount_member(drive, &inner))?;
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
        let mut directory = root.clone();
        for (used, name) in (1..).zip(wanted) {
            let name = self.guest_name(&directory, name);
            match self.find(&directory, &name) {
                Some(path) if self.is_volume(&path) => return Ok(Choice::Volume(path, used)),
                Some(path) if used == wanted.len() => return Ok(Choice::Program(path)),
                _ => directory = resolve(&directory, &name).unwrap_or(directory.join(b"?")),
            }
        }
        // What is meant to run may be in the part that is lost.
        if let Some(reason) = self.media.drives.damage(root) {
            return Err(BootError::unloadable(title, reason));
        }
        // A program that a guest has saved there is chosen only if no other is left.
        let (original, added): (Vec<_>, Vec<_>) =
            self.candidates(root).into_iter().partition(|path| self.media.drives.is_original(path));
        let candidates = if original.is_empty() { added } else { original };
        let (volumes, programs): (Vec<_>, Vec<_>) =
            candidates.into_iter().partition(|path| self.is_volume(path));
        let is_starter =
            |path: &&GuestPath| STARTERS.iter().any(|it| sjis::eq_ignore_case(name(path), it));
        match (&programs[..], &volumes[..], programs.iter().find(is_starter)) {
            ([path], ..) | (.., Some(path)) if wanted.is_empty() => {
                Ok(Choice::Program(path.clone()))
            }
            ([], [only], _) => Ok(Choice::Volume(only.clone(), 0)),
            _ => {
                let candidates = [programs, volumes].concat();
                self.media.choices =
                    candidates.iter().map(|path| self.path_through(title, path)).collect();
                Err(BootError::NotFound(self.choices(title, candidates)))
            }
        }
    }

    /// What the guest calls the member of `directory` that the volume calls `name`, with or without
    /// a program's extension.
    fn guest_name(&mut self, directory: &GuestPath, name: &str) -> String {
        let extensions = [&b""[..]].into_iter().chain(EXTENSIONS).map(sjis::decode);
        let wanted: Vec<_> =
            extensions.map(|it| MemberName::from_unicode(&format!("{name}{it}"))).collect();
        let entries = self.media.drives.list(directory).unwrap_or_default();
        // Of names that differ only in case, each reaches its own member.
        if entries.iter().any(|entry| entry.name == wanted[0].spelling()) {
            return name.to_owned();
        }
        let rank = |guest: &[u8]| {
            let stored = self.media.drives.member_name(&directory.join(guest))?;
            wanted.iter().position(|wanted| stored.matches(wanted))
        };
        let found = entries.iter().filter_map(|it| Some((rank(&it.name)?, &it.name))).min();
        found.map_or_else(|| name.to_owned(), |(_, guest)| sjis::decode_reversibly(guest))
    }

    fn is_volume(&mut self, path: &GuestPath) -> bool {
        let size = self.media.drives.entry(path).map_or(0, |entry| entry.metadata.size);
        VolumeKind::from_name_and_size(name(path), size.into()).is_some()
    }

    /// Every program, archive and floppy image on a drive, the shallowest first.
    fn candidates(&mut self, root: &GuestPath) -> Vec<GuestPath> {
        let (mut found, mut directories) = (Vec::new(), VecDeque::from([root.clone()]));
        while let Some(directory) = directories.pop_front() {
            for entry in self.media.drives.list(&directory).unwrap_or_default() {
                let (path, name) = (directory.join(&entry.name), entry.name.to_ascii_lowercase());
                if entry.metadata.attributes.is_directory() {
                    directories.push_back(path);
                } else if EXTENSIONS.iter().any(|it| name.ends_with(it)) || self.is_volume(&path) {
                    found.push(path);
                }
            }
        }
        found
    }

    /// The path that a user writes for a member of the volume `title`.
    fn path_through(&self, title: &str, member: &GuestPath) -> String {
        let (mut path, mut names) = (GuestPath::root(member.drive), vec![title.to_owned()]);
        for name in &member.components {
            path = path.join(name);
            let stored = self.media.drives.member_name(&path);
            names.push(stored.map_or_else(|| sjis::decode(name), MemberName::to_string));
        }
        names.join("/")
    }

    fn choices(&self, title: &str, mut candidates: Vec<GuestPath>) -> String {
        if candidates.is_empty() {
            return format!("{title} holds no program");
        }
        // The damaged ones come first, so that the list is not cut before them.
        candidates.sort_by_cached_key(|path| self.media.drives.damage(path).is_none());
        let mut lines = vec![format!("name one of the {} programs in {title}:", candidates.len())];
        lines.extend(candidates.iter().take(MAX_LISTED).map(|path| {
            let damage =
                self.media.drives.damage(path).map(|why| format!(", which cannot run: {why}"));
            format!("  {}{}", self.path_through(title, path), damage.unwrap_or_default())
        }));
        lines.join("\n")
    }
}

fn name(path: &GuestPath) -> &[u8] {
    path.name().unwrap_or_default()
}
