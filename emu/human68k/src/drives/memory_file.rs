//! A file of an overlay. It shares the bytes of the archive's member until it is first written.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};
use x68kit_formats::{Timestamp, Volume};

use super::medium::File;
use super::{Attributes, Entry, FileError, Metadata};

/// How many bytes of new and changed files a drive holds before it is full.
const CAPACITY: u32 = 64 << 20;

/// What the files of one drive have in common.
pub(super) struct Store {
    pub volume: Arc<Volume>,
    /// How much of [`CAPACITY`] is used.
    used: AtomicU32,
}

impl Store {
    pub(super) fn new(volume: Arc<Volume>) -> Self {
        Self { volume, used: AtomicU32::new(0) }
    }

    /// The total and the free bytes.
    pub(super) fn space(&self) -> (u32, u32) {
        let original = self.volume.members.iter().map(|member| member.contents.len() as u32);
        (original.sum::<u32>() + CAPACITY, CAPACITY.saturating_sub(self.used.load(Relaxed)))
    }

    pub(super) fn bytes<'a>(&'a self, contents: &'a Contents) -> &'a [u8] {
        match contents {
            Contents::Original(index) => {
                self.volume.members.get(*index).map_or(&[], |member| &member.contents)
            }
            Contents::Written(bytes) => bytes,
            Contents::Unreadable(_) => &[],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Contents {
    /// Those of the member with this index.
    Original(usize),
    Written(#[serde(with = "serde_bytes")] Vec<u8>),
    /// A member that cannot be unpacked, for this reason. It keeps its name, so that no other
    /// file is taken for it.
    Unreadable(String),
}

impl Contents {
    pub(super) const EMPTY: Self = Self::Written(Vec::new());

    fn space_used(&self) -> u32 {
        match self {
            Self::Original(_) | Self::Unreadable(_) => 0,
            Self::Written(bytes) => bytes.len() as u32,
        }
    }
}

/// A file or directory, as plain data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Node {
    pub name: Vec<u8>,
    pub attributes: Attributes,
    pub modified: Timestamp,
    pub contents: Contents,
}

/// A node that its directory and any number of open handles share.
#[derive(Clone)]
pub(super) struct MemoryFile(Arc<Stored>);

struct Stored {
    node: Mutex<Node>,
    store: Arc<Store>,
}

impl Drop for Stored {
    fn drop(&mut self) {
        let node = self.node.get_mut().unwrap_or_else(PoisonError::into_inner);
        self.store.used.fetch_sub(node.contents.space_used(), Relaxed);
    }
}

impl MemoryFile {
    pub(super) fn new(node: Node, store: Arc<Store>) -> Self {
        store.used.fetch_add(node.contents.space_used(), Relaxed);
        Self(Arc::new(Stored { node: Mutex::new(node), store }))
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Node> {
        self.0.node.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn entry(&self) -> Entry {
        let Node { name, attributes, modified, contents } = &*self.lock();
        let size = self.0.store.bytes(contents).len() as u32;
        Entry {
            name: name.clone(),
            metadata: Metadata { attributes: *attributes, modified: *modified, size },
        }
    }

    /// Gives the file bytes of its own, as many as `size` makes of the present size, to `edit`.
    fn change(
        &self,
        size: impl FnOnce(u32) -> u32,
        edit: impl FnOnce(&mut [u8]),
    ) -> Result<(), FileError> {
        let (store, mut node) = (&self.0.store, self.lock());
        let size = size(store.bytes(&node.contents).len() as u32);
        let used = store.used.load(Relaxed) - node.contents.space_used() + size;
        if used > CAPACITY {
            return Err(FileError::DiskFull);
        }
        store.used.store(used, Relaxed);
        let mut bytes = match std::mem::replace(&mut node.contents, Contents::EMPTY) {
            Contents::Written(bytes) => bytes,
            original => store.bytes(&original).to_vec(),
        };
        bytes.resize(size as usize, 0);
        // Only the size counts against the capacity, so a file that is cut gives its memory back.
        bytes.shrink_to(2 * size as usize);
        edit(&mut bytes);
        node.contents = Contents::Written(bytes);
        Ok(())
    }
}

impl File for MemoryFile {
    fn read(&mut self, position: u32, length: u32) -> Result<Vec<u8>, FileError> {
        let node = self.lock();
        let rest = self.0.store.bytes(&node.contents).get(position as usize..).unwrap_or_default();
        Ok(rest[..rest.len().min(length as usize)].to_vec())
    }

    fn write(&mut self, position: u32, bytes: &[u8]) -> Result<(), FileError> {
        let end = position + bytes.len() as u32;
        let place = position as usize..end as usize;
        self.change(|size| size.max(end), |contents| contents[place].copy_from_slice(bytes))
    }

    fn truncate(&mut self, size: u32) -> Result<(), FileError> {
        self.change(|_| size, |_| {})
    }

    fn metadata(&mut self) -> Result<Metadata, FileError> {
        Ok(self.entry().metadata)
    }

    fn set_modified(&mut self, modified: Timestamp) -> Result<(), FileError> {
        self.lock().modified = modified;
        Ok(())
    }

    fn touch(&mut self, now: Timestamp) -> Result<(), FileError> {
        self.set_modified(now)
    }
}
