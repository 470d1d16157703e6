//! The mounted folder, and the operations beneath it that differ between hosts.
//!
//! On Windows `cap-std` 4.0 does some of them by a path that it derives from the handle, and for a
//! network share that path is wrong. There it only checks the way, and `std::fs` does the work.

use std::ffi::OsString;
use std::ops::Deref;
use std::path::{Component, Path, PathBuf, Prefix};
use std::{fs, io};

use cap_std::fs::Dir;

pub(super) struct Root {
    dir: Dir,
    /// With links resolved.
    pub(super) path: PathBuf,
    is_share: bool,
}

impl Deref for Root {
    type Target = Dir;

    fn deref(&self) -> &Dir {
        &self.dir
    }
}

impl Root {
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        let dir = Dir::open_ambient_dir(path, cap_std::ambient_authority())?;
        let path = crate::file::canonicalize(path)?;
        let is_share = matches!(
            path.components().next(),
            Some(Component::Prefix(it)) if matches!(it.kind(), Prefix::UNC(..) | Prefix::VerbatimUNC(..))
        );
        Ok(Self { dir, path, is_share })
    }

    /// The whole path of an entry in a directory that lies inside.
    fn checked(&self, path: &Path) -> io::Result<PathBuf> {
        self.dir.open_dir(path.parent().unwrap_or(path))?;
        Ok(self.path.join(path))
    }

    pub(super) fn names_in(&self, directory: &Path) -> io::Result<Vec<OsString>> {
        if self.is_share {
            self.dir.open_dir(directory)?;
            return fs::read_dir(self.path.join(directory))?
                .map(|it| Ok(it?.file_name()))
                .collect();
        }
        self.dir.read_dir(directory)?.map(|it| Ok(it?.file_name())).collect()
    }

    pub(super) fn create_dir(&self, path: &Path) -> io::Result<()> {
        if self.is_share { fs::create_dir(self.checked(path)?) } else { self.dir.create_dir(path) }
    }

    pub(super) fn remove(&self, path: &Path, is_dir: bool) -> io::Result<()> {
        match (self.is_share, is_dir) {
            (true, true) => fs::remove_dir(self.checked(path)?),
            (true, false) => fs::remove_file(self.checked(path)?),
            (false, true) => self.dir.remove_dir(path),
            (false, false) => self.dir.remove_file(path),
        }
    }

    pub(super) fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        if self.is_share {
            return fs::rename(self.checked(from)?, self.checked(to)?);
        }
        self.dir.rename(from, &self.dir, to)
    }
}

#[cfg(unix)]
impl Root {
    /// Unlike the standard library's, this gives the right to write back to the owner alone.
    pub(super) fn set_read_only(&self, path: &Path, read_only: bool) -> io::Result<()> {
        use cap_std::fs::{Permissions, PermissionsExt};

        let mode = self.dir.metadata(path)?.permissions().mode();
        let mode = if read_only { mode & !0o222 } else { mode | 0o200 };
        self.dir.set_permissions(path, Permissions::from_mode(mode))
    }

    /// A handle through which a directory's date can be set.
    pub(super) fn open_attributes(&self, path: &Path) -> io::Result<fs::File> {
        Ok(self.dir.open(path)?.into_std())
    }
}

#[cfg(windows)]
impl Root {
    pub(super) fn set_read_only(&self, path: &Path, read_only: bool) -> io::Result<()> {
        let file = self.open_attributes(path)?;
        let mut permissions = file.metadata()?.permissions();
        permissions.set_readonly(read_only);
        file.set_permissions(permissions)
    }

    /// A handle through which the date and the attributes of a file or a directory can be set.
    pub(super) fn open_attributes(&self, path: &Path) -> io::Result<fs::File> {
        use cap_std::fs::{OpenOptions, OpenOptionsExt};
        use windows_sys::Win32::Storage::FileSystem as win32;

        let mut options = OpenOptions::new();
        options.access_mode(win32::FILE_READ_ATTRIBUTES | win32::FILE_WRITE_ATTRIBUTES);
        options.custom_flags(win32::FILE_FLAG_BACKUP_SEMANTICS);
        Ok(self.dir.open_with(path, &options)?.into_std())
    }
}
