//! The whole machine in a file.
//!
//! The contents are CBOR with field names. A later release may therefore add a field, with
//! `#[serde(default)]`, and still open every older file; `tests/debug/samples` holds it to that.

mod container;

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};
use x68kit_formats::host_file;
use x68kit_machine::drives::{FileError, RestoreError, SavedFiles};
use x68kit_machine::{Host, Machine};

use crate::codec::{decode, encode};

/// Why a snapshot cannot be saved or loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message is its description")]
pub enum SnapshotError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a snapshot")]
    Foreign,
    #[error("it has format version {0}, and this x68kit reads version {known}", known = container::VERSION)]
    Version(u32),
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error("it is a snapshot of {0}")]
    OtherProgram(String),
    #[error("a file that the program has open cannot be read: {0}")]
    OpenFile(FileError),
    #[error(transparent)]
    Files(#[from] RestoreError),
    #[error("gdb has gone back in time, and the drives cannot follow")]
    InThePast,
}

#[derive(Serialize, Deserialize)]
struct Contents<M> {
    /// The file name of the program that the run began with, unless that was a batch file.
    program: Option<String>,
    machine: M,
    files: SavedFiles,
}

/// Replaces `path` in one step, so that a failure leaves an older snapshot as it was.
pub(crate) fn save(
    program: Option<&str>,
    machine: &Machine,
    host: &mut dyn Host,
    path: &Path,
) -> Result<(), SnapshotError> {
    let files = host.files().save().map_err(SnapshotError::OpenFile)?;
    let mut contents = Vec::new();
    encode(&Contents { program: program.map(String::from), machine, files }, &mut contents);
    let mut file = Vec::new();
    container::seal(&contents, &mut file)?;
    Ok(host_file::replace(path, &file)?)
}

/// Also puts the host's drives back. On failure they are left alone.
pub(crate) fn load(
    expected: Option<&str>,
    host: &mut dyn Host,
    path: &Path,
) -> Result<Machine, SnapshotError> {
    let contents = container::unseal(&host_file::read(path, container::MEGABYTES)?)?;
    let Contents::<Machine> { program, machine, files } =
        decode(&mut &contents[..]).map_err(|error| SnapshotError::Damaged(error.to_string()))?;
    if !machine.hardware().is_plausible(machine.cycles()) {
        return Err(SnapshotError::Damaged("no run leads to the state of its chips".into()));
    }
    if let Some((saved, expected)) = program.zip(expected)
        && !saved.eq_ignore_ascii_case(expected)
    {
        return Err(SnapshotError::OtherProgram(saved));
    }
    host.files().restore(&files)?;
    Ok(machine)
}
