//! Reading and replacing whole files on the host, without surprises.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Component, Path, PathBuf, Prefix};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use atomic_write_file::AtomicWriteFile;
use x68kit_formats::check_size;

/// How many symbolic links in a row are followed, as on Linux.
const MAX_LINKS: usize = 40;

/// The contents of a file of at most `megabytes`. A larger one is refused without being read, and
/// a pipe or a device as soon as it passes the limit.
pub fn read(path: &Path, megabytes: u32) -> io::Result<Vec<u8>> {
    // Windows would say that access is denied.
    let file =
        File::open(path).map_err(|error| if path.is_dir() { is_a_folder() } else { error })?;
    let size = file.metadata()?.len();
    check_size(size, megabytes)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size as usize)?;
    file.take((u64::from(megabytes) << 20) + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64, megabytes)?;
    Ok(bytes)
}

fn is_a_folder() -> io::Error {
    io::Error::new(ErrorKind::IsADirectory, "it is a folder")
}

/// The absolute name of an existing file, with links resolved. Unlike the standard library's, it
/// starts with `\\?\` on Windows only where it must: cargo and GCC do not take that form.
pub fn canonicalize(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    dunce::canonicalize(path)
}

/// The one absolute name of the file that writing to `path` reaches, which need not exist yet.
pub fn resolve(path: &Path) -> PathBuf {
    let mut path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    let from_existing = |existing: &Path| {
        let rest = path.strip_prefix(existing).ok()?;
        Some(canonicalize(existing).ok()?.iter().chain(rest).collect())
    };
    path.ancestors().find_map(from_existing).unwrap_or(path)
}

/// The way to `path` from `folder`, which stays the same if the two move together.
pub fn relative(path: &Path, folder: &Path) -> PathBuf {
    let (path, folder) = (resolve(path), resolve(folder));
    let shared = path.iter().zip(&folder).take_while(|(a, b)| a == b).count();
    let up = folder.iter().skip(shared).map(|_| "..".as_ref());
    up.chain(path.iter().skip(shared)).collect()
}

/// Whether `path` is a device, a pipe or this process's own output, which are written to in place.
pub fn is_stream(path: &Path) -> bool {
    own_output(path).is_some()
        || is_windows_device(path)
        || fs::metadata(path).is_ok_and(|it| !it.is_file() && !it.is_dir())
}

/// Such as `NUL`, `CON` or `\\.\pipe\NAME`. Windows makes their absolute names start with `\\.\`.
fn is_windows_device(path: &Path) -> bool {
    let absolute = std::path::absolute(path).unwrap_or_default();
    let Some(Component::Prefix(prefix)) = absolute.components().next() else { return false };
    matches!(prefix.kind(), Prefix::DeviceNS(name) if !name.as_encoded_bytes().ends_with(b":"))
}

/// Opening one of these again would empty the file that the shell has redirected it to. The names
/// work on Windows too.
fn own_output(path: &Path) -> Option<io::Result<File>> {
    match path.to_str()? {
        "/dev/stdout" => Some(duplicate(&io::stdout())),
        "/dev/stderr" => Some(duplicate(&io::stderr())),
        _ => None,
    }
}

#[cfg(unix)]
fn duplicate(stream: &impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
fn duplicate(stream: &impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

/// Refuses a folder, and a file that is write-protected. Renaming over it would not.
pub fn check_replaceable(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(old) if old.is_dir() => Err(is_a_folder()),
        Ok(old) if old.is_file() && old.permissions().readonly() => {
            Err(io::Error::new(ErrorKind::PermissionDenied, "it is write-protected"))
        }
        Ok(old) if old.is_file() => File::options().write(true).open(path).map(drop),
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        _ => Ok(()),
    }
}

/// Gives the file at `path` these contents, as a [`Replacement`] does.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Replacement::with_contents(path, bytes)?.commit()
}

/// A file that is being written, of which nobody ever sees a part: it takes its place in one step,
/// and until then an older one stays as it was.
///
/// A link is followed and a file keeps its permissions. A [stream](is_stream) is simply written to.
pub struct Replacement {
    /// `None` for a stream.
    pending: Option<AtomicWriteFile>,
    writer: Writer,
}

impl Replacement {
    /// Starts an empty file beside `path`. On Linux it has no name yet, so that a process that is
    /// killed leaves nothing behind.
    pub fn begin(path: &Path) -> io::Result<Self> {
        let (file, pending) = if is_stream(path) {
            (own_output(path).unwrap_or_else(|| File::options().write(true).open(path))?, None)
        } else {
            check_replaceable(path)?;
            let pending = AtomicWriteFile::open(resolve(path))?;
            (pending.as_file().try_clone()?, Some(pending))
        };
        Ok(Self { pending, writer: Writer { file: file.into(), has_failed: Arc::default() } })
    }

    /// Starts a file, and writes all of it.
    pub fn with_contents(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let replacement = Self::begin(path)?;
        replacement.writer().write_all(bytes)?;
        Ok(replacement)
    }

    /// A handle to write through, unbuffered.
    pub fn writer(&self) -> Writer {
        self.writer.clone()
    }

    /// Puts the file in its place, unless a write has failed. One that is dropped leaves no trace.
    pub fn commit(self) -> io::Result<()> {
        if self.writer.has_failed.load(Ordering::Relaxed) {
            return Err(io::Error::other("a part of it could not be written"));
        }
        self.pending.map_or(Ok(()), AtomicWriteFile::commit)
    }
}

/// Writes to a [`Replacement`], from any thread.
#[derive(Clone)]
pub struct Writer {
    file: Arc<File>,
    has_failed: Arc<AtomicBool>,
}

impl Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).inspect_err(|error| {
            self.has_failed.fetch_or(error.kind() != ErrorKind::Interrupted, Ordering::Relaxed);
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for Writer {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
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
        drop(Replacement::with_contents(&path, b"abandoned").unwrap());
        assert_eq!(fs::read(&path).unwrap(), b"the second");
        assert_eq!(io::read_to_string(reader).unwrap(), "the first contents");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_even_if_its_file_is_yet_to_be_made() {
        let folder = tempfile::tempdir().unwrap();
        let [link, file] = ["link", "file"].map(|name| folder.path().join(name));
        std::os::unix::fs::symlink("file", &link).unwrap();
        replace(&link, b"contents").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(file).unwrap(), b"contents");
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
