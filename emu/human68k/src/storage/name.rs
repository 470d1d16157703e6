//! Parses `[drive:][\]directory\...\name.ext`.

use x68kit_formats::sjis;

use super::pattern::{self, STEM_SIZE};
use crate::drives::{Drive, FileError, GuestPath};
use crate::kernel::prelude::*;

/// The longest directory, with a separator at each end.
const DIRECTORY_LIMIT: usize = 64;
/// Well above the longest path, since `..` and blanks drop out.
const TEXT_LIMIT: usize = 512;
const FORBIDDEN: &[u8] = b"\"',:;<=>[]|";

/// A name that a program has given, made absolute.
pub(crate) struct Name {
    pub directory: GuestPath,
    /// What follows the last separator. It may have wildcards, and is empty for `.` and `..`.
    pub file: Vec<u8>,
}

impl Name {
    pub(crate) fn parse(cx: &mut Context, text: &[u8]) -> Outcome<Self> {
        if text.len() > TEXT_LIMIT {
            return Err(FileError::BadName.into());
        }
        let (drive, rest) = match text.trim_ascii_start() {
            [letter, b':', rest @ ..] if !sjis::is_lead(*letter) => {
                (Drive::from_letter(*letter).ok_or(FileError::BadDrive)?, rest)
            }
            rest => (super::current_drive(cx)?, rest),
        };
        Ok(Self::relative_to(cx.state.drives.directory(drive), rest)?)
    }

    fn relative_to(mut directory: GuestPath, text: &[u8]) -> Result<Self, FileError> {
        if let [b'\\' | b'/', ..] = text {
            directory.components.clear();
        }
        let mut part = Vec::new();
        for character in sjis::characters(text) {
            if let b"\\" | b"/" = character {
                enter(&mut directory, &std::mem::take(&mut part))?;
            } else {
                part.extend_from_slice(character);
            }
        }
        if let b"." | b".." = part.trim_ascii_end() {
            enter(&mut directory, &std::mem::take(&mut part))?;
        }
        check_length(&directory)?;
        Ok(Self { directory, file: tidy(&part)? })
    }

    pub(crate) fn has_wildcards(&self) -> bool {
        has_wildcards(&self.file)
    }

    pub(crate) fn has_extension(&self) -> bool {
        !pattern::split(&self.file).1.is_empty()
    }

    /// The one file or directory that this names.
    pub(crate) fn into_path(self) -> Result<GuestPath, FileError> {
        match &self.file[..] {
            [] => Ok(self.directory),
            file if has_wildcards(file) => Err(FileError::BadName),
            file => Ok(self.directory.join(file)),
        }
    }
}

/// The drive and directory of a name as it is written, and the rest.
pub(crate) fn split_directory(name: &[u8]) -> (&[u8], &[u8]) {
    let (mut position, mut file) = (0, 0);
    for character in sjis::characters(name) {
        position += character.len();
        if let [b'\\' | b'/' | b':'] = character {
            file = position;
        }
    }
    name.split_at(file)
}

/// Refuses a directory that would not fit in the buffers that programs have for one.
pub(super) fn check_length(directory: &GuestPath) -> Result<(), FileError> {
    let length = 1 + directory.components.iter().map(|name| name.len() + 1).sum::<usize>();
    if length > DIRECTORY_LIMIT { Err(FileError::BadName) } else { Ok(()) }
}

fn has_wildcards(name: &[u8]) -> bool {
    sjis::characters(name).any(|character| matches!(character, b"*" | b"?"))
}

fn enter(directory: &mut GuestPath, part: &[u8]) -> Result<(), FileError> {
    match part.trim_ascii_end() {
        b"" | b"." => {}
        b".." => drop(directory.components.pop().ok_or(FileError::DirectoryNotFound)?),
        part if has_wildcards(part) => return Err(FileError::BadName),
        part => directory.components.push(tidy(part)?),
    }
    Ok(())
}

/// Checks one name, and drops the spaces and the dot that may trail its two parts.
fn tidy(name: &[u8]) -> Result<Vec<u8>, FileError> {
    let (stem, extension) = pattern::split(name.trim_ascii_end());
    let stem = stem.trim_ascii_end();
    let is_forbidden = |character: &[u8]| match character {
        [byte] => byte.is_ascii_control() || FORBIDDEN.contains(byte),
        _ => false,
    };
    // Human68k refuses `*B.C`, which would otherwise take every `.C` file.
    let goes_on_after_star = |part: &[u8]| part.iter().rev().skip(1).any(|&byte| byte == b'*');
    if !pattern::fits(stem, STEM_SIZE)
        || [stem, extension].into_iter().any(goes_on_after_star)
        || sjis::characters(name.trim_ascii_end()).any(is_forbidden)
    {
        return Err(FileError::BadName);
    }
    Ok(if extension.is_empty() { stem.to_vec() } else { [stem, extension].join(&b'.') })
}
