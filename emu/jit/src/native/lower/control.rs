//! Branches, jumps, calls and returns, and the ways out of a block.
//!
//! The guest's stack is the only one. A call pushes and jumps, and a return pops and jumps, so
//! whatever a program does to its return addresses comes out right.

use x68kit_m68k::decode::{BinaryOperation, Condition, Operation, Size};
use x68kit_m68k::{Address, Flow};

use super::movement::members;
use super::{Lowering, Section};
use crate::block::cycles::{self, Cost};
use crate::clock::Ticks;
use crate::context::slot;
use crate::exits::{Cause, Edge, Stop};
use crate::lazy_flags::Value;
use crate::native::ir::{Memory, Op, Test};

impl Lowering<'_> {
    /// Lowers an instruction that may jump.
    pub(super) fn transfer_control(&mut self, is_last: bool) {
        let step = self.step;
        let not_taken = cycles::branch_not_taken(&step.instruction);
        match (step.instruction.operation, step.instruction.flow()) {
            (Operation::Branch(condition), Flow::Branch(_)) => {
                let test = self.test_for(condition);
                if !step.takes_jump {
                    let leave = |this: &mut Self| this.take_jump(true, cycles::BRANCH_TAKEN);
                    return self.leave_if(test, step.is_left_often, leave);
                }
                self.leave_if(test.opposite(), false, |this| this.fall_out(not_taken));
                self.take_jump(is_last, cycles::BRANCH_TAKEN);
            }
            (Operation::DecrementAndBranch(condition), _) => {
                match condition {
                    Condition::False => {}
                    Condition::True => self.fall_out(not_taken),
                    _ => {
                        let test = self.test_for(condition);
                        self.leave_if(test, false, |this| this.fall_out(not_taken));
                    }
                }
                let (operation, size) = (BinaryOperation::Subtract, Size::Word);
                let (to, from) = (step.source.register(), Value::Constant(1));
                self.emit(Op::Binary { operation, size, to, from, sets_flags: true });
                let has_expired = Test::of(Condition::CarrySet);
                self.leave_if(has_expired, false, |this| this.fall_out(cycles::COUNT_EXPIRED));
                self.take_jump(is_last, cycles::BRANCH_TAKEN);
            }
            (_, flow) => self.jump(flow, is_last),
        }
    }

    /// `bra`, `bsr`, `jmp`, `jsr` and `rts`
    fn jump(&mut self, flow: Flow, is_last: bool) {
        let step = self.step;
        if step.target.is_none() {
            self.save_flags();
        }
        let top = matches!(flow, Flow::Call(_)).then(|| self.check_push());
        if flow == Flow::Return {
            let (top, _) = self.check_operands(Size::Long, false);
            self.read(top, Size::Long, slot::VALUE);
        } else if step.is_computed_jump() {
            self.source_address();
        }
        let Some(target) = step.target else { return self.leave_computed(top) };
        if step.is_computed_jump() {
            self.apply(
                BinaryOperation::Compare,
                Size::Long,
                slot::VALUE,
                Value::Constant(target.0),
            );
            self.leave_if(Test::of(Condition::NotEqual), false, |this| this.leave_computed(top));
        }
        self.use_stack(top);
        self.take_jump(is_last, Cost::ZERO);
    }

    /// Pushes the return address at `top`, or steps over the one that was read.
    fn use_stack(&mut self, top: Option<Memory>) {
        match top {
            Some(top) => self.push(top, Value::Constant(self.step.instruction.end().0)),
            None => self.take_step(self.step.source),
        }
    }

    /// Leaves for the block at the address in `VALUE`. If there is none, the interpreter makes the
    /// jump, and with it any fault.
    fn leave_computed(&mut self, top: Option<Memory>) {
        self.save_flags();
        let otherwise = self.stop_before(Cause::Declined);
        self.emit(Op::Find { otherwise });
        self.use_stack(top);
        self.record(Edge { from: self.step.instruction.address, to: None, unsaved_flags: None });
        self.refund(self.block.credit_after(self.step, Cost::ZERO));
        self.emit(Op::JumpComputed);
    }

    /// Takes the jump to the step's target, along the path or out of the block.
    fn take_jump(&mut self, leaves: bool, cost: Cost) {
        let (from, to) = (self.step.instruction.address, self.step.target);
        let mut edge = Edge { from, to, unsaved_flags: None };
        let Some(target) = to.filter(|_| leaves) else { return self.record(edge) };
        if let Some(landing) = self.step.landing {
            self.preserve_temporaries();
            members(landing.registers_written).for_each(|number| self.preserve(number));
            edge.unsaved_flags =
                self.state.recipe.map(|recipe| (recipe, landing.flags_replaced_at));
        } else {
            self.save_flags();
        }
        self.record(edge);
        self.link_to(target, cost);
    }

    fn record(&mut self, edge: Edge) {
        let (is_computed, edge) = (edge.to.is_none(), self.exits.add_edge(edge));
        self.emit(Op::Record { edge, is_computed });
    }

    /// Ends a block whose last instruction does not jump.
    pub(super) fn finish_path(&mut self) {
        let cost = self.step.cost_on_path();
        if !self.block.ends_declined {
            return self.fall_out(cost);
        }
        let (pc, refund) = (self.step.instruction.end(), self.block.credit_after(self.step, cost));
        let number = self.exits.add_stop(Stop {
            pc,
            refund,
            cause: Cause::Declined,
            flags: self.state.recipe,
        });
        self.emit(Op::Stop(number));
    }

    /// Leaves for the block at the next instruction.
    fn fall_out(&mut self, cost: Cost) {
        self.save_flags();
        self.link_to(self.step.instruction.end(), cost);
    }

    fn link_to(&mut self, target: Address, cost: Cost) {
        self.refund(self.block.credit_after(self.step, cost));
        let otherwise = self.stop_at(Stop {
            pc: target,
            refund: Ticks::ZERO,
            cause: Cause::Unlinked,
            flags: None,
        });
        self.emit(Op::Link { target, otherwise });
    }

    pub(super) fn refund(&mut self, ticks: Ticks) {
        if ticks != Ticks::ZERO {
            self.emit(Op::Refund(ticks));
        }
    }

    /// Has `leave` lower what happens if the test holds, and goes on with what happens otherwise.
    fn leave_if(&mut self, test: Test, is_likely: bool, leave: impl FnOnce(&mut Self)) {
        let (label, state) = (self.label(), self.state);
        if is_likely {
            self.emit(Op::JumpIf(test.opposite(), label));
            leave(self);
            self.emit(Op::Label(label));
        } else {
            self.emit(Op::JumpIf(test, label));
            self.section = Section::RareExits;
            self.emit(Op::Label(label));
            leave(self);
            self.section = Section::Path;
        }
        self.state = state;
    }
}
