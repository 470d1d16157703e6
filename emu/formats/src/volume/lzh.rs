//! LZH archives. `delharc` reads the headers and undoes the compression.

use std::io::Read;

use delharc::header::ext::{EXT_HEADER_FILENAME, EXT_HEADER_PATH};
use delharc::{LhaDecodeReader, LhaHeader};

use super::{ARCHIVE, DIRECTORY, LABEL, Member, Volume, VolumeError, VolumeKind};
use crate::DateTime;

/// Between the names of a path in an extended header.
const SEPARATOR: u8 = 0xFF;

pub(super) fn unpack(mut rest: &[u8]) -> Result<Volume, VolumeError> {
    let damaged = |cause| VolumeError::Damaged { kind: VolumeKind::Lzh, cause };
    let mut volume = Volume::default();
    loop {
        let start = rest;
        let header = LhaHeader::read(&mut rest).map_err(|error| damaged(error.to_string()))?;
        let Some(header) = header else { return Ok(volume) };
        let member = describe(&header);
        if rest.split_off(..header.compressed_size as usize).is_none() {
            return Err(damaged(format!("it ends in the middle of {}", member.display_path())));
        }
        volume.add(member, header.original_size, |contents| decompress(start, contents))?;
    }
}

fn describe(header: &LhaHeader) -> Member {
    let mut directory = Vec::new();
    let mut name = &header.filename[..];
    for extension in header.iter_extra() {
        match extension {
            [EXT_HEADER_FILENAME, stored @ ..] => name = stored,
            [EXT_HEADER_PATH, stored @ ..] => directory = [stored, b"/"].concat(),
            _ => {}
        }
    }
    let separate = |&byte: &u8| if byte == SEPARATOR { b'/' } else { byte };
    let path: Vec<u8> = directory.iter().chain(name).map(separate).collect();
    let protection = header.msdos_attrs.bits() as u8 & !(DIRECTORY | ARCHIVE | LABEL);
    let modified = header.parse_last_modified().to_naive_local().and_then(DateTime::exactly);
    Member {
        path: super::split_archived_path(&path),
        attributes: protection | if header.is_directory() { DIRECTORY } else { ARCHIVE },
        modified: modified.unwrap_or_default().timestamp(),
        contents: Vec::new(),
    }
}

fn decompress(from_header: &[u8], contents: &mut [u8]) -> Result<(), String> {
    let mut reader = LhaDecodeReader::new(from_header).map_err(|error| error.to_string())?;
    if !reader.is_decoder_supported() {
        let method = reader.header().compression.escape_ascii();
        return Err(format!("its compression method, {method}, is not supported"));
    }
    reader.read_exact(contents).map_err(|error| format!("it is damaged ({error})"))?;
    reader.crc_is_ok().then_some(()).ok_or_else(|| "its checksum is wrong".to_owned())
}
