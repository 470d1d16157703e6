//! The options for traces, profiles, gdb and snapshots, which `run`, `play` and `test` share.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Context;
use x68kit_debug::{DEFAULT_HISTORY_LIMIT, Selection, Session, TraceFormat};
use x68kit_formats::{Executable, is_compiled_for_later_cpu};
use x68kit_host::file::{self, Replacement};
use x68kit_machine::config::spelling::{count, megabytes};
use x68kit_machine::{Address, Cycles};

use crate::console;
use crate::destination::{Kind, OutputGuard, failure};

const HEADING: &str = "Debugging";
/// The name of a file that stands for stderr.
const STDERR: &str = "-";
/// The extensions of a profile's stacks and of its flame graph.
const PROFILE_FORMS: [&str; 2] = ["folded", "svg"];

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Columns, for people
    Text,
    /// JSON Lines, with memory accesses and source lines
    #[value(alias = "json")]
    Jsonl,
}

#[derive(clap::Args)]
#[command(next_help_heading = HEADING)]
pub(crate) struct ObserveArgs {
    /// Write a line for each instruction; - is stderr
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// [default: jsonl if FILE ends in .jsonl or .json, or else text]
    #[arg(long, value_name = "FORMAT", requires = "trace")]
    trace_format: Option<Format>,
    /// Trace only this function, or this Rust module; may be repeated
    #[arg(long, value_name = "NAME", requires = "trace")]
    trace_symbol: Vec<String>,
    /// Trace only these hexadecimal addresses; may be repeated
    #[arg(long, value_name = "FROM..TO", requires = "trace", value_parser = addresses)]
    trace_address: Vec<Range<Address>>,
    /// Trace only these cycles, and run the rest at full speed; either end may be left out
    #[arg(long, value_name = "FROM..TO", requires = "trace", value_parser = cycles)]
    trace_cycles: Option<Range<Cycles>>,
    /// Show each OS call on stderr, with its arguments and result
    #[arg(long)]
    trace_calls: bool,
    /// Write the cycles by function, source line and frame, a flame graph to FILE.svg, and its stacks to FILE.folded
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
    /// Wait for gdb on 127.0.0.1; port 0 takes any that is free
    #[arg(long, value_name = "PORT")]
    gdb: Option<u16>,
    /// The memory that history for going backwards may take [default: 256 for gdb, 64 for play]
    #[arg(long, value_name = "MB", value_parser = megabytes)]
    history_limit: Option<u32>,
    /// Take symbols and source lines from this ELF [default: PROGRAM.elf]
    #[arg(long, value_name = "F.elf")]
    symbols: Option<PathBuf>,
}

impl ObserveArgs {
    /// Whether any option makes sense for one run only.
    pub(crate) fn is_watching(&self) -> bool {
        self.trace.is_some() || self.trace_calls || self.profile.is_some() || self.gdb.is_some()
    }

    /// In bytes.
    pub(crate) fn history_limit_or(&self, default: usize) -> usize {
        let bytes = |megabytes| (megabytes as usize).saturating_mul(1 << 20);
        self.history_limit.map_or(default, bytes)
    }

    /// The file that these options read, if any.
    pub(crate) fn input(&self) -> Option<&Path> {
        self.symbols.as_deref()
    }

    pub(crate) fn check_outputs(&self, guard: &mut OutputGuard) -> anyhow::Result<()> {
        let profile = self.profile_paths().map(|path| ("--profile", path));
        let outputs = [&[("--trace", self.trace.clone())][..], &profile].concat();
        outputs.iter().try_for_each(|(option, path)| {
            guard.check(option, path.as_deref().filter(|&path| path != STDERR), Kind::Log)
        })
    }

    /// Where the profile's table, its folded stacks and its flame graph go.
    fn profile_paths(&self) -> [Option<PathBuf>; 3] {
        let Some(path) = &self.profile else { return Default::default() };
        let only = |form| path.extension().is_some_and(|it| it == form).then(|| path.clone());
        let is_file = path != STDERR && !file::is_stream(path);
        match PROFILE_FORMS.map(only) {
            [None, None] => {
                let beside = |form| is_file.then(|| path.with_added_extension(form));
                let [stacks, graph] = PROFILE_FORMS.map(beside);
                [Some(path.clone()), stacks, graph]
            }
            [stacks, graph] => [None, stacks, graph],
        }
    }

    /// Sets the observers up. `program` is the program's file, if the host has one.
    pub(crate) fn attach(
        &self,
        session: &mut Session,
        program: Option<&Path>,
    ) -> anyhow::Result<ObserverFiles> {
        let mut files = ObserverFiles::default();
        if let Some(path) = program.filter(|&path| is_elf(path)) {
            // A program that cannot be read has been refused by now.
            let bytes = file::read(path, Executable::FILE_MEGABYTES).unwrap_or_default();
            warn_of_later_cpu(path, &bytes);
        }
        if let Some(path) = self.symbols.clone().or_else(|| program.and_then(debug_file)) {
            session.set_debug_file(path);
        }
        if let Some(path) = &self.trace {
            let selection = Selection {
                symbols: self.trace_symbol.clone(),
                addresses: self.trace_address.clone(),
                cycles: self.trace_cycles.clone().unwrap_or(Selection::default().cycles),
            };
            session.trace(files.create(path)?, self.format_of(path), selection)?;
        }
        if self.trace_calls {
            session.trace_calls(io::stderr());
        }
        if self.profile.is_some() {
            let [table, stacks, graph] = self.profile_paths().map(|path| match path {
                Some(path) => files.create(&path),
                None => Ok(Box::new(io::sink()) as _),
            });
            session.profile([table?, stacks?, graph?]);
        }
        if let Some(port) = self.gdb {
            let address = session.serve_gdb(port, self.history_limit_or(DEFAULT_HISTORY_LIMIT));
            let address = address.with_context(|| format!("port {port}"))?;
            console::warn(&format!("waiting for gdb: target remote {address}"));
        }
        Ok(files)
    }

    fn format_of(&self, path: &Path) -> TraceFormat {
        let is_json = path.extension().is_some_and(|it| it == "jsonl" || it == "json");
        match (self.trace_format, is_json) {
            (Some(Format::Jsonl), _) | (None, true) => TraceFormat::Json,
            _ => TraceFormat::Text,
        }
    }
}

/// A run's trace and profile. They replace older files only when they are whole.
#[derive(Default)]
#[must_use = "the files are discarded unless they are finished"]
pub(crate) struct ObserverFiles(Vec<(PathBuf, Replacement)>);

impl ObserverFiles {
    fn create(&mut self, path: &Path) -> anyhow::Result<Box<dyn Write + Send>> {
        if path == STDERR {
            return Ok(Box::new(io::stderr()));
        }
        let file = Replacement::begin(path).with_context(|| failure(path))?;
        let writer = BufWriter::new(file.writer());
        self.0.push((path.into(), file));
        Ok(Box::new(writer))
    }

    /// Ends the session's observers. One file's failure does not cost the others.
    pub(crate) fn finish(self, session: &mut Session) -> anyhow::Result<()> {
        let mut result = session.finish().map_err(Into::into);
        for (path, file) in self.0 {
            result = result.and(file.commit().with_context(|| failure(&path)));
        }
        result
    }
}

/// The ELF that `program` is, or that was built beside it.
fn debug_file(program: &Path) -> Option<PathBuf> {
    [program.to_owned(), program.with_extension("elf")].into_iter().find(|path| is_elf(path))
}

fn is_elf(path: &Path) -> bool {
    let mut magic = [0; 4];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
        && &magic == b"\x7fELF"
}

/// Says so if the program at `path`, which has these `bytes`, may go wrong without crashing.
pub(crate) fn warn_of_later_cpu(path: &Path, bytes: &[u8]) {
    if is_compiled_for_later_cpu(bytes) {
        log::warn!(
            "{} is compiled for the 68020 or later, so on a 68000 it may crash or give wrong \
             results; compile it with -m68000",
            path.display()
        );
    }
}

/// `FROM..TO` or `FROM-TO`, which leaves `TO` out. A missing end is that of `whole`.
fn range<T: Ord>(
    text: &str,
    whole: Range<T>,
    parse: impl Fn(&str) -> Result<T, &'static str>,
) -> Result<Range<T>, &'static str> {
    let (from, to) = text.split_once("..").or(text.split_once('-')).ok_or("expected FROM..TO")?;
    let end = |text: &str, default| if text.is_empty() { Ok(default) } else { parse(text) };
    let range = end(from, whole.start)?..end(to, whole.end)?;
    if range.is_empty() { Err("the range is empty: TO is not part of it") } else { Ok(range) }
}

fn cycles(text: &str) -> Result<Range<Cycles>, &'static str> {
    range(text, Cycles::ZERO..Cycles::NEVER, |text| count(text).map(Cycles))
}

fn addresses(text: &str) -> Result<Range<Address>, &'static str> {
    range(text, Address(0)..Address(Address::MASK + 1), |text| {
        let digits = text.strip_prefix('$').or(text.strip_prefix("0x")).unwrap_or(text);
        u32::from_str_radix(digits, 16).map(Address).map_err(|_| "expected a hexadecimal address")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_may_lack_either_end_but_not_be_empty() {
        assert_eq!(cycles("1e3..2_000"), Ok(Cycles(1000)..Cycles(2000)));
        assert_eq!(cycles("5.."), Ok(Cycles(5)..Cycles::NEVER));
        assert_eq!(addresses("..$1f"), Ok(Address(0)..Address(0x1F)));
        assert_eq!(addresses("0x10-20"), Ok(Address(0x10)..Address(0x20)));
        for wrong in ["7", "7..7", "9..3", "x..y"] {
            assert!(cycles(wrong).is_err() && addresses(wrong).is_err(), "{wrong}");
        }
    }
}
