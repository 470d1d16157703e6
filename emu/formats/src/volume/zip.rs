//! ZIP archives, which the `zip` crate reads. Reference: PKWARE's APPNOTE.TXT.

use std::io::{Cursor, Read};

use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::{ARCHIVE, DIRECTORY, Member, READ_ONLY, Volume, VolumeError, VolumeKind, name};
use crate::{DateTime, Timestamp};

/// Bit 11 of the general-purpose flags. Without it, archivers use whatever their system does.
const NAME_IS_UTF8: u16 = 1 << 11;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub(super) fn unpack(bytes: &[u8]) -> Result<Volume, VolumeError> {
    let damaged =
        |error: ZipError| VolumeError::Damaged { kind: VolumeKind::Zip, cause: error.to_string() };
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut volume = Volume::default();
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index).map_err(damaged)?;
        let stored = entry.name_raw();
        let path = if entry.flags().as_u16() & NAME_IS_UTF8 == 0 {
            name::split_unmarked(stored)
        } else {
            name::split_unicode(&String::from_utf8_lossy(stored))
        };
        // The $5C that ends some Shift-JIS characters is no separator.
        let is_directory = stored.ends_with(b"/")
            || stored.ends_with(b"\\")
                && !path.last().is_some_and(|it| it.identity().ends_with(b"\\"));
        let member = Member {
            path,
            attributes: match (is_directory, entry.is_read_only()) {
                (true, _) => DIRECTORY,
                (false, true) => ARCHIVE | READ_ONLY,
                (false, false) => ARCHIVE,
            },
            modified: entry.last_modified().map_or_else(
                || DateTime::default().timestamp(),
                |time| Timestamp::new(time.datepart(), time.timepart()),
            ),
            contents: Vec::new(),
        };
        let (size, is_link, is_encrypted) = (entry.size(), entry.is_symlink(), entry.encrypted());
        let method = entry.compression();
        volume.add(member, size, |contents| {
            if is_link {
                Err("it is a symbolic link".to_owned())
            } else if is_encrypted {
                Err("it is encrypted; unpack it with its password first".to_owned())
            } else {
                decompress(&mut archive, index, contents).map_err(|error| explain(&error, method))
            }
        })?;
    }
    Ok(volume)
}

fn decompress(archive: &mut Archive, index: usize, contents: &mut [u8]) -> Result<(), ZipError> {
    let mut file = archive.by_index(index)?;
    file.read_exact(contents)?;
    // The checksum is compared when a read meets the end.
    match file.read(&mut [0])? {
        0 => Ok(()),
        _ => Err(ZipError::InvalidArchive("it is longer than its header says".into())),
    }
}

fn explain(error: &ZipError, method: CompressionMethod) -> String {
    const UNSUPPORTED: [(CompressionMethod, &str); 6] = [
        (CompressionMethod::DEFLATE64, "Deflate64"),
        (CompressionMethod::BZIP2, "bzip2"),
        (CompressionMethod::LZMA, "LZMA"),
        (CompressionMethod::ZSTD, "Zstandard"),
        (CompressionMethod::XZ, "XZ"),
        (CompressionMethod::PPMD, "PPMd"),
    ];
    match UNSUPPORTED.iter().find(|it| it.0 == method) {
        Some((_, name)) => format!("its compression method, {name}, is not supported"),
        None => format!("it is damaged or of an unknown kind ({error})"),
    }
}
