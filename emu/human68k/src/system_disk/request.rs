//! The records through which Human68k talks to a remote driver.
//!
//! Reference: XEiJ's `HFS.java`.

use x68kit_formats::sjis;
use x68kit_iocs::call::{Fault, Guest};
use x68kit_m68k::Address;

use crate::drives::{Drive, Entry, GuestPath, Metadata};

/// A request header. What its fields mean depends on the command.
#[derive(Clone, Copy)]
pub(super) struct Request {
    pub(super) address: Address,
    pub(super) unit: u8,
    pub(super) command: u8,
    /// An attribute or a mode.
    pub(super) mode: u8,
    /// A name or a buffer.
    pub(super) pointer: Address,
    /// A length, or a second pointer. The result takes its place.
    pub(super) parameter: u32,
    pub(super) fcb: Address,
}

impl Request {
    pub(super) const ERROR: u32 = 3;
    pub(super) const MODE: u32 = 13;
    pub(super) const POINTER: u32 = 14;
    pub(super) const RESULT: u32 = 18;
    pub(super) const FCB: u32 = 22;

    pub(super) fn read(guest: &mut Guest, address: Address) -> Result<Self, Fault> {
        /// In the command: verify what is written.
        const VERIFY: u8 = 0x80;
        Ok(Self {
            address,
            unit: guest.read_u8(address + 1)?,
            command: guest.read_u8(address + 2)? & !VERIFY,
            mode: guest.read_u8(address + Self::MODE)?,
            pointer: guest.read_address(address + Self::POINTER)?,
            parameter: guest.read_u32(address + Self::RESULT)?,
            fcb: guest.read_address(address + Self::FCB)?,
        })
    }
}

/// The fields of a file control block.
pub(super) mod fcb {
    pub(crate) const POSITION: u32 = 0x06;
    pub(crate) const OPEN_MODE: u32 = 0x0E;
    /// One of the longs that are left to the driver.
    pub(crate) const FILE: u32 = 0x1C;
    /// From here on it is like a directory entry, but big-endian.
    pub(crate) const NAME: u32 = 0x24;
    pub(crate) const TIME_AND_DATE: u32 = 0x3A;
    pub(crate) const SIZE: u32 = 0x40;
}

/// A name as `_NAMESTS` has taken it apart.
pub(super) struct Namests {
    pub(super) directory: GuestPath,
    /// Eight bytes of the stem, the extension, and ten more bytes of the stem.
    fields: Vec<u8>,
}

impl Namests {
    pub(super) fn read(guest: &mut Guest, address: Address, drive: Drive) -> Result<Self, Fault> {
        let bytes = guest.read_bytes(address + 2, 86)?;
        let (path, fields) = bytes.split_at(65);
        let characters: Vec<_> = sjis::characters(path).take_while(|it| *it != [0]).collect();
        let names =
            characters.split(|it| matches!(it, [b'\t' | b'\\' | b'/'])).map(<[&[u8]]>::concat);
        let components = names.filter(|name| !name.is_empty()).collect();
        Ok(Self { directory: GuestPath { drive, components }, fields: fields.to_vec() })
    }

    fn stem(&self) -> Vec<u8> {
        let rest = self.fields[11..].iter().take_while(|&&byte| byte != 0);
        let stem: Vec<_> = self.fields[..8].iter().chain(rest).copied().collect();
        stem.trim_ascii_end().to_vec()
    }

    fn extension(&self) -> &[u8] {
        self.fields[8..11].trim_ascii_end()
    }

    pub(super) fn name(&self) -> Vec<u8> {
        match self.extension() {
            [] => self.stem(),
            extension => [&self.stem()[..], b".", extension].concat(),
        }
    }

    pub(super) fn path(&self) -> GuestPath {
        self.directory.join(&self.name())
    }

    /// Fills in the control block of a file that has just been opened.
    pub(super) fn describe(
        &self,
        guest: &mut Guest,
        at: Address,
        file: Metadata,
    ) -> Result<(), Fault> {
        let (time, date) = (file.modified.time().to_be_bytes(), file.modified.date().to_be_bytes());
        let (start, rest) = self.fields.split_at(11);
        let entry =
            [start, &[file.attributes.0], rest, &time, &date, &[0; 2], &file.size.to_be_bytes()];
        guest.write_u32(at + fcb::POSITION, 0)?;
        guest.write_bytes(at + fcb::NAME, &entry.concat())
    }
}

/// What `_FILES` stores of an entry, from its attribute on.
pub(super) fn found(Entry { name, metadata }: &Entry) -> Vec<u8> {
    const SIZE: usize = 32;
    let Metadata { attributes, modified, size } = metadata;
    let (time, date) = (modified.time().to_be_bytes(), modified.date().to_be_bytes());
    let mut bytes = [&[attributes.0][..], &time, &date, &size.to_be_bytes(), name].concat();
    bytes.resize(SIZE, 0);
    bytes
}
