//! The options that stop a run and take it up again.

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use x68kit_debug::{Error, Session, SnapshotError, snapshot_config};
use x68kit_machine::config::Firmware;

use crate::console::{self, Console};

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Debugging")]
pub(crate) struct SnapshotArgs {
    /// Go on from a snapshot of PROGRAM
    #[arg(long, value_name = "FILE")]
    pub(crate) load_snapshot: Option<PathBuf>,
    /// Save the machine when the run stops, as at --frames, --max-cycles or Ctrl-C
    #[arg(long, value_name = "FILE")]
    pub(crate) save_snapshot: Option<PathBuf>,
    /// Load a snapshot even if it was taken of other code, or with other arguments or settings
    #[arg(long = "force-snapshot")]
    force: bool,
}

impl SnapshotArgs {
    pub(crate) fn load(
        &self,
        session: &mut Session,
        console: &mut Console,
        path: &Path,
    ) -> anyhow::Result<()> {
        let load = if self.force { Session::load_any } else { Session::load };
        console.jump(session, |session, host| load(session, host, path)).map_err(
            |error| match error {
                Error::Load { reason: SnapshotError::Mismatch(_), .. } => {
                    anyhow!("{error}; --force-snapshot loads it regardless")
                }
                error => error.into(),
            },
        )
    }

    /// Our DOS, if `program` may be a disk that boots but its snapshot was taken on that.
    pub(super) fn dos_for(&self, program: &Path) -> Option<Firmware> {
        let is_volume = program.ancestors().any(x68kit_host::is_volume);
        let config = snapshot_config(self.load_snapshot.as_deref().filter(|_| is_volume)?)?;
        config.firmware.filter(|&firmware| firmware == Firmware::Dos)
    }

    /// Saves the machine at the end of the run, if that was asked for.
    pub(super) fn finish(&self, session: &Session, console: &mut Console) -> anyhow::Result<()> {
        match self.save_snapshot.as_ref().map(|path| session.save(console, path)) {
            // The guest's own status tells how it ended.
            Some(Err(error @ Error::Save { reason: SnapshotError::Ended, .. })) => {
                console::warn(&error.to_string());
            }
            saved => _ = saved.transpose()?,
        }
        Ok(())
    }
}
