//! Identifies an archive or a disk image.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::Digest;

/// What an archive or disk image is known by, wherever it lies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct VolumeId {
    /// Of its bytes.
    pub digest: Digest,
    /// Its file name, after those of the archives around it.
    pub name: String,
    /// The digests of those archives.
    pub containers: BTreeSet<Digest>,
}

impl VolumeId {
    /// Of a file that lies in no archive.
    pub fn new(name: &str, contents: &[u8]) -> Self {
        Self { digest: Digest::of(contents), name: name.into(), containers: BTreeSet::new() }
    }

    /// Of something called `name` within this volume.
    #[must_use]
    pub fn inner(&self, name: &str, digest: Digest) -> Self {
        let containers = self.containers.iter().copied().chain([self.digest]).collect();
        Self { digest, name: format!("{}/{name}", self.name), containers }
    }

    /// Of the part of this volume that has no file of its own, and is called `name`.
    #[must_use]
    pub fn part(&self, name: &str) -> Self {
        self.inner(name, self.digest.join(name.as_bytes()))
    }
}
