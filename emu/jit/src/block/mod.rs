//! A block: the guest code that is translated as one. It is a single path, which follows jumps and
//! short loops, and which branches may leave.

pub(crate) mod cycles;
mod effects;
mod form;
mod operands;
mod plan;

use std::ops::Range;

use x68kit_m68k::{Address, Flow, Instruction, Subcycles};

use crate::clock::Ticks;
use crate::context::EntryPoint;
use crate::exits::{Cause, Edge, Stop};
pub(crate) use effects::{Effects, FlagSet};
pub(crate) use form::{MAX_SOURCE_BYTES, Sources};
pub(crate) use operands::{Location, Reference};

pub(crate) struct Block {
    pub(crate) entry: EntryPoint,
    /// The main memory that the CPU may use, in the state that the block is for.
    pub(crate) window: Range<u32>,
    /// The length of a bus cycle there.
    pub(crate) ram_cycle: Subcycles,
    /// One or more.
    pub(crate) steps: Vec<Step>,
    /// Whether the instruction after the last is the interpreter's.
    ends_declined: bool,
    /// The guest memory that must not change under it.
    pub(crate) source: Vec<Range<u32>>,
}

/// An instruction on a block's path.
pub(crate) struct Step {
    pub(crate) instruction: Instruction,
    pub(crate) flow: Flow,
    pub(crate) source: Location,
    pub(crate) destination: Location,
    pub(crate) effects: Effects,
    pub(crate) time: cycles::Time,
    /// Whether it has to be ready for more than main memory and the usual shift counts.
    pub(crate) is_irregular: bool,
    /// Where it jumps to. If that is computed, this is a guess that has to be checked. The CPU can
    /// always fetch from there.
    pub(crate) target: Option<Address>,
    /// Whether the path takes the jump.
    pub(crate) takes_jump: bool,
    /// Whether the way off the path is expected to be taken now and then.
    pub(crate) is_left_often: bool,
    pub(crate) landing: Option<Landing>,
    /// The jumps of the path before it, and those together with its own.
    pub(crate) earlier_edge: Edge,
    pub(crate) edge: Edge,
    /// What to pay before it, for itself and some that follow.
    pub(crate) charge: Option<Ticks>,
    /// What has been paid and not spent when it starts.
    pub(crate) credit: Ticks,
    /// The flags that may be read after it, before they are replaced. Stopping reads them all.
    pub(crate) live_flags: FlagSet,
}

/// The straight code at a jump's target, up to an instruction that replaces N, Z, V and C unread.
#[derive(Clone, Copy)]
pub(crate) struct Landing {
    pub(crate) flags_replaced_at: Address,
    /// A bit for each register that is written before that instruction.
    pub(crate) registers_written: u16,
}

impl Step {
    /// Whether its target comes from a register or the stack.
    pub(crate) fn is_computed_jump(&self) -> bool {
        matches!(self.flow, Flow::Jump(None) | Flow::Call(None) | Flow::Return)
    }

    /// A stop before it.
    pub(crate) fn stop(&self, cause: Cause) -> Stop {
        Stop {
            pc: self.instruction.address,
            refund: self.credit,
            cause,
            edge: self.earlier_edge,
            flags: None,
        }
    }
}

impl Block {
    /// The credit that is left when `step` has run, with this cost besides its fixed one.
    pub(crate) fn credit_after(&self, step: &Step, extra: cycles::Cost) -> Ticks {
        step.credit
            - Ticks::of((step.time.fixed + extra).length(self.ram_cycle))
            - Ticks::INSTRUCTION
    }

    /// The stop after the last step, if that does not jump and the next is the interpreter's.
    pub(crate) fn declined_end(&self) -> Option<Stop> {
        let last = self.steps.last().filter(|_| self.ends_declined)?;
        let (pc, refund) = (last.instruction.end(), self.credit_after(last, last.cost_on_path()));
        Some(Stop { pc, refund, ..last.stop(Cause::Declined) })
    }

    /// Why a failed check of an operand of `step` stops the block.
    pub(crate) fn cause_of_failure(&self, step: &Step) -> Cause {
        if step.is_irregular {
            Cause::Declined
        } else {
            Cause::Irregular { block: self.entry.pc, times: 0 }
        }
    }
}
