//! The tables of stops and jumps. Translated code names one by its number, and all that is known
//! about it in advance is looked up here when the run is over.

use x68kit_m68k::{Address, Cpu, Jump, Ram, Retired, Subcycles};

use crate::clock::Ticks;
use crate::context::Context;
use crate::lazy_flags::Recipe;

/// Why translated code stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// The time may not suffice for what follows.
    Late,
    /// The next block is not translated.
    Unlinked,
    /// The next instruction is the interpreter's.
    Declined,
    /// The same, but only because this block took its operands for the usual ones.
    Irregular { block: Address, times: u8 },
}

/// A place where translated code returns.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Stop {
    /// The next instruction.
    pub(crate) pc: Address,
    /// What has been paid for and not run.
    pub(crate) refund: Ticks,
    pub(crate) cause: Cause,
    /// `None` if the flags are in the context, or are those of the last [`Edge`].
    pub(crate) flags: Option<Recipe>,
}

/// A jump.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) from: Address,
    /// `None` if it is computed.
    pub(crate) to: Option<Address>,
    /// The flags, if the jump has not saved them because the instruction at this address, straight
    /// on from the target, replaces them. Only a stop on the way there needs them.
    pub(crate) unsaved_flags: Option<(Recipe, Address)>,
}

#[derive(Default)]
pub(crate) struct Exits {
    stops: Vec<Stop>,
    edges: Vec<Edge>,
}

impl Exits {
    /// Gives the stop's number, which is not zero.
    pub(crate) fn add_stop(&mut self, stop: Stop) -> u32 {
        if self.stops.last() != Some(&stop) {
            self.stops.push(stop);
        }
        self.stops.len() as u32
    }

    pub(crate) fn add_edge(&mut self, edge: Edge) -> u32 {
        self.edges.push(edge);
        self.edges.len() as u32 - 1
    }

    /// Gives the CPU the results of a run that was given `time` and ended at stop `number`.
    #[inline]
    pub(crate) fn finish_run(
        &mut self,
        number: u32,
        context: &mut Context,
        time: Subcycles,
        cpu: &mut Cpu,
        ram: &Ram,
    ) -> &mut Stop {
        let stop = &mut self.stops[number as usize - 1];
        context.clock.refund(stop.refund);
        let instructions = context.clock.instructions_run();
        if instructions == 0 {
            return stop;
        }
        let recipe = stop.flags.or_else(|| {
            let edge = &self.edges[context.jumps().next_back()?.0 as usize];
            let (recipe, replaced_at) = edge.unsaved_flags?;
            (stop.pc <= replaced_at).then_some(recipe)
        });
        let flags = recipe.map_or(context.flags, |recipe| recipe.follow(context));
        let time = Subcycles(time.0.wrapping_sub(context.clock.subcycles_left() as u64));
        let jumps = context.jumps().map(|(number, computed)| {
            let Edge { from, to, .. } = self.edges[number as usize];
            Jump { from, to: to.unwrap_or(computed) }
        });
        cpu.registers_mut().copy_from_slice(&context.slots[..16]);
        cpu.retire(ram, Retired { pc: stop.pc, flags, time, instructions }, jumps);
        stop
    }
}
