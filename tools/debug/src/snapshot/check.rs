//! Whether a snapshot belongs to the program that is to be run.

use x68kit_formats::sjis;
use x68kit_human68k::LoadedProgram;
use x68kit_machine::drives::{Access, FileSystem, SavedFiles, Timestamp};
use x68kit_machine::{Machine, Mismatch, Origin};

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
