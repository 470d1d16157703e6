//! D88 images, which keep each sector's ID and flaws. A file may hold several, one after another.
//!
//! The header has a name, the protection, the density, the size and a table of the tracks' offsets.

use super::{Disk, DiskError, DiskKind, Image, track};

const PROTECTION: usize = 0x1A;
const MEDIA: usize = 0x1B;
const SIZE: usize = 0x1C;
const TRACK_TABLE: usize = 0x20;
/// The table has 164 entries, or 160 where the first track starts after those.
const TRACKS: usize = 164;
const HEADER_BYTES: usize = TRACK_TABLE + 4 * TRACKS;
const SHORT_HEADER_BYTES: usize = HEADER_BYTES - 16;

const PROTECTED: u8 = 0x10;
const MEDIA_2DD: u8 = 0x10;
const MEDIA_2HD: u8 = 0x20;

/// A real track has some 12,000 bytes, but the sectors of a protected one may overlap.
const MAX_TRACK_BYTES: usize = 256 << 10;
const MAX_DISKS: usize = 64;

fn long(bytes: &[u8], offset: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?) as usize)
}

pub(super) fn parse(mut file: &[u8]) -> Result<Vec<Image>, DiskError> {
    let damaged = |cause: &str| DiskError::Damaged(cause.into());
    let mut images = Vec::new();
    // What is too short for a header, or is blank, is padding.
    let next_size = |rest: &[u8]| long(rest, SIZE).filter(|&size| size >= SHORT_HEADER_BYTES);
    while let Some(size) = next_size(file) {
        let bytes = file.split_off(..size).ok_or_else(|| damaged("it is shorter than it says"))?;
        if images.len() == MAX_DISKS {
            return Err(DiskError::Damaged(format!("it holds more than {MAX_DISKS} floppies")));
        }
        images.push(parse_one(bytes)?);
    }
    if images.is_empty() { Err(damaged("it has no header")) } else { Ok(images) }
}

fn parse_one(bytes: &[u8]) -> Result<Image, DiskError> {
    let (mut tracks, mut table_end) = (Vec::new(), HEADER_BYTES.min(bytes.len()));
    while TRACK_TABLE + 4 * tracks.len() < table_end {
        let number = tracks.len();
        tracks.push(match long(bytes, TRACK_TABLE + 4 * number).unwrap_or(0) {
            start if start == 0 || start == bytes.len() => 0..0,
            start => {
                let stored =
                    bytes.get(start..bytes.len().min(start.saturating_add(MAX_TRACK_BYTES)));
                let decoded =
                    stored.filter(|_| start >= SHORT_HEADER_BYTES).and_then(track::decode);
                let lost = || DiskError::Damaged(format!("track {number} is not all there"));
                table_end = table_end.min(start);
                start..start + decoded.ok_or_else(lost)?.1
            }
        });
    }
    // Converters often leave the media byte at 0, whatever the floppy.
    let is_full = |range: &std::ops::Range<usize>| range.len() > 7000;
    let is_high = bytes[MEDIA] == MEDIA_2HD || bytes[MEDIA] == 0 && tracks.iter().any(is_full);
    Ok(Image {
        kind: if is_high { DiskKind::HighDensity } else { DiskKind::DoubleDensity },
        is_protected: bytes[PROTECTION] != 0,
        bytes: bytes.to_vec(),
        tracks,
    })
}

pub(super) fn write(disk: &Disk) -> Vec<u8> {
    let mut file = vec![0; HEADER_BYTES];
    let note_length = |file: &mut Vec<u8>, offset: usize| {
        let length = (file.len() as u32).to_le_bytes();
        file[offset..][..4].copy_from_slice(&length);
    };
    file[PROTECTION] = if disk.image.is_protected { PROTECTED } else { 0 };
    file[MEDIA] = if disk.kind() == DiskKind::HighDensity { MEDIA_2HD } else { MEDIA_2DD };
    for (number, sectors) in (0..TRACKS).map(|number| (number, disk.track(number))) {
        if !sectors.is_empty() {
            note_length(&mut file, TRACK_TABLE + 4 * number);
            file.extend(track::encode(&sectors));
        }
    }
    note_length(&mut file, SIZE);
    file
}
