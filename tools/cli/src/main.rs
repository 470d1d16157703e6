//! The `x68kit` command.

mod status;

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
enum Command {}

impl Command {
    fn execute(self) -> anyhow::Result<ExitCode> {
        match self {}
    }
}

fn main() -> ExitCode {
    Cli::parse().command.execute().unwrap_or_else(|error| status::report(&error))
}
