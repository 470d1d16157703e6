//! Reading and replacing whole files on the host, without surprises.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// The contents of a file of at most `megabytes`. A larger one is refused without being read, and
/// a pipe or a device as soon as it passes the limit.
pub fn read(path: &Path, megabytes: u32) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    check_size(size, megabytes)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size as usize)?;
    file.take((u64::from(megabytes) << 20) + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64, megabytes)?;
    Ok(bytes)
}

/// Refuses a file of more than `megabytes`.
pub fn check_size(bytes: u64, megabytes: u32) -> io::Result<()> {
    let refusal =
        || io::Error::new(ErrorKind::FileTooLarge, format!("it is larger than {megabytes} MB"));
    (bytes <= u64::from(megabytes) << 20).then_some(()).ok_or_else(refusal)
}

/// Gives the file at `path` these contents, as a [`Replacement`] does.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let replacement = Replacement::begin(path)?;
    replacement.file().write_all(bytes)?;
    replacement.commit()
}

/// A file that is being written, of which nobody ever sees a part: it takes its place in one step,
/// and until then an older one stays as it was.
///
/// A link is followed and a file keeps its permissions. A device or a pipe is simply written to.
pub struct Replacement {
    file: File,
    /// Where it lies for now, and where it goes.
    paths: Option<(TempPath, PathBuf)>,
}

impl Replacement {
    /// Starts an empty file beside `path`.
    pub fn begin(path: &Path) -> io::Result<Self> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok(Self { file: File::create(path)?, paths: None });
        }
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        // The builder's own way to create a file would keep other users from reading it.
        let scratch = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
        let (file, scratch) = scratch.into_parts();
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { file, paths: Some((scratch, path)) })
    }

    /// The file to write to.
    pub fn file(&self) -> &File {
        &self.file
    }

    /// Puts the file in its place. One that is dropped instead leaves no trace.
    pub fn commit(self) -> io::Result<()> {
        let Some((scratch, path)) = self.paths else { return Ok(()) };
        self.file.sync_all()?;
        Ok(scratch.persist(path)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_replaced_whole_or_not_at_all_and_nothing_is_left_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        replace(&path, b"the first contents").unwrap();
        let reader = File::open(&path).unwrap();
        replace(&path, b"the second").unwrap();
        Replacement::begin(&path).unwrap().file().write_all(b"abandoned").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"the second");
        assert_eq!(io::read_to_string(reader).unwrap(), "the first contents");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_file_may_reach_its_limit_but_not_pass_it() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(1 << 20).unwrap();
        assert_eq!(read(file.path(), 1).unwrap().len(), 1 << 20);
        file.as_file().set_len((1 << 20) + 1).unwrap();
        assert_eq!(read(file.path(), 1).unwrap_err().to_string(), "it is larger than 1 MB");
    }

    #[cfg(unix)]
    #[test]
    fn an_endless_stream_is_refused() {
        assert_eq!(read(Path::new("/dev/zero"), 1).unwrap_err().kind(), ErrorKind::FileTooLarge);
    }
}
