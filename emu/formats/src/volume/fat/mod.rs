//! Human68k's variant of FAT12 and FAT16. A directory entry keeps ten more bytes of the name where
//! MS-DOS has reserved space, and FAT16 is big-endian. That is why no general FAT library serves.
//!
//! Reference: Microsoft's FAT specification, for all else and for VFAT's long names.

mod edit;
mod entry;
mod partitions;
mod read;

use std::ops::Range;

pub use self::edit::EditError;
pub(super) use self::partitions::partitions;
pub(super) use self::read::unpack;
use crate::Disk;

const FIRST_CLUSTER: usize = 2;
/// With this many, counting the two that are reserved, the FAT has 16 bits for each.
const FAT16_CLUSTERS: usize = 0xFF7;
const MAX_CLUSTERS: usize = 0xFFF7;

/// Where the parts of one file system are on its disk, in bytes.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    /// The boot sector.
    pub(super) start: usize,
    /// The first FAT. The others follow it.
    fat: Range<usize>,
    fat_count: usize,
    root: Range<usize>,
    /// The clusters.
    data: Range<usize>,
    cluster_size: usize,
}

impl Layout {
    fn cluster_numbers(&self) -> Range<usize> {
        FIRST_CLUSTER..(FIRST_CLUSTER + self.data.len() / self.cluster_size).min(MAX_CLUSTERS)
    }

    fn cluster(&self, number: usize) -> Range<usize> {
        let start = self.data.start + (number - FIRST_CLUSTER) * self.cluster_size;
        start..start + self.cluster_size
    }
}

/// The file allocation table of one file system, in memory.
struct Fat {
    layout: Layout,
    bytes: Vec<u8>,
}

impl Fat {
    /// `None` if no FAT is where the layout has one.
    fn read(disk: &Disk, layout: Layout) -> Option<Self> {
        let bytes = disk.read(layout.fat.clone());
        matches!(bytes[..], [0xE0..=0xFF, 0xFF, 0xFF, ..]).then_some(Self { layout, bytes })
    }

    fn is_fat16(&self) -> bool {
        self.layout.cluster_numbers().end >= FAT16_CLUSTERS
    }

    fn get(&self, cluster: usize) -> Option<usize> {
        let pair = |offset: usize| self.bytes.get(offset..)?.first_chunk().copied();
        Some(usize::from(if self.is_fat16() {
            u16::from_be_bytes(pair(cluster * 2)?)
        } else {
            u16::from_le_bytes(pair(cluster * 3 / 2)?) >> (cluster % 2 * 4) & 0xFFF
        }))
    }

    /// Changes an entry that [`get`](Self::get) has found.
    fn set(&mut self, cluster: usize, next: u16) {
        let (offset, pair) = if self.is_fat16() {
            (cluster * 2, next.to_be_bytes())
        } else {
            let (offset, shift) = (cluster * 3 / 2, cluster % 2 * 4);
            let old = u16::from_le_bytes([self.bytes[offset], self.bytes[offset + 1]]);
            (offset, (old & !(0xFFF << shift) | (next & 0xFFF) << shift).to_le_bytes())
        };
        self.bytes[offset..][..2].copy_from_slice(&pair);
    }

    /// The clusters from `first` on, up to the end mark, a bad link or the size of the disk.
    fn chain(&self, first: usize) -> impl Iterator<Item = usize> {
        let numbers = self.layout.cluster_numbers();
        let count = numbers.len();
        std::iter::successors(Some(first), |&cluster| self.get(cluster))
            .take_while(move |cluster| numbers.contains(cluster))
            .take(count)
    }
}
