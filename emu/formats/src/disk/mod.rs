//! Floppies and hard disks, as a drive sees them.
//!
//! A [`Disk`] is an image, which never changes, and the blocks that have been written over it. A
//! floppy's blocks are its tracks, so that any layout of sectors survives. A hard disk's are
//! stretches of its bytes.

mod d88;
mod floppy;
mod track;

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

pub(crate) use self::floppy::{Geometry, geometry_of_size, is_dim};
pub use self::track::{Flaw, Sector, SectorId};
use crate::VolumeId;
use crate::saves::Changes;

/// The size of a hard disk's blocks.
const BLOCK_BYTES: usize = 8 << 10;

/// How a file stores a disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ImageFormat {
    Raw,
    Dim,
    D88,
    Hdf,
    Hds,
}

/// What kind of drive a disk belongs in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DiskKind {
    /// A high-density floppy.
    #[default]
    HighDensity,
    /// A double-density floppy.
    DoubleDensity,
    /// A SASI hard disk.
    Sasi,
    /// A SCSI hard disk.
    Scsi,
}

impl DiskKind {
    /// Whether it has tracks, and can be taken out.
    pub fn is_floppy(self) -> bool {
        matches!(self, Self::HighDensity | Self::DoubleDensity)
    }
}

/// Why a file is no disk.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message is its description")]
pub enum DiskError {
    #[error("{0}")]
    Damaged(String),
    #[error("{0} bytes is not the size of a 2HD, 2HC, 2HQ, 2HS, 2HDE or 2DD floppy")]
    FloppySize(usize),
    #[error("it is of floppy type {0}, and DIM has the types 0, 1, 2, 3, 9 and 17")]
    FloppyType(u8),
    #[error("it is over the limit of {} MB", Disk::MAX_MEGABYTES)]
    TooLarge,
}

/// A disk as its file has it.
#[derive(Default)]
struct Image {
    kind: DiskKind,
    is_protected: bool,
    bytes: Vec<u8>,
    /// Where each track of a floppy is in `bytes`, as [`track::encode`] stores it.
    tracks: Vec<Range<usize>>,
}

impl Image {
    fn hard_disk(kind: DiskKind, bytes: Vec<u8>) -> Result<Self, DiskError> {
        const SMALLEST: usize = 64 << 10;
        match bytes.len() {
            ..SMALLEST => Err(DiskError::Damaged("it is too small for a hard disk".into())),
            length if length > (Disk::MAX_MEGABYTES as usize) << 20 => Err(DiskError::TooLarge),
            _ => Ok(Self { kind, bytes, ..Self::default() }),
        }
    }

    fn block(&self, number: u32) -> &[u8] {
        let block = if self.kind.is_floppy() {
            self.tracks.get(number as usize).map(|range| &self.bytes[range.clone()])
        } else {
            self.bytes.chunks(BLOCK_BYTES).nth(number as usize)
        };
        block.unwrap_or_default()
    }
}

/// A block that has been written. Copies of a disk share it.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "ByteBuf", into = "ByteBuf")]
struct Block(Arc<[u8]>);

impl From<ByteBuf> for Block {
    fn from(bytes: ByteBuf) -> Self {
        Self(bytes.into_vec().into())
    }
}

impl From<Block> for ByteBuf {
    fn from(block: Block) -> Self {
        block.0.to_vec().into()
    }
}

/// A floppy or a hard disk. A clone is cheap.
///
/// The image is left out when it is serialised, so it reads back blank until it is
/// [reunited](Self::take_image_of) with that.
#[derive(Clone, Serialize, Deserialize)]
pub struct Disk {
    /// What its image is known by.
    pub id: VolumeId,
    /// Whether a drive refuses to write to it.
    pub is_protected: bool,
    written: BTreeMap<u32, Block>,
    #[serde(skip)]
    image: Arc<Image>,
}

impl PartialEq for Disk {
    fn eq(&self, other: &Self) -> bool {
        (self.id.digest, self.is_protected, &self.written)
            == (other.id.digest, other.is_protected, &other.written)
    }
}

impl Eq for Disk {}

impl fmt::Debug for Disk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} with {} blocks written", self.id.name, self.written.len())
    }
}

impl Disk {
    /// The largest image.
    pub const MAX_MEGABYTES: u32 = 1024;
    /// How many tracks a floppy can have, counting both sides.
    pub const MAX_TRACKS: usize = 170;

    /// The disks in a file. There is at least one, and only a D88 file can have more.
    pub(crate) fn parse(
        id: &VolumeId,
        bytes: Vec<u8>,
        format: ImageFormat,
    ) -> Result<Vec<Self>, DiskError> {
        let images = match format {
            ImageFormat::Raw => vec![floppy::parse_raw(&id.name, &bytes)?],
            ImageFormat::Dim => vec![floppy::parse_dim(&bytes)?],
            ImageFormat::D88 => d88::parse(&bytes)?,
            ImageFormat::Hdf => vec![Image::hard_disk(DiskKind::Sasi, bytes)?],
            ImageFormat::Hds => vec![Image::hard_disk(DiskKind::Scsi, bytes)?],
        };
        let disk = |(number, image): (u32, Image)| Self {
            id: if number == 1 { id.clone() } else { id.part(&number.to_string()) },
            is_protected: image.is_protected,
            written: BTreeMap::new(),
            image: image.into(),
        };
        Ok((1..).zip(images).map(disk).collect())
    }

    /// What kind of drive it belongs in.
    pub fn kind(&self) -> DiskKind {
        self.image.kind
    }

    /// Gives a disk that has been deserialised the image of another copy of it.
    pub fn take_image_of(&mut self, other: &Self) {
        self.image = other.image.clone();
    }

    fn block(&self, number: u32) -> &[u8] {
        self.written.get(&number).map_or_else(|| self.image.block(number), |block| &block.0)
    }

    fn set_block(&mut self, number: u32, bytes: &[u8]) {
        if self.image.block(number) == bytes {
            self.written.remove(&number);
        } else {
            self.written.insert(number, Block(bytes.into()));
        }
    }

    /// How it differs from its image.
    pub fn changes(&self) -> Changes {
        let blocks = self.written.iter().map(|(&number, block)| (number, block.clone().into()));
        Changes { blocks: blocks.collect(), ..Changes::default() }
    }

    /// Writes the blocks of `changes`.
    pub fn apply_blocks(&mut self, changes: &Changes) {
        changes.blocks.iter().for_each(|(&number, bytes)| self.set_block(number, bytes));
    }
}

/// A floppy. Its tracks are numbered from the outside in, side 0 before side 1.
impl Disk {
    /// The sectors of a track, in the order that they pass the head. An unformatted one has none.
    pub fn track(&self, number: usize) -> Vec<Sector> {
        track::decode(self.block(number as u32)).map(|(sectors, _)| sectors).unwrap_or_default()
    }

    /// Writes a track, if the floppy is that large.
    pub fn set_track(&mut self, number: usize, sectors: &[Sector]) {
        if number < Self::MAX_TRACKS {
            self.set_block(number as u32, &track::encode(sectors));
        }
    }
}

/// A hard disk, or a floppy of a standard format, as one run of bytes.
impl Disk {
    /// The size in bytes. That of a floppy with a layout of its own is 0.
    pub fn size(&self) -> usize {
        if self.kind().is_floppy() {
            Geometry::of(self).map_or(0, Geometry::size)
        } else {
            self.image.bytes.len()
        }
    }

    /// The bytes in `range`. What is not there reads as zeros.
    pub fn read(&self, range: Range<usize>) -> Vec<u8> {
        let mut bytes = vec![0; range.len()];
        let geometry = Geometry::of(self);
        for (number, within, place) in self.pieces(geometry, range) {
            let stretch = self.stretch(geometry, number);
            let stored = stretch.get(within.start..within.end.min(stretch.len()));
            let stored = stored.unwrap_or_default();
            bytes[place..][..stored.len()].copy_from_slice(stored);
        }
        bytes
    }

    /// Writes `bytes` at `offset`, as far as the disk has a place for them.
    pub fn write(&mut self, offset: usize, bytes: &[u8]) {
        let geometry = Geometry::of(self);
        for (number, within, place) in self.pieces(geometry, offset..offset + bytes.len()) {
            let mut stretch = self.stretch(geometry, number);
            let target = stretch.iter_mut().skip(within.start).take(within.len());
            target.zip(&bytes[place..]).for_each(|(old, &new)| *old = new);
            match geometry {
                Some(geometry) => {
                    let mut sectors = self.track(number);
                    geometry.scatter(&stretch, &mut sectors);
                    self.set_track(number, &sectors);
                }
                None => self.set_block(number as u32, &stretch),
            }
        }
    }

    /// The data of a block, in the order of its addresses.
    fn stretch(&self, geometry: Option<Geometry>, number: usize) -> Vec<u8> {
        match geometry {
            Some(geometry) => geometry.gather(&self.track(number)),
            None => self.block(number as u32).to_vec(),
        }
    }

    /// Each block that `range` touches: its number, the part of it, and where that is in `range`.
    fn pieces(
        &self,
        geometry: Option<Geometry>,
        Range { start, end }: Range<usize>,
    ) -> impl Iterator<Item = (usize, Range<usize>, usize)> + use<> {
        let size = geometry.map_or(BLOCK_BYTES, Geometry::track_size);
        let end = end.min(self.size());
        (start / size..end.div_ceil(size)).filter(move |_| start < end).map(move |number| {
            let (from, to) = (start.max(number * size), end.min((number + 1) * size));
            (number, from - number * size..to - number * size, from - start)
        })
    }

    /// The file of the disk as it is now, and that file's extension: D88 for a floppy, unless it
    /// is a plain 2HD one.
    pub fn to_file(&self) -> (Vec<u8>, &'static str) {
        match self.kind() {
            DiskKind::Sasi => (self.read(0..self.size()), "hdf"),
            DiskKind::Scsi => (self.read(0..self.size()), "hds"),
            _ if floppy::is_plain_2hd(self) => (self.read(0..self.size()), "xdf"),
            _ => (d88::write(self), "d88"),
        }
    }
}
