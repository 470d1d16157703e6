//! The standard formats of floppy, and the images that hold only their data: raw ones and DIM.
//!
//! Human68k goes by the format and not by the boot sector, which often holds no parameters.
//!
//! Reference: XEiJ's `FDMedia.java`.

use super::DiskKind::{DoubleDensity, HighDensity};
use super::{Disk, DiskError, DiskKind, Image, Sector, SectorId, track};

/// The layout of a floppy's tracks, and of its file system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Geometry {
    kind: DiskKind,
    size_code: u8,
    /// Sectors in a track.
    sectors: u8,
    /// Tracks on both sides.
    tracks: usize,
    /// What is added to H and to R, in every sector but the one that the IPL reads.
    id_offsets: (u8, u8),
    pub(crate) sectors_per_cluster: usize,
    pub(crate) fat_count: usize,
    pub(crate) sectors_per_fat: usize,
    pub(crate) root_entries: usize,
}

/// The X68000's own format, 1232 KB.
const HD: Geometry = Geometry {
    kind: HighDensity,
    size_code: 3,
    sectors: 8,
    tracks: 154,
    id_offsets: (0, 0),
    sectors_per_cluster: 1,
    fat_count: 2,
    sectors_per_fat: 2,
    root_entries: 192,
};
/// 2HD with three more cylinders.
const HD_OVERTRACK: Geometry = Geometry { tracks: 160, ..HD };
/// 2HDE, 1440 KB.
const HDE: Geometry =
    Geometry { sectors: 9, id_offsets: (0x80, 0), sectors_per_fat: 3, ..HD_OVERTRACK };
/// 2HS, 1440 KB.
const HS: Geometry = Geometry { id_offsets: (0, 9), fat_count: 1, ..HDE };
/// 2HC, 1200 KB.
const HC: Geometry =
    Geometry { size_code: 2, sectors: 15, sectors_per_fat: 7, root_entries: 224, ..HD_OVERTRACK };
/// 2HQ, 1440 KB.
const HQ: Geometry = Geometry { sectors: 18, sectors_per_fat: 9, ..HC };
/// 2DD, 640 KB.
const DD8: Geometry = Geometry {
    kind: DoubleDensity,
    sectors: 8,
    sectors_per_cluster: 2,
    sectors_per_fat: 2,
    root_entries: 112,
    ..HC
};
/// 2DD, 720 KB.
const DD9: Geometry = Geometry { sectors: 9, sectors_per_fat: 3, ..DD8 };
/// 2DD, 800 KB.
const DD10: Geometry = Geometry { sectors: 10, ..DD9 };
/// That of N88-BASIC and OS-9, which has no file system of Human68k's.
const N88: Geometry = Geometry { size_code: 1, sectors: 26, ..HD };

const STANDARD: [Geometry; 9] = [HD, HD_OVERTRACK, HC, HQ, HDE, HS, DD8, DD9, DD10];

const DIM_HEADER_BYTES: usize = 256;
const DIM_MAGIC: &[u8] = b"DIFC HEADER";
const DIM_MAGIC_OFFSET: usize = 0xAB;
/// What formatting fills a track with, and so what a track that was not saved holds.
const FILLER: u8 = 0xE5;

impl Geometry {
    /// The format that a floppy's first track has.
    pub(crate) fn of(disk: &Disk) -> Option<Self> {
        let first = disk.kind().is_floppy().then(|| disk.track(0))?;
        let has = |id| first.iter().any(|sector| sector.id == id);
        // Some 2HDE floppies have ordinary IDs.
        let formats = STANDARD.into_iter().chain([Self { id_offsets: (0, 0), ..HDE }]);
        let fits = formats.filter(|it| it.kind == disk.kind() && it.ids(0).all(has));
        let found = fits.rev().max_by_key(|it| it.sectors)?;
        let has_overtracks = found == HD && !disk.track(HD.tracks).is_empty();
        Some(if has_overtracks { HD_OVERTRACK } else { found })
    }

    pub(crate) fn sector_size(self) -> usize {
        128 << self.size_code
    }

    pub(super) fn track_size(self) -> usize {
        self.sector_size() * usize::from(self.sectors)
    }

    pub(crate) fn size(self) -> usize {
        self.track_size() * self.tracks
    }

    /// How much of it the file system uses.
    pub(crate) fn formatted_size(self) -> usize {
        if self == HD_OVERTRACK { HD.size() } else { self.size() }
    }

    fn ids(self, track: usize) -> impl Iterator<Item = SectorId> {
        (1..=self.sectors).map(move |record| {
            let (head, skipped) = if (track, record) == (0, 1) { (0, 0) } else { self.id_offsets };
            [(track / 2) as u8, track as u8 % 2 + head, record + skipped, self.size_code].into()
        })
    }

    /// Where a sector's data belongs in its track's.
    fn offset_of(self, sector: &Sector) -> Option<usize> {
        let SectorId { record, size_code, .. } = sector.id;
        let record = if record > self.id_offsets.1 { record - self.id_offsets.1 } else { record };
        (size_code == self.size_code && (1..=self.sectors).contains(&record))
            .then(|| usize::from(record - 1) * self.sector_size())
    }

    /// A track's data, in the order of its sectors' numbers.
    pub(super) fn gather(self, sectors: &[Sector]) -> Vec<u8> {
        let mut bytes = vec![0; self.track_size()];
        for sector in sectors.iter().rev() {
            if let Some(offset) = self.offset_of(sector) {
                let length = sector.data.len().min(self.sector_size());
                bytes[offset..][..length].copy_from_slice(&sector.data[..length]);
            }
        }
        bytes
    }

    /// The inverse of [`gather`](Self::gather).
    pub(super) fn scatter(self, bytes: &[u8], sectors: &mut [Sector]) {
        for sector in sectors {
            if let Some(offset) = self.offset_of(sector) {
                sector.data = bytes[offset..][..self.sector_size()].to_vec();
            }
        }
    }

    /// The floppy whose tracks hold these bytes.
    fn image<'a>(self, tracks: impl IntoIterator<Item = &'a [u8]>) -> Image {
        let mut image = Image { kind: self.kind, ..Image::default() };
        for (number, bytes) in tracks.into_iter().enumerate() {
            let sectors = self.ids(number).zip(bytes.chunks(self.sector_size()));
            let sector =
                |(id, data): (_, &[u8])| Sector { id, data: data.into(), ..Sector::default() };
            let start = image.bytes.len();
            image.bytes.extend(track::encode(&sectors.map(sector).collect::<Vec<_>>()));
            image.tracks.push(start..image.bytes.len());
        }
        image
    }
}

pub(crate) fn is_dim(bytes: &[u8]) -> bool {
    bytes.get(DIM_MAGIC_OFFSET..).is_some_and(|rest| rest.starts_with(DIM_MAGIC))
}

pub(crate) fn geometry_of_size(size: u64) -> Option<Geometry> {
    STANDARD.into_iter().find(|geometry| geometry.size() as u64 == size)
}

/// Whether a raw image would lose nothing of it.
pub(super) fn is_plain_2hd(disk: &Disk) -> bool {
    let is_plain = |sector: &Sector| {
        !sector.is_fm && !sector.is_deleted && sector.flaw.is_none() && sector.data.len() == 1024
    };
    disk.kind() == HighDensity
        && (0..Disk::MAX_TRACKS).all(|number| {
            let sectors = disk.track(number);
            let expected = HD.ids(number).filter(|_| number < HD.tracks);
            sectors.iter().all(is_plain) && sectors.iter().map(|it| it.id).eq(expected)
        })
}

/// 2HQ, 2HDE and 2HS have one size. The name tells them apart, or else the start of the FAT.
pub(super) fn parse_raw(name: &str, bytes: &[u8]) -> Result<Image, DiskError> {
    let by_size = geometry_of_size(bytes.len() as u64).ok_or(DiskError::FloppySize(bytes.len()))?;
    let extension = name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
    let geometry = match (extension.as_str(), &bytes[512..], &bytes[1024..]) {
        _ if by_size != HQ => by_size,
        ("2hs", ..) => HS,
        ("2hde" | "2he", ..) => HDE,
        ("2hq", ..) | (_, [0xF0..=0xFF, 0xFF, 0xFF, ..], _) => HQ,
        (.., [0xFB, 0xFF, 0xFF, ..]) => HS,
        (.., [0xF8, 0xFF, 0xFF, ..]) => HDE,
        _ => HQ,
    };
    Ok(geometry.image(bytes.chunks(geometry.track_size())))
}

/// The header has the floppy's type, then a byte for each track that says whether it was saved.
pub(super) fn parse_dim(mut bytes: &[u8]) -> Result<Image, DiskError> {
    let header = bytes.split_off(..DIM_HEADER_BYTES).filter(|header| is_dim(header));
    let header = header.ok_or_else(|| DiskError::Damaged("it has no header".into()))?;
    let geometry = match header[0] {
        0 => HD,
        1 => HS,
        2 => HC,
        3 => HDE,
        9 => HQ,
        17 => N88,
        other => return Err(DiskError::FloppyType(other)),
    };
    let blank = vec![FILLER; geometry.track_size()];
    let mut tracks = Vec::new();
    for (number, &saved) in header[1..=Disk::MAX_TRACKS].iter().enumerate() {
        let stored = if saved == 0 { None } else { bytes.split_off(..blank.len()) };
        tracks.push(match stored {
            Some(stored) => stored,
            // Some writers mark every track that the header has room for.
            None if number >= geometry.tracks => &[],
            None if saved == 0 => &blank,
            None => return Err(DiskError::Damaged(format!("it ends in track {number}"))),
        });
    }
    Ok(geometry.image(tracks))
}
