//! The `x68kit` command.

mod console;
mod launch;
mod run;
mod status;
mod test;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Run, build, test and debug Sharp X68000 programs, with no ROM.
#[derive(Parser)]
#[command(name = "x68kit", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run a program with no window
    Run(run::Args),
    /// Run test cases
    Test(test::Args),
}

impl Command {
    fn execute(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Run(args) => args.execute(),
            Self::Test(args) => args.execute(),
        }
    }
}

fn main() -> ExitCode {
    Cli::parse().command.execute().unwrap_or_else(|error| status::report(&error))
}
