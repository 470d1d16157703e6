//! Makes files of each format, with names that no archiver would store.

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

/// Names and contents.
pub type Files<'a> = &'a [(&'a [u8], &'a [u8])];

/// `COUNT.TXT`, compressed with `-lh5-` by the archiver jLHA.
pub const SQUARES_LZH: &[u8] = include_bytes!("squares.lzh");

/// 1995-06-01 09:00:00, as a time and a date in little-endian.
const MODIFIED: [u8; 4] = [0x00, 0x48, 0xC1, 0x1E];
const SECTOR: usize = 1024;
const TRACK: usize = 8 * SECTOR;
const ROOT_DIRECTORY: usize = 5 * SECTOR;
const FIRST_CLUSTER: usize = 11 * SECTOR;

/// A .Z program that loads at `address`.
pub fn z(address: u32, text: &[u8]) -> Vec<u8> {
    let size = (text.len() as u32).to_be_bytes();
    [&[0x60, 0x1A][..], &size, &[0; 16], &address.to_be_bytes(), &[0xFF; 2], text].concat()
}

/// An LZH archive with headers of level 0 and no compression.
pub fn lzh(files: Files) -> Vec<u8> {
    let mut archive = Vec::new();
    for &(name, contents) in files {
        let size = (contents.len() as u32).to_le_bytes();
        let (rest, checksum) = ([0x20, 0, name.len() as u8], crc16(contents).to_le_bytes());
        let header = [b"-lh0-", &size[..], &size, &MODIFIED, &rest, name, &checksum].concat();
        archive
            .extend([header.len() as u8, header.iter().fold(0, |sum, &it| it.wrapping_add(sum))]);
        archive.extend(header.iter().chain(contents));
    }
    archive.push(0);
    archive
}

fn crc16(bytes: &[u8]) -> u16 {
    let shift = |crc: u16, _| (crc >> 1) ^ ((crc & 1) * 0xA001);
    bytes.iter().fold(0, |crc, &byte| (0..8).fold(crc ^ u16::from(byte), shift))
}

/// A deflated ZIP archive with UTF-8 names. Contents that start with `->` make a symbolic link.
pub fn zip(files: Files) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for &(name, contents) in files {
        let (name, options) = (str::from_utf8(name).unwrap(), SimpleFileOptions::default());
        if let Some(target) = contents.strip_prefix(b"->") {
            writer.add_symlink(name, str::from_utf8(target).unwrap(), options).unwrap();
        } else {
            writer.start_file(name, options).unwrap();
            writer.write_all(contents).unwrap();
        }
    }
    writer.finish().unwrap().into_inner()
}

/// A 2HD floppy labelled `SAMPLE` whose one directory, `DIR`, holds the files.
pub fn xdf(files: Files) -> Vec<u8> {
    let mut floppy = Floppy { image: vec![0; 154 * TRACK], free: 2 };
    floppy.image[SECTOR..][..3].copy_from_slice(&[0xFE, 0xFF, 0xFF]);
    let entries: Vec<_> = files.iter().map(|(name, it)| floppy.store(name, 0x20, it)).collect();
    let root = [floppy.store(b"SAMPLE", 0x08, &[]), floppy.store(b"DIR", 0x10, &entries.concat())];
    floppy.image[ROOT_DIRECTORY..][..64].copy_from_slice(root.as_flattened());
    floppy.image
}

/// The same floppy as a DIM image, which leaves out the empty tracks.
pub fn dim(files: Files) -> Vec<u8> {
    let mut image = vec![0; 256];
    image[0xAB..][..13].copy_from_slice(b"DIFC HEADER  ");
    for (number, track) in xdf(files).chunks(TRACK).enumerate() {
        if track.iter().any(|&byte| byte != 0) {
            image[1 + number] = 1;
            image.extend(track);
        }
    }
    image
}

struct Floppy {
    image: Vec<u8>,
    free: usize,
}

impl Floppy {
    /// Stores `contents` in every third cluster, and gives their directory entry.
    fn store(&mut self, name: &[u8], attributes: u8, contents: &[u8]) -> [u8; 32] {
        let mut parts = name.splitn(2, |&byte| byte == b'.');
        let (stem, extension) = (parts.next().unwrap(), parts.next().unwrap_or_default());
        let (start, rest) = stem.split_at(stem.len().min(8));
        let mut entry = [0; 32];
        entry[..11].fill(b' ');
        let first = (self.free as u16).to_le_bytes();
        let size = (if attributes == 0x20 { contents.len() as u32 } else { 0 }).to_le_bytes();
        let tail = [&MODIFIED[..], &first, &size].concat();
        for (at, bytes) in
            [(0, start), (8, extension), (11, &[attributes]), (12, rest), (22, &tail)]
        {
            entry[at..][..bytes.len()].copy_from_slice(bytes);
        }
        let mut clusters = contents.chunks(SECTOR).peekable();
        while let Some(bytes) = clusters.next() {
            self.image[FIRST_CLUSTER + (self.free - 2) * SECTOR..][..bytes.len()]
                .copy_from_slice(bytes);
            let next = if clusters.peek().is_some() { self.free + 3 } else { 0xFFF };
            let link = ((next << (self.free % 2 * 4)) as u16).to_le_bytes();
            self.image[SECTOR + self.free * 3 / 2..][..2].copy_from_slice(&link);
            self.free += 3;
        }
        entry
    }
}

/// The commands of an object file. Its function `_add` adds a variable of its own, which is 20, and the
/// second long of `_bias` to its argument.
#[rustfmt::skip]
pub const OBJECT: &[&[u8]] = &[
    b"\xd0\0\0\0\0\0add\0",
    b"\xc0\x01\0\0\0\x10text\0\0", b"\xc0\x02\0\0\0\x04data\0\0",
    b"\xb2\x01\0\0\0\0_add\0\0", b"\xb2\xff\0\0\0\x01_bias\0",
    // move.l 4(sp),d0; add.l own(pc),d0; add.l _bias+4,d0; rts
    b"\x10\x05\x20\x2f\0\x04\xd0\xba",
    b"\x80\x02\0\0\0\0", b"\x80\x01\0\0\0\x06", b"\xa0\x0f", b"\x99\0",
    b"\x10\x01\xd0\xb9", b"\x52\xff\0\x01\0\0\0\x04", b"\x10\x01\x4e\x75",
    b"\x20\x02\0\0\0\0", b"\x10\x03\0\0\0\x14", b"\0\0",
];
