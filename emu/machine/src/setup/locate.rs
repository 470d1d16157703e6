//! Finds a program: on the host, among the built-ins, in an archive, or on the guest's drives.

use std::path::{Path, PathBuf};

use x68kit_formats::{Executable, Skipped, host_file, sjis};
use x68kit_human68k::drives::{Drive, Drives, FileSystem, GuestPath, MountError, Protection};

use super::BootError;
use super::archive::is_archive;

/// What a name without an extension may stand for, in Human68k's order.
pub(super) const EXTENSIONS: [&[u8]; 4] = [b".r", b".z", b".x", b".bat"];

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
    /// The guest's `path` variable, if the user has set it.
    pub(super) search_path: Option<&'a str>,
    pub(super) warnings: &'a mut Vec<String>,
}

impl Locator<'_> {
    pub(super) fn locate(&mut self, program: &Path) -> Result<Located, BootError> {
        let name = program.to_string_lossy();
        let is_file = |path: &Path| path.exists() && !path.is_dir();
        if let Some(bytes) = x68kit_roms::guest(&name) {
            return Ok(self.in_memory(&format!("{name}.x"), bytes.to_vec()));
        }
        if let Some(archive) = program.ancestors().find(|path| is_archive(path)) {
            return self.in_archive(archive, program.strip_prefix(archive).unwrap_or(program));
        }
        if is_file(program) {
            return self.on_host(program);
        }
        let start = self.current.cloned().unwrap_or_default();
        if let Some(path) = self.find(&start, &name) {
            return self.on_drive(path, self.current.is_none());
        }
        let search_path = self.search_path.filter(|_| !name.contains(['\\', '/', ':']));
        let mut directories =
            search_path.unwrap_or_default().split(';').filter(|it| !it.is_empty());
        match directories.find_map(|directory| self.find(&start, &format!("{directory}\\{name}"))) {
            Some(path) => self.on_drive(path, false),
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
        let bytes = host_file::read(program, Executable::FILE_MEGABYTES)
            .map_err(|cause| BootError::unloadable(program.display(), cause))?;
        let folder = program.parent().filter(|&folder| folder != "").unwrap_or(Path::new("."));
        let directory = match self.drives.guest_path(folder) {
            Some(directory) => directory,
            None => {
                self.mount(|drives, drive| drives.mount(drive, folder, Protection::ReadOnly))?
            }
        };
        let name = program.file_name().unwrap_or_default().to_string_lossy();
        let path = self
            .drives
            .guest_path(program)
            .filter(|path| path.parent().as_ref() == Some(&directory));
        let path = path.unwrap_or_else(|| directory.join(&sjis::encode_lossy(&name)));
        Ok(Located { bytes, path, host_path: Some(program.to_owned()), packaged: false })
    }

    pub(super) fn on_drive(
        &mut self,
        path: GuestPath,
        packaged: bool,
    ) -> Result<Located, BootError> {
        if let Some(reason) = self.drives.damage(&path) {
            return Err(BootError::unloadable(&path, reason));
        }
        let size = self.drives.entry(&path).map_or(0, |entry| entry.metadata.size);
        host_file::check_size(size.into(), Executable::FILE_MEGABYTES)
            .map_err(|cause| BootError::unloadable(&path, cause))?;
        let bytes =
            self.drives.read_file(&path).map_err(|cause| BootError::unloadable(&path, cause))?;
        Ok(Located { bytes, host_path: self.drives.host_path(&path), path, packaged })
    }

    /// Has `mount` fill the last free letter, out of the way of those that users pick.
    pub(super) fn mount(
        &mut self,
        mount: impl FnOnce(&mut Drives, Drive) -> Result<Vec<Skipped>, MountError>,
    ) -> Result<GuestPath, BootError> {
        let free = Drive::all().rfind(|&drive| self.drives.drive_info(drive).is_err());
        let drive =
            free.ok_or_else(|| BootError::Setting("no drive is left for the program".into()))?;
        let skipped = mount(self.drives, drive);
        let skipped = skipped.map_err(|error| BootError::Unloadable(error.to_string()))?;
        self.warnings.extend(skipped.iter().map(ToString::to_string));
        Ok(GuestPath::root(drive))
    }

    /// The file that `name` stands for, in any case and with or without its extension.
    pub(super) fn find(&mut self, start: &GuestPath, name: &str) -> Option<GuestPath> {
        let wanted = resolve(start, name)?;
        let (directory, name) = (wanted.parent()?, wanted.name()?);
        [&b""[..]].into_iter().chain(EXTENSIONS).find_map(|extension| {
            let entry = self.drives.entry(&directory.join(&[name, extension].concat())).ok()?;
            (!entry.metadata.attributes.is_directory()).then(|| directory.join(&entry.name))
        })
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
