//! Finds the file systems on a disk: a floppy's by its format, a hard disk's by its partition table.
//!
//! Reference: XEiJ's `HDMedia.java` and `SPC.java`.

use super::Layout;
use super::entry::ENTRY_BYTES;
use crate::disk::Geometry;
use crate::reader::long_at;
use crate::{Disk, DiskKind};

const TABLE_MAGIC: &[u8] = b"X68K";
const TABLE_BYTES: usize = 256;
const PARTITION_BYTES: usize = 16;
/// The type goes on with `68k`, or with `/` and the size of a cluster.
const HUMAN68K: &[u8] = b"Human";
/// In a partition's first byte after its type.
const UNUSABLE: u8 = 0x01;

/// What a BIOS parameter block says, in sectors.
struct Parameters {
    sector_size: usize,
    sectors_per_cluster: usize,
    reserved_sectors: usize,
    fat_count: usize,
    sectors_per_fat: usize,
    root_entries: usize,
}

impl Parameters {
    fn layout(&self, start: usize, size: usize) -> Option<Layout> {
        let fat_start = start + self.reserved_sectors * self.sector_size;
        let fat_size = self.sectors_per_fat * self.sector_size;
        let root_start = fat_start + self.fat_count * fat_size;
        let root = root_start..root_start + self.root_entries * ENTRY_BYTES;
        let data =
            root_start + root.len().checked_next_multiple_of(self.sector_size)?..start + size;
        let cluster_size = self.sectors_per_cluster * self.sector_size;
        let (fat, fat_count) = (fat_start..fat_start + fat_size, self.fat_count);
        (cluster_size > 0 && !data.is_empty()).then_some(Layout {
            start,
            fat,
            fat_count,
            root,
            data,
            cluster_size,
        })
    }
}

/// Those that Human68k would give a drive letter, in that order.
pub(in crate::volume) fn partitions(disk: &Disk) -> Vec<Layout> {
    match disk.kind() {
        DiskKind::Sasi => from_table(disk, 0x400, 256),
        DiskKind::Scsi => from_table(disk, 0x800, 1024),
        _ => Geometry::of(disk).and_then(of_floppy).into_iter().collect(),
    }
}

fn of_floppy(geometry: Geometry) -> Option<Layout> {
    let Geometry { sectors_per_cluster, fat_count, sectors_per_fat, root_entries, .. } = geometry;
    let parameters = Parameters {
        sector_size: geometry.sector_size(),
        sectors_per_cluster,
        reserved_sectors: 1,
        fat_count,
        sectors_per_fat,
        root_entries,
    };
    parameters.layout(0, geometry.formatted_size())
}

/// The table at `offset` gives places in units of `unit` bytes.
fn from_table(disk: &Disk, offset: usize, unit: u64) -> Vec<Layout> {
    let table = disk.read(offset..offset + TABLE_BYTES);
    let entries = table.chunks(PARTITION_BYTES).skip(1).filter(|entry| {
        table.starts_with(TABLE_MAGIC) && entry.starts_with(HUMAN68K) && entry[8] & UNUSABLE == 0
    });
    let within_disk = |units: u64| (units * unit).min(disk.size() as u64) as usize;
    let layout = |entry: &[u8]| {
        let first = u64::from(long_at(entry, 8) & 0xFF_FFFF);
        let (start, end) = (within_disk(first), within_disk(first + u64::from(long_at(entry, 12))));
        of_partition(&disk.read(start..start + 0x22), start, end - start)
    };
    entries.filter_map(layout).collect()
}

fn of_partition(boot_sector: &[u8], start: usize, size: usize) -> Option<Layout> {
    let byte = |offset: usize| usize::from(boot_sector[offset]);
    let word = |offset: usize| byte(offset) << 8 | byte(offset + 1);
    let parameters = Parameters {
        sector_size: Some(word(0x12)).filter(|size| (256..=2048).contains(size))?,
        sectors_per_cluster: byte(0x14),
        fat_count: byte(0x15),
        reserved_sectors: word(0x16),
        root_entries: word(0x18),
        sectors_per_fat: byte(0x1D),
    };
    parameters.layout(start, size)
}
