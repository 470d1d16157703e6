//! Branches, jumps, calls and returns. An op's source holds the address that it leaves for.
//!
//! The guest's stack is the only one. A call pushes and jumps, and a return pops and jumps, so
//! whatever a program does to its return addresses comes out right.

use x68kit_m68k::Flow;
use x68kit_m68k::alu::{Long, Width, Word};
use x68kit_m68k::decode::{Condition, Operation};

use super::movement::move_data;
use super::operands::{Field, Operand, Plain, Stepping};
use super::{GO_TO, Handler, Op, Outcome, Outside, Run, chain};
use crate::block::cycles::{self, Cost};
use crate::block::{Block, Step};
use crate::context::{Code, Context};
use crate::exits::{Cause, Edge, Exits, Stop};

/// Adds the ops for an instruction that may jump.
pub(super) fn translate(
    block: &Block,
    step: &Step,
    is_last: bool,
    exits: &mut Exits,
    ops: &mut Vec<Op>,
) {
    let end = step.instruction.end();
    let before = |handler, exits: &mut Exits| Op {
        destination: Field::of(step.destination),
        stop: exits.add_stop(step.stop(Cause::Declined)),
        ..Op::new(handler)
    };
    if step.target.is_none() {
        let handler = match step.flow {
            Flow::Return => return_from_subroutine,
            Flow::Call(_) => jump_computed::<true>,
            _ => jump_computed::<false> as Handler,
        };
        let (source, refund) = (Field::of(step.source), block.credit_after(step, Cost::ZERO));
        ops.push(Op { source, edge: step.edge, refund, ..before(handler, exits) });
        // A call finds its return address in the op that follows.
        return ops.push(Op { source: Field::constant(end.0), ..Op::new(super::end) });
    }
    let not_taken = cycles::branch_not_taken(&step.instruction);
    let mut way = |handler, jumps, cost| Op { handler, ..way_out(block, step, jumps, cost, exits) };
    match (step.instruction.operation, step.flow) {
        (Operation::Branch(condition), Flow::Branch(_)) if is_last || !step.takes_jump => {
            ops.push(way(leave_if(condition), true, cycles::BRANCH_TAKEN));
            return ops.extend(step.takes_jump.then(|| way(leave, false, not_taken)));
        }
        (Operation::Branch(condition), Flow::Branch(_)) => {
            ops.push(way(leave_if(condition.opposite()), false, not_taken));
        }
        (Operation::DecrementAndBranch(condition), _) => {
            ops.extend(
                (condition != Condition::False).then(|| way(leave_if(condition), false, not_taken)),
            );
            let count = way(leave_if_expired, false, cycles::COUNT_EXPIRED);
            ops.push(Op { destination: Field::of(step.source), ..count });
        }
        (_, Flow::Call(_)) => {
            let push = before(move_data::<Long, Plain, Stepping, false>, exits);
            ops.push(Op { source: Field::constant(end.0), ..push });
        }
        _ => {}
    }
    ops.extend(is_last.then(|| way_out(block, step, true, step.cost_on_path(), exits)));
}

/// The op that leaves after `step`, which takes `cost` besides its fixed time.
pub(super) fn way_out(
    block: &Block,
    step: &Step,
    jumps: bool,
    cost: Cost,
    exits: &mut Exits,
) -> Op {
    let (pc, edge) = match step.target {
        Some(target) if jumps => (target, step.edge),
        _ => (step.instruction.end(), step.earlier_edge),
    };
    let (stop, refund) = (exits.add_stop(Stop::unlinked(pc)), block.credit_after(step, cost));
    Op { source: Field::constant(pc.0), stop, edge, refund, ..Op::new(leave) }
}

impl Run<'_, '_> {
    #[inline(always)]
    fn find(&mut self, pc: u32) -> Option<Code> {
        self.context.jump_cache(self.context.supervisor).get(pc)
    }

    #[inline(always)]
    fn leave(&mut self, op: &Op) -> Outcome {
        if op.edge != Edge::NONE {
            self.context.record(op.edge);
        }
        self.context.clock.refund(op.refund);
        self.find(op.source.value).map_or(op.stop, |code| code | GO_TO)
    }

    #[inline(always)]
    fn leave_computed(&mut self, op: &Op, target: u32, code: Code) -> Outcome {
        let place = self.context.record(op.edge);
        self.context.ring.targets[place] = target;
        self.context.clock.refund(op.refund);
        code | GO_TO
    }
}

fn leave(context: &mut Context, outside: &mut Outside<'_>, ops: &[Op]) -> Outcome {
    chain(context, outside, ops, |run, op| Some(run.leave(op)))
}

/// The handler that leaves if a condition holds.
fn leave_if(condition: Condition) -> Handler {
    fn on<const CONDITION: usize>(
        context: &mut Context,
        outside: &mut Outside<'_>,
        ops: &[Op],
    ) -> Outcome {
        chain(context, outside, ops, |run, op| {
            run.context.flags.satisfy(Condition::ALL[CONDITION]).then(|| run.leave(op))
        })
    }
    let handlers: [Handler; 16] = [
        on::<0>, on::<1>, on::<2>, on::<3>, on::<4>, on::<5>, on::<6>, on::<7>, on::<8>, on::<9>,
        on::<10>, on::<11>, on::<12>, on::<13>, on::<14>, on::<15>,
    ];
    handlers[condition as usize]
}

/// The count of `DBcc`, which is the destination.
fn leave_if_expired(context: &mut Context, outside: &mut Outside<'_>, ops: &[Op]) -> Outcome {
    chain(context, outside, ops, |run, op| {
        let counter = run.context.slot(op.destination.base);
        let count = *counter & Word::MASK;
        Word::merge(counter, count.wrapping_sub(1));
        (count == 0).then(|| run.leave(op))
    })
}

/// `jmp` and `jsr` to a translated block. The interpreter makes any other, and with it any fault.
fn jump_computed<const CALLS: bool>(
    context: &mut Context,
    outside: &mut Outside<'_>,
    ops: &[Op],
) -> Outcome {
    let (run, op) = (&mut Run { context, outside }, &ops[0]);
    let target = op.source.indexed(run.context);
    let Some(code) = run.find(target) else { return op.stop };
    if CALLS {
        let Some(to) = op.locate_destination::<Stepping, Long, true>(run) else { return op.stop };
        Stepping::write::<Long>(run, to, ops[1].source.value);
    }
    run.leave_computed(op, target, code)
}

/// `rts`, likewise.
fn return_from_subroutine(context: &mut Context, outside: &mut Outside<'_>, ops: &[Op]) -> Outcome {
    chain(context, outside, ops, |run, op| {
        let found = op.locate_source::<Stepping, Long>(run).and_then(|from| {
            let target = Stepping::peek::<Long>(run, from);
            let code = run.find(target)?;
            Stepping::step(run, from);
            Some(run.leave_computed(op, target, code))
        });
        found.or(Some(op.stop))
    })
}
