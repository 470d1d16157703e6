//! The calls that delete and rename files, and change their attributes.

use crate::drives::Attributes;
use crate::kernel::prelude::*;

pub(crate) const CALLS: &[Call] = calls![
    /// Deletes a file.
    0x41 DELETE => delete(name), 10_000;
    /// Sets the attributes of a file or directory, or with -1 reads them.
    0x43 CHMOD => chmod(name, attributes), 6_000;
    /// Renames or moves a file or directory within its drive.
    0x86 RENAME => rename(old, new), 12_000;
];

fn delete(cx: &mut Context, name: Text) -> Outcome<i32> {
    delete_file(cx, &name).map(|()| 0)
}

pub(crate) fn delete_file(cx: &mut Context, name: &[u8]) -> Outcome<()> {
    let path = super::resolve(cx, name)?;
    Ok(cx.host.files().remove_file(&path)?)
}

fn chmod(cx: &mut Context, name: Text, attributes: i16) -> Outcome<u32> {
    super::hint_at_alias(cx, &name);
    let path = super::resolve(cx, &name)?;
    if attributes != -1 {
        cx.host.files().set_attributes(&path, Attributes(attributes as u8))?;
    }
    Ok(cx.host.files().entry(&path)?.metadata.attributes.0.into())
}

fn rename(cx: &mut Context, old: Text, new: Text) -> Outcome<i32> {
    rename_file(cx, &old, &new).map(|()| 0)
}

pub(crate) fn rename_file(cx: &mut Context, old: &[u8], new: &[u8]) -> Outcome<()> {
    let (old, new) = (super::resolve(cx, old)?, super::resolve(cx, new)?);
    Ok(cx.host.files().rename(&old, &new)?)
}
