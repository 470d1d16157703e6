//! What the user is told when a guest crashes.

mod backtrace;

use std::fmt;

use x68kit_m68k::status;
use x68kit_machine::{Address, Crash, Machine};

use crate::code::Code;
use crate::registers::NAMES;
use crate::symbols::SymbolMap;
use crate::trace::describe_instruction;

/// Runaway recursion is clear long before this.
const MOST_FRAMES: usize = 24;
const REGISTERS_IN_A_ROW: usize = 4;

pub(crate) struct CrashReport<'a> {
    pub(crate) crash: &'a Crash,
    pub(crate) machine: &'a Machine,
    pub(crate) symbols: &'a SymbolMap,
}

impl CrashReport<'_> {
    /// `symbol+$offset at file:line`, as far as those are known.
    fn locate(&self, address: Address) -> String {
        let place = self.symbols.place(address);
        self.symbols
            .source_at(address)
            .map_or(place.to_string(), |line| format!("{place} at {line}"))
    }

    fn write_registers(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Crash { registers, sr, usp, ssp, .. } = self.crash;
        let rows = NAMES.chunks(REGISTERS_IN_A_ROW).zip(registers.chunks(REGISTERS_IN_A_ROW));
        for (names, values) in rows {
            for (name, value) in names.iter().zip(values) {
                write!(f, "  {name}={value:08x}")?;
            }
            writeln!(f)?;
        }
        let state = if sr & status::SUPERVISOR == 0 { "user" } else { "supervisor" };
        writeln!(f, "  sr={sr:04x} ({state})  usp={usp:08x}  ssp={ssp:08x}")
    }

    fn write_backtrace(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Crash { pc, registers, .. } = *self.crash;
        writeln!(f, "   0  {} {}", pc.masked(), self.locate(pc))?;
        let mut callers = backtrace::callers(self.machine, self.symbols, pc, registers);
        for (depth, caller) in (1..MOST_FRAMES).zip(&mut callers) {
            let mark = if caller.is_guess { '?' } else { ' ' };
            writeln!(f, "{depth:4}{mark} {} {}", caller.call.masked(), self.locate(caller.call))?;
        }
        callers.next().map_or(Ok(()), |_| writeln!(f, "      ..."))
    }
}

impl fmt::Display for CrashReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { crash, machine, symbols } = self;
        writeln!(f, "the program crashed after {} cycles: {crash}", machine.cycles())?;
        writeln!(f, "  in {}", self.locate(crash.pc))?;
        writeln!(f, "\nRegisters:")?;
        self.write_registers(f)?;
        writeln!(f, "\nBacktrace:")?;
        self.write_backtrace(f)?;
        write!(f, "\nLast instructions, oldest first:")?;
        for pc in machine.cpu().history(machine.ram()) {
            write!(f, "\n  {}", describe_instruction(pc, &Code::at(machine, pc), symbols))?;
        }
        Ok(())
    }
}
