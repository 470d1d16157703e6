//! ZIP archives, which the `zip` crate reads.

use std::io::{Cursor, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use super::{ARCHIVE, DIRECTORY, Member, READ_ONLY, Volume, VolumeError, VolumeKind};
use crate::{DateTime, Timestamp};

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub(super) fn unpack(bytes: &[u8]) -> Result<Volume, VolumeError> {
    let damaged =
        |error: ZipError| VolumeError::Damaged { kind: VolumeKind::Zip, cause: error.to_string() };
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut volume = Volume::default();
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index).map_err(damaged)?;
        // The crate would take the $5C that ends some Shift-JIS characters for a separator.
        let is_directory = crate::sjis::characters(entry.name_raw()).last() == Some(b"\\")
            || entry.name_raw().ends_with(b"/");
        let member = Member {
            path: super::split_archived_path(entry.name_raw()),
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
        let (size, is_link) = (entry.size(), entry.is_symlink());
        volume.add(member, size, |contents| {
            if is_link {
                return Err("it is a symbolic link".to_owned());
            }
            decompress(&mut archive, index, contents).map_err(|error| error.to_string())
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
