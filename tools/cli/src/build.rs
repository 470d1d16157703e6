//! `x68kit new` and `x68kit build`: Rust guests.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use x68kit_build::{Guest, Options, Profile, Project, Target, new_project};
use x68kit_formats::printable;
use x68kit_host::file;
use x68kit_machine::BootError;

use crate::destination::{Kind, OutputGuard};

const EXAMPLES: &str = "\
Examples:
  x68kit new hello && x68kit build hello -o hello.x && x68kit run hello.x
  x68kit build guest/sdk --example files
  x68kit run hello        builds the project in that folder, and runs it
  x68kit test hello       runs its unit tests in the emulator";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct NewArgs {
    /// A new or empty folder, which also names the package
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl NewArgs {
    pub(crate) fn execute(&self) -> anyhow::Result<ExitCode> {
        new_project(&self.folder)?;
        let folder = printable::name(self.folder.to_string_lossy());
        let word = shlex::try_quote(&folder).unwrap_or_default();
        writeln!(io::stderr(), "     Created {folder}; `x68kit run {word}` builds and runs it")?;
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The package's folder, or one inside it
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// Write the program here, and OUT.elf beside it [default: under target/x68kit/guests]
    #[arg(short, long, value_name = "OUT.x")]
    output: Option<PathBuf>,
    /// Fail if Cargo.lock would change
    #[arg(long)]
    locked: bool,
    /// Do not use the network
    #[arg(long)]
    offline: bool,
    /// Print only errors and warnings
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    cargo: CargoArgs,
}

impl Args {
    pub(crate) fn execute(&self) -> anyhow::Result<ExitCode> {
        if let Some(program) = self.output.as_deref().filter(|path| !file::is_stream(path)) {
            let mut guard = OutputGuard::new([&self.folder]);
            guard.check("-o", Some(program), Kind::Program)?;
            let elf = Some(program.with_extension("elf")).filter(|elf| elf != program);
            guard.check("-o", elf.as_deref(), Kind::Program)?;
        }
        let switches =
            [(self.locked, "--locked"), (self.offline, "--offline"), (self.quiet, "--quiet")];
        let switches = switches.into_iter().filter_map(|(is_on, name)| is_on.then_some(name));
        let guest = build(&self.folder, self.cargo.target(), self.cargo.options(switches))?;
        let path = self.output.as_ref().unwrap_or(&guest.path);
        guest.save(path)?;
        if !self.quiet {
            let (path, size) = (printable::name(path.to_string_lossy()), guest.executable.len());
            writeln!(io::stderr(), "       Wrote {path} ({size} bytes)")?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

const HEADING: &str = "Rust guests";

// Cargo's options, which `build`, `run`, `play` and `test` share.
#[derive(clap::Args)]
pub(crate) struct CargoArgs {
    /// Choose this binary of the package
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    bin: Option<String>,
    /// Choose this example of the package
    #[arg(long, value_name = "NAME", conflicts_with = "bin", help_heading = HEADING)]
    example: Option<String>,
    /// Turn on these features of the package
    #[arg(short = 'F', long, value_name = "LIST", help_heading = HEADING)]
    features: Vec<String>,
    /// Turn off its default features
    #[arg(long, help_heading = HEADING)]
    no_default_features: bool,
    /// Use cargo's dev profile: overflow checks, debug assertions, and variables for gdb
    #[arg(long, help_heading = HEADING)]
    debug: bool,
    /// Use the release profile, as is the default
    #[arg(long, conflicts_with = "debug", help_heading = HEADING)]
    release: bool,
}

impl CargoArgs {
    /// How to build, with more of cargo's `switches`.
    pub(crate) fn options(&self, switches: impl IntoIterator<Item = &'static str>) -> Options {
        let profile = if self.debug { Profile::Debug } else { Profile::Release };
        Options {
            profile,
            features: self.features.clone(),
            no_default_features: self.no_default_features,
            cargo_arguments: switches.into_iter().map(String::from).collect(),
        }
    }

    /// The program that `--bin` or `--example` names.
    pub(crate) fn target(&self) -> Option<Target> {
        self.bin.clone().map(Target::Binary).or(self.example.clone().map(Target::Example))
    }

    /// Builds the chosen program of `project`. With no project there is nothing to choose, and
    /// options that try to are refused.
    pub(crate) fn build(&self, project: Option<&Path>) -> anyhow::Result<Option<Guest>> {
        let chooses =
            self.target().is_some() || !self.features.is_empty() || self.no_default_features;
        if project.is_none() && chooses {
            let reason = "--bin, --example and the features need the folder of a Rust guest";
            return Err(BootError::Setting(reason.into()).into());
        }
        project.map(|folder| build(folder, self.target(), self.options([]))).transpose()
    }
}

/// Builds `target`, or else the package's binary.
pub(crate) fn build(
    folder: &Path,
    target: Option<Target>,
    options: Options,
) -> anyhow::Result<Guest> {
    let project = Project::open(folder, options)?;
    Ok(project.build(&target.map_or_else(|| project.default_binary(), Ok)?)?)
}

pub(crate) fn is_project(path: &Path) -> bool {
    path.join("Cargo.toml").is_file()
}

/// Whether `path` is the folder of a package that is meant for the X68000.
pub(crate) fn uses_sdk(path: &Path) -> anyhow::Result<bool> {
    if !is_project(path) {
        return Ok(false);
    }
    let manifest = path.join("Cargo.toml");
    let is_guest = || {
        let text = std::fs::read_to_string(&manifest)?;
        let is_package = || text.parse::<toml::Table>().map(|it| it.contains_key("package"));
        anyhow::Ok(text.contains("x68kit-sdk") && is_package()?)
    };
    is_guest().with_context(|| format!("cannot read {}", manifest.display()))
}
