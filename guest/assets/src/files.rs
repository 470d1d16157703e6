//! Reads files, and remembers them for cargo to watch.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Error, InFile, Result};
use crate::graphics::Image;

#[derive(Default)]
pub(crate) struct Files(BTreeSet<PathBuf>);

impl Files {
    pub(crate) fn read(&mut self, path: &Path) -> Result<Vec<u8>> {
        self.0.insert(path.into());
        fs::read(path).map_err(|error| Error::new(format!("cannot read it: {error}"))).in_file(path)
    }

    pub(crate) fn picture(&mut self, path: &Path) -> Result<Image> {
        Image::decode(&self.read(path)?).in_file(path)
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().map(PathBuf::as_path)
    }
}

/// A byte order mark chooses the encoding. Text in any other than UTF-8 keeps its ASCII.
pub(crate) fn text(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into()
}
