//! Keeps the bytes that a port has sent.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use x68kit_host::file::{Replacement, Writer};

use crate::destination::failure;

/// A file that grows as the run goes on, and takes its name at the end.
pub(super) struct Spool {
    /// The first failure takes its place.
    writer: io::Result<Writer>,
    replacement: Replacement,
    path: PathBuf,
}

impl Spool {
    pub(super) fn create(path: &Path) -> anyhow::Result<Self> {
        let replacement = Replacement::begin(path).with_context(|| failure(path))?;
        Ok(Self { writer: Ok(replacement.writer()), replacement, path: path.to_owned() })
    }

    pub(super) fn append(&mut self, bytes: &[u8]) {
        if let Ok(writer) = &mut self.writer
            && let Err(error) = writer.write_all(bytes)
        {
            self.writer = Err(error);
        }
    }

    pub(super) fn finish(self) -> anyhow::Result<()> {
        self.writer.and_then(|_| self.replacement.commit()).with_context(|| failure(&self.path))
    }
}
