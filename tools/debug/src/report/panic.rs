//! The backtrace of a Rust guest that has ended in a panic.

use std::fmt;

use x68kit_machine::{Address, Ending, Machine};

use super::Backtrace;
use crate::registers::SP;
use crate::symbols::SymbolMap;

const PANIC_STATUS: u16 = 101;
/// Where the runtime of `x68kit build` notes the panic handler's pc, a6 and sp.
const SITE_SYMBOL: &str = "x68kit_panic_site";

/// The start of the panic handler. All that has run since has left the stack above it alone.
#[derive(Clone, Copy)]
pub(crate) struct PanicSite {
    pub(crate) pc: Address,
    frame_pointer: u32,
    stack_pointer: u32,
}

impl PanicSite {
    /// Whether the machine has ended as a panic would end it.
    pub(crate) fn is_possible(machine: &Machine) -> bool {
        machine.ending() == Some(&Ending::Exited(PANIC_STATUS))
    }

    pub(crate) fn find(machine: &Machine, symbols: &SymbolMap) -> Option<Self> {
        let site = symbols.address_of(SITE_SYMBOL).filter(|_| Self::is_possible(machine))?;
        let long = |offset: u32| machine.ram().read_u32(site + offset).ok();
        let pc = Address(long(0).filter(|&pc| pc != 0)?);
        Some(Self { pc, frame_pointer: long(4)?, stack_pointer: long(8)? })
    }

    pub(crate) fn report<'a>(
        self,
        machine: &'a Machine,
        symbols: &'a SymbolMap,
    ) -> impl fmt::Display + 'a {
        let mut registers = [0; 16];
        (registers[SP - 1], registers[SP]) = (self.frame_pointer, self.stack_pointer);
        Backtrace { machine, symbols, pc: self.pc, registers }
    }
}
