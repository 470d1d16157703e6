//! Human68k's rules for files, which are the same on every medium.

use serde::{Deserialize, Serialize};
use x68kit_formats::{Timestamp, sjis};

use super::medium::{File, Medium};
use super::{
    Access, Attributes, Drive, DriveInfo, Drives, Entry, Existing, FileError, FileId, FileSystem,
    GuestPath, MAX_FILE_SIZE, Metadata, Protection, RestoreError, SavedFiles, names, snapshot,
};

/// The attributes that say what an entry is, which no call can change.
const KIND: Attributes = Attributes(Attributes::DIRECTORY.0 | Attributes::VOLUME.0);

pub(super) struct OpenFile {
    pub file: Box<dyn File>,
    pub usage: Usage,
}

/// How a file came to be open, and what has been done to it since.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Usage {
    pub path: GuestPath,
    pub access: Access,
    written: bool,
    /// The date that the guest has set since it last wrote.
    date: Option<Timestamp>,
}

impl Drives {
    fn medium(&mut self, path: &GuestPath) -> Result<&mut dyn Medium, FileError> {
        Ok(self.mounts.get_mut(&path.drive).ok_or(FileError::BadDrive)?.medium())
    }

    /// The medium on which `path`, which must be no root, is to be changed.
    fn writable_medium(&mut self, path: &GuestPath) -> Result<&mut dyn Medium, FileError> {
        let mount = self.mounts.get_mut(&path.drive).ok_or(FileError::BadDrive)?;
        match mount.protection {
            _ if path.components.is_empty() => Err(FileError::BadName),
            Protection::ReadOnly => Err(FileError::NotWritable),
            Protection::Writable => {
                mount.revision += 1;
                Ok(mount.medium())
            }
        }
    }

    /// What already has a name that is to be given out.
    fn occupant(&mut self, path: &GuestPath) -> Result<Option<Attributes>, FileError> {
        match self.entry(path) {
            Ok(entry) => Ok(Some(entry.metadata.attributes)),
            Err(FileError::FileNotFound) if path.name().is_some_and(names::is_spellable) => {
                Ok(None)
            }
            Err(FileError::FileNotFound) => Err(FileError::BadName),
            Err(error) => Err(error),
        }
    }

    pub(super) fn open_unregistered(
        &mut self,
        path: &GuestPath,
        access: Access,
    ) -> Result<Box<dyn File>, FileError> {
        check_file(self.entry(path)?.metadata.attributes, access)?;
        let medium = match access {
            Access::Read => self.medium(path)?,
            Access::ReadWrite => self.writable_medium(path)?,
        };
        medium.open(&path.components, access)
    }

    fn register(&mut self, file: Box<dyn File>, path: &GuestPath, access: Access) -> FileId {
        let mut id = FileId(0);
        while self.open.contains_key(&id) {
            id.0 += 1;
        }
        let usage = Usage { path: path.clone(), access, written: false, date: None };
        self.open.insert(id, OpenFile { file, usage });
        id
    }

    fn opened(&mut self, id: FileId, access: Access) -> Result<&mut OpenFile, FileError> {
        let open = self.open.get_mut(&id).ok_or(FileError::NotOpen)?;
        let is_allowed = access == Access::Read || open.usage.access == access;
        if access == Access::ReadWrite {
            self.mounts.entry(open.usage.path.drive).and_modify(|mount| mount.revision += 1);
        }
        is_allowed.then_some(open).ok_or(FileError::BadAccess)
    }

    /// A file that is about to be changed, up to the position `end`.
    fn writing(&mut self, id: FileId, end: u64) -> Result<&mut dyn File, FileError> {
        let open = self.opened(id, Access::ReadWrite)?;
        (open.usage.written, open.usage.date) = (true, None);
        (end <= MAX_FILE_SIZE.into()).then_some(open.file.as_mut() as _).ok_or(FileError::DiskFull)
    }
}

fn check_file(attributes: Attributes, access: Access) -> Result<(), FileError> {
    if attributes.intersects(KIND) {
        Err(FileError::IsDirectory)
    } else if access == Access::ReadWrite && attributes.is_protected() {
        Err(FileError::NotWritable)
    } else {
        Ok(())
    }
}

fn check_removable(attributes: Attributes) -> Result<(), FileError> {
    check_file(attributes, Access::ReadWrite).map_err(|_| FileError::NotWritable)
}

/// Whether `inner` is `outer` or lies below it.
fn is_within(inner: &GuestPath, outer: &GuestPath) -> bool {
    inner.drive == outer.drive
        && inner.components.len() >= outer.components.len()
        && inner.components.iter().zip(&outer.components).all(|(a, b)| sjis::eq_ignore_case(a, b))
}

impl FileSystem for Drives {
    fn drive_info(&mut self, drive: Drive) -> Result<DriveInfo, FileError> {
        let mount = self.mounts.get_mut(&drive).ok_or(FileError::BadDrive)?;
        let (total_bytes, free_bytes) = mount.medium().space();
        let read_only = mount.protection == Protection::ReadOnly;
        Ok(DriveInfo { read_only, total_bytes, free_bytes })
    }

    fn entry(&mut self, path: &GuestPath) -> Result<Entry, FileError> {
        self.medium(path)?.entry(&path.components)
    }

    fn list(&mut self, directory: &GuestPath) -> Result<Vec<Entry>, FileError> {
        self.medium(directory)?.list(&directory.components)
    }

    fn open(&mut self, path: &GuestPath, access: Access) -> Result<FileId, FileError> {
        let file = self.open_unregistered(path, access)?;
        Ok(self.register(file, path, access))
    }

    fn create(
        &mut self,
        path: &GuestPath,
        attributes: Attributes,
        existing: Existing,
        now: Timestamp,
    ) -> Result<FileId, FileError> {
        match self.occupant(path)? {
            Some(_) if existing == Existing::Refuse => return Err(FileError::FileExists),
            Some(occupant) => check_removable(occupant)?,
            None => {}
        }
        let medium = self.writable_medium(path)?;
        let file = medium.create(&path.components, existing, now)?;
        medium.set_attributes(&path.components, attributes.without(KIND))?;
        Ok(self.register(file, path, Access::ReadWrite))
    }

    fn close(&mut self, file: FileId, now: Timestamp) -> Result<(), FileError> {
        let OpenFile { mut file, usage } = self.open.remove(&file).ok_or(FileError::NotOpen)?;
        if usage.access == Access::ReadWrite {
            self.mounts.entry(usage.path.drive).and_modify(|mount| mount.revision += 1);
        }
        match usage.date {
            _ if !usage.written => Ok(()),
            Some(date) => file.set_modified(date),
            None => file.touch(now),
        }
    }

    fn read(&mut self, file: FileId, position: u32, length: u32) -> Result<Vec<u8>, FileError> {
        self.opened(file, Access::Read)?.file.read(position, length)
    }

    fn write(&mut self, file: FileId, position: u32, bytes: &[u8]) -> Result<(), FileError> {
        self.writing(file, u64::from(position) + bytes.len() as u64)?.write(position, bytes)
    }

    fn truncate(&mut self, file: FileId, size: u32) -> Result<(), FileError> {
        self.writing(file, size.into())?.truncate(size)
    }

    fn metadata(&mut self, file: FileId) -> Result<Metadata, FileError> {
        let open = self.opened(file, Access::Read)?;
        let metadata = open.file.metadata()?;
        Ok(Metadata { modified: open.usage.date.unwrap_or(metadata.modified), ..metadata })
    }

    fn set_modified(&mut self, file: FileId, modified: Timestamp) -> Result<(), FileError> {
        let open = self.opened(file, Access::ReadWrite)?;
        open.file.set_modified(modified)?;
        open.usage.date = Some(modified);
        Ok(())
    }

    fn set_attributes(
        &mut self,
        path: &GuestPath,
        attributes: Attributes,
    ) -> Result<(), FileError> {
        let kind = Attributes(self.entry(path)?.metadata.attributes.0 & KIND.0);
        let attributes = attributes.without(KIND) | kind;
        self.writable_medium(path)?.set_attributes(&path.components, attributes)
    }

    fn remove_file(&mut self, path: &GuestPath) -> Result<(), FileError> {
        check_removable(self.entry(path)?.metadata.attributes)?;
        self.writable_medium(path)?.remove(&path.components)
    }

    fn make_directory(&mut self, path: &GuestPath, now: Timestamp) -> Result<(), FileError> {
        if self.occupant(path)?.is_some() {
            return Err(FileError::DirectoryExists);
        }
        match self.writable_medium(path)?.make_directory(&path.components, now) {
            Err(FileError::FileExists) => Err(FileError::DirectoryExists),
            outcome => outcome,
        }
    }

    fn remove_directory(&mut self, path: &GuestPath) -> Result<(), FileError> {
        match self.occupant(path)? {
            None => Err(FileError::FileNotFound),
            Some(attributes) if !attributes.is_directory() => Err(FileError::DirectoryNotFound),
            Some(attributes) if attributes.is_protected() => Err(FileError::NotWritable),
            Some(_) => self.writable_medium(path)?.remove(&path.components),
        }
    }

    fn rename(&mut self, from: &GuestPath, to: &GuestPath) -> Result<(), FileError> {
        if from.drive != to.drive {
            return Err(FileError::BadDrive);
        }
        let attributes = self.entry(from)?.metadata.attributes;
        let only_case_changes = is_within(to, from) && is_within(from, to);
        if !only_case_changes && (self.occupant(to)?.is_some() || is_within(to, from)) {
            return Err(FileError::CannotRename);
        } else if attributes.is_protected() {
            return Err(FileError::NotWritable);
        }
        self.writable_medium(from)?.rename(&from.components, &to.components)?;
        for open in self.open.values_mut().filter(|open| is_within(&open.usage.path, from)) {
            open.usage.path.components.splice(..from.components.len(), to.components.clone());
        }
        Ok(())
    }

    fn save(&mut self) -> Result<SavedFiles, FileError> {
        snapshot::save(self)
    }

    fn restore(&mut self, saved: &SavedFiles) -> Result<(), RestoreError> {
        snapshot::restore(self, saved)
    }
}
