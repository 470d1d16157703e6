//! Unpacks the files of a disk.

use std::collections::BTreeSet;

use super::entry::Entry;
use super::{Fat, partitions};
use crate::volume::name::stays_inside;
use crate::volume::{DIRECTORY, LABEL};
use crate::{Disk, Member, MemberName, Timestamp, Volume, VolumeError};

/// The directory of the root that stands for a hard disk's partition `index`, unless that is 0.
pub(super) fn partition_name(index: usize) -> Vec<u8> {
    format!("PARTITION{}", index + 1).into()
}

pub(in crate::volume) fn unpack(disk: &Disk) -> Result<Volume, VolumeError> {
    let mut fats = partitions(disk).into_iter().filter_map(|it| Fat::read(disk, it)).peekable();
    fats.peek().ok_or(VolumeError::NoFileSystem)?;
    let mut volume = Volume::default();
    for (index, fat) in fats.enumerate() {
        let mut path = Vec::new();
        if index > 0 {
            path.push(MemberName::from_shift_jis(partition_name(index)));
            let (modified, contents) = (Timestamp::default(), Vec::new());
            let member = Member { path: path.clone(), attributes: DIRECTORY, modified, contents };
            volume.add(member, 0, |_| Ok(()))?;
        }
        let root = disk.read(fat.layout.root.clone());
        Walk { disk, fat, listed: BTreeSet::new(), volume: &mut volume }.directory(&root, &path)?;
    }
    Ok(volume)
}

struct Walk<'a> {
    disk: &'a Disk,
    fat: Fat,
    /// The clusters read as directories, which on a damaged disk can form a loop.
    listed: BTreeSet<usize>,
    volume: &'a mut Volume,
}

impl Walk<'_> {
    fn directory(&mut self, entries: &[u8], path: &[MemberName]) -> Result<(), VolumeError> {
        let entries: Vec<_> = entries.as_chunks().0.iter().copied().map(Entry).collect();
        let written = entries.iter().take_while(|entry| !entry.is_end());
        for (index, entry) in written.enumerate().filter(|(_, entry)| entry.is_used()) {
            let name = entry.name();
            if entry.attributes() & LABEL != 0 {
                self.volume.label.get_or_insert(name);
            } else if stays_inside(&name) {
                let mut name = MemberName::from_shift_jis(name);
                if let Some(long) = entry.long_name(&entries[..index]) {
                    name = name.with_long_name(&long);
                }
                self.member(entry, [path, &[name]].concat())?;
            }
        }
        Ok(())
    }

    fn member(&mut self, entry: &Entry, path: Vec<MemberName>) -> Result<(), VolumeError> {
        let Self { disk, fat, listed, volume } = self;
        let read = |cluster| disk.read(fat.layout.cluster(cluster));
        let chain = fat.chain(entry.first_cluster());
        if entry.attributes() & DIRECTORY != 0 {
            let unseen = chain.take_while(|&cluster| listed.insert(cluster));
            let entries = unseen.map(read).collect::<Vec<_>>().concat();
            volume.add(entry.describe(path.clone()), 0, |_| Ok(()))?;
            let is_reachable = path.len() < Volume::DEPTH_LIMIT;
            return if is_reachable { self.directory(&entries, &path) } else { Ok(()) };
        }
        let cluster_size = fat.layout.cluster_size;
        let chain: Vec<_> = chain.take(entry.size().div_ceil(cluster_size)).collect();
        let size = entry.size().min(chain.len().saturating_mul(cluster_size));
        volume.add(entry.describe(path), size as u64, |contents| {
            for (part, cluster) in contents.chunks_mut(cluster_size).zip(chain) {
                part.copy_from_slice(&read(cluster)[..part.len()]);
            }
            let cut_short = || "its clusters end before it does".into();
            (size == entry.size()).then_some(()).ok_or_else(cut_short)
        })
    }
}

impl Disk {
    /// Whether the root directory of any file system on it has a file of this name.
    pub(in crate::volume) fn has_in_root(&self, name: &[u8]) -> bool {
        partitions(self).into_iter().any(|layout| {
            let root = self.read(layout.root);
            let entries = root.as_chunks().0.iter().copied().map(Entry);
            let mut used = entries.take_while(|entry| !entry.is_end()).filter(Entry::is_used);
            used.any(|entry| entry.name().eq_ignore_ascii_case(name))
        })
    }
}
