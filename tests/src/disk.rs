//! Makes disks that boot, and reads what their code has found.

use x68kit_formats::{Executable, Format};
use x68kit_machine::{Address, Ending, Setup};

use crate::{Outcome, Run, assemble, pack};

/// Where boot code is loaded.
const BOOT: u32 = 0x2000;
/// Where its `put` macro stores longs, after a long that says how far it has got.
const FINDINGS: u32 = 0x7_0000;

/// A sector of a D88 image.
#[derive(Clone, Default)]
pub struct Sector {
    /// C, H, R and N.
    pub id: [u8; 4],
    /// The bytes for its density, its data mark and its status.
    pub flags: [u8; 3],
    /// Its data.
    pub data: Vec<u8>,
}

/// Up to 1,024 bytes of boot code, which switches the power off at its end. `put VALUE` adds a long
/// to its [`findings`].
pub fn boot_code(source: &str) -> Vec<u8> {
    let source = format!(
        ".macro put value
         move.l \\value,(a6)+; move.l a6,{FINDINGS}
         .endm
         bra.w 99f
         99: lea {FINDINGS}+4,a6; move.l a6,{FINDINGS}
         {source}
         move.l #0x58363801,d0; trap #10"
    );
    let mut code = Executable::parse(&assemble(&source), Format::X).unwrap().image_at(BOOT);
    assert!(code.len() <= 1024, "the boot code has {} bytes", code.len());
    code.resize(1024, 0);
    code
}

/// A 2HD floppy with that code, and with the files in `DIR`. Each sector of cylinder 40 and later
/// is filled with its number on the disk, as words.
pub fn floppy(source: &str, files: pack::Files) -> Vec<u8> {
    let mut image = pack::xdf(files);
    image[..1024].copy_from_slice(&boot_code(source));
    for (number, sector) in (0_u16..).zip(image.chunks_mut(1024)).skip(40 * 16) {
        sector.copy_from_slice(&number.to_be_bytes().repeat(512));
    }
    image
}

/// The tracks of a 2HD floppy.
pub fn tracks(xdf: &[u8]) -> Vec<Vec<Sector>> {
    let sector = |(number, data): (usize, &[u8])| {
        let id = [number / 16, number / 8 % 2, number % 8 + 1, 3].map(|it| it as u8);
        Sector { id, data: data.to_vec(), ..Sector::default() }
    };
    let sectors: Vec<_> = xdf.chunks(1024).enumerate().map(sector).collect();
    sectors.chunks(8).map(<[_]>::to_vec).collect()
}

/// A D88 image of a high-density floppy.
pub fn d88(tracks: &[Vec<Sector>]) -> Vec<u8> {
    let mut image = vec![0; 0x2B0];
    image[0x1B] = 0x20;
    let note_length = |image: &mut Vec<u8>, offset: usize| {
        let length = (image.len() as u32).to_le_bytes();
        image[offset..][..4].copy_from_slice(&length);
    };
    for (number, track) in tracks.iter().enumerate().filter(|(_, track)| !track.is_empty()) {
        note_length(&mut image, 0x20 + 4 * number);
        for Sector { id, flags, data } in track {
            let [count, size] = [track.len(), data.len()].map(|it| (it as u16).to_le_bytes());
            image.extend([&id[..], &count, flags, &[0; 5], &size, data].concat());
        }
    }
    note_length(&mut image, 0x1C);
    image
}

/// A hard disk of `megabytes` with `code` as its boot code, and two partitions that share it. Each
/// has one file, `FILE.TXT`, that takes two clusters and is filled with the partition's digit.
pub fn hard_disk(is_scsi: bool, megabytes: usize, code: &[u8]) -> Vec<u8> {
    let mut image = vec![0; megabytes << 20];
    let mut put =
        |offset: usize, bytes: &[u8]| image[offset..][..bytes.len()].copy_from_slice(bytes);
    let (table, unit) = if is_scsi { (0x800, 1024) } else { (0x400, 256) };
    if is_scsi {
        put(0, b"X68SCSI1\x02\x00");
    }
    put(table - 0x400, code);
    put(table, b"X68K");
    let size = ((megabytes << 20) - 0x8000) / 2;
    for (index, start) in [0x8000, 0x8000 + size].into_iter().enumerate() {
        let place = [start, size].map(|bytes| ((bytes / unit) as u32).to_be_bytes());
        put(table + 16 + 16 * index, &[b"Human68k", place.as_flattened()].concat());
        // Sectors of 1 KB: one reserved, two FATs of 12, a root of 16, and the clusters.
        put(start + 0x12, &[4, 0, 1, 2, 0, 1, 2, 0, 0, 0, 0xF8, 12]);
        let is_fat16 = size / 1024 > 4200;
        let fat: &[u8] = if is_fat16 {
            b"\xF8\xFF\xFF\xFF\x00\x03\xFF\xFF"
        } else {
            b"\xF8\xFF\xFF\x03\xF0\xFF"
        };
        put(start + 1024, fat);
        put(start + 25 * 1024, b"FILE    TXT\x20");
        put(start + 25 * 1024 + 26, &[2, 0, 0xDC, 5]);
        put(start + 41 * 1024, &[b'1' + index as u8; 1500]);
    }
    image
}

/// A run that boots an image, with 1 MB of memory.
pub fn boot(name: &str, image: impl Into<Vec<u8>>) -> Run {
    Run::with_setup(Setup::from_bytes(name, image).memory_megabytes(1))
}

/// What the boot code has `put`. It must have come to its end.
#[track_caller]
pub fn findings(outcome: &Outcome) -> Vec<u32> {
    assert_eq!(outcome.ending, Some(Ending::Exited(0)), "{:?}", outcome.notices);
    let long = |address: u32| {
        u32::from_be_bytes(
            [0, 1, 2, 3].map(|it| outcome.machine.peek(Address(address + it)).unwrap()),
        )
    };
    (FINDINGS + 4..long(FINDINGS)).step_by(4).map(long).collect()
}
