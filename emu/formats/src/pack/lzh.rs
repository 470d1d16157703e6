//! LZH archives with headers of level 1 and the method `-lh5-`, which every LHA since 2.0 reads.

use delharc::crc::Crc16;

use super::lh5;
use crate::{Member, MemberName};

const LEVEL: u8 = 1;
const HUMAN68K: u8 = b'H';
const DIRECTORY_HEADER: u8 = 0x02;
const SEPARATOR: u8 = 0xFF;

/// An archive of the `members`. Only an empty directory gets an entry of its own.
pub fn lzh(members: &[Member]) -> Vec<u8> {
    let mut archive = Vec::new();
    for member in members {
        let holds = |other: &Member| {
            other.path.len() > member.path.len() && other.path.starts_with(&member.path)
        };
        if !member.is_directory() || !members.iter().any(holds) {
            write_member(&mut archive, member);
        }
    }
    archive.push(0);
    archive
}

/// The extended header with a directory's path, and the size of the one after it, which is none.
fn directory_header(names: &[MemberName]) -> Vec<u8> {
    if names.is_empty() {
        return Vec::new();
    }
    let path = names.iter().flat_map(|name| name.spelling().iter().chain(&[SEPARATOR]));
    [DIRECTORY_HEADER].iter().chain(path).chain(&[0, 0]).copied().collect()
}

fn write_member(archive: &mut Vec<u8>, member: &Member) {
    let contents = &member.contents;
    let compressed = lh5::compress(contents);
    let (method, stored) = match compressed.len() {
        _ if member.is_directory() => (b"-lhd-", contents),
        size if size < contents.len() => (b"-lh5-", &compressed),
        _ => (b"-lh0-", contents),
    };
    let mut checksum = Crc16::default();
    checksum.digest(contents);
    let (name, directory) = match member.path.split_last() {
        Some((name, directory)) if !member.is_directory() => (name.spelling(), directory),
        _ => (&[][..], &member.path[..]),
    };
    let extension = directory_header(directory);
    let header = [
        &method[..],
        &((extension.len() + stored.len()) as u32).to_le_bytes(),
        &(contents.len() as u32).to_le_bytes(),
        &member.modified.time().to_le_bytes(),
        &member.modified.date().to_le_bytes(),
        &[member.attributes, LEVEL, name.len() as u8],
        name,
        &checksum.sum16().to_le_bytes(),
        &[HUMAN68K],
        &(extension.len() as u16).to_le_bytes(),
    ]
    .concat();
    let sum = header.iter().fold(0_u8, |sum, &byte| sum.wrapping_add(byte));
    archive.extend([&[header.len() as u8, sum][..], &header, &extension, stored].concat());
}
