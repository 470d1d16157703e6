//! The sectors of a floppy's track, and how they are stored: as in a D88 image.
//!
//! Saved data holds tracks in this form, so it never changes.

use serde::{Deserialize, Serialize};

use crate::reader::Reader;

const HEADER_BYTES: usize = 16;
const SINGLE_DENSITY: u8 = 0x40;
const DELETED: u8 = 0x10;
/// A format command can lay out no more.
const MAX_SECTORS: usize = 256;

/// The ID field, by which the controller finds a sector. It need not tell the truth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SectorId {
    /// C.
    pub cylinder: u8,
    /// H.
    pub head: u8,
    /// R, the sector's number.
    pub record: u8,
    /// N: the data has 128 << N bytes.
    pub size_code: u8,
}

impl SectorId {
    /// The size of the data that it claims. The controller takes any larger N for 7.
    pub fn data_size(self) -> usize {
        128 << self.size_code.min(7)
    }
}

impl From<[u8; 4]> for SectorId {
    fn from([cylinder, head, record, size_code]: [u8; 4]) -> Self {
        Self { cylinder, head, record, size_code }
    }
}

impl From<SectorId> for [u8; 4] {
    fn from(id: SectorId) -> Self {
        [id.cylinder, id.head, id.record, id.size_code]
    }
}

/// What is wrong with a sector, as a rule on purpose. The discriminant is D88's status byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// The ID field's CRC is wrong.
    IdCrc = 0xA0,
    /// The data's CRC is wrong.
    DataCrc = 0xB0,
    /// There is no ID field.
    NoId = 0xE0,
    /// There is no data field.
    NoData = 0xF0,
}

/// One sector of a floppy.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sector {
    /// Its ID field.
    pub id: SectorId,
    /// Whether it is recorded in FM, and not in MFM.
    pub is_fm: bool,
    /// Whether it has the deleted data mark.
    pub is_deleted: bool,
    /// What is wrong with it.
    pub flaw: Option<Flaw>,
    /// Its data, which may be longer or shorter than the ID says.
    pub data: Vec<u8>,
}

pub(super) fn encode(sectors: &[Sector]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for sector in sectors {
        let density = if sector.is_fm { SINGLE_DENSITY } else { 0 };
        let mark = if sector.is_deleted { DELETED } else { 0 };
        bytes.extend(<[u8; 4]>::from(sector.id));
        bytes.extend((sectors.len() as u16).to_le_bytes());
        bytes.extend([density, mark, sector.flaw.map_or(0, |flaw| flaw as u8), 0, 0, 0, 0, 0]);
        bytes.extend((sector.data.len() as u16).to_le_bytes());
        bytes.extend(&sector.data);
    }
    bytes
}

/// The sectors that `bytes` start with, and how many bytes they take; `None` if they are cut short.
pub(super) fn decode(bytes: &[u8]) -> Option<(Vec<Sector>, usize)> {
    let word = |header: &[u8], at: usize| u16::from_le_bytes([header[at], header[at + 1]]).into();
    let count: usize = word(bytes.get(..HEADER_BYTES)?, 4);
    let (mut reader, mut sectors, mut length) = (Reader::new(bytes), Vec::new(), 0);
    for _ in 0..count.min(MAX_SECTORS) {
        let header = reader.bytes(HEADER_BYTES)?;
        let flaws = [Flaw::IdCrc, Flaw::DataCrc, Flaw::NoId, Flaw::NoData];
        let data = reader.bytes(word(header, 14))?.to_vec();
        length += HEADER_BYTES + data.len();
        sectors.push(Sector {
            id: (*header.first_chunk()?).into(),
            is_fm: header[6] & SINGLE_DENSITY != 0,
            is_deleted: header[7] != 0 || header[8] == DELETED,
            flaw: flaws.into_iter().find(|&flaw| flaw as u8 == header[8]),
            data,
        });
    }
    Some((sectors, length))
}
