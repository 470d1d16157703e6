//! A line for each instruction, in constant memory.
//!
//! Most of a line depends only on the instruction and its address. That part is formatted once and
//! cached, and the rest is written without `fmt`, which alone would take longer than all else.

mod diff;
mod digits;
mod json;
mod output;
mod reader;
mod selection;
mod text;

use std::io::{self, Write};

use x68kit_m68k::{Cpu, LoggedAccess};
use x68kit_machine::{Address, Cycles, Machine, Step};

use crate::code::Code;
use crate::observers::Observed;
use crate::registers::{PC, Registers};
use crate::symbols::SymbolMap;
pub use diff::{Comparison, DiffOptions, Divergence, compare_traces};
use output::Output;
pub use reader::{TraceError, TraceReader};
pub use selection::Selection;
pub(crate) use text::instruction as describe_instruction;

/// Ends the first line, so that there is still one line for each instruction.
const VERSION: u64 = 1;
/// The cache is direct-mapped, and spans 32 KB of code.
const CACHE_ENTRIES: usize = 1 << 14;

/// How the lines of a trace are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TraceFormat {
    /// Columns, for people.
    #[default]
    Text,
    /// JSON Lines, with memory accesses and source lines.
    Json,
}

/// The part of a line that is the same whenever this code runs at this address.
#[derive(Clone)]
struct Cached {
    pc: Address,
    code: Code,
    /// `None` if the selection leaves the instruction out.
    text: Option<Box<str>>,
}

pub(crate) struct Tracer {
    out: Output,
    format: TraceFormat,
    selection: Selection,
    cache: Vec<Option<Cached>>,
    /// As the last instruction left them. What an interrupt or an OS call has changed since then
    /// shows on the next line, and so do its `accesses`.
    registers: Registers,
    accesses: Vec<LoggedAccess>,
    /// Where the last step that was seen here ended.
    seen_until: Option<Cycles>,
    is_first_line: bool,
}

impl Tracer {
    pub(crate) fn new(
        out: Box<dyn Write + Send>,
        format: TraceFormat,
        selection: Selection,
    ) -> io::Result<Self> {
        Ok(Self {
            out: Output::new(out)?,
            format,
            selection,
            cache: vec![None; CACHE_ENTRIES],
            registers: Registers::default(),
            accesses: Vec::new(),
            seen_until: None,
            is_first_line: true,
        })
    }

    pub(crate) fn shows_accesses(&self) -> bool {
        self.format == TraceFormat::Json
    }

    /// The first moment from `now` on that may need a line.
    pub(crate) fn next_watched(&self, now: Cycles) -> Cycles {
        let range = &self.selection.cycles;
        if now < range.end { now.max(range.start) } else { Cycles::NEVER }
    }

    /// Another program may now lie at the addresses seen so far.
    pub(crate) fn forget_addresses(&mut self) {
        self.cache.fill(None);
    }

    /// Called before each step, to pick up the registers after a stretch that ran unwatched.
    pub(crate) fn prepare(&mut self, cpu: &Cpu) {
        if self.seen_until != Some(cpu.cycles()) {
            self.registers = Registers::of(cpu);
        }
    }

    pub(crate) fn observe(
        &mut self,
        step: &Observed,
        machine: &Machine,
        symbols: &SymbolMap,
    ) -> io::Result<()> {
        self.seen_until = Some(machine.cycles());
        if self.shows_accesses() {
            self.accesses.extend_from_slice(step.accesses);
        }
        if step.kind != Step::Instruction {
            return Ok(());
        }
        let earlier = std::mem::replace(&mut self.registers, Registers::of(machine.cpu()));
        if self.selection.cycles.contains(&step.cycle) {
            self.write_line(step, &earlier, symbols);
        }
        self.accesses.clear();
        self.out.drain()
    }

    pub(crate) fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    fn write_line(&mut self, step: &Observed, earlier: &Registers, symbols: &SymbolMap) {
        let (pc, code) = (step.pc, step.code);
        let entry = &mut self.cache[pc.0 as usize / 2 % CACHE_ENTRIES];
        entry.take_if(|cached| (cached.pc, cached.code) != (pc, code));
        let cached = entry.get_or_insert_with(|| {
            let text = self.selection.includes(pc, symbols).then(|| match self.format {
                TraceFormat::Text => text::instruction(pc, &code, symbols).into(),
                TraceFormat::Json => json::instruction(pc, &code, symbols).into(),
            });
            Cached { pc, code, text }
        });
        let Some(instruction) = &cached.text else { return };
        let changes = self.registers.changed_since(earlier).filter(|&(number, _)| number != PC);
        let out = &mut self.out.buffer;
        match self.format {
            TraceFormat::Text => text::line(out, step.cycle, instruction, changes),
            TraceFormat::Json => json::line(out, step.cycle, instruction, changes, &self.accesses),
        }
        if std::mem::take(&mut self.is_first_line) {
            match self.format {
                TraceFormat::Text => text::mark_version(out),
                TraceFormat::Json => json::mark_version(out),
            }
        }
    }
}
