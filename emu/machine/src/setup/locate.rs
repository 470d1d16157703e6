//! Finds a program: on the host, among the built-ins, in an archive, or on the guest's drives.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use x68kit_formats::{VolumeKind, sjis};
use x68kit_human68k::drives::{Drive, Drives, FileSystem, GuestPath, Protection};

use super::BootError;

/// An ELF's debugging information may be far larger than the memory that its code must fit.
const MAX_PROGRAM_FILE: u64 = 256 << 20;
/// What a name without an extension may stand for, in Human68k's order.
const EXTENSIONS: [&[u8]; 4] = [b".r", b".z", b".x", b".bat"];
/// An archive with several programs is started by one of these.
const STARTERS: [&[u8]; 3] = [b"!start.bat", b"start.bat", b"autoexec.bat"];
const MAX_LISTED: usize = 20;

/// A program, and where the guest sees it.
pub(super) struct Located {
    pub(super) bytes: Vec<u8>,
    pub(super) path: GuestPath,
    pub(super) host_path: Option<PathBuf>,
    /// Whether the program was reached through its drive, so that it is best started beside its data.
    pub(super) packaged: bool,
}

/// The drives so far, to which the program's own folder or archive is added as need be.
pub(super) struct Locator<'a> {
    pub(super) drives: &'a mut Drives,
    /// The guest's current directory, if it follows the host's.
    pub(super) current: Option<&'a GuestPath>,
    pub(super) warnings: &'a mut Vec<String>,
}

impl Locator<'_> {
    pub(super) fn locate(&mut self, program: &Path) -> Result<Located, BootError> {
        let name = program.to_string_lossy();
        let is_file = |path: &Path| path.exists() && !path.is_dir();
        if let Some(bytes) = x68kit_roms::guest(&name) {
            return Ok(self.in_memory(&format!("{name}.x"), bytes.to_vec()));
        }
        if let Some(archive) = program.ancestors().find(|&path| is_archive(path) && is_file(path)) {
            return self.in_archive(archive, program.strip_prefix(archive).unwrap_or(program));
        }
        if is_file(program) {
            return self.on_host(program);
        }
        let start = self.current.cloned().unwrap_or_default();
        match self.find(&start, &name) {
            Some(path) => self.on_drive(path, self.current.is_none()),
            None if program.is_dir() => Err(BootError::unloadable(name, "it is a folder")),
            None => Err(BootError::NotFound(format!(
                "{name}: no such program; the built-in ones are {}",
                x68kit_roms::GUESTS.iter().map(|guest| guest.0).collect::<Vec<_>>().join(", ")
            ))),
        }
    }

    /// A program that is on no drive appears to come from the current directory.
    pub(super) fn in_memory(&self, name: &str, bytes: Vec<u8>) -> Located {
        let path = self.current.cloned().unwrap_or_default().join(&sjis::encode_lossy(name));
        Located { bytes, path, host_path: None, packaged: false }
    }

    fn on_host(&mut self, program: &Path) -> Result<Located, BootError> {
        let failed = |cause| BootError::unloadable(program.display(), cause);
        let mut bytes = Vec::new();
        let file = fs::File::open(program).map_err(failed)?;
        file.take(MAX_PROGRAM_FILE + 1).read_to_end(&mut bytes).map_err(failed)?;
        if bytes.len() as u64 > MAX_PROGRAM_FILE {
            return Err(BootError::unloadable(program.display(), "it is larger than 256 MB"));
        }
        let folder = program.parent().filter(|&folder| folder != "").unwrap_or(Path::new("."));
        let directory = match self.drives.guest_path(folder) {
            Some(directory) => directory,
            None => GuestPath::root(self.mount(folder, Protection::ReadOnly)?),
        };
        let name = program.file_name().unwrap_or_default().to_string_lossy();
        let path = self
            .drives
            .guest_path(program)
            .filter(|path| path.parent().as_ref() == Some(&directory));
        let path = path.unwrap_or_else(|| directory.join(&sjis::encode_lossy(&name)));
        Ok(Located { bytes, path, host_path: Some(program.to_owned()), packaged: false })
    }

    fn in_archive(&mut self, archive: &Path, member: &Path) -> Result<Located, BootError> {
        let root = GuestPath::root(self.mount(archive, Protection::Writable)?);
        let named = member != "";
        if named && let Some(path) = self.find(&root, &member.to_string_lossy()) {
            return self.on_drive(path, false);
        }
        let programs = self.programs_below(&root);
        let is_starter = |path: &&GuestPath| {
            STARTERS
                .iter()
                .any(|starter| sjis::eq_ignore_case(path.name().unwrap_or_default(), starter))
        };
        let chosen =
            if programs.len() == 1 { programs.first() } else { programs.iter().find(is_starter) };
        match chosen {
            Some(path) if !named => self.on_drive(path.clone(), true),
            _ => Err(BootError::NotFound(choices(archive, &programs))),
        }
    }

    fn on_drive(&mut self, path: GuestPath, packaged: bool) -> Result<Located, BootError> {
        let bytes =
            self.drives.read_file(&path).map_err(|cause| BootError::unloadable(&path, cause))?;
        Ok(Located { bytes, host_path: self.drives.host_path(&path), path, packaged })
    }

    /// Mounts `source` on the last free letter, out of the way of those that users pick.
    fn mount(&mut self, source: &Path, protection: Protection) -> Result<Drive, BootError> {
        let free = Drive::all().rfind(|&drive| self.drives.drive_info(drive).is_err());
        let drive =
            free.ok_or_else(|| BootError::Setting("no drive is left for the program".into()))?;
        let skipped = self.drives.mount(drive, source, protection);
        let skipped = skipped.map_err(|error| BootError::Unloadable(error.to_string()))?;
        self.warnings.extend(skipped.iter().map(ToString::to_string));
        Ok(drive)
    }

    /// The file that `name` stands for, in any case and with or without its extension.
    fn find(&mut self, start: &GuestPath, name: &str) -> Option<GuestPath> {
        let wanted = resolve(start, name)?;
        let (directory, name) = (wanted.parent()?, wanted.name()?);
        [&b""[..]].into_iter().chain(EXTENSIONS).find_map(|extension| {
            let entry = self.drives.entry(&directory.join(&[name, extension].concat())).ok()?;
            (!entry.metadata.attributes.is_directory()).then(|| directory.join(&entry.name))
        })
    }

    /// Every program on a drive, the shallowest first.
    fn programs_below(&mut self, root: &GuestPath) -> Vec<GuestPath> {
        let (mut programs, mut directories) =
            (Vec::new(), std::collections::VecDeque::from([root.clone()]));
        while let Some(directory) = directories.pop_front() {
            for entry in self.drives.list(&directory).unwrap_or_default() {
                let name = entry.name.to_ascii_lowercase();
                if entry.metadata.attributes.is_directory() {
                    directories.push_back(directory.join(&entry.name));
                } else if EXTENSIONS.iter().any(|extension| name.ends_with(extension)) {
                    programs.push(directory.join(&entry.name));
                }
            }
        }
        programs
    }
}

/// The place that `name`, written as the guest would, has from `start`.
pub(super) fn resolve(start: &GuestPath, name: &str) -> Option<GuestPath> {
    let (mut path, rest) = match name.as_bytes() {
        [letter, b':', ..] => (GuestPath::root(Drive::from_letter(*letter)?), &name[2..]),
        [b'\\', ..] => (GuestPath::root(start.drive), name),
        [b'/', ..] => return None,
        _ => (start.clone(), name),
    };
    for component in rest.split(['\\', '/']) {
        match component {
            "" | "." => {}
            ".." => path = path.parent()?,
            _ => path = path.join(&sjis::encode(component).ok()?),
        }
    }
    Some(path)
}

fn is_archive(path: &Path) -> bool {
    VolumeKind::from_name(path.as_os_str().as_encoded_bytes()).is_some()
}

fn choices(archive: &Path, programs: &[GuestPath]) -> String {
    let archive = archive.display();
    if programs.is_empty() {
        return format!("{archive} holds no program");
    }
    let mut lines = vec![format!("name one of the {} programs in {archive}:", programs.len())];
    lines.extend(
        programs
            .iter()
            .take(MAX_LISTED)
            .map(|path| format!("  {archive}/{}", sjis::decode(&path.components.join(&b'/')))),
    );
    lines.join("\n")
}
