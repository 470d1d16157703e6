//! The options that `run` and `play` share: what the machine is, and what it is given.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use x68kit_harness::{Limits, Script};
use x68kit_machine::drives::FileDates;
use x68kit_machine::{BootError, Booted, DateTime, Machine, Setup};

use crate::build::{CargoArgs, is_project};
use crate::console;
use crate::tier::TierArgs;

#[derive(clap::Args)]
#[command(next_help_heading = "Machine")]
pub(crate) struct LaunchArgs {
    /// Mount a folder, an LZH or ZIP archive, or an XDF or DIM image [default: A=.]
    #[arg(long, value_name = "A=PATH", value_parser = drive)]
    drive: Vec<(char, PathBuf)>,
    /// Mount a drive that the guest cannot change
    #[arg(long, value_name = "A=PATH", value_parser = drive)]
    read_only: Vec<(char, PathBuf)>,
    /// The guest's first directory, such as 'B:\GAME' [default: the current folder]
    #[arg(long, value_name = "DIR")]
    start_in: Option<String>,
    /// Set a variable of the guest's environment
    #[arg(long, value_name = "NAME=VALUE", value_parser = variable)]
    env: Vec<(String, String)>,
    /// The guest's date and time at the start, such as 1993-04-05T12:00:00 [default: now]
    #[arg(long)]
    date: Option<DateTime>,
    /// Main memory, from 1 to 12 MB
    #[arg(long, value_name = "MB", default_value = "12", value_parser = megabytes)]
    memory: u32,
    /// The CPU's clock
    #[arg(long, value_name = "MHZ", default_value = "10", value_parser = hertz)]
    clock: u32,
    #[command(flatten)]
    cargo: CargoArgs,
    #[command(flatten)]
    tier: TierArgs,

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
    pub(crate) utf8: bool,
}

impl LaunchArgs {
    pub(crate) fn limits(&self) -> Limits {
        Limits { cycles: self.max_cycles, frames: self.frames }
    }

    pub(crate) fn has_script(&self) -> bool {
        self.input.is_some()
    }

    /// Boots `program`. Also gives the input script, empty if there is none, dated as the run is.
    pub(crate) fn boot(
        &self,
        program: &Path,
        arguments: &[OsString],
    ) -> anyhow::Result<(Booted, Script)> {
        let mut script = self.input.as_deref().map(read_script).transpose()?.unwrap_or_default();
        let given_date = self.date.or(script.date);
        let date = given_date.unwrap_or_else(|| DateTime::from_system_time(SystemTime::now()));
        script.date = Some(date);

        let is_built_in = program.to_str().and_then(x68kit_roms::guest).is_some();
        let project = (!is_built_in && is_project(program)).then_some(program);
        let built = self.cargo.build(project)?;
        let program = built.as_ref().map_or(program, |guest| &guest.path);

        let mut setup = Setup::new(program).arguments(arguments).current_folder(".");
        setup = setup.date(date).memory_megabytes(self.memory).clock_hz(self.clock);
        if given_date.is_none() {
            setup = setup.file_dates(FileDates::Host);
        }
        if !self.drive.iter().chain(&self.read_only).any(|&(letter, _)| letter == 'A') {
            setup = setup.drive('A', ".");
        }
        setup = self.drive.iter().fold(setup, |setup, (letter, path)| setup.drive(*letter, path));
        setup = self
            .read_only
            .iter()
            .fold(setup, |setup, (letter, path)| setup.read_only_drive(*letter, path));
        setup = self.env.iter().fold(setup, |setup, (name, value)| setup.env(name, value));
        setup = self.start_in.iter().fold(setup, Setup::start_in);

        let mut booted = setup.boot()?;
        booted.machine.set_tier(self.tier.tier());
        for warning in &booted.warnings {
            console::warn(warning);
        }
        Ok((booted, script))
    }

    /// Prints the line that `--stats` asks for.
    pub(crate) fn print_stats(&self, machine: &Machine) {
        if self.stats {
            eprintln!("cycles={} instructions={}", machine.cycles().0, machine.instructions());
        }
    }
}

fn read_script(path: &Path) -> Result<Script, BootError> {
    Script::read(path).map_err(|error| BootError::Setting(format!("{error:#}")))
}

fn drive(text: &str) -> Result<(char, PathBuf), &'static str> {
    let (letter, path) = text.split_once('=').unwrap_or_default();
    let letter = letter.trim_end_matches(':').parse().ok().filter(char::is_ascii_alphabetic);
    let letter = letter
        .filter(|_| !path.is_empty())
        .ok_or("expected a letter and a path, as in B=disk.xdf")?;
    Ok((letter.to_ascii_uppercase(), path.into()))
}

fn variable(text: &str) -> Result<(String, String), &'static str> {
    let pair = text.split_once('=').filter(|(name, _)| !name.is_empty());
    pair.map(|(name, value)| (name.to_owned(), value.to_owned())).ok_or("expected NAME=VALUE")
}

/// A number that may be followed by any start of `unit`, in any case.
fn in_unit<T: std::str::FromStr>(text: &str, unit: &str) -> Option<T> {
    let number = text.trim_end_matches(char::is_alphabetic);
    unit.starts_with(&text[number.len()..].to_ascii_lowercase())
        .then(|| number.trim().parse().ok())?
}

pub(crate) fn megabytes(text: &str) -> Result<u32, &'static str> {
    in_unit(text, "mb").ok_or("expected a whole number of megabytes, such as 2")
}

fn hertz(text: &str) -> Result<u32, &'static str> {
    let megahertz: f64 = in_unit(text, "mhz").ok_or("expected megahertz, such as 10 or 16.67")?;
    Ok((megahertz * 1e6).round() as u32)
}

/// A whole number, which may be written as `50_000_000` or `5e7`.
pub(crate) fn count(text: &str) -> Result<u64, &'static str> {
    let digits = text.replace('_', "");
    let scientific =
        || digits.parse::<f64>().ok().filter(|n| (0.0..1e19).contains(n) && n.fract() == 0.0);
    digits.parse().ok().or_else(|| scientific().map(|n| n as u64)).ok_or("expected a whole number")
}
