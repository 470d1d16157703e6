//! The calls that delete and rename files, and change their attributes.

use x68kit_formats::sjis;

use crate::drives::{Attributes, FileError, GuestPath};
use crate::kernel::prelude::*;

pub(crate) const CALLS: &[Call] = calls![
    /// Deletes a file.
    0x41 DELETE => delete(name), 10_000;
    /// Sets the attributes of a file or directory, or with -1 reads them.
    0x43 CHMOD => chmod(name, attributes), 6_000;
    /// Renames a file or directory, or moves a file that is not hidden within its drive.
    0x86 RENAME => rename(old, new), 12_000;
];

fn delete(cx: &mut Context, name: Text) -> Outcome<i32> {
    delete_file(cx, &name).map(|()| 0)
}

pub(crate) fn delete_file(cx: &mut Context, name: &[u8]) -> Outcome<()> {
    let path = super::resolve(cx, name)?;
    super::change(cx, path.drive, |files| files.remove_file(&path))
}

fn chmod(cx: &mut Context, name: Text, attributes: i16) -> Outcome<u32> {
    super::hint_at_alias(cx, &name);
    let path = super::resolve(cx, &name)?;
    if attributes == -1 {
        return Ok(cx.host.files().entry(&path)?.metadata.attributes.0.into());
    }
    let attributes = Attributes(attributes as u8);
    super::change(cx, path.drive, |files| files.set_attributes(&path, attributes)).map(|()| 0)
}

fn rename(cx: &mut Context, old: Text, new: Text) -> Outcome<i32> {
    const IMMOVABLE: Attributes = Attributes(Attributes::HIDDEN.0 | Attributes::DIRECTORY.0);
    let (old, new) = (super::resolve(cx, &old)?, super::resolve(cx, &new)?);
    let directory = |path: &GuestPath| path.parent().unwrap_or_default().to_bytes();
    let is_move =
        old.drive == new.drive && !sjis::eq_ignore_case(&directory(&old), &directory(&new));
    super::change(cx, old.drive, |files| {
        if is_move
            && files.entry(&old)?.metadata.attributes.intersects(IMMOVABLE)
            && files.entry(&new) == Err(FileError::FileNotFound)
        {
            return Err(FileError::NotWritable);
        }
        files.rename(&old, &new).map(|()| 0)
    })
}

/// As `_RENAME`, but it moves directories too.
pub(crate) fn rename_file(cx: &mut Context, old: &[u8], new: &[u8]) -> Outcome<()> {
    let (old, new) = (super::resolve(cx, old)?, super::resolve(cx, new)?);
    super::change(cx, old.drive, |files| files.rename(&old, &new))
}
