//! The disks that one kind of drive has been given.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use x68kit_formats::Disk;

use crate::unsaved::Unsaved;

/// Disks by number. None is ever taken away, so input can name them by it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DiskSet {
    disks: Vec<Disk>,
    /// Each as it was given, with its image.
    #[serde(skip)]
    originals: Unsaved<Vec<Disk>>,
    /// Those that have been written since the host last asked.
    #[serde(skip)]
    dirty: Unsaved<BTreeSet<usize>>,
}

impl DiskSet {
    pub(crate) fn all(&self) -> &[Disk] {
        &self.disks
    }

    /// Gives the disk's number. One that is here already stays as it is.
    pub(crate) fn add(&mut self, disk: Disk) -> usize {
        self.disks.iter().position(|it| it.id.digest == disk.id.digest).unwrap_or_else(|| {
            self.originals.push(disk.clone());
            self.disks.push(disk);
            self.disks.len() - 1
        })
    }

    /// The disk, for a drive to write to.
    pub(crate) fn get_mut(&mut self, number: usize) -> Option<&mut Disk> {
        let disk = self.disks.get_mut(number)?;
        self.dirty.insert(number);
        Some(disk)
    }

    #[inline]
    pub(crate) fn take_written(&mut self) -> Option<&Disk> {
        self.disks.get(self.dirty.pop_first()?)
    }

    /// Gives a set that has been deserialised the images of `other`, and the disks that it has
    /// been given since.
    pub(crate) fn take_images_of(&mut self, other: &Self) {
        self.originals.clear();
        for disk in &mut self.disks {
            let original = other.originals.iter().find(|it| it.id.digest == disk.id.digest);
            original.inspect(|original| disk.take_image_of(original));
            self.originals.push(original.unwrap_or(disk).clone());
        }
        other.originals.iter().for_each(|original| _ = self.add(original.clone()));
    }
}
