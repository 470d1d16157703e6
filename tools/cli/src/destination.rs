//! Files that the user has asked a command to write.

use std::path::Path;

use anyhow::{Context, ensure};
use x68kit_formats::host_file;

/// Finds a misspelt folder before the run, not after it.
pub(crate) fn check_destination(path: &Path) -> anyhow::Result<()> {
    let folder = path.parent().filter(|&folder| folder != "");
    ensure!(folder.is_none_or(Path::is_dir), "cannot write {}: no such folder", path.display());
    Ok(())
}

/// Replaces the file in one step. A failure to make `bytes` is reported under its name too.
pub(crate) fn save(path: &Path, bytes: anyhow::Result<Vec<u8>>) -> anyhow::Result<()> {
    let saved = bytes.and_then(|bytes| Ok(host_file::replace(path, &bytes)?));
    saved.with_context(|| format!("cannot write {}", path.display()))
}
