//! An archive or floppy image as a drive.
//!
//! Its members are in memory, and changes are made there: the file that they came from is never
//! opened for writing.

mod changes;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use x68kit_formats::{DateTime, MemberName, Timestamp, Volume, sjis};

use super::medium::{File, Medium, Names};
use super::memory_file::{Contents, MemoryFile, Node, Store};
use super::{Access, Attributes, Entry, Existing, FileError, Metadata, VolumeId, names};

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
    id: VolumeId,
    /// The CRC-32 of the file that the volume came from, by which snapshots know it.
    checksum: u32,
    tree: BTreeMap<Key, MemoryFile>,
    /// The tree before any change.
    original: Arc<BTreeMap<Key, Node>>,
    /// Of the members that the guest sees under other names.
    member_names: Arc<BTreeMap<Key, MemberName>>,
}

impl Overlay {
    /// That of no bytes, which no volume has.
    pub(super) const BLANK_CHECKSUM: u32 = 0;

    pub(super) fn new(volume: Volume, id: VolumeId, checksum: u32) -> Self {
        let volume = Arc::new(volume);
        let mut overlay = Self {
            store: Arc::new(Store::new(volume.clone())),
            id,
            checksum,
            tree: BTreeMap::new(),
            original: Arc::default(),
            member_names: Arc::default(),
        };
        let intact = (0..).map(Contents::Original).zip(&volume.members);
        let unreadable =
            volume.unreadable.iter().map(|(it, reason)| (Contents::Unreadable(reason.clone()), it));
        let mut placed = BTreeMap::new();
        for (contents, member) in intact.chain(unreadable).filter(|it| !it.1.is_finder_data()) {
            let mut path = Vec::new();
            for (depth, stored) in (1..).zip(&member.path) {
                let is_directory = depth < member.path.len() || member.is_directory();
                // Archives spell one directory in several cases; files that do so are distinct.
                let identity = match stored.identity() {
                    name if is_directory => sjis::to_uppercase(name),
                    name => name.to_vec(),
                };
                let name = placed
                    .entry((path.clone(), is_directory, identity))
                    .or_insert_with(|| overlay.assign_name(&path, stored));
                path.push(name.clone());
                if !is_directory {
                    let attributes = Attributes(member.attributes);
                    overlay.insert(&path, attributes, member.modified, contents.clone());
                } else if !overlay.tree.contains_key(&Key::new(&path)) {
                    overlay.insert(&path, Attributes::DIRECTORY, member.modified, Contents::EMPTY);
                }
            }
        }
        let nodes = overlay.tree.iter().map(|(key, file)| (key.clone(), file.lock().clone()));
        Self { original: Arc::new(nodes.collect()), ..overlay }
    }

    pub(super) fn id(&self) -> &VolumeId {
        &self.id
    }

    pub(super) fn member_name(&self, path: &Names) -> Option<&MemberName> {
        self.member_names.get(&Key::new(path))
    }

    pub(super) fn damage(&self, path: &Names) -> Option<String> {
        if path.is_empty() {
            return self.store.volume.lost_end.as_ref().map(|lost| lost.reason.clone());
        }
        match &self.find(path).ok()?.lock().contents {
            Contents::Unreadable(reason) => Some(reason.clone()),
            _ => None,
        }
    }

    pub(super) fn save(&self) -> SavedOverlay {
        let nodes = self.tree.iter().map(|(key, it)| (key.directory.clone(), it.lock().clone()));
        SavedOverlay { checksum: self.checksum, nodes: nodes.collect() }
    }

    /// The same volume in the saved state, unless that was saved from another. A blank one that a
    /// snapshot lacks stands where the snapshot had a host folder, and stays as it is.
    pub(super) fn restored(&self, saved: Option<&SavedOverlay>) -> Option<Self> {
        let present =
            (saved.is_none() && self.checksum == Self::BLANK_CHECKSUM).then(|| self.save());
        let saved = saved.or(present.as_ref()).filter(|saved| saved.checksum == self.checksum)?;
        let mut overlay = Self {
            store: Arc::new(Store::new(self.store.volume.clone())),
            id: self.id.clone(),
            checksum: self.checksum,
            tree: BTreeMap::new(),
            original: self.original.clone(),
            member_names: self.member_names.clone(),
        };
        for (directory, node) in &saved.nodes {
            let key = Key { directory: directory.clone(), name: sjis::to_uppercase(&node.name) };
            overlay.insert_node(key, node.clone());
        }
        Some(overlay)
    }

    /// Chooses the name under which the guest sees a member.
    fn assign_name(&mut self, directory: &Names, stored: &MemberName) -> Vec<u8> {
        let directory = upper(directory);
        let key = |name: &[u8]| Key { directory: directory.clone(), name: name.to_vec() };
        let is_taken = |name: &[u8]| self.tree.contains_key(&key(name));
        let name = names::assign(stored.spelling(), stored.identity(), is_taken);
        if name != stored.identity() {
            Arc::make_mut(&mut self.member_names)
                .insert(key(&sjis::to_uppercase(&name)), stored.clone());
        }
        name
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
        let file = self.find(path)?;
        if let Contents::Unreadable(_) = file.lock().contents {
            return Err(FileError::BadAccess);
        }
        Ok(Box::new(file.clone()))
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
}

fn dateless(name: Vec<u8>, attributes: Attributes) -> Entry {
    let modified = DateTime::default().timestamp();
    Entry { name, metadata: Metadata { attributes, modified, size: 0 } }
}
