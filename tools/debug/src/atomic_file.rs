//! Writing a file so that nobody ever sees a part of it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Replaces the file at `path` in one step: a failure leaves an older one as it was.
///
/// A link is followed and a file keeps its permissions. A device or a pipe is simply written to.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    // The builder's own way to create a file would keep other users from reading it.
    let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_replaced_whole_and_nothing_is_left_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        write_atomically(&path, b"the first contents").unwrap();
        let reader = File::open(&path).unwrap();
        write_atomically(&path, b"the second").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"the second");
        assert_eq!(io::read_to_string(reader).unwrap(), "the first contents");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
