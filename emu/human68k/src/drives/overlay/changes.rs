//! An overlay's difference from its volume, which is what saved data holds.

use std::collections::BTreeMap;

use x68kit_formats::saves::{Changes, SavedContents, SavedFile};

use super::super::medium::Names;
use super::super::memory_file::{Contents, Node};
use super::super::{Attributes, names};
use super::{Key, Overlay, upper};

impl Overlay {
    /// Whether the volume itself has something at `path`.
    pub(in crate::drives) fn is_original(&self, path: &Names) -> bool {
        self.original.contains_key(&Key::new(path))
    }

    /// Each of the files `being_written` stays as `previous` has it for as long as it is empty, or
    /// shorter than that: a guest that is stopped while it saves must not lose its last save.
    pub(in crate::drives) fn changes(
        &self,
        previous: &Changes,
        being_written: &[&Names],
    ) -> Changes {
        let index = |node: &Node| {
            if let Contents::Original(index) = node.contents { Some(index) } else { None }
        };
        let members: BTreeMap<_, _> =
            self.original.iter().filter_map(|(key, node)| Some((index(node)?, key))).collect();
        let mut changes = Changes::default();
        for (key, file) in &self.tree {
            let node = file.lock();
            if self.original.get(key) == Some(&node) {
                continue;
            }
            let contents = match index(&node).and_then(|index| members.get(&index)) {
                Some(member) => SavedContents::Original(member.path()),
                None => SavedContents::Written(self.store.bytes(&node.contents).to_vec()),
            };
            let path = [self.spelt(&key.directory), vec![node.name.clone()]].concat();
            let file = SavedFile {
                path,
                attributes: node.attributes.0,
                modified: node.modified,
                contents,
            };
            changes.files.insert(key.path(), Some(file));
        }
        let removed = self.original.keys().filter(|key| !self.tree.contains_key(key));
        changes.files.extend(removed.map(|key| (key.path(), None)));

        for path in being_written.iter().map(|path| upper(path)) {
            if self.size(&changes, &path) < self.size(previous, &path).max(1) {
                match previous.files.get(&path) {
                    Some(file) => changes.files.insert(path, file.clone()),
                    None => changes.files.remove(&path),
                };
            }
        }
        changes
    }

    /// Makes the changes, which may be a merge of several runs' and so lack a directory.
    pub(in crate::drives) fn apply(&mut self, changes: &Changes) {
        for (path, file) in &changes.files {
            match file {
                Some(file) if file.path.iter().all(|name| names::is_spellable(name)) => {
                    self.put(file);
                }
                Some(_) => {}
                None => _ = self.tree.remove(&Key::new(path)),
            }
        }
    }

    fn put(&mut self, file: &SavedFile) {
        for directory in (1..file.path.len()).map(|depth| &file.path[..depth]) {
            if self.check_directory(directory).is_err() {
                self.insert(directory, Attributes::DIRECTORY, file.modified, Contents::EMPTY);
            }
        }
        let contents = match &file.contents {
            SavedContents::Written(bytes) => Contents::Written(bytes.clone()),
            SavedContents::Original(path) => self.original_contents(path).clone(),
        };
        self.insert(&file.path, Attributes(file.attributes), file.modified, contents);
    }

    /// The directories of an upper-cased path, in the case that the guest gave them.
    fn spelt(&self, directory: &Names) -> Vec<Vec<u8>> {
        let name = |depth| match self.tree.get(&Key::new(&directory[..=depth])) {
            Some(found) => found.lock().name.clone(),
            None => directory[depth].clone(),
        };
        (0..directory.len()).map(name).collect()
    }

    /// The size of a file on the volume with `changes` made, or 0 if it has none.
    fn size(&self, changes: &Changes, path: &Names) -> usize {
        let original = |path| self.store.bytes(self.original_contents(path)).len();
        match changes.files.get(path).map(|file| file.as_ref().map(|file| &file.contents)) {
            None => original(path),
            Some(None) => 0,
            Some(Some(SavedContents::Original(path))) => original(path),
            Some(Some(SavedContents::Written(bytes))) => bytes.len(),
        }
    }

    fn original_contents(&self, path: &Names) -> &Contents {
        const MISSING: &Contents = &Contents::EMPTY;
        self.original.get(&Key::new(path)).map_or(MISSING, |node| &node.contents)
    }
}

impl Key {
    fn path(&self) -> Vec<Vec<u8>> {
        [&self.directory[..], std::slice::from_ref(&self.name)].concat()
    }
}
