//! An archive or floppy image as a drive.
//!
//! Its members are in memory, and changes are made there: the file that they came from is never
//! opened for writing.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use x68kit_formats::{DateTime, Timestamp, Volume, sjis};

use super::medium::{File, Medium, Names};
use super::memory_file::{Contents, MemoryFile, Node, Store};
use super::{Access, Attributes, Entry, Existing, FileError, Metadata, names};

/// How many entries a drive holds before it is full.
const ENTRY_LIMIT: usize = 2 * Volume::MEMBER_LIMIT;

/// A file or directory. One directory's entries sort together, by name.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    directory: Vec<Vec<u8>>,
    name: Vec<u8>,
}

impl Key {
    fn new(path: &Names) -> Self {
        let mut directory = upper(path);
        let name = directory.pop().unwrap_or_default();
        Self { directory, name }
    }
}

fn upper(path: &Names) -> Vec<Vec<u8>> {
    path.iter().map(|name| sjis::to_uppercase(name)).collect()
}

/// The whole tree, with the bytes of only those files that have been written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SavedOverlay {
    checksum: u32,
    /// Each with the upper-cased path of its directory.
    nodes: Vec<(Vec<Vec<u8>>, Node)>,
}

pub(super) struct Overlay {
    store: Arc<Store>,
    /// Of the file that the volume came from.
    checksum: u32,
    tree: BTreeMap<Key, MemoryFile>,
}

impl Overlay {
    pub(super) fn new(volume: Volume, checksum: u32) -> Self {
        let volume = Arc::new(volume);
        let mut overlay = Self::empty(volume.clone(), checksum);
        let mut placed = BTreeMap::new();
        for (index, member) in volume.members.iter().enumerate() {
            let mut path = Vec::new();
            for depth in 1..=member.path.len() {
                let is_last = depth == member.path.len();
                let is_directory = !is_last || member.is_directory();
                let stored = &member.path[..depth];
                // Archives spell one directory in several cases; files that do so are distinct.
                let identity =
                    (is_directory, if is_directory { upper(stored) } else { stored.to_vec() });
                let name = placed
                    .entry(identity)
                    .or_insert_with(|| overlay.free_name(&path, &stored[depth - 1]));
                path.push(name.clone());
                if is_last && !is_directory {
                    let attributes = Attributes(member.attributes);
                    overlay.insert(&path, attributes, member.modified, Contents::Original(index));
                } else if !overlay.tree.contains_key(&Key::new(&path)) {
                    overlay.insert(&path, Attributes::DIRECTORY, member.modified, Contents::EMPTY);
                }
            }
        }
        overlay
    }

    fn empty(volume: Arc<Volume>, checksum: u32) -> Self {
        Self { store: Arc::new(Store::new(volume)), checksum, tree: BTreeMap::new() }
    }

    fn free_name(&self, directory: &Names, stored: &[u8]) -> Vec<u8> {
        let directory = upper(directory);
        names::assign(stored, stored, |name| {
            self.tree.contains_key(&Key { directory: directory.clone(), name: name.to_vec() })
        })
    }

    fn insert(
        &mut self,
        path: &Names,
        attributes: Attributes,
        modified: Timestamp,
        contents: Contents,
    ) -> MemoryFile {
        let name = path.last().cloned().unwrap_or_default();
        self.insert_node(Key::new(path), Node { name, attributes, modified, contents })
    }

    fn insert_node(&mut self, key: Key, node: Node) -> MemoryFile {
        let file = MemoryFile::new(node, self.store.clone());
        self.tree.insert(key, file.clone());
        file
    }

    fn add(
        &mut self,
        path: &Names,
        kind: Attributes,
        now: Timestamp,
    ) -> Result<MemoryFile, FileError> {
        if self.tree.len() >= ENTRY_LIMIT {
            return Err(FileError::DiskFull);
        }
        Ok(self.insert(path, kind, now, Contents::EMPTY))
    }

    fn check_directory(&self, path: &Names) -> Result<(), FileError> {
        let is_directory = |file: &MemoryFile| file.lock().attributes.is_directory();
        let exists = path.is_empty() || self.tree.get(&Key::new(path)).is_some_and(is_directory);
        exists.then_some(()).ok_or(FileError::DirectoryNotFound)
    }

    fn find(&self, path: &Names) -> Result<&MemoryFile, FileError> {
        self.check_directory(path.split_last().ok_or(FileError::BadName)?.1)?;
        self.tree.get(&Key::new(path)).ok_or(FileError::FileNotFound)
    }

    /// Everything below a directory, its own entries first.
    fn descendants(&self, directory: &Names) -> impl Iterator<Item = (&Key, &MemoryFile)> {
        let directory = upper(directory);
        let first = Key { directory: directory.clone(), name: Vec::new() };
        self.tree.range(first..).take_while(move |(key, _)| key.directory.starts_with(&directory))
    }
}

impl Medium for Overlay {
    fn space(&self) -> (u32, u32) {
        self.store.space()
    }

    fn entry(&mut self, path: &Names) -> Result<Entry, FileError> {
        if path.is_empty() {
            return Ok(dateless(Vec::new(), Attributes::DIRECTORY));
        }
        self.find(path).map(MemoryFile::entry)
    }

    fn list(&mut self, directory: &Names) -> Result<Vec<Entry>, FileError> {
        self.check_directory(directory)?;
        let label = self.store.volume.label.clone().filter(|_| directory.is_empty());
        let label = label.map(|label| dateless(label, Attributes::VOLUME));
        let is_child = |(key, _): &(&Key, _)| key.directory.len() == directory.len();
        let children = self.descendants(directory).take_while(is_child);
        Ok(label.into_iter().chain(children.map(|(_, file)| file.entry())).collect())
    }

    fn open(&mut self, path: &Names, _access: Access) -> Result<Box<dyn File>, FileError> {
        Ok(Box::new(self.find(path)?.clone()))
    }

    fn create(
        &mut self,
        path: &Names,
        _existing: Existing,
        now: Timestamp,
    ) -> Result<Box<dyn File>, FileError> {
        let Ok(mut file) = self.open(path, Access::ReadWrite) else {
            return Ok(Box::new(self.add(path, Attributes::ARCHIVE, now)?));
        };
        file.truncate(0)?;
        file.touch(now)?;
        Ok(file)
    }

    fn make_directory(&mut self, path: &Names, now: Timestamp) -> Result<(), FileError> {
        self.add(path, Attributes::DIRECTORY, now).map(drop)
    }

    fn set_attributes(&mut self, path: &Names, attributes: Attributes) -> Result<(), FileError> {
        self.find(path)?.lock().attributes = attributes;
        Ok(())
    }

    fn remove(&mut self, path: &Names) -> Result<(), FileError> {
        if self.descendants(path).next().is_some() {
            return Err(FileError::DirectoryNotEmpty);
        }
        self.tree.remove(&Key::new(path)).map(drop).ok_or(FileError::FileNotFound)
    }

    fn rename(&mut self, from: &Names, to: &Names) -> Result<(), FileError> {
        let below: Vec<Key> = self.descendants(from).map(|(key, _)| key.clone()).collect();
        let moved = self.tree.remove(&Key::new(from)).ok_or(FileError::FileNotFound)?;
        moved.lock().name = to.last().cloned().unwrap_or_default();
        self.tree.insert(Key::new(to), moved);
        for key in below {
            if let Some((mut key, file)) = self.tree.remove_entry(&key) {
                key.directory.splice(..from.len(), upper(to));
                self.tree.insert(key, file);
            }
        }
        Ok(())
    }

    fn save(&self) -> Option<SavedOverlay> {
        let nodes = self.tree.iter().map(|(key, it)| (key.directory.clone(), it.lock().clone()));
        Some(SavedOverlay { checksum: self.checksum, nodes: nodes.collect() })
    }

    fn restored(&self, saved: Option<&SavedOverlay>) -> Option<Box<dyn Medium>> {
        let saved = saved.filter(|saved| saved.checksum == self.checksum)?;
        let mut overlay = Self::empty(self.store.volume.clone(), saved.checksum);
        for (directory, node) in &saved.nodes {
            let key = Key { directory: directory.clone(), name: sjis::to_uppercase(&node.name) };
            overlay.insert_node(key, node.clone());
        }
        Some(Box::new(overlay))
    }
}

fn dateless(name: Vec<u8>, attributes: Attributes) -> Entry {
    let modified = DateTime::default().timestamp();
    Entry { name, metadata: Metadata { attributes, modified, size: 0 } }
}
