//! Finds the callers of a function.
//!
//! Call frame information gives them exactly. Old programs have none, and often no frame pointer
//! either, so there the stack is searched for addresses that follow a call instruction.

use std::fmt;

use x68kit_m68k::{Flow, Instruction};
use x68kit_machine::{Address, Machine};

use crate::code::Code;
use crate::registers::SP;
use crate::symbols::{Activation, SymbolMap};

/// Runaway recursion is clear long before this.
const MAX_FRAMES: usize = 24;
/// The largest stack frame that a search gets past, in bytes.
const SEARCH_DEPTH: u32 = 8192;
/// The sizes that `jsr` and `bsr` come in.
const CALL_WORDS: [usize; 3] = [1, 2, 3];

/// Displays as a line for `pc`, and one for each of its callers.
pub(crate) struct Backtrace<'a> {
    pub(crate) machine: &'a Machine,
    pub(crate) symbols: &'a SymbolMap,
    pub(crate) pc: Address,
    pub(crate) registers: [u32; 16],
}

impl fmt::Display for Backtrace<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { machine, symbols, pc, registers } = *self;
        writeln!(f, "   0  {} {}", pc.masked(), symbols.locate(pc))?;
        let mut callers = callers(machine, symbols, pc, registers);
        for (depth, Caller { call, is_guess }) in (1..MAX_FRAMES).zip(&mut callers) {
            let mark = if is_guess { '?' } else { ' ' };
            writeln!(f, "{depth:4}{mark} {} {}", call.masked(), symbols.locate(call))?;
        }
        callers.next().map_or(Ok(()), |_| writeln!(f, "      ..."))
    }
}

/// A call that had not returned.
struct Caller {
    /// The address of the call instruction.
    call: Address,
    /// Whether a search found it, which a stale return address can mislead.
    is_guess: bool,
}

/// The callers of the function at `pc`, innermost first.
fn callers<'a>(
    machine: &'a Machine,
    symbols: &'a SymbolMap,
    mut pc: Address,
    mut registers: [u32; 16],
) -> impl Iterator<Item = Caller> + 'a {
    let stack = Stack { machine, symbols };
    std::iter::from_fn(move || {
        let exact = symbols.unwind(pc, &registers, |address| stack.long(address));
        // A function that has overwritten its return address still has callers further out.
        let exact = exact.filter(|caller| caller.registers[SP] > registers[SP]);
        let found = exact.and_then(|caller| Some((stack.call_before(caller.pc)?.0, caller)));
        let (call, caller) = found.or_else(|| stack.search(pc, registers))?;
        (pc, registers) = (call, caller.registers);
        Some(Caller { call, is_guess: found.is_none() })
    })
}

struct Stack<'a> {
    machine: &'a Machine,
    symbols: &'a SymbolMap,
}

impl Stack<'_> {
    fn long(&self, address: u32) -> Option<u32> {
        self.machine.ram().read_u32(Address(address)).ok()
    }

    /// The address and, if it has a fixed one, the target of a call that returns to `address`.
    fn call_before(&self, address: u32) -> Option<(Address, Option<Address>)> {
        CALL_WORDS.into_iter().find_map(|words| {
            let call = Address(address) - 2 * words as u32;
            if call.is_odd() || !self.symbols.is_code(call) {
                return None;
            }
            let instruction = Instruction::decode(call, &Code::at(self.machine, call).words)?;
            match instruction.flow() {
                Flow::Call(target) if instruction.words() == words => Some((call, target)),
                _ => None,
            }
        })
    }

    /// Prefers a call that can have led to `pc`. After a tail call there is none, and then the
    /// nearest one has to do.
    fn search(&self, pc: Address, registers: [u32; 16]) -> Option<(Address, Activation)> {
        let slots = (0..SEARCH_DEPTH).step_by(2).map(|depth| registers[SP].wrapping_add(depth));
        let calls = slots.filter_map(|slot| Some((slot, self.call_before(self.long(slot)?)?)));
        let function = |address| self.symbols.symbol_at(address).map(|(symbol, _)| symbol.address);
        let leads_here = |&(_, (_, target)): &(u32, (Address, Option<Address>))| {
            target.is_none_or(|target| target <= pc && function(target) == function(pc))
        };
        let (slot, (call, _)) = calls.clone().find(leads_here).or_else(|| calls.clone().next())?;
        let mut caller = Activation { pc: self.long(slot)?, registers };
        caller.registers[SP] = slot + 4;
        Some((call, caller))
    }
}
