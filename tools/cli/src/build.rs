//! `x68kit new` and `x68kit build`: Rust guests.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use x68kit_build::{Guest, Options, Profile, Project, Target, new_project};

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
        let folder = self.folder.display();
        eprintln!("     Created {folder}; `x68kit run {folder}` builds and runs it");
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[expect(clippy::struct_excessive_bools, reason = "each is one of cargo's switches")]
pub(crate) struct Args {
    /// The package's folder, or one inside it
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// Write the program here, and OUT.elf beside it [default: under target/x68kit/guests]
    #[arg(short, long, value_name = "OUT.x")]
    output: Option<PathBuf>,
    /// Build this binary
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// Build this example
    #[arg(long, value_name = "NAME", conflicts_with = "bin")]
    example: Option<String>,
    #[command(flatten)]
    profile: ProfileArgs,
    /// Turn on these features of the package
    #[arg(short = 'F', long, value_name = "LIST")]
    features: Vec<String>,
    /// Turn off its default features
    #[arg(long)]
    no_default_features: bool,
    /// Fail if Cargo.lock would change
    #[arg(long)]
    locked: bool,
    /// Do not use the network
    #[arg(long)]
    offline: bool,
    /// Print only errors and warnings
    #[arg(short, long)]
    quiet: bool,
}

#[derive(clap::Args)]
pub(crate) struct ProfileArgs {
    /// Build Rust with cargo's dev profile: unoptimised, with overflow checks and debug assertions
    #[arg(long)]
    debug: bool,
    /// Build Rust with the release profile, as is the default
    #[arg(long, conflicts_with = "debug")]
    release: bool,
}

impl ProfileArgs {
    pub(crate) fn options(&self) -> Options {
        let profile = if self.debug { Profile::Debug } else { Profile::Release };
        Options { profile, ..Options::default() }
    }
}

impl Args {
    pub(crate) fn execute(&self) -> anyhow::Result<ExitCode> {
        let switches = [
            (self.no_default_features, "--no-default-features"),
            (self.locked, "--locked"),
            (self.offline, "--offline"),
            (self.quiet, "--quiet"),
        ];
        let switches = switches.iter().filter(|(is_on, _)| *is_on).map(|&(_, name)| name.into());
        let features = self.features.iter().map(|list| format!("--features={list}"));
        let options = Options {
            cargo_arguments: switches.chain(features).collect(),
            ..self.profile.options()
        };
        let target =
            self.bin.clone().map(Target::Binary).or(self.example.clone().map(Target::Example));

        let guest = build(&self.folder, target, options)?;
        let path = self.output.as_ref().unwrap_or(&guest.path);
        guest.save(path)?;
        if !self.quiet {
            eprintln!("       Wrote {} ({} bytes)", path.display(), guest.executable.len());
        }
        Ok(ExitCode::SUCCESS)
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
pub(crate) fn uses_sdk(path: &Path) -> bool {
    let manifest = std::fs::read_to_string(path.join("Cargo.toml")).unwrap_or_default();
    manifest.contains("[package]") && manifest.contains("x68kit-sdk")
}
