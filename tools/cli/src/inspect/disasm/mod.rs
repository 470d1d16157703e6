//! `x68kit disasm`.

mod listing;
mod reach;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use x68kit_formats::{Executable, Section};
use x68kit_m68k::{Address, Instruction};

use super::source::Source;
use listing::Listing;

const EXAMPLES: &str = "\
Examples:
  x68kit disasm game.x
  x68kit disasm --symbol _main TOOLS.LZH/wc.x";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A file, a path through an archive such as TOOLS.LZH/wc.x, or a built-in
    program: PathBuf,
    /// List only from this symbol up to the next
    #[arg(long, value_name = "NAME")]
    symbol: Option<String>,
}

impl Args {
    pub(crate) fn execute(&self) -> anyhow::Result<ExitCode> {
        let source = Source::read(&self.program)?;
        let program = source.program()?;
        let image = Image::new(&program);
        let mut range = program.base..program.base + program.image_size();
        if let Some(name) = &self.symbol {
            let symbol = program.symbols.named(name).filter(|it| range.contains(&it.address));
            let missing = || format!("{} has no symbol {name} in its text or data", source.name);
            range.start = symbol.with_context(missing)?.address;
            let places = program.symbols.iter().filter(|it| it.section != Section::Absolute);
            let next = places.map(|it| it.address).find(|&address| address > range.start);
            range.end = next.map_or(range.end, |next| next.min(range.end));
        }
        let mut out = BufWriter::new(io::stdout().lock());
        Listing::new(&image).write(&mut out, range)?;
        out.flush()?;
        Ok(ExitCode::SUCCESS)
    }
}

/// A program's text and data at the addresses that it was linked for.
struct Image<'a> {
    program: &'a Executable,
    bytes: Vec<u8>,
}

impl<'a> Image<'a> {
    fn new(program: &'a Executable) -> Self {
        Self { program, bytes: program.image_at(program.base) }
    }

    /// Everything from `address` on, which is nothing for an address outside.
    fn from(&self, address: u32) -> &[u8] {
        self.bytes.get(address.wrapping_sub(self.program.base) as usize..).unwrap_or_default()
    }

    /// As many words from `address` as an instruction can take.
    fn words(&self, address: u32) -> Vec<u16> {
        let pairs = self.from(address).as_chunks().0.iter().take(Instruction::MAX_WORDS);
        pairs.copied().map(u16::from_be_bytes).collect()
    }

    fn instruction(&self, address: u32) -> Option<Instruction> {
        Instruction::decode(Address(address), &self.words(address))
    }

    /// The addresses that are stored from `range` on, as the relocation table tells.
    fn pointers(&self, range: std::ops::Range<u32>) -> impl Iterator<Item = (u32, u32)> {
        let Executable { base, relocations, .. } = self.program;
        let first = relocations.partition_point(|it| base + it.offset < range.start);
        let longs = relocations[first..]
            .iter()
            .take_while(move |it| base + it.offset < range.end)
            .filter(|it| it.size == x68kit_formats::RelocationSize::Long);
        longs.filter_map(move |it| {
            let place = base + it.offset;
            Some((place, u32::from_be_bytes(*self.from(place).first_chunk()?)))
        })
    }
}
