//! Reads and writes the files of cases.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use x68kit_host::file::{self, Replacement};
use x68kit_player::Script;

/// The most that a case takes. It may hold a script.
const TEXT_MEGABYTES: u32 = Script::FILE_MEGABYTES;
/// The most that a file takes which a case gives or expects: as much as a stream may.
pub(crate) const CONTENT_MEGABYTES: u32 = 64;

/// The mark that editors on Human68k and MS-DOS end a file with.
const END_OF_FILE: char = '\x1A';

/// The bytes of a file that a case gives or expects.
pub(crate) fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    read_up_to(path, CONTENT_MEGABYTES)
}

/// The text of a file in UTF-8, or in whatever encoding its byte order mark names. What is not
/// valid becomes U+FFFD, which does no harm in a comment.
pub(crate) fn read_text(path: &Path) -> anyhow::Result<String> {
    let bytes = read_up_to(path, TEXT_MEGABYTES)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    Ok(text.trim_end_matches(END_OF_FILE).to_owned())
}

pub(crate) fn read_script(path: &Path) -> anyhow::Result<Script> {
    let bytes = read_up_to(path, Script::FILE_MEGABYTES)?;
    Script::from_bytes(&bytes).with_context(|| path.display().to_string())
}

/// Replaces each file in one step, making any folders above it. None is replaced unless all could
/// be written.
pub(crate) fn write(files: &[(PathBuf, Vec<u8>)]) -> anyhow::Result<()> {
    let failure = |path: &Path| format!("cannot write {}", path.display());
    let mut written = Vec::new();
    for (path, bytes) in files {
        let replacement = fs::create_dir_all(path.parent().unwrap_or(path))
            .and_then(|()| Replacement::with_contents(path, bytes));
        written.push((path, replacement.with_context(|| failure(path))?));
    }
    written.into_iter().try_for_each(|(path, file)| file.commit().with_context(|| failure(path)))
}

fn read_up_to(path: &Path, megabytes: u32) -> anyhow::Result<Vec<u8>> {
    file::read(path, megabytes).with_context(|| format!("cannot read {}", path.display()))
}
