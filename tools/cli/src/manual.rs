//! `x68kit completions` and `x68kit man`: the command's help, in the forms that shells and `man` read.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::{Args, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::destination::{failure, save};
use crate::{Cli, saves};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(x68kit completions bash)")]
pub(crate) struct CompletionsArgs {
    shell: Shell,
}

impl CompletionsArgs {
    pub(crate) fn execute(&self) -> anyhow::Result<ExitCode> {
        let mut script = Vec::new();
        // clap leaves deferred commands out of the completions for `help`.
        let mut command = Cli::command()
            .mut_subcommand("saves", |saves| saves::Args::augment_args(saves.defer(|it| it)));
        clap_complete::generate(self.shell, &mut command, "x68kit", &mut script);
        io::stdout().write_all(&script)?;
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  x68kit man ~/.local/share/man/man1")]
pub(crate) struct ManArgs {
    /// The folder for the pages
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl ManArgs {
    pub(crate) fn execute(&self) -> anyhow::Result<ExitCode> {
        fs::create_dir_all(&self.folder).with_context(|| failure(&self.folder))?;
        let mut command = Cli::command().disable_help_subcommand(true);
        command.build();
        for command in command.get_subcommands().chain([&command]) {
            let (page, mut text) = (Man::new(command.clone()), Vec::new());
            page.render(&mut text)?;
            save(&self.folder.join(page.get_filename()), Ok(text))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
