//! Parses `[drive:][\]directory\...\name.ext`.

use x68kit_formats::sjis;

use super::pattern::{self, EXTENSION_SIZE, STEM_SIZE};
use crate::drives::{Drive, FileError, GuestPath};
use crate::kernel::prelude::*;

/// The longest directory, with a separator at each end.
const DIRECTORY_LIMIT: usize = 64;
/// The longest name as it is written, but for the spaces around it.
const TEXT_LIMIT: usize = 89;
const FORBIDDEN: &[u8] = b"\"',:;<=>[]|";
/// Every X68000 has two floppy drives, so A: and B: are names of drives even with nothing in them.
const FLOPPY_DRIVES: u8 = 2;

/// A name that a program has given, made absolute.
pub(crate) struct Name {
    /// It may have wildcards, and an empty component for each doubled separator.
    pub directory: GuestPath,
    /// What follows the last separator. It may have wildcards, and is empty for `.` and `..`.
    pub file: Vec<u8>,
    /// Whether a dot with no extension after it has been dropped from `file`.
    pub ends_in_dot: bool,
}

impl Name {
    pub(crate) fn parse(cx: &mut Context, text: &[u8]) -> Outcome<Self> {
        let spaces = text.iter().take_while(|&&byte| byte == b' ').count();
        let text = trim_spaces(&text[spaces..]);
        if text.len() > TEXT_LIMIT || text.starts_with(b"-") {
            return Err(FileError::BadName.into());
        }
        let (drive, rest) = match text {
            [letter, b':', rest @ ..] if !sjis::is_lead(*letter) => {
                let drive = Drive::from_letter(*letter).ok_or(FileError::BadDrive)?;
                if drive.index() >= FLOPPY_DRIVES {
                    super::check_mounted(cx, drive)?;
                }
                (drive, rest)
            }
            rest => (super::current_drive(cx)?, rest),
        };
        Ok(Self::relative_to(cx.state.drives.directory(drive), rest)?)
    }

    fn relative_to(mut directory: GuestPath, mut text: &[u8]) -> Result<Self, FileError> {
        if let [b'\\' | b'/', rest @ ..] = text {
            directory.components.clear();
            text = rest;
        }
        let mut part = Vec::new();
        for character in sjis::characters(text) {
            if let b"\\" | b"/" = character {
                enter(&mut directory, &std::mem::take(&mut part))?;
            } else {
                part.extend_from_slice(character);
            }
        }
        if let b"." | b".." = &part[..] {
            enter(&mut directory, &std::mem::take(&mut part))?;
        }
        check_length(&directory)?;
        Ok(Self { directory, file: tidy(&part)?, ends_in_dot: part.ends_with(b".") })
    }

    pub(crate) fn has_wildcards(&self) -> bool {
        has_wildcards(&self.file)
    }

    pub(crate) fn has_extension(&self) -> bool {
        !pattern::split(&self.file).1.is_empty()
    }

    /// The one file or directory that this names, which may be the directory part alone.
    pub(crate) fn into_path(self) -> Result<GuestPath, FileError> {
        let path =
            if self.file.is_empty() { self.directory } else { self.directory.join(&self.file) };
        let is_pattern = path.components.iter().any(|name| has_wildcards(name));
        if is_pattern { Err(FileError::BadName) } else { Ok(path) }
    }

    /// The same for the calls that work on an entry of a directory, and so refuse `.` and `DIR\`.
    pub(crate) fn into_entry_path(self) -> Result<GuestPath, FileError> {
        if self.file.is_empty() { Err(FileError::BadName) } else { self.into_path() }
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

/// A directory and a name as they are written, with one separator between them.
pub(crate) fn join(directory: &[u8], name: &[u8]) -> Vec<u8> {
    let has_separator = matches!(sjis::characters(directory).last(), Some(b"\\" | b"/"));
    [directory, if has_separator { b"" } else { b"\\" }, name].concat()
}

/// Refuses a directory that would not fit in the buffers that programs have for one.
pub(super) fn check_length(directory: &GuestPath) -> Result<(), FileError> {
    let length = 1 + directory.components.iter().map(|name| name.len() + 1).sum::<usize>();
    if length > DIRECTORY_LIMIT { Err(FileError::BadName) } else { Ok(()) }
}

/// No second byte of a character is a `*` or a `?`.
pub(crate) fn has_wildcards(name: &[u8]) -> bool {
    name.iter().any(|byte| b"*?".contains(byte))
}

fn trim_spaces(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(|&byte| byte != b' ').map_or(0, |last| last + 1)]
}

fn enter(directory: &mut GuestPath, part: &[u8]) -> Result<(), FileError> {
    match trim_spaces(part) {
        b"." => {}
        b".." => drop(directory.components.pop().ok_or(FileError::BadName)?),
        part => directory.components.push(tidy(part)?),
    }
    Ok(())
}

/// Checks one name, and drops the spaces and the dot that may trail its stem.
fn tidy(name: &[u8]) -> Result<Vec<u8>, FileError> {
    let (stem, extension) = pattern::split(name);
    let stem = trim_spaces(stem);
    let is_forbidden = |character: &[u8]| match character {
        [byte] => byte.is_ascii_control() || FORBIDDEN.contains(byte),
        _ => false,
    };
    // Human68k refuses `*B.C`, which would otherwise take every `.C` file.
    let goes_on_after_star = |part: &[u8]| part.iter().rev().skip(1).any(|&byte| byte == b'*');
    // Several dots are TwentyOne's, but even there the last one starts the extension.
    let has_stray_dot = extension.is_empty() && stem.iter().skip(1).any(|&byte| byte == b'.');
    if !pattern::fits(stem, STEM_SIZE)
        || !pattern::fits(extension, EXTENSION_SIZE)
        || has_stray_dot
        || [stem, extension].into_iter().any(goes_on_after_star)
        || sjis::characters(name).any(is_forbidden)
    {
        return Err(FileError::BadName);
    }
    Ok(if extension.is_empty() { stem.to_vec() } else { [stem, extension].join(&b'.') })
}
