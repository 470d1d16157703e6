//! Branches, jumps, calls and returns, and the ways out of a block.
//!
//! The guest's stack is the only one. A call pushes and jumps, and a return pops and jumps, so
//! whatever a program does to its return addresses comes out right.

use x68kit_m68k::decode::{BinaryOperation, Condition, Operation, Size};
use x68kit_m68k::{Address, Flow};

use super::movement::members;
use super::{Lowering, Section};
use crate::block::Step;
use crate::block::cycles::{self, Cost};
use crate::clock::Ticks;
use crate::context::slot;
use crate::exits::{Cause, Edge, Stop};
use crate::lazy_flags::Value;
use crate::native::ir::{Memory, Op, Test};

impl Lowering<'_> {
    /// Lowers an instruction that may jump, but for the way that the path goes.
    pub(super) fn transfer_control(&mut self) {
        let step = self.step;
        let not_taken = cycles::branch_not_taken(&step.instruction);
        match (step.instruction.operation, step.flow) {
            (Operation::Branch(condition), Flow::Branch(_)) => {
                let test = self.test_for(condition);
                if !step.takes_jump {
                    let leave = |this: &mut Self| this.jump_out(cycles::BRANCH_TAKEN);
                    return self.leave_if(test, step.is_left_often, leave);
                }
                self.leave_if(test.opposite(), false, |this| this.fall_out(not_taken));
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
            }
            (_, flow) => self.jump(flow),
        }
    }

    /// `bra`, `bsr`, `jmp`, `jsr` and `rts`
    fn jump(&mut self, flow: Flow) {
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
        let Step { instruction, earlier_edge, edge, target, .. } = *self.step;
        // The step's own edge may be for a guess.
        let edge =
            target.map_or(edge, |_| self.exits.add_edge(earlier_edge, instruction.address, None));
        self.emit(Op::Record { edge: edge.0, is_computed: true });
        self.refund(self.block.credit_after(self.step, Cost::ZERO));
        self.emit(Op::JumpComputed);
    }

    /// Leaves for the step's target.
    fn jump_out(&mut self, cost: Cost) {
        if let Some(landing) = self.step.landing {
            self.preserve_temporaries();
            members(landing.registers_written).for_each(|number| self.preserve(number));
            if let Some(flags) = self.state.recipe {
                self.exits.leave_flags_unsaved(self.step.edge, flags, landing.flags_replaced_at);
            }
        } else {
            self.save_flags();
        }
        self.link_to(self.step.target.expect("the target is known"), self.step.edge, cost);
    }

    /// Leaves for the next instruction.
    fn fall_out(&mut self, cost: Cost) {
        self.save_flags();
        self.link_to(self.step.instruction.end(), self.step.earlier_edge, cost);
    }

    /// Leaves after the last step, unless that is a computed jump, which has left already.
    pub(super) fn finish_path(&mut self) {
        if let Some(stop) = self.block.declined_end() {
            let number = self.exits.add_stop(Stop { flags: self.state.recipe, ..stop });
            self.emit(Op::Stop(number));
        } else if !self.step.takes_jump {
            self.fall_out(self.step.cost_on_path());
        } else if self.step.target.is_some() {
            self.jump_out(self.step.cost_on_path());
        }
    }

    fn link_to(&mut self, target: Address, edge: Edge, cost: Cost) {
        if edge != Edge::NONE {
            self.emit(Op::Record { edge: edge.0, is_computed: false });
        }
        self.refund(self.block.credit_after(self.step, cost));
        let otherwise = self.stop_at(Stop::unlinked(target));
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
