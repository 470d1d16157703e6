//! Finds a program that is not a host file: in memory, or on the guest's drives.

use std::path::PathBuf;

use x68kit_formats::{Executable, VolumeKind, check_size, sjis};
use x68kit_human68k::drives::{Drive, FileSystem, GuestPath};

use super::media::{self, Media};
use super::{BootError, Program};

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
pub(super) struct Locator<'a, 'b> {
    pub(super) media: &'a mut Media<'b>,
    /// The guest's current directory, if it follows the host's.
    pub(super) current: Option<GuestPath>,
    /// The guest's `path` variable, if the user has set it.
    pub(super) search_path: Option<&'a str>,
}

impl Locator<'_, '_> {
    pub(super) fn locate(&mut self, program: &Program, member: &str) -> Result<Located, BootError> {
        match program {
            Program::BuiltIn { name, bytes } => Ok(self.in_memory(&format!("{name}.x"), bytes)),
            Program::Bytes { name, bytes }
                if VolumeKind::from_name_and_size(name.as_bytes(), bytes.len() as u64)
                    .is_some() =>
            {
                let root = self.media.mount_for_program(media::bytes(name, bytes))?;
                self.in_archive(root, name.clone(), member)
            }
            Program::Bytes { name, bytes } => Ok(self.in_memory(name, bytes)),
            Program::Files(files) => self.in_files(files, member),
            Program::Path(path) => self.by_name(&path.to_string_lossy()),
        }
    }

    fn by_name(&mut self, name: &str) -> Result<Located, BootError> {
        let start = self.current.clone().unwrap_or_default();
        if let Some(path) = self.find(&start, name) {
            return self.on_drive(path, self.current.is_none());
        }
        let search_path = self.search_path.filter(|_| !name.contains(['\\', '/', ':']));
        let mut directories =
            search_path.unwrap_or_default().split(';').filter(|it| !it.is_empty());
        match directories.find_map(|directory| self.find(&start, &format!("{directory}\\{name}"))) {
            Some(path) => self.on_drive(path, false),
            None => Err(BootError::NotFound(format!(
                "{name}: no such program; the built-in ones are {}",
                x68kit_roms::GUESTS.iter().map(|guest| guest.0).collect::<Vec<_>>().join(", ")
            ))),
        }
    }

    /// A program that is on no drive appears to come from the current directory.
    fn in_memory(&self, name: &str, bytes: &[u8]) -> Located {
        let path = self.current.clone().unwrap_or_default().join(&sjis::encode_lossy(name));
        Located { bytes: bytes.to_vec(), path, host_path: None, packaged: false }
    }

    pub(super) fn on_drive(
        &mut self,
        path: GuestPath,
        packaged: bool,
    ) -> Result<Located, BootError> {
        if let Some(reason) = self.media.drives.damage(&path) {
            return Err(BootError::unloadable(&path, reason));
        }
        let size = self.media.drives.entry(&path).map_or(0, |entry| entry.metadata.size);
        check_size(size.into(), Executable::FILE_MEGABYTES)
            .map_err(|cause| BootError::unloadable(&path, cause))?;
        let bytes = self
            .media
            .drives
            .read_file(&path)
            .map_err(|cause| BootError::unloadable(&path, cause))?;
        Ok(Located { bytes, host_path: self.media.drives.host_path(&path), path, packaged })
    }

    /// The file that `name` stands for, in any case and with or without its extension.
    pub(super) fn find(&mut self, start: &GuestPath, name: &str) -> Option<GuestPath> {
        let wanted = resolve(start, name)?;
        let (directory, name) = (wanted.parent()?, wanted.name()?);
        [&b""[..]].into_iter().chain(EXTENSIONS).find_map(|extension| {
            let entry =
                self.media.drives.entry(&directory.join(&[name, extension].concat())).ok()?;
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
