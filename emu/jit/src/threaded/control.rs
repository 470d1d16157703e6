//! Branches, jumps, calls and returns. An op's source holds the address that it leaves for.
//!
//! The guest's stack is the only one. A call pushes and jumps, and a return pops and jumps, so
//! whatever a program does to its return addresses comes out right.

use x68kit_m68k::alu::{Long, Width, Word};
use x68kit_m68k::decode::{Condition, Operation};
use x68kit_m68k::{Address, Flow};

use super::movement::move_data;
use super::operands::{Field, Operand, Plain, Stepping};
use super::{GO_TO, Handler, Op, Outcome, Outside, Run, chain};
use crate::block::cycles::{self, Cost};
use crate::block::{Block, Step};
use crate::clock::Ticks;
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
    let instruction = &step.instruction;
    let (flow, end) = (instruction.flow(), instruction.end());
    let edge =
        exits.add_edge(Edge { from: instruction.address, to: step.target, unsaved_flags: None });
    let before = |handler, exits: &mut Exits| Op {
        destination: Field::of(step.destination),
        stop: exits.add_stop(step.stop(Cause::Declined)),
        ..Op::new(handler)
    };
    let Some(target) = step.target else {
        let handler = match flow {
            Flow::Return => return_from_subroutine,
            Flow::Call(_) => jump_computed::<true>,
            _ => jump_computed::<false> as Handler,
        };
        let source = Field::of(step.source);
        let op = Op {
            source,
            edge,
            refund: block.credit_after(step, Cost::ZERO),
            ..before(handler, exits)
        };
        // A call finds its return address in the op that follows.
        return ops.extend([op, Op { source: Field::constant(end.0), ..Op::new(super::end) }]);
    };
    let mut way = |handler, to, cost| Op {
        handler,
        edge,
        ..fall_to(to, block.credit_after(step, cost), exits)
    };
    let not_taken = cycles::branch_not_taken(instruction);
    let mut taken = cycles::BRANCH_TAKEN;
    match (instruction.operation, flow) {
        (Operation::Branch(condition), Flow::Branch(_)) if is_last || !step.takes_jump => {
            ops.push(way(branch_handler::<true>(condition), target, taken));
            if step.takes_jump {
                ops.push(way(leave::<false>, end, not_taken));
            }
            return;
        }
        (Operation::Branch(condition), Flow::Branch(_)) => {
            return ops.push(way(branch_handler::<false>(condition), end, not_taken));
        }
        (Operation::DecrementAndBranch(condition), _) => {
            if condition != Condition::False {
                let op = way(leave_if, end, not_taken);
                ops.push(Op { destination: Field::constant(condition as u32), ..op });
            }
            let op = way(decrement_and_branch, end, cycles::COUNT_EXPIRED);
            ops.push(Op { destination: Field::of(step.source), ..op });
            return ops.extend(is_last.then(|| way(leave::<false>, target, taken)));
        }
        _ => taken = Cost::ZERO,
    }
    let jump =
        if is_last { way(leave::<true>, target, taken) } else { Op { edge, ..Op::new(follow) } };
    if let Flow::Call(_) = flow {
        let push = before(move_data::<Long, Plain, Stepping, false>, exits);
        ops.push(Op { source: Field::constant(end.0), ..push });
    }
    ops.push(jump);
}

/// The op that leaves for `pc` with no jump.
pub(super) fn fall_to(pc: Address, refund: Ticks, exits: &mut Exits) -> Op {
    let stop =
        exits.add_stop(Stop { pc, refund: Ticks::ZERO, cause: Cause::Unlinked, flags: None });
    Op { source: Field::constant(pc.0), stop, refund, ..Op::new(leave::<false>) }
}

impl Run<'_, '_> {
    #[inline(always)]
    fn find(&mut self, pc: u32) -> Option<Code> {
        self.context.jump_cache(self.context.supervisor).get(pc)
    }

    #[inline(always)]
    fn leave<const JUMPS: bool>(&mut self, op: &Op) -> Outcome {
        if JUMPS {
            self.context.record_jump(op.edge);
        }
        self.context.clock.refund(op.refund);
        self.find(op.source.value).map_or(op.stop, |code| code | GO_TO)
    }

    #[inline(always)]
    fn leave_computed(&mut self, op: &Op, target: u32, code: Code) -> Outcome {
        let place = self.context.record_jump(op.edge);
        self.context.ring.targets[place] = target;
        self.context.clock.refund(op.refund);
        code | GO_TO
    }
}

fn leave<const JUMPS: bool>(
    context: &mut Context,
    outside: &mut Outside<'_>,
    ops: &[Op],
) -> Outcome {
    chain(context, outside, ops, |run, op| Some(run.leave::<JUMPS>(op)))
}

/// A jump along the block's path.
fn follow(context: &mut Context, outside: &mut Outside<'_>, ops: &[Op]) -> Outcome {
    chain(context, outside, ops, |run, op| {
        run.context.record_jump(op.edge);
        None
    })
}

/// `Bcc`, of which either the jump or the other way leaves the block.
fn branch<const CONDITION: usize, const JUMP_LEAVES: bool>(
    context: &mut Context,
    outside: &mut Outside<'_>,
    ops: &[Op],
) -> Outcome {
    chain(context, outside, ops, |run, op| {
        let jumps = run.context.flags.satisfy(Condition::ALL[CONDITION]);
        if jumps {
            run.context.record_jump(op.edge);
        }
        (jumps == JUMP_LEAVES).then(|| run.leave::<false>(op))
    })
}

fn branch_handler<const JUMP_LEAVES: bool>(condition: Condition) -> Handler {
    let handlers: [Handler; 14] = [
        branch::<2, JUMP_LEAVES>,
        branch::<3, JUMP_LEAVES>,
        branch::<4, JUMP_LEAVES>,
        branch::<5, JUMP_LEAVES>,
        branch::<6, JUMP_LEAVES>,
        branch::<7, JUMP_LEAVES>,
        branch::<8, JUMP_LEAVES>,
        branch::<9, JUMP_LEAVES>,
        branch::<10, JUMP_LEAVES>,
        branch::<11, JUMP_LEAVES>,
        branch::<12, JUMP_LEAVES>,
        branch::<13, JUMP_LEAVES>,
        branch::<14, JUMP_LEAVES>,
        branch::<15, JUMP_LEAVES>,
    ];
    handlers[condition as usize - Condition::Higher as usize]
}

/// The condition of `DBcc`, which the destination holds.
fn leave_if(context: &mut Context, outside: &mut Outside<'_>, ops: &[Op]) -> Outcome {
    chain(context, outside, ops, |run, op| {
        let condition = Condition::ALL[op.destination.value as usize % 16];
        run.context.flags.satisfy(condition).then(|| run.leave::<false>(op))
    })
}

/// The count of `DBcc`, which is the destination.
fn decrement_and_branch(context: &mut Context, outside: &mut Outside<'_>, ops: &[Op]) -> Outcome {
    chain(context, outside, ops, |run, op| {
        let counter = run.context.slot(op.destination.base);
        let count = *counter & Word::MASK;
        Word::merge(counter, count.wrapping_sub(1));
        if count == 0 {
            return Some(run.leave::<false>(op));
        }
        run.context.record_jump(op.edge);
        None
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
