//! The `x68kit` command.

mod build;
mod capture;
mod config;
mod console;
mod destination;
mod inspect;
mod launch;
mod logger;
mod manual;
mod observe;
mod pack;
mod peripherals;
#[cfg(feature = "window")]
mod play;
mod run;
mod saves;
mod status;
mod test;
mod tier;
mod trace_diff;
mod wav;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  x68kit run mms solve --secret 510/351/024
  x68kit play
  x68kit new hello && x68kit run hello";

/// Run, build, test and debug Sharp X68000 programs, with no ROM.
#[derive(Parser)]
#[command(name = "x68kit", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

// Only the chosen command's options are built. They come last, so a doc comment on a struct of
// options would replace the description here.
#[derive(Subcommand)]
#[command(defer = true)]
#[allow(clippy::large_enum_variant, reason = "a process has only one")]
enum Command {
    /// Run a program with no window
    Run(run::Args),
    /// Play a program in a window, at real speed
    #[cfg(feature = "window")]
    Play(play::Args),
    /// Start a Rust guest
    New(build::NewArgs),
    /// Compile a Rust guest to a .X file
    Build(build::Args),
    /// Put files, folders and Rust guests on a floppy image or in an archive
    Pack(pack::Args),
    /// Run test cases
    Test(test::Args),
    /// List, export, import or reset what guests have saved on archives, on disks and in SRAM
    Saves(saves::Args),
    /// Show a program's header, sections and symbols, or what an archive or disk image holds
    Info(inspect::info::Args),
    /// List a program's instructions and data, with its symbols and the names of its OS calls
    Disasm(inspect::disasm::Args),
    /// Convert a program from ELF to .X, or from .X, .R or .Z to ELF for objdump and gdb
    Convert(inspect::convert::Args),
    /// Show where two traces first differ
    TraceDiff(trace_diff::Args),
    /// Print a completion script for a shell
    Completions(manual::CompletionsArgs),
    /// Write the manual pages
    Man(manual::ManArgs),
}

impl Command {
    fn execute(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Run(args) => args.execute(),
            #[cfg(feature = "window")]
            Self::Play(args) => args.execute(),
            Self::New(args) => args.execute(),
            Self::Build(args) => args.execute(),
            Self::Pack(args) => args.execute(),
            Self::Test(args) => args.execute(),
            Self::Saves(args) => args.execute(),
            Self::Info(args) => args.execute(),
            Self::Disasm(args) => args.execute(),
            Self::Convert(args) => args.execute(),
            Self::TraceDiff(args) => Ok(args.execute()),
            Self::Completions(args) => args.execute(),
            Self::Man(args) => args.execute(),
        }
    }
}

/// Windows' shells leave wildcards to the program. Those among a guest's arguments are the guest's.
fn parse() -> Result<Cli, clap::Error> {
    #[cfg(windows)]
    if std::env::args_os().nth(1).is_some_and(|command| command == "pack" || command == "test") {
        return Cli::try_parse_from(wild::args_os());
    }
    Cli::try_parse()
}

fn main() -> ExitCode {
    if let Some(status) = x68kit_build::run_as_rustc_wrapper() {
        return status;
    }
    logger::install();
    match parse() {
        Ok(cli) => cli.command.execute().unwrap_or_else(|error| status::report(&error)),
        Err(usage) => status::report_usage(&usage),
    }
}
