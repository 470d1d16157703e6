//! Branches, jumps, calls and returns.
//!
//! The guest's stack is the only one. A call pushes and jumps, and a return pops and jumps, so
//! whatever a program does to its return addresses comes out right.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I32, I64};
use cranelift_codegen::ir::{InstBuilder, Value};
use x68kit_m68k::decode::{Condition, Operation, Size};
use x68kit_m68k::{Flow, Instruction};

use super::Translator;
use super::values::CHECKED;
use crate::clock;
use crate::context::offset;
use crate::region::{Edge, Node, Route, cycles};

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
                    self.fork(holds, next, |this| {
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
        cycles_if_not: u32,
    ) -> Option<usize> {
        self.fork(is_taken, taken, |this| {
            this.spend(cycles::BRANCH_TAKEN);
            this.jump_along(number, taken)
        });
        self.spend(cycles_if_not);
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
            self.fork(differs, Edge { route: Route::Link, ..expected }, |this| {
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
        let target = self.resize(target, I64);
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
        let target = self.constant(I64, edge.target.0);
        self.record_jump(&self.region.nodes[number].instruction, target);
        self.go(number, edge)
    }

    /// Keeps the history that crash reports are made from.
    fn record_jump(&mut self, instruction: &Instruction, target: Value) {
        self.state.ticks += clock::JUMP;
        let clock = self.clock();
        let count = self.resize(clock, I8);
        let slot = self.context_slot(count);
        let high = self.cursor.ins().ishl_imm_u(target, 32);
        let record = self.cursor.ins().bor_imm_u(high, i64::from(instruction.address.0));
        self.cursor.ins().store(CHECKED, record, slot, offset::RING);
        self.state.checkpoint = None;
    }
}
