//! Finds the file that a command's name stands for.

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

/// The file of a command.
pub(crate) struct Found {
    /// Its name as it was written, after any directory of `path` and before any added extension.
    pub text: Vec<u8>,
    pub path: GuestPath,
}

/// Looks in the current directory and then, unless `name` has a directory, along `path`.
pub(crate) fn find(
    cx: &mut Context,
    name: &[u8],
    extensions: &[&[u8]],
    environment: &Environment,
) -> Result<Found, FileError> {
    let (directory, file) = storage::split_directory(name);
    let path = environment.get(b"path").filter(|_| directory.is_empty()).unwrap_or_default();
    let directories = path.split(|&byte| byte == b';').filter(|directory| !directory.is_empty());
    let elsewhere = directories.map(|directory| storage::join(directory, name));
    let as_it_is = file.contains(&b'.').then_some(&b""[..]);
    for start in [name.to_vec()].into_iter().chain(elsewhere).filter(|_| !file.is_empty()) {
        for extension in as_it_is.into_iter().chain(extensions.iter().copied()) {
            let text = [&start, extension].concat();
            if let Some(path) = existing_file(cx, &text) {
                return Ok(Found { text, path });
            }
        }
    }
    let is_shell = command_x::has_name(name) || command_x::has_name(&[name, b".x"].concat());
    let path = is_shell.then(command_x::path).ok_or(FileError::FileNotFound)?;
    Ok(Found { text: path.to_bytes(), path })
}

/// The path of a file, with its name in the case that the drive has.
fn existing_file(cx: &mut Context, text: &[u8]) -> Option<GuestPath> {
    let path = Name::parse(cx, text).ok()?.into_entry_path().ok()?;
    let entry =
        storage::entry(cx, &path).ok().filter(|it| !it.metadata.attributes.is_directory())?;
    Some(path.parent()?.join(&entry.name))
}
