//! Human68k's variant of FAT12: a directory entry keeps ten more bytes of the name where MS-DOS
//! has reserved space. That is why no general FAT library serves.
//!
//! Reference: Microsoft's FAT specification, for all else and for VFAT's long names.

use super::name::stays_inside;
use super::{DIRECTORY, LABEL, Member, MemberName, Volume, VolumeError};
use crate::Timestamp;

/// The layout of a floppy with one boot sector and two allocation tables.
#[derive(Clone, Copy)]
pub(super) struct Geometry {
    /// Bytes in a sector.
    pub sector: usize,
    /// Sectors in a track.
    pub track: usize,
    /// Tracks on both sides.
    pub tracks: usize,
    /// Sectors in a cluster.
    pub cluster: usize,
    /// Sectors in an allocation table.
    pub table: usize,
    pub root_entries: usize,
}

impl Geometry {
    pub(super) fn disk_size(self) -> usize {
        self.sector * self.track * self.tracks
    }
}

const ENTRY_SIZE: usize = 32;
const FIRST_CLUSTER: usize = 2;

/// First bytes of a name with a special meaning.
const END_OF_DIRECTORY: u8 = 0x00;
const DELETED: u8 = 0xE5;
const ESCAPED_E5: u8 = 0x05;
/// The attributes of the entries in which Windows keeps long names.
const LONG_NAME: u8 = 0x0F;

struct Disk<'a> {
    table: &'a [u8],
    clusters: Vec<&'a [u8]>,
    /// The clusters read as directories, which on a damaged disk can form a loop.
    listed: Vec<bool>,
    volume: Volume,
}

pub(super) fn unpack(sectors: &[u8], geometry: Geometry) -> Result<Volume, VolumeError> {
    let (tables, rest) = sectors[geometry.sector..].split_at(2 * geometry.table * geometry.sector);
    let (root, data) = rest.split_at(geometry.root_entries * ENTRY_SIZE);
    if !matches!(tables, [0xF0..=0xFF, 0xFF, 0xFF, ..]) {
        return Err(VolumeError::NoFileSystem);
    }
    let clusters: Vec<_> = data.chunks_exact(geometry.cluster * geometry.sector).collect();
    let listed = vec![false; clusters.len()];
    let mut disk = Disk { table: tables, clusters, listed, volume: Volume::default() };
    disk.read_directory(root, &[])?;
    Ok(disk.volume)
}

impl Disk<'_> {
    fn read_directory(&mut self, entries: &[u8], path: &[MemberName]) -> Result<(), VolumeError> {
        let entries: Vec<_> = entries.as_chunks().0.iter().map(Entry).collect();
        let used = entries.iter().take_while(|entry| entry.0[0] != END_OF_DIRECTORY);
        for (index, entry) in used.enumerate() {
            if entry.0[0] == DELETED || entry.attributes() == LONG_NAME {
                continue;
            }
            let name = entry.name();
            if entry.attributes() & LABEL != 0 {
                self.volume.label.get_or_insert(name);
            } else if stays_inside(&name) {
                let mut name = MemberName::from_shift_jis(name);
                if let Some(long) = entry.long_name(&entries[..index]) {
                    name = name.with_long_name(&long);
                }
                self.read_member(entry, [path, &[name]].concat())?;
            }
        }
        Ok(())
    }

    fn read_member(&mut self, entry: &Entry, path: Vec<MemberName>) -> Result<(), VolumeError> {
        let mut chain = self.chain(entry.first_cluster());
        let is_directory = entry.attributes() & DIRECTORY != 0;
        if is_directory {
            chain.retain(|&cluster| !std::mem::replace(&mut self.listed[cluster], true));
        }
        let stored: Vec<_> = chain.into_iter().map(|cluster| self.clusters[cluster]).collect();
        let stored = stored.concat();
        let contents = stored.get(..entry.size());
        if is_directory && path.len() < Volume::DEPTH_LIMIT {
            self.volume.add(entry.describe(path.clone()), 0, |_| Ok(()))?;
            return self.read_directory(&stored, &path);
        }
        self.volume.add(entry.describe(path), contents.map_or(0, <[u8]>::len) as u64, |target| {
            target.copy_from_slice(contents.ok_or("its clusters end before it does")?);
            Ok(())
        })
    }

    /// Indices into `clusters`, up to the end mark, a bad link or the size of the disk.
    fn chain(&self, first: usize) -> Vec<usize> {
        let next = |&cluster: &usize| {
            let pair = self.table.get(cluster * 3 / 2..)?.first_chunk()?;
            Some(usize::from(u16::from_le_bytes(*pair) >> (cluster % 2 * 4) & 0xFFF))
        };
        std::iter::successors(Some(first), next)
            .map(|cluster| cluster.wrapping_sub(FIRST_CLUSTER))
            .take_while(|&index| index < self.clusters.len())
            .take(self.clusters.len())
            .collect()
    }
}

/// A directory entry. Unlike everything else on the X68000, it is little-endian.
struct Entry<'a>(&'a [u8; ENTRY_SIZE]);

impl Entry<'_> {
    fn name(&self) -> Vec<u8> {
        let (start, extension, rest) = (&self.0[..8], &self.0[8..11], &self.0[12..22]);
        // Windows keeps flags and dates in the rest, starting with a byte below a space.
        let rest = rest.iter().take_while(|&&byte| byte >= b' ');
        let mut name: Vec<u8> = start.iter().chain(rest).copied().collect();
        name.truncate(name.trim_ascii_end().len());
        if let Some(first @ &mut ESCAPED_E5) = name.first_mut() {
            *first = DELETED;
        }
        match extension.trim_ascii_end() {
            [] => name,
            extension => [&name, &b"."[..], extension].concat(),
        }
    }

    /// The VFAT name in the entries just `before` this one, which carry this one's checksum.
    fn long_name(&self, before: &[Self]) -> Option<String> {
        const MAX_PARTS: usize = 20;
        let sum = self.0[..11].iter().fold(0, |sum: u8, &it| sum.rotate_right(1).wrapping_add(it));
        let is_part = |part: &&Self| {
            part.attributes() == LONG_NAME && part.0[0] != DELETED && part.0[13] == sum
        };
        let units = before.iter().rev().take(MAX_PARTS).take_while(is_part).flat_map(|part| {
            let offsets = [1..11, 14..26, 28..32].into_iter().flat_map(|field| field.step_by(2));
            offsets.map(|offset| part.word(offset))
        });
        let units: Vec<_> = units.take_while(|&unit| unit != 0).collect();
        String::from_utf16(&units).ok().filter(|name| !name.is_empty())
    }

    fn describe(&self, path: Vec<MemberName>) -> Member {
        let modified = Timestamp::new(self.word(24), self.word(22));
        Member { path, attributes: self.attributes(), modified, contents: Vec::new() }
    }

    fn attributes(&self) -> u8 {
        self.0[11]
    }

    fn first_cluster(&self) -> usize {
        self.word(26).into()
    }

    fn size(&self) -> usize {
        usize::from(self.word(30)) << 16 | usize::from(self.word(28))
    }

    fn word(&self, offset: usize) -> u16 {
        u16::from_le_bytes([self.0[offset], self.0[offset + 1]])
    }
}
