//! `x68kit pack`: a floppy image or an archive to hand out.

mod boot;
mod gather;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{bail, ensure};
use x68kit_formats::{Member, Volume, VolumeKind, pack, printable};

use self::boot::System;
use crate::build::CargoArgs;
use crate::destination::{Kind, OutputGuard, save};

const EXAMPLES: &str = "\
Examples:
  x68kit pack game README.DOC -o game.lzh          builds the Rust guest in that folder
  x68kit pack dist/. -o game.xdf                   what the folder holds, without the folder
  x68kit pack game -o game.xdf --system HUMAN302.XDF";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Files, folders, and Rust guests to build
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// An .xdf, .lzh or .zip file
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Make the floppy boot into the program, with the Human68k of this system disk
    #[arg(long, value_name = "DISK")]
    system: Option<PathBuf>,
    /// The command that the floppy starts [default: the program, if there is just one]
    #[arg(long, value_name = "COMMAND", requires = "system")]
    start: Option<String>,
    #[command(flatten)]
    cargo: CargoArgs,
}

impl Args {
    pub(crate) fn execute(&self) -> anyhow::Result<ExitCode> {
        let extension = self.output.extension().unwrap_or_default().to_ascii_lowercase();
        let kind = match extension.to_str() {
            Some("xdf") => VolumeKind::Xdf,
            Some("lzh") => VolumeKind::Lzh,
            Some("zip") => VolumeKind::Zip,
            _ => bail!("name the output .xdf, .lzh or .zip"),
        };
        ensure!(kind == VolumeKind::Xdf || self.system.is_none(), "only an .xdf file can boot");
        let mut guard = OutputGuard::new(self.paths.iter().chain(&self.system));
        guard.check("-o", Some(&self.output), Kind::Volume)?;

        let system = self.system.as_deref().map(System::read).transpose()?;
        let mut members = gather::members(&self.paths, &self.cargo, &self.output)?;
        if let Some(system) = &system {
            members = system.complete(members, self.start.as_deref())?;
        }
        let bytes = match kind {
            VolumeKind::Lzh => pack::lzh(&members),
            VolumeKind::Zip => pack::zip(&members)?,
            _ => pack::xdf(&members, system.as_ref().map(System::boot_sector))?,
        };
        let count = verify(&bytes, kind, &members)?;
        let (path, size) = (printable::name(self.output.to_string_lossy()), bytes.len());
        save(&self.output, Ok(bytes))?;
        let files = if count == 1 { "file" } else { "files" };
        writeln!(io::stderr(), "       Wrote {path} ({count} {files}, {size} bytes)")?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Reads the result back, and counts its files.
fn verify(bytes: &[u8], kind: VolumeKind, members: &[Member]) -> anyhow::Result<usize> {
    let files = |members: &[Member]| {
        let mut contents: Vec<_> =
            members.iter().filter(|it| !it.is_directory()).map(|it| it.contents.clone()).collect();
        contents.sort();
        contents
    };
    let expected = files(members);
    ensure!(
        files(&Volume::parse(bytes, kind)?.members) == expected,
        "the {kind} does not read back"
    );
    Ok(expected.len())
}
