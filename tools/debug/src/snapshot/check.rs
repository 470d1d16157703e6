//! Whether a snapshot belongs to the program that is to be run, and which file is that program's.

use std::path::{Path, PathBuf};

use x68kit_formats::sjis;
use x68kit_human68k::LoadedProgram;
use x68kit_machine::drives::{Access, FileSystem, SavedFiles, Timestamp};
use x68kit_machine::{Machine, Mismatch, Origin};

use super::{SnapshotError, read_machine};

const EXTENSION: &str = "snapshot";

/// Checks the first program and the settings, and then the programs that it has started.
pub(super) fn same_run(
    expected: &Origin,
    saved: &Machine,
    saved_files: &SavedFiles,
    files: &mut dyn FileSystem,
) -> Result<(), Mismatch> {
    expected.check(saved.origin())?;
    let started =
        saved.firmware().programs().iter().skip(usize::from(!expected.program.is_batch_file()));
    // The snapshot brings its archives and disks back as they were.
    let mut in_folders = started.filter(|program| !saved_files.has_volume(program.path.drive));
    match in_folders.find(|program| is_rebuilt(program, files) == Some(true)) {
        Some(program) => Err(Mismatch::Code(sjis::decode(program.path.name().unwrap_or_default()))),
        None => Ok(()),
    }
}

/// `None` if there is no telling, as when its file has gone.
fn is_rebuilt(program: &LoadedProgram, files: &mut dyn FileSystem) -> Option<bool> {
    const CHUNK: u32 = 1 << 20;
    let (checksum, mut hasher) = (program.checksum?, crc32fast::Hasher::new());
    let size = files.entry(&program.path).ok()?.metadata.size;
    let file = files.open(&program.path, Access::Read).ok()?;
    let read = (0..size).step_by(CHUNK as usize).try_for_each(|position| {
        files.read(file, position, CHUNK).map(|bytes| hasher.update(&bytes))
    });
    files.close(file, Timestamp::default()).and(read).ok()?;
    Some(hasher.finalize() != checksum)
}

/// Whether `path` holds a machine that can run on, or may do for a later release.
pub(super) fn is_worth_keeping(path: &Path) -> bool {
    path.is_file()
        && match read_machine(path) {
            Ok(machine) => machine.ending().is_none(),
            Err(error) => !matches!(error, SnapshotError::Foreign | SnapshotError::Damaged(_)),
        }
}

/// The file in the current folder that a program's snapshot is loaded from when the user names none:
/// `NAME.snapshot`, unless the program has one with its own mark in the name.
pub(crate) fn default_source(name: &str, origin: &Origin) -> PathBuf {
    Some(marked(name, origin)).filter(|path| path.exists()).unwrap_or_else(|| plain(name))
}

/// The file that it is saved to, which is never another program's.
pub(crate) fn default_destination(name: &str, origin: &Origin) -> PathBuf {
    let source = default_source(name, origin);
    let is_own = |saved: Machine| saved.origin().program.title() == origin.program.title();
    if !source.exists() || read_machine(&source).is_ok_and(is_own) {
        source
    } else {
        marked(name, origin)
    }
}

fn plain(name: &str) -> PathBuf {
    format!("{name}.{EXTENSION}").into()
}

fn marked(name: &str, origin: &Origin) -> PathBuf {
    let title = origin.program.title().map(|title| title.to_string()).unwrap_or_default();
    format!("{name}-{title:.8}.{EXTENSION}").into()
}
