//! Snapshots as files of the host's, and which file is a program's own.

use std::path::{Path, PathBuf};

use x68kit_host::file;
use x68kit_machine::{Config, Host, Machine, Origin};

use super::{SnapshotError, container, parse};
use crate::{Error, Session};

const EXTENSION: &str = "snapshot";

impl Session {
    /// Writes the machine and its open files to a snapshot, atomically. A machine that has ended
    /// does not replace one that can run.
    pub fn save(&self, host: &mut dyn Host, path: &Path) -> Result<(), Error> {
        let saved = if self.machine().ending().is_some() && is_worth_keeping(path) {
            Err(SnapshotError::Ended)
        } else {
            self.snapshot(host).and_then(|bytes| Ok(file::replace(path, &bytes)?))
        };
        saved.map_err(|reason| Error::Save { path: path.into(), reason })
    }

    /// Goes on from a snapshot of the same code, arguments and settings. On failure nothing changes.
    pub fn load(&mut self, host: &mut dyn Host, path: &Path) -> Result<(), Error> {
        self.resume_from(host, path, Some(&self.origin().clone()))?;
        if self.origin().is_unverified_by(self.machine().origin()) {
            host.notice(&format!(
                "{} does not record its code, arguments or date, so it runs with those that it had",
                path.display()
            ));
        }
        Ok(())
    }

    /// As [`load`](Self::load), whatever the snapshot was taken of.
    pub fn load_any(&mut self, host: &mut dyn Host, path: &Path) -> Result<(), Error> {
        self.resume_from(host, path, None)
    }

    /// The program's own snapshot in the current folder, where `name` is what the user calls it.
    pub fn default_snapshot_source(&self, name: &str) -> PathBuf {
        default_source(name, self.origin())
    }

    /// Where to save that, so that it never replaces another program's.
    pub fn default_snapshot_destination(&self, name: &str) -> PathBuf {
        default_destination(name, self.origin())
    }

    fn resume_from(
        &mut self,
        host: &mut dyn Host,
        path: &Path,
        expected: Option<&Origin>,
    ) -> Result<(), Error> {
        self.refuse_under_gdb()?;
        let loaded = read(path).and_then(|bytes| self.restore(host, &bytes, expected));
        loaded.map_err(|reason| Error::Load { path: path.into(), reason })
    }
}

/// The configuration of the machine in a snapshot, if that can be read.
pub fn snapshot_config(path: &Path) -> Option<Config> {
    read_machine(path).ok().map(|machine| machine.config().clone())
}

fn read(path: &Path) -> Result<Vec<u8>, SnapshotError> {
    Ok(file::read(path, container::MEGABYTES)?)
}

fn read_machine(path: &Path) -> Result<Machine, SnapshotError> {
    parse(&read(path)?).map(|contents| contents.machine)
}

/// Whether `path` holds a machine that can run on, or may do for a later release.
fn is_worth_keeping(path: &Path) -> bool {
    path.is_file()
        && match read_machine(path) {
            Ok(machine) => machine.ending().is_none(),
            Err(error) => !matches!(error, SnapshotError::Foreign | SnapshotError::Damaged(_)),
        }
}

/// The file in the current folder that a program's snapshot is loaded from when the user names none:
/// `NAME.snapshot`, unless the program has one with its own mark in the name.
fn default_source(name: &str, origin: &Origin) -> PathBuf {
    Some(marked(name, origin)).filter(|path| path.exists()).unwrap_or_else(|| plain(name))
}

/// The file that it is saved to, which is never another program's.
fn default_destination(name: &str, origin: &Origin) -> PathBuf {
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
