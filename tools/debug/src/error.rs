//! The errors of a session. A guest's own failure is an `Ending` instead.

use std::io;
use std::path::PathBuf;

use x68kit_machine::drives::RestoreError;

use crate::SnapshotError;

/// Why a session cannot do what it was asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message is its description")]
pub enum Error {
    #[error("cannot write the trace: {0}")]
    Trace(io::Error),
    #[error("cannot write the profile: {0}")]
    Profile(io::Error),
    #[error("the program has no symbol `{0}` to trace")]
    UnknownSymbol(String),
    #[error("cannot serve gdb: {0}")]
    Gdb(io::Error),
    #[error("cannot save the snapshot {}: {reason}", path.display())]
    Save { path: PathBuf, reason: SnapshotError },
    #[error("cannot load the snapshot {}: {reason}", path.display())]
    Load { path: PathBuf, reason: SnapshotError },
    #[error("cannot rewind: that moment was not recorded")]
    NoHistory,
    #[error("cannot rewind: {0}")]
    Rewind(RestoreError),
    #[error("gdb has control of the machine; use its reverse commands, or detach it first")]
    HeldByGdb,
}
