//! Disks: their images, their controllers, the IOCS's calls on them, and booting them.

mod boot;
mod controller;
mod hard_disks;
mod images;
mod iocs;
mod system;

use x68kit_formats::{Disk, VolumeId, VolumeKind};
use x68kit_tests::disk;

/// What `source` finds when it boots from a 2HD floppy.
#[track_caller]
fn on_floppy(source: &str) -> Vec<u32> {
    disk::findings(&disk::boot("a.xdf", disk::floppy(source, &[])).run())
}

/// As [`on_floppy`], with `track` in the place of track 2, which is side 0 of cylinder 1.
#[track_caller]
fn with_track(track: Vec<disk::Sector>, source: &str) -> Vec<u32> {
    let mut tracks = disk::tracks(&disk::floppy(source, &[]));
    tracks[2] = track;
    disk::findings(&disk::boot("a.d88", disk::d88(&tracks)).run())
}

#[track_caller]
fn parse(name: &str, image: Vec<u8>) -> Vec<Disk> {
    let kind = VolumeKind::detect(name.as_bytes(), &image).unwrap();
    kind.parse_disks(&VolumeId::new(name, &image), image).unwrap()
}
