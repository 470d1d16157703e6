//! The options that `run` and `play` share: what the machine is, and what it is given.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use x68kit_host::file;
use x68kit_machine::config::spelling::count;
use x68kit_machine::{BootError, Booted, Config, Machine, Setup, Sharing};
use x68kit_player::{Limits, Script};

use crate::build::{CargoArgs, is_project};
use crate::config::ConfigArgs;
use crate::console;
use crate::tier::TierArgs;

#[derive(clap::Args)]
#[command(next_help_heading = "Machine")]
pub(crate) struct LaunchArgs {
    #[command(flatten)]
    config: ConfigArgs,
    #[command(flatten)]
    cargo: CargoArgs,
    #[command(flatten)]
    tier: TierArgs,

    /// Play keys, joystick and mouse from a script
    #[arg(long, value_name = "FILE", help_heading = "Input and limits")]
    pub(crate) input: Option<PathBuf>,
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
    pub(crate) utf8: bool,
}

impl LaunchArgs {
    pub(crate) fn limits(&self) -> Limits {
        Limits { cycles: self.max_cycles, frames: self.frames }
    }

    pub(crate) fn has_script(&self) -> bool {
        self.input.is_some()
    }

    /// Boots `program`. Also gives the input script, which is empty if there is none.
    pub(crate) fn boot(
        &self,
        program: &Path,
        arguments: &[OsString],
        sharing: Sharing,
    ) -> anyhow::Result<(Booted, Script)> {
        let script = self.input.as_deref().map(read_script).transpose()?.unwrap_or_default();

        let is_built_in = program.to_str().and_then(x68kit_roms::guest).is_some();
        let project = (!is_built_in && is_project(program)).then_some(program);
        let built = self.cargo.build(project)?;
        let program = built.as_ref().map_or(program, |guest| &guest.path);

        let mut now = Config::default();
        now.date = Some(x68kit_host::now());
        let setup = Setup::new(program)
            .arguments(arguments)
            .current_folder(".")
            .default_folder(".", sharing);
        let setup = script.configure(setup.defaults(now)).config(self.config.0.clone());

        let mut booted = setup.boot()?;
        booted.machine.set_tier(self.tier.tier());
        for warning in &booted.warnings {
            console::warn(warning);
        }
        Ok((booted, script))
    }

    /// Prints the line that `--stats` asks for.
    pub(crate) fn print_stats(&self, machine: &Machine) -> io::Result<()> {
        if self.stats {
            let (cycles, instructions) = (machine.cycles().0, machine.instructions());
            writeln!(io::stderr(), "cycles={cycles} instructions={instructions}")?;
        }
        Ok(())
    }
}

fn read_script(path: &Path) -> Result<Script, BootError> {
    let bytes = file::read(path, Script::FILE_MEGABYTES)
        .map_err(|error| BootError::Setting(format!("cannot read {}: {error}", path.display())))?;
    Script::from_bytes(&bytes)
        .map_err(|error| BootError::Setting(format!("{}: {error}", path.display())))
}
