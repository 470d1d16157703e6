//! `x68kit convert`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail};
use x68kit_formats::{Format, Symbols};

use super::source::Source;
use crate::destination::{Kind, OutputGuard, save};
use crate::observe::warn_of_later_cpu;

const EXAMPLES: &str = "\
Examples:
  x68kit convert OLD.X old.elf
  x68kit convert --strip game.elf game.x";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The program: a file, a path through an archive, or a built-in
    input: PathBuf,
    /// The file to write; its extension, .x or .elf, gives the format
    output: PathBuf,
    /// Leave the symbols out
    #[arg(long)]
    strip: bool,
}

impl Args {
    pub(crate) fn execute(&self) -> anyhow::Result<ExitCode> {
        let source = Source::read(&self.input)?;
        let mut program = source.program()?;
        warn_of_later_cpu(&self.input, &source.bytes);
        if self.strip {
            program.symbols = Symbols::default();
        }
        let output = self.output.display();
        let converted = match Format::from_name(self.output.as_os_str().as_encoded_bytes()) {
            Some(Format::X) => program.to_x(),
            Some(Format::Elf) => program.to_elf(),
            _ => bail!("cannot tell what to write to {output}: name it .x or .elf"),
        };
        let converted = converted.context(source.name)?;
        OutputGuard::new([&self.input]).check("convert", Some(&self.output), Kind::Program)?;
        save(&self.output, Ok(converted))?;
        Ok(ExitCode::SUCCESS)
    }
}
