//! Finds the file that a command's name stands for.

use x68kit_formats::sjis;

use super::command_x;
use super::environment::Environment;
use crate::drives::{FileError, GuestPath};
use crate::error::DosError;
use crate::kernel::prelude::*;
use crate::storage::{self, Name};

/// What a name is tried with, in order.
pub(crate) const PROGRAM_EXTENSIONS: &[&[u8]] = &[b".r", b".z", b".x"];

/// The contents of a program's file, or those of the built-in shell if it is that which is missing.
pub(crate) fn read(cx: &mut Context, path: &GuestPath) -> Result<Vec<u8>, DosError> {
    match storage::read_whole(cx, path) {
        Err(DosError::File(FileError::FileNotFound))
            if path.name().is_some_and(command_x::has_name) =>
        {
            Ok(command_x::file())
        }
        read => read,
    }
}

/// Looks in the current directory and then, unless `name` has a directory, along `path`.
pub(crate) fn find(
    cx: &mut Context,
    name: &[u8],
    extensions: &[&[u8]],
    environment: &Environment,
) -> Outcome<GuestPath> {
    let is_bare = !sjis::characters(name).any(|character| matches!(character, b"\\" | b"/" | b":"));
    let path = environment.get(b"path").filter(|_| is_bare).unwrap_or_default();
    let directories = path.split(|&byte| byte == b';').filter(|directory| !directory.is_empty());
    let elsewhere = directories.map(|directory| [directory, b"\\", name].concat());
    for text in [name.to_vec()].into_iter().chain(elsewhere) {
        let Ok(name) = Name::parse(cx, &text) else { continue };
        let as_it_is = name.has_extension().then_some(&b""[..]);
        for extension in as_it_is.into_iter().chain(extensions.iter().copied()) {
            let candidate = name.directory.join(&[&name.file, extension].concat());
            match storage::entry(cx, &candidate) {
                Ok(entry) if !entry.metadata.attributes.is_directory() => {
                    return Ok(name.directory.join(&entry.name));
                }
                _ => {}
            }
        }
    }
    let is_shell = command_x::has_name(name) || command_x::has_name(&[name, b".x"].concat());
    if is_shell { Ok(command_x::path()) } else { Err(FileError::FileNotFound.into()) }
}
