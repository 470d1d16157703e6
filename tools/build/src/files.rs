//! Writing files and locking folders.

use std::fs::{self, File};
use std::path::Path;

use x68kit_host::file;

use crate::error::{AtPath, Built};

/// Replaces a file in one step, making any folders above it. One that is right already keeps its date, so that
/// cargo sees no change.
pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> Built<()> {
    if path.is_file() && fs::read(path).is_ok_and(|old| old == contents.as_ref()) {
        return Ok(());
    }
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).at(folder)?;
    }
    file::replace(path, contents.as_ref()).at(path)
}

/// Makes the folder, and keeps other builds out of it for as long as the result lives.
pub(crate) fn lock_folder(folder: &Path) -> Built<File> {
    fs::create_dir_all(folder).at(folder)?;
    let path = folder.join("lock");
    let file = File::options().read(true).append(true).create(true).open(&path).at(&path)?;
    file.lock().at(&path)?;
    Ok(file)
}
