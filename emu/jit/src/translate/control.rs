//! Branches, jumps, calls and returns.
//!
//! The guest's stack is the only one. A call pushes and jumps, and a return pops and jumps, so
//! whatever a program does to its return addresses comes out right.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I32};
use cranelift_codegen::ir::{InstBuilder, Value};
use x68kit_m68k::decode::{Condition, Operation, Size};
use x68kit_m68k::{Address, Flow, Instruction, Jump};

use super::Translator;
use super::edges::Likelihood;
use super::values::CHECKED;
use crate::clock;
use crate::context::offset;
use crate::jump_record::JumpRecord;
use crate::region::cycles::{self, Cost};
use crate::region::{Edge, Node, Route};

impl Translator<'_> {
    /// Translates an instruction that may jump, and gives the one that follows in the same block.
    pub(super) fn transfer_control(&mut self, number: usize) -> Option<usize> {
        let Node { instruction, next, taken } = &self.region.nodes[number];
        let (Some(next), Some(taken)) = (*next, *taken) else { return self.jump(number) };
        let not_taken = cycles::branch_not_taken(instruction);
        match instruction.operation {
            Operation::Branch(condition) => {
                let holds = self.holds(condition);
                self.branch(number, holds, taken, next, not_taken)
            }
            Operation::DecrementAndBranch(condition) => {
                if condition != Condition::False {
                    let holds = self.holds(condition);
                    self.fork(holds, Likelihood::Even, |this| {
                        this.spend(not_taken);
                        this.go(number, next)
                    });
                }
                let count = self.read(instruction.source, Size::Word);
                let fewer = self.cursor.ins().iadd_imm_s(count, -1);
                self.write(instruction.source, Size::Word, fewer);
                self.branch(number, count, taken, next, cycles::COUNT_EXPIRED)
            }
            operation => unreachable!("{operation:?} does not go two ways"),
        }
    }

    fn branch(
        &mut self,
        number: usize,
        is_taken: Value,
        taken: Edge,
        next: Edge,
        cost_if_not: Cost,
    ) -> Option<usize> {
        let odds = match (taken.route, next.route) {
            (Route::Node(_), Route::Node(_)) if taken.target >= next.target => Likelihood::Even,
            (Route::Node(_), _) => Likelihood::Likely,
            _ => Likelihood::Rare,
        };
        self.fork(is_taken, odds, |this| {
            this.spend(cycles::BRANCH_TAKEN);
            this.jump_along(number, taken)
        });
        self.spend(cost_if_not);
        self.go(number, next)
    }

    /// `bra`, `bsr`, `jmp`, `jsr` and `rts`
    fn jump(&mut self, number: usize) -> Option<usize> {
        let Node { instruction, taken, .. } = &self.region.nodes[number];
        let target = match instruction.flow() {
            Flow::Return => self.pop(),
            _ => self.address(instruction.source, Size::Long),
        };
        let Some(expected) = *taken else {
            self.jump_anywhere(instruction, target);
            return None;
        };
        if self.constant_of(target) != Some(expected.target.0) {
            let address = i64::from(expected.target.0);
            let differs = self.cursor.ins().icmp_imm_u(IntCC::NotEqual, target, address);
            self.fork(differs, Likelihood::Rare, |this| {
                this.jump_anywhere(instruction, target);
                None
            });
        }
        self.push_if_call(instruction);
        self.jump_along(number, expected)
    }

    /// Leaves for the region at a computed address. If there is none, the interpreter makes the
    /// jump, and with it any fault.
    fn jump_anywhere(&mut self, instruction: &Instruction, target: Value) {
        let code = self.find_region(target);
        self.push_if_call(instruction);
        self.record_jump(instruction, target);
        self.leave_for(code);
    }

    fn push_if_call(&mut self, instruction: &Instruction) {
        if let Flow::Call(_) = instruction.flow() {
            let return_address = self.constant(I32, instruction.end().0);
            self.push(return_address);
        }
    }

    fn jump_along(&mut self, number: usize, edge: Edge) -> Option<usize> {
        let target = self.constant(I32, edge.target.0);
        self.record_jump(&self.region.nodes[number].instruction, target);
        self.go(number, edge)
    }

    /// Keeps the history that crash reports are made from.
    fn record_jump(&mut self, instruction: &Instruction, target: Value) {
        let count = self.resize(self.state.clock, I8);
        let slot = self.context_slot(count);
        let from = instruction.address;
        let short = self
            .constant_of(target)
            .and_then(|to| JumpRecord::short(Jump { from, to: Address(to) }));
        let origin = self.constant(I32, short.unwrap_or(from.0));
        self.cursor.ins().store(CHECKED, origin, slot, offset::RING + JumpRecord::ORIGIN);
        if short.is_none() {
            self.cursor.ins().store(CHECKED, target, slot, offset::RING + JumpRecord::TARGET);
        }
        // The next jump finds its slot by the clock, so that may not lag behind.
        self.state.ticks += clock::JUMP;
        self.clock();
        self.state.checkpoint = None;
    }
}
