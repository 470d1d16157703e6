//! LZH archives. `delharc` reads the headers and undoes the compression.

use std::io::Read;

use chrono::TimeDelta;
use delharc::header::TimestampResult;
use delharc::header::ext::{EXT_HEADER_FILENAME, EXT_HEADER_PATH};
use delharc::{LhaDecodeReader, LhaHeader};

use super::{ARCHIVE, DIRECTORY, LABEL, Member, Skipped, Volume, VolumeError, VolumeKind, name};
use crate::DateTime;

/// Between the names of a path in an extended header.
const SEPARATOR: u8 = 0xFF;
/// What XMODEM and some editors fill a file's last block with.
const PADDING: u8 = 0x1A;
/// How far in the first header may lie: behind `MacBinary`'s, or a self-extractor's code.
const MAX_PREFIX: usize = 64 << 10;
/// Headers of level 2 hold UTC and the others local time, which for X68000 software is Japan's.
const JAPAN: TimeDelta = TimeDelta::hours(9);

pub(super) fn starts_with_header(bytes: &[u8]) -> bool {
    matches!(bytes, [_, _, b'-', b'l', _, _, b'-', ..])
}

pub(super) fn unpack(bytes: &[u8]) -> Result<Volume, VolumeError> {
    let damaged = |cause| VolumeError::Damaged { kind: VolumeKind::Lzh, cause };
    let mut volume = Volume::default();
    let mut rest = match first_header(bytes) {
        Some(archive) => archive,
        None if bytes == [0] => bytes,
        None => return Err(damaged("it has no header".to_owned())),
    };
    let mut is_first = true;
    while !rest.iter().all(|&byte| byte == PADDING) {
        let start = rest;
        let cause = match LhaHeader::read(&mut rest) {
            Ok(None) => break,
            Ok(Some(header)) if rest.split_off(..header.compressed_size as usize).is_some() => {
                volume.add(describe(&header), header.original_size, |it| decompress(start, it))?;
                is_first = false;
                continue;
            }
            Ok(Some(header)) => {
                let member = describe(&header);
                let cause = format!("it ends in the middle of {}", member.display_path());
                volume.add(member, 0, |_| Err("the archive ends before it does".to_owned()))?;
                cause
            }
            Err(error) => error.to_string(),
        };
        if is_first {
            return Err(damaged(cause));
        }
        let reason = damaged(cause).to_string();
        volume.lost_end = Some(Skipped { path: "the rest".to_owned(), reason });
        break;
    }
    Ok(volume)
}

/// The archive from its first header on. A later one must not pass for it if that is damaged.
fn first_header(bytes: &[u8]) -> Option<&[u8]> {
    let mut starts = (0..bytes.len().min(MAX_PREFIX)).map(|offset| &bytes[offset..]);
    let is_valid = |mut rest: &[u8]| matches!(LhaHeader::read(&mut rest), Ok(Some(_)));
    starts.find(|rest| starts_with_header(rest) && (rest.len() == bytes.len() || is_valid(rest)))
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
    let modified = match header.parse_last_modified() {
        TimestampResult::Utc(time) => Some(time.naive_utc() + JAPAN),
        local => local.to_naive_local(),
    };
    Member {
        path: name::split_unmarked(&path),
        attributes: protection | if header.is_directory() { DIRECTORY } else { ARCHIVE },
        modified: modified.and_then(DateTime::exactly).unwrap_or_default().timestamp(),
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
