//! The options that `run` and `play` share: what the machine is, what it is given, and what the
//! run leaves behind.

mod run;
mod snapshots;

use std::ffi::OsString;
use std::path::PathBuf;

use x68kit_host::file;
use x68kit_host::saves::Store;
use x68kit_machine::BootError;
use x68kit_machine::config::spelling::count;
use x68kit_player::Script;

use crate::build::CargoArgs;
use crate::capture::CaptureArgs;
use crate::config::ConfigArgs;
use crate::destination::{Kind, OutputGuard};
use crate::observe::ObserveArgs;
use crate::peripherals::PeripheralArgs;
use crate::saves::StoreArgs;
use crate::tier::TierArgs;
pub(crate) use run::{FrontEnd, Run};
pub(crate) use snapshots::SnapshotArgs;

#[derive(clap::Args)]
#[command(next_help_heading = "Machine")]
pub(crate) struct LaunchArgs {
    #[command(flatten)]
    config: ConfigArgs,
    #[command(flatten)]
    cargo: CargoArgs,
    #[command(flatten)]
    tier: TierArgs,
    /// Start with archives, disks and SRAM as they came, and keep nothing that is saved on them
    #[arg(long, help_heading = "Machine")]
    no_saves: bool,
    #[command(flatten)]
    store: StoreArgs,

    /// Play keys, joystick and mouse from a script
    #[arg(long, value_name = "FILE", help_heading = "Input and limits")]
    input: Option<PathBuf>,
    /// Stop after N video frames, with status 0
    #[arg(long, value_name = "N", value_parser = count, help_heading = "Input and limits")]
    frames: Option<u64>,
    /// Give up after N cycles, with status 124
    #[arg(long, value_name = "N", value_parser = count, help_heading = "Input and limits")]
    max_cycles: Option<u64>,
    /// End stderr with `cycles=N instructions=N`
    #[arg(long, help_heading = "Output")]
    stats: bool,
    /// Convert output to UTF-8 even when it goes to a file or a pipe
    #[arg(long, help_heading = "Output")]
    utf8: bool,
    #[command(flatten)]
    capture: CaptureArgs,
    #[command(flatten)]
    peripherals: PeripheralArgs,
    #[command(flatten)]
    pub(crate) observe: ObserveArgs,
    #[command(flatten)]
    pub(crate) snapshots: SnapshotArgs,
}

impl LaunchArgs {
    /// Checks these options' outputs, after the one that is the command's `own`. A snapshot may
    /// replace the one that the run went on from.
    pub(crate) fn check_outputs(
        &self,
        command: &[OsString],
        own: impl FnOnce(&mut OutputGuard) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let config = &self.config.0;
        let inputs = [
            self.input.as_deref(),
            self.observe.input(),
            self.peripherals.input(),
            config.rom.as_deref(),
            config.system.as_deref(),
        ];
        let guard = &mut OutputGuard::for_run(command, &inputs);
        own(guard)?;
        self.capture.check_outputs(guard)?;
        self.peripherals.check_outputs(guard)?;
        self.observe.check_outputs(guard)?;
        guard.check("--save-snapshot", self.snapshots.save_snapshot.as_deref(), Kind::Snapshot)
    }

    fn store(&self) -> Option<Store> {
        (!self.no_saves).then(|| self.store.store())
    }

    /// An empty one if none is given.
    fn script(&self) -> Result<Script, BootError> {
        let Some(path) = &self.input else { return Ok(Script::default()) };
        let bytes = file::read(path, Script::FILE_MEGABYTES).map_err(|error| {
            BootError::Setting(format!("cannot read {}: {error}", path.display()))
        })?;
        Script::from_bytes(&bytes)
            .map_err(|error| BootError::Setting(format!("{}: {error}", path.display())))
    }
}
