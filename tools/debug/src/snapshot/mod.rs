//! The whole machine in a file.
//!
//! The contents are CBOR with field names. Any change of a stored type needs a step in
//! [`migration`], and the samples in `tests/debug/samples` fail without it.

mod check;
mod container;
#[cfg(not(target_family = "wasm"))]
mod file;
mod migration;

use std::io;

use ciborium::Value;
use serde::{Deserialize, Serialize};
use x68kit_machine::drives::{FileError, RestoreError, SavedFiles};
use x68kit_machine::{Disk, Host, Machine, Mismatch, Origin};

use crate::codec::encode;
#[cfg(not(target_family = "wasm"))]
pub use file::snapshot_config;

/// Why a snapshot cannot be saved or loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message is its description")]
pub enum SnapshotError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a snapshot")]
    Foreign,
    #[error("it has format version {0}, and this x68kit reads 1 to {known}", known = migration::VERSION)]
    Version(u32),
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error(transparent)]
    Mismatch(#[from] Mismatch),
    #[error("the program has ended, and the file holds a machine that can still run")]
    Ended,
    #[error("a file that the program has open cannot be read: {0}")]
    OpenFile(FileError),
    #[error(transparent)]
    Files(#[from] RestoreError),
    #[error("it was taken with the disk {0}, which this run lacks")]
    MissingDisk(String),
    #[error("gdb has gone back in time, and the drives cannot follow")]
    InThePast,
}

#[derive(Serialize, Deserialize)]
struct Contents<M> {
    machine: M,
    files: SavedFiles,
}

/// The bytes of the file.
pub(crate) fn save(machine: &Machine, host: &mut dyn Host) -> Result<Vec<u8>, SnapshotError> {
    let files = host.files().save().map_err(SnapshotError::OpenFile)?;
    let mut contents = Vec::new();
    encode(&Contents { machine, files }, &mut contents);
    let mut file = Vec::new();
    container::seal(&contents, &mut file)?;
    Ok(file)
}

/// Also puts the host's drives back. On failure they are left alone. With nothing `expected`, the
/// snapshot may be of any program.
pub(crate) fn load(
    present: &Machine,
    expected: Option<&Origin>,
    host: &mut dyn Host,
    file: &[u8],
) -> Result<Machine, SnapshotError> {
    let Contents { machine, files } = parse(file)?;
    if !machine.hardware().is_plausible(machine.cycles()) {
        return Err(SnapshotError::Damaged("no run leads to the state of its chips".into()));
    }
    if let Some(expected) = expected {
        check::same_run(expected, &machine, &files, host.files())?;
    }
    let is_here = |disk: &Disk| present.hardware().disks().any(|it| it.id.digest == disk.id.digest);
    if let Some(disk) = machine.hardware().disks().find(|disk| !is_here(disk)) {
        return Err(SnapshotError::MissingDisk(disk.id.name.clone()));
    }
    host.files().restore(&files)?;
    Ok(machine)
}

fn parse(file: &[u8]) -> Result<Contents<Machine>, SnapshotError> {
    let contents = read(file)?.deserialized();
    contents.map_err(|ciborium::value::Error::Custom(reason)| SnapshotError::Damaged(reason))
}

/// The contents of a file of any version, as the current one has them.
fn read(file: &[u8]) -> Result<Value, SnapshotError> {
    let (version, bytes) = container::unseal(file)?;
    let mut contents = ciborium::from_reader(&bytes[..])
        .map_err(|error| SnapshotError::Damaged(error.to_string()))?;
    migration::migrate(&mut contents, version)?;
    Ok(contents)
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    /// The path of the first thing in `stored` that `loaded` does not have.
    fn first_loss(stored: &Value, loaded: &Value) -> Option<String> {
        match (stored, loaded) {
            (Value::Map(stored), Value::Map(loaded)) => stored.iter().find_map(|(key, stored)| {
                let loaded = loaded.iter().find(|(other, _)| other == key);
                let rest = loaded.map_or(Some(String::new()), |it| first_loss(stored, &it.1))?;
                Some(format!(".{}{rest}", key.as_text().unwrap_or("?")))
            }),
            (Value::Array(stored), Value::Array(loaded)) if stored.len() == loaded.len() => {
                let mut items = stored.iter().zip(loaded).enumerate();
                items.find_map(|(index, (a, b))| Some(format!(".{index}{}", first_loss(a, b)?)))
            }
            _ => (stored != loaded).then(String::new),
        }
    }

    /// Deserialising passes over a field that it does not know, such as one that has been renamed.
    #[test]
    fn nothing_in_a_released_snapshot_is_dropped() {
        let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/debug/samples");
        let releases = samples.read_dir().unwrap().flat_map(|it| it.unwrap().path().read_dir());
        let mut paths: Vec<_> = releases.flatten().map(|it| it.unwrap().path()).collect();
        paths.retain(|path| path.extension().is_some_and(|it| it == "snapshot"));
        assert!(!paths.is_empty());
        for path in paths {
            let stored = read(&std::fs::read(&path).unwrap()).unwrap();
            let loaded: Contents<Machine> = stored.deserialized().unwrap();
            let loss = first_loss(&stored, &Value::serialized(&loaded).unwrap());
            assert_eq!(loss, None, "{} needs a migration step", path.display());
        }
    }
}
