//! Crash reports.

mod backtrace;
mod later_cpu;
mod panic;

use std::fmt;

use x68kit_m68k::status;
use x68kit_machine::{Crash, Machine};

use crate::code::Code;
use crate::registers::NAMES;
use crate::symbols::SymbolMap;
use crate::trace::describe_instruction;
pub(crate) use backtrace::Backtrace;
pub(crate) use panic::PanicSite;

const REGISTERS_IN_A_ROW: usize = 4;

pub(crate) struct CrashReport<'a> {
    pub(crate) crash: &'a Crash,
    pub(crate) machine: &'a Machine,
    pub(crate) symbols: &'a SymbolMap,
}

impl CrashReport<'_> {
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
}

impl fmt::Display for CrashReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { crash, machine, symbols } = self;
        writeln!(f, "the program crashed after {} cycles: {crash}", machine.cycles())?;
        writeln!(f, "  in {}", symbols.locate(crash.pc))?;
        if let Some(hint) = later_cpu::hint(crash.vector, Code::at(machine, crash.pc).words[0]) {
            writeln!(f, "\n{hint}")?;
        }
        writeln!(f, "\nRegisters:")?;
        self.write_registers(f)?;
        writeln!(f, "\nBacktrace:")?;
        write!(f, "{}", Backtrace { machine, symbols, pc: crash.pc, registers: crash.registers })?;
        write!(f, "\nLast instructions, oldest first:")?;
        for pc in machine.cpu().history(machine.ram()) {
            write!(f, "\n  {}", describe_instruction(pc, &Code::at(machine, pc), symbols))?;
        }
        Ok(())
    }
}
