//! A host folder as a drive.
//!
//! Every access goes through `cap-std`, which resolves paths beneath the folder's handle and
//! refuses any that leave it, by `..` or by a link, even while another process moves things about.

mod file;
mod metadata;
mod names;
mod root;

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use cap_std::fs::{Metadata, OpenOptions};
use cap_std::time::SystemTime;
use x68kit_formats::{Timestamp, sjis};
use x68kit_human68k::drives::medium::{File, Folder, Medium, Names};
use x68kit_human68k::drives::{Access, Attributes, Entry, Existing, FileDates, FileError};

use self::file::HostFile;
use self::metadata::Overrides;
use self::names::Index;
use self::root::Root;

/// The host's real figures would make no two runs alike, and overflow many programs' sums.
const REPORTED_SPACE: (u32, u32) = (1 << 30, 1 << 29);

/// A smaller folder is read afresh for each search. That is cheap, and sees even a change that
/// another process makes within one tick of the folder's date.
const INDEX_KEPT_FROM: usize = 128;

/// A file's place on the host, and its name for the guest.
struct Place {
    directory: PathBuf,
    names: names::Names,
}

impl Place {
    fn path(&self) -> PathBuf {
        self.directory.join(&self.names.host)
    }
}

pub(crate) struct HostFolder {
    root: Root,
    /// By folder, each with the date that the folder had when its index was right.
    indexes: BTreeMap<PathBuf, (SystemTime, Index)>,
    /// The folders in which the host has been seen to tell cases apart.
    case_sensitive: BTreeSet<PathBuf>,
    overrides: Overrides,
}

impl HostFolder {
    pub(crate) fn open(path: &Path, dates: FileDates) -> io::Result<Self> {
        Ok(Self {
            root: Root::open(path)?,
            indexes: BTreeMap::new(),
            case_sensitive: BTreeSet::new(),
            overrides: Overrides::new(dates),
        })
    }

    /// Pipes, devices and links that lead outside do not exist for the guest.
    fn visible(&self, place: Place) -> Option<(Place, Metadata)> {
        let host = self.root.metadata(place.path()).ok()?;
        (host.is_file() || host.is_dir()).then_some((place, host))
    }

    fn describe(&self, place: Place, host: &Metadata) -> Entry {
        let metadata = self.overrides.describe(&place.path(), host);
        Entry { name: place.names.guest, metadata }
    }

    fn date(&self, directory: &Path) -> io::Result<SystemTime> {
        self.metadata_of(directory)?.modified()
    }

    /// The root is open already.
    fn metadata_of(&self, directory: &Path) -> io::Result<Metadata> {
        if directory == "." { self.root.dir_metadata() } else { self.root.metadata(directory) }
    }

    /// Called before a directory's entries change, which on Human68k leaves its date alone. Gives
    /// the date that it has on the host.
    fn begin_change(&mut self, directory: &Path) -> io::Result<SystemTime> {
        let host = self.metadata_of(directory)?;
        self.overrides.pin_date(directory, &host);
        host.modified()
    }

    /// Puts the guest's date back on a directory that the guest has made.
    fn restore_date(&self, directory: &Path) {
        let overrides = self.overrides.get(directory);
        if let Some(date) = overrides.date.filter(|_| overrides.is_guests)
            && let Ok(opened) = self.root.open_attributes(directory)
        {
            file::try_set_modified(&opened, date.get());
        }
    }

    fn host_file(&self, path: &Path, file: cap_std::fs::File) -> Box<dyn File> {
        Box::new(HostFile::new(file, self.overrides.get(path), self.overrides.dates))
    }

    fn scan(&self, directory: &Path) -> io::Result<Index> {
        self.root.names_in(directory).map(Index::new)
    }

    fn index(&mut self, directory: &Path) -> io::Result<&Index> {
        let date = self.date(directory)?;
        let is_fresh = |(then, index): &(_, Index)| *then == date && index.len() >= INDEX_KEPT_FROM;
        if !self.indexes.get(directory).is_some_and(is_fresh) {
            self.indexes.insert(directory.to_owned(), (date, self.scan(directory)?));
        }
        Ok(&self.indexes[directory].1)
    }

    /// Whether a file that the host finds at `place` has just that name. Windows also finds one by
    /// its short name, macOS by another normal form, and both, like FAT anywhere, in another case.
    fn is_spelled_so(&mut self, Place { directory, names }: &Place) -> bool {
        if cfg!(any(windows, target_vendor = "apple")) {
            return false;
        } else if self.case_sensitive.contains(directory) {
            return true;
        }
        let Some(other) = names::in_other_case(&names.host) else { return true };
        !self.root.exists(directory.join(other)) && self.case_sensitive.insert(directory.clone())
    }

    /// A file whose name matches exactly is found without reading its folder, if the host can tell.
    fn find_in(&mut self, directory: &Path, name: &[u8]) -> Option<(Place, Metadata)> {
        let place = |names| Place { directory: directory.to_owned(), names };
        let exact =
            names::for_guest(name).map(|host| place(names::Names { guest: name.to_vec(), host }));
        if let Some(exact) = exact.and_then(|exact| self.visible(exact)) {
            if self.is_spelled_so(&exact.0) {
                return Some(exact);
            }
            let Ok(index) = self.index(directory) else { return Some(exact) };
            let is_exact = |names: &names::Names| names.host == exact.0.names.host;
            match index.get(name) {
                Some(first) if is_exact(first) || index.iter().any(is_exact) => return Some(exact),
                Some(_) => {}
                // Another process may have made it, with no change to the folder's date.
                None => drop(self.indexes.remove(directory)),
            }
        }
        let names = self.index(directory).ok()?.get(name)?.clone();
        self.visible(place(names))
    }

    fn find_directory(&mut self, path: &Names) -> Result<PathBuf, FileError> {
        path.iter().try_fold(PathBuf::from("."), |directory, name| {
            let found = self.find_in(&directory, name).filter(|(_, host)| host.is_dir());
            found.map(|(place, _)| place.path()).ok_or(FileError::DirectoryNotFound)
        })
    }

    fn find(&mut self, path: &Names) -> Result<(Place, Metadata), FileError> {
        let (name, parents) = path.split_last().ok_or(FileError::BadName)?;
        let directory = self.find_directory(parents)?;
        self.find_in(&directory, name).ok_or(FileError::FileNotFound)
    }

    /// Where a new file of this name goes.
    fn place_for(&mut self, path: &Names) -> Result<Place, FileError> {
        let (name, parents) = path.split_last().ok_or(FileError::BadName)?;
        let host = names::for_guest(name).ok_or(FileError::BadName)?;
        let names = names::Names { guest: name.clone(), host };
        let place = Place { directory: self.find_directory(parents)?, names };
        // What the guest cannot see, it must not replace.
        if self.root.symlink_metadata(place.path()).is_err() {
            return Ok(place);
        }
        self.visible(place).map(|(place, _)| place).ok_or(FileError::NotWritable)
    }

    /// Makes a change of our own without making the folder's index stale, so that filling or
    /// emptying a large folder takes linear time.
    fn note(&mut self, place: &Place, change: impl FnOnce(&mut Index), date_before: SystemTime) {
        self.restore_date(&place.directory);
        let date = self.date(&place.directory);
        if let (Some((then, index)), Ok(date)) = (self.indexes.get_mut(&place.directory), date)
            && *then == date_before
        {
            *then = date;
            change(index);
        }
    }

    fn add<T>(
        &mut self,
        place: &Place,
        make: impl FnOnce(&Root, &Path) -> io::Result<T>,
    ) -> Result<T, FileError> {
        let (path, date) = (place.path(), self.begin_change(&place.directory)?);
        let added = make(&self.root, &path)?;
        self.overrides.pin_date(&path, &self.root.metadata(&path)?);
        self.note(place, |index| index.insert(place.names.clone()), date);
        Ok(added)
    }
}

impl Medium for HostFolder {
    fn space(&self) -> (u32, u32) {
        REPORTED_SPACE
    }

    fn entry(&mut self, path: &Names) -> Result<Entry, FileError> {
        if path.is_empty() {
            let metadata = self.overrides.describe(Path::new("."), &self.root.dir_metadata()?);
            return Ok(Entry { name: Vec::new(), metadata });
        }
        let (place, host) = self.find(path)?;
        Ok(self.describe(place, &host))
    }

    fn list(&mut self, directory: &Names) -> Result<Vec<Entry>, FileError> {
        let directory = self.find_directory(directory)?;
        let index = self.scan(&directory).map_err(|_| FileError::DirectoryNotFound)?;
        let place =
            |names: &names::Names| Place { directory: directory.clone(), names: names.clone() };
        let visible = index.iter().filter_map(|names| self.visible(place(names)));
        Ok(visible.map(|(place, host)| self.describe(place, &host)).collect())
    }

    fn open(&mut self, path: &Names, access: Access) -> Result<Box<dyn File>, FileError> {
        let path = self.find(path)?.0.path();
        let mut options = OpenOptions::new();
        options.read(true).write(access == Access::ReadWrite);
        let file = self.root.open_with(&path, &options)?;
        if access == Access::ReadWrite {
            self.overrides.pin_date(&path, &file.metadata()?);
        }
        Ok(self.host_file(&path, file))
    }

    fn create(
        &mut self,
        path: &Names,
        existing: Existing,
        now: Timestamp,
    ) -> Result<Box<dyn File>, FileError> {
        // The host may take a new name for another file's, as Windows does `ａ` for `Ａ`.
        let (place, existing) = match self.find(path) {
            Ok((place, _)) => (place, existing),
            Err(_) => (self.place_for(path)?, Existing::Refuse),
        };
        let mut options = OpenOptions::new();
        options.read(true).write(true).create(true).truncate(true);
        options.create_new(existing == Existing::Refuse);
        let file = self.add(&place, |root, path| root.open_with(path, &options))?;
        let mut file = self.host_file(&place.path(), file);
        file.touch(now)?;
        Ok(file)
    }

    fn make_directory(&mut self, path: &Names, now: Timestamp) -> Result<(), FileError> {
        let place = self.place_for(path)?;
        self.add(&place, Root::create_dir)?;
        let made = self.overrides.get_mut(&place.path());
        made.is_guests = true;
        if let Some(date) = &made.date {
            date.set(now);
        }
        self.restore_date(&place.path());
        Ok(())
    }

    fn set_attributes(&mut self, path: &Names, attributes: Attributes) -> Result<(), FileError> {
        let (place, mut host) = self.find(path)?;
        let path = place.path();
        let read_only = attributes.intersects(Attributes::READ_ONLY);
        if host.is_file() && host.permissions().readonly() != read_only {
            self.root.set_read_only(&path, read_only)?;
            host = self.root.metadata(&path)?;
        }
        if self.overrides.describe(&path, &host).attributes != attributes {
            self.overrides.get_mut(&path).attributes = Some(attributes);
        }
        Ok(())
    }

    fn remove(&mut self, path: &Names) -> Result<(), FileError> {
        let (place, host) = self.find(path)?;
        let (path, date) = (place.path(), self.begin_change(&place.directory)?);
        self.root.remove(&path, host.is_dir())?;
        self.overrides.remove(&path);
        self.note(&place, |index| index.remove(&place.names.guest), date);
        Ok(())
    }

    fn rename(&mut self, from: &Names, to: &Names) -> Result<(), FileError> {
        let (old, new) = (self.find(from)?.0, self.place_for(to)?);
        // Two names that differ only in case can be two files on the host, and others can be one.
        let is_new_name = |other: &names::Names| other.host == new.names.host;
        let only_case_changes = old.directory == new.directory
            && sjis::eq_ignore_case(&old.names.guest, &new.names.guest);
        if old.path() != new.path()
            && self.root.exists(new.path())
            && (!only_case_changes || self.scan(&new.directory)?.iter().any(is_new_name))
        {
            return Err(FileError::CannotRename);
        }
        let date = self.begin_change(&old.directory)?;
        let new_date = self.begin_change(&new.directory)?;
        self.root.rename(&old.path(), &new.path())?;
        self.note(&old, |index| index.remove(&old.names.guest), date);
        let same_folder = old.directory == new.directory;
        let new_date = if same_folder { self.date(&new.directory)? } else { new_date };
        self.note(&new, |index| index.insert(new.names.clone()), new_date);
        self.overrides.rename(&old.path(), &new.path());
        Ok(())
    }
}

impl Folder for HostFolder {
    fn host_path(&mut self, path: &Names) -> Option<PathBuf> {
        let found =
            if path.is_empty() { PathBuf::from(".") } else { self.find(path).ok()?.0.path() };
        Some(self.root.path.join(found.strip_prefix(".").ok()?))
    }

    fn guest_names(&mut self, host: &Path) -> Option<Vec<Vec<u8>>> {
        let relative =
            crate::file::canonicalize(host).ok()?.strip_prefix(&self.root.path).ok()?.to_owned();
        let mut directory = PathBuf::from(".");
        let mut path = Vec::new();
        for host in &relative {
            let spelling = names::spelling(host);
            path.push(if names::for_guest(&spelling).is_some_and(|exact| exact == host) {
                spelling
            } else {
                self.index(&directory).ok()?.iter().find(|names| names.host == host)?.guest.clone()
            });
            directory.push(host);
        }
        Some(path)
    }
}
