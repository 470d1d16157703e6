//! The files that cases and scripts consist of.

use std::fs;
use std::path::Path;

use anyhow::{Context, ensure};
use x68kit_formats::host_file;

/// The most that a case or a script takes. An hour's recording of a busy mouse is 5 MB.
const TEXT_MEGABYTES: u32 = 32;
/// The most that a file takes which a case gives or expects: as much as a stream may.
pub(crate) const CONTENT_MEGABYTES: u32 = 64;

/// The bytes of a file that a case gives or expects.
pub(crate) fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    read_up_to(path, CONTENT_MEGABYTES)
}

/// The text of a file in UTF-8, or in whatever encoding its byte order mark names.
pub(crate) fn read_text(path: &Path) -> anyhow::Result<String> {
    let bytes = read_up_to(path, TEXT_MEGABYTES)?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!malformed, "{} is not text in UTF-8", path.display());
    Ok(text.into_owned())
}

/// Replaces a file in one step, making any folders above it.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| host_file::replace(path, bytes))
        .with_context(|| format!("cannot write {}", path.display()))
}

fn read_up_to(path: &Path, megabytes: u32) -> anyhow::Result<Vec<u8>> {
    host_file::read(path, megabytes).with_context(|| format!("cannot read {}", path.display()))
}
