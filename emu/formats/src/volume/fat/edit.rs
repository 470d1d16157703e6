//! Writes and removes files on a disk, and leaves all its other sectors as they are.

use std::ops::Range;

use super::entry::{DELETED, ENTRY_BYTES, Entry};
use super::read::partition_name;
use super::{Fat, partitions};
use crate::saves::{Changes, SavedContents, SavedFile};
use crate::volume::{DIRECTORY, LABEL};
use crate::{Disk, Timestamp, sjis};

const FREE: u16 = 0;
const END_OF_CHAIN: u16 = 0xFFFF;

/// Why a file cannot be written to a disk.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message is its description")]
pub enum EditError {
    #[error("the disk has no Human68k file system")]
    NoFileSystem,
    #[error("the disk has no room for {0}")]
    Full(String),
}

/// Where a directory's entries are.
enum Directory {
    Root,
    /// By its first cluster.
    Chain(usize),
}

impl Disk {
    /// The contents of the file at `path`, in any case.
    pub fn read_file(&self, path: &[Vec<u8>]) -> Option<Vec<u8>> {
        let mut copy = self.clone();
        let (editor, path) = Editor::open(&mut copy, path).ok()?;
        let (_, entry) = editor.locate(path)?;
        let count = entry.size().div_ceil(editor.fat.layout.cluster_size);
        let clusters = editor.fat.chain(entry.first_cluster()).take(count);
        let stored: Vec<_> = clusters.map(|it| self.read(editor.fat.layout.cluster(it))).collect();
        stored.concat().get(..entry.size()).map(<[u8]>::to_vec)
    }

    /// Gives the disk what has been saved on it: the sectors, and then the files if it can.
    pub fn apply(&mut self, changes: &Changes) -> Result<(), EditError> {
        self.apply_blocks(changes);
        self.apply_files(changes)
    }

    /// How many drive letters Human68k gives it.
    pub fn partition_count(&self) -> usize {
        partitions(self).len()
    }

    /// Makes the changes to files that `changes` holds: all of them, or none.
    pub fn apply_files(&mut self, changes: &Changes) -> Result<(), EditError> {
        let mut edited = self.clone();
        // Files go before their directories, and all that goes makes room for what comes.
        for path in changes.files.keys().rev() {
            let (mut editor, names) = Editor::open(&mut edited, path)?;
            let stays_a_directory = matches!(&changes.files[path], Some(new) if is_directory(new));
            editor.remove(names, stays_a_directory);
            editor.close();
        }
        for file in changes.files.values().flatten() {
            let contents = match &file.contents {
                SavedContents::Written(bytes) => bytes.clone(),
                SavedContents::Original(path) => self.read_file(path).unwrap_or_default(),
            };
            let (mut editor, names) = Editor::open(&mut edited, &file.path)?;
            let full = || EditError::Full(sjis::decode(&file.path.join(&b'\\')));
            editor.put(names, file, &contents).ok_or_else(full)?;
            editor.close();
        }
        *self = edited;
        Ok(())
    }
}

fn is_directory(file: &SavedFile) -> bool {
    file.attributes & DIRECTORY != 0
}

/// One file system of a disk. What returns `None` has found no room, or no such file.
struct Editor<'a> {
    disk: &'a mut Disk,
    fat: Fat,
}

impl<'a> Editor<'a> {
    /// The file system that `path` leads into, and the rest of the path.
    fn open<'p>(
        disk: &'a mut Disk,
        path: &'p [Vec<u8>],
    ) -> Result<(Self, &'p [Vec<u8>]), EditError> {
        let mut fats: Vec<_> =
            partitions(disk).into_iter().filter_map(|it| Fat::read(disk, it)).collect();
        let is_named = |&index: &usize| {
            path.first().is_some_and(|it| it.eq_ignore_ascii_case(&partition_name(index)))
        };
        let index = (1..fats.len()).find(is_named).unwrap_or(0);
        let fat = fats.drain(index..).next().ok_or(EditError::NoFileSystem)?;
        Ok((Self { disk, fat }, &path[index.min(1)..]))
    }

    fn close(self) {
        let Range { start, end } = self.fat.layout.fat;
        for copy in 0..self.fat.layout.fat_count {
            self.disk.write(start + copy * (end - start), &self.fat.bytes);
        }
    }

    /// Every entry of a directory, after its place on the disk.
    fn entries(&self, directory: &Directory) -> Vec<(usize, Entry)> {
        let layout = &self.fat.layout;
        let ranges = match *directory {
            Directory::Root => vec![layout.root.clone()],
            Directory::Chain(first) => self.fat.chain(first).map(|it| layout.cluster(it)).collect(),
        };
        let mut entries = Vec::new();
        for range in ranges {
            let bytes = self.disk.read(range.clone());
            let stored = bytes.as_chunks().0.iter().copied().map(Entry);
            entries.extend(range.step_by(ENTRY_BYTES).zip(stored));
        }
        entries
    }

    fn find(&self, directory: &Directory, name: &[u8]) -> Option<(usize, Entry)> {
        let mut written = self.entries(directory).into_iter().take_while(|it| !it.1.is_end());
        written.find(|(_, entry)| {
            entry.is_used()
                && entry.attributes() & LABEL == 0
                && sjis::eq_ignore_case(&entry.name(), name)
        })
    }

    fn locate(&self, path: &[Vec<u8>]) -> Option<(usize, Entry)> {
        let (name, parents) = path.split_last()?;
        let directory = parents.iter().try_fold(Directory::Root, |directory, name| {
            let (_, entry) = self.find(&directory, name)?;
            (entry.attributes() & DIRECTORY != 0).then(|| Directory::Chain(entry.first_cluster()))
        });
        self.find(&directory?, name)
    }

    fn remove(&mut self, path: &[Vec<u8>], keeps_directory: bool) {
        let goes =
            |(_, entry): &(_, Entry)| !keeps_directory || entry.attributes() & DIRECTORY == 0;
        if let Some((place, entry)) = self.locate(path).filter(goes) {
            for cluster in self.fat.chain(entry.first_cluster()).collect::<Vec<_>>() {
                if self.fat.get(cluster).is_some() {
                    self.fat.set(cluster, FREE);
                }
            }
            self.disk.write(place, &[DELETED]);
        }
    }

    fn put(&mut self, path: &[Vec<u8>], file: &SavedFile, contents: &[u8]) -> Option<()> {
        let Some((name, parents)) = path.split_last() else { return Some(()) };
        let mut directory = Directory::Root;
        for parent in parents {
            directory = self.enter(&directory, parent, file.modified)?;
        }
        if is_directory(file) {
            return self.enter(&directory, name, file.modified).map(drop);
        }
        let first = self.store(contents)?;
        let entry = Entry::new(name, file.attributes, file.modified);
        self.add(&directory, entry.with_contents(first, contents.len()))
    }

    /// The directory `name`, which is made if it is not there.
    fn enter(&mut self, parent: &Directory, name: &[u8], now: Timestamp) -> Option<Directory> {
        if let Some((_, entry)) = self.find(parent, name) {
            let is_directory = entry.attributes() & DIRECTORY != 0;
            return is_directory.then(|| Directory::Chain(entry.first_cluster()));
        }
        let own = self.store(&[0])?;
        let above = if let Directory::Chain(first) = *parent { first } else { 0 };
        let entry = |name, first| Entry::new(name, DIRECTORY, now).with_contents(first, 0);
        let links = [entry(b".", own).0, entry(b"..", above).0];
        self.disk.write(self.fat.layout.cluster(own).start, links.as_flattened());
        self.add(parent, entry(name, own)).map(|()| Directory::Chain(own))
    }

    fn add(&mut self, directory: &Directory, entry: Entry) -> Option<()> {
        let is_free = |(_, entry): &(_, Entry)| entry.is_end() || entry.0[0] == DELETED;
        match (self.entries(directory).into_iter().find(is_free), directory) {
            (Some((place, _)), _) => self.disk.write(place, &entry.0),
            (None, Directory::Root) => return None,
            (None, &Directory::Chain(first)) => {
                let last = self.fat.chain(first).last().filter(|&it| self.fat.get(it).is_some())?;
                let added = self.store(&entry.0)?;
                self.fat.set(last, added as u16);
            }
        }
        Some(())
    }

    /// Writes `contents` to free clusters, and gives the first; 0 if they are empty.
    fn store(&mut self, contents: &[u8]) -> Option<usize> {
        let layout = self.fat.layout.clone();
        let parts = contents.chunks(layout.cluster_size);
        let free = layout.cluster_numbers().filter(|&it| self.fat.get(it) == Some(FREE.into()));
        let clusters: Vec<_> = free.take(parts.len()).collect();
        if clusters.len() < parts.len() {
            return None;
        }
        for (index, (&cluster, part)) in clusters.iter().zip(parts).enumerate() {
            let mut padded = part.to_vec();
            padded.resize(layout.cluster_size, 0);
            self.disk.write(layout.cluster(cluster).start, &padded);
            self.fat.set(cluster, clusters.get(index + 1).map_or(END_OF_CHAIN, |&it| it as u16));
        }
        Some(clusters.first().copied().unwrap_or(0))
    }
}
