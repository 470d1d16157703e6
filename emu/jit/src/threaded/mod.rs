//! Threaded code: a block as a list of ops, each a handler with its operands worked out.
//!
//! A handler ends by calling the next, which the compiler turns into a jump. Where it does not, the
//! stack grows by no more than a block. Host code calls out to single ops for what is rare.

#![expect(clippy::inline_always, reason = "a handler is fast only as one straight piece of code")]

mod arithmetic;
mod control;
mod memory;
mod movement;
mod operands;
mod select;

use x68kit_m68k::alu::{Width, Word};
use x68kit_m68k::decode::{Operand, Operation};
use x68kit_m68k::{Bus, Flags, Flow, Ram, Stretch, Subcycles};

use crate::block::{Block, Step, cycles};
use crate::clock::Ticks;
use crate::context::{Code, Context};
use crate::exits::{Cause, Edge, Exits};
use operands::Field;

/// What ops can reach besides the context.
pub(crate) struct Outside<'a> {
    pub(crate) ram: &'a mut Ram,
    bus: &'a mut dyn Bus,
    ram_cycle: Subcycles,
    /// The moment at which the clock would run out.
    end: Subcycles,
}

impl<'a> Outside<'a> {
    #[inline]
    pub(crate) fn new(stretch: &'a mut Stretch<'_>, end: Subcycles) -> Self {
        Self { ram: stretch.ram, bus: stretch.bus, ram_cycle: stretch.ram_cycle, end }
    }
}

/// The number of a stop, [`GO_ON`], or the next block's code with [`GO_TO`].
type Outcome = u32;
const GO_ON: Outcome = 0;
const GO_TO: Outcome = 1 << 31;

/// It is given the ops from its own on.
type Handler = fn(&mut Context, &mut Outside<'_>, &[Op]) -> Outcome;

#[derive(Clone, Copy)]
struct Op {
    handler: Handler,
    source: Field,
    destination: Field,
    /// Where it stops, if it has to.
    stop: u32,
    /// What it records, if it leaves the block.
    edge: Edge,
    /// What it adds to the clock, if it leaves the block or is a charge.
    refund: Ticks,
    /// The subcycles that have been paid in advance, at the first access of each operand.
    leads: [u16; 2],
}

impl Op {
    fn new(handler: Handler) -> Self {
        let (source, destination) = (Field::NONE, Field::NONE);
        Self {
            handler,
            source,
            destination,
            stop: 0,
            edge: Edge::NONE,
            refund: Ticks::ZERO,
            leads: [0; 2],
        }
    }
}

/// What a handler works on.
struct Run<'a, 'b> {
    context: &'a mut Context,
    outside: &'a mut Outside<'b>,
}

impl Run<'_, '_> {
    /// Lets `work` set the flags, or a copy that nobody reads.
    #[inline(always)]
    fn with_flags<const ARE_LIVE: bool>(&mut self, work: impl FnOnce(&mut Flags) -> u32) -> u32 {
        if ARE_LIVE { work(&mut self.context.flags) } else { work(&mut { self.context.flags }) }
    }
}

/// Does the first op's `work`, and goes on to the next unless that gives an outcome.
#[inline(always)]
fn chain(
    context: &mut Context,
    outside: &mut Outside<'_>,
    ops: &[Op],
    work: impl FnOnce(&mut Run<'_, '_>, &Op) -> Option<Outcome>,
) -> Outcome {
    let [op, next, ..] = ops else { return run_off_the_end() };
    work(&mut Run { context, outside }, op)
        .unwrap_or_else(|| (next.handler)(context, outside, &ops[1..]))
}

/// Out of line, so that handlers need no stack frame for it.
#[cold]
#[inline(never)]
fn run_off_the_end() -> Outcome {
    debug_assert!(false, "the ops end with one that leaves");
    std::hint::black_box(GO_ON)
}

/// As [`chain`], for `work` that gives `None`, having changed nothing, if the op has to stop.
#[inline(always)]
fn checked(
    context: &mut Context,
    outside: &mut Outside<'_>,
    ops: &[Op],
    work: impl FnOnce(&mut Run<'_, '_>, &Op) -> Option<()>,
) -> Outcome {
    chain(context, outside, ops, |run, op| work(run, op).is_none().then_some(op.stop))
}

fn charge(context: &mut Context, outside: &mut Outside<'_>, ops: &[Op]) -> Outcome {
    checked(context, outside, ops, |run, op| {
        run.context.clock.refund(op.refund);
        (run.context.clock.subcycles_left() >= 0).then_some(())
    })
}

/// Ends a call-out, whose number is [`GO_ON`], or stops.
fn end(_: &mut Context, _: &mut Outside<'_>, ops: &[Op]) -> Outcome {
    ops[0].stop
}

#[derive(Default)]
pub(crate) struct Threaded {
    ops: Vec<Op>,
}

impl Threaded {
    pub(crate) fn translate(&mut self, block: &Block, exits: &mut Exits) -> Code {
        let code = self.ops.len() as Code;
        for (number, step) in block.steps.iter().enumerate() {
            if let Some(ticks) = step.charge {
                let stop = exits.add_stop(step.stop(Cause::Late));
                self.ops.push(Op { stop, refund: -ticks, ..Op::new(charge) });
            }
            let is_last = number + 1 == block.steps.len();
            if step.flow == Flow::Next {
                let stop = step.stop(block.cause_of_failure(step));
                let stop = if step.effects.may_stop { exits.add_stop(stop) } else { GO_ON };
                self.ops.push(straight(block, step, step.is_irregular, stop));
            } else {
                control::translate(block, step, is_last, exits, &mut self.ops);
            }
            if is_last && !step.takes_jump {
                self.ops.push(match block.declined_end() {
                    Some(stop) => Op { stop: exits.add_stop(stop), ..Op::new(end) },
                    None => control::way_out(block, step, false, step.cost_on_path(), exits),
                });
            }
        }
        // Every op has a next.
        self.ops.push(Op::new(end));
        code
    }

    /// Adds an instruction that does not jump, for host code to call out to.
    pub(crate) fn add_call_out(&mut self, block: &Block, step: &Step, stop: u32) -> Code {
        self.ops.extend([straight(block, step, true, stop), Op::new(end)]);
        self.ops.len() as Code - 2
    }

    /// Runs from `code`, and gives the number of the stop. That is zero at the end of a call-out.
    #[inline]
    pub(crate) fn run(
        &self,
        mut code: Code,
        context: &mut Context,
        outside: &mut Outside<'_>,
    ) -> u32 {
        loop {
            let ops = &self.ops[code as usize..];
            let outcome = (ops[0].handler)(context, outside, ops);
            if outcome & GO_TO == 0 {
                return outcome;
            }
            code = outcome & !GO_TO;
        }
    }
}

/// The op for an instruction that does not jump.
fn straight(block: &Block, step: &Step, reaches_bus: bool, stop: u32) -> Op {
    let lead = |cost: cycles::Cost| {
        step.credit.subcycles().wrapping_sub(cost.length(block.ram_cycle).0 as u16)
    };
    let source = match (step.instruction.operation, step.instruction.destination) {
        (Operation::Set(condition), _) => Field::constant(condition as u32),
        (Operation::Link, Operand::Immediate(displacement)) => {
            Field::of(step.source).plus(Word::sign_extend(displacement))
        }
        _ => Field::of(step.source),
    };
    Op {
        source,
        destination: Field::of(step.destination),
        stop,
        leads: cycles::until_accesses(&step.instruction).map(lead),
        ..Op::new(select::handler(step, reaches_bus))
    }
}
