//! Control-flow edges: within the region, linked to another, or side exits to the interpreter.

use cranelift_codegen::cursor::Cursor;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder, Value};
use x68kit_m68k::Address;

use super::registers::{Register, members};
use super::values::CHECKED;
use super::{PendingPath, State, Translator};
use crate::clock;
use crate::context::{EntryPoint, UNLINKED, offset};
use crate::region::{Edge, FlagSet, NodePlan, Route};

/// A return to the interpreter, out of the way of the code that goes on.
pub(super) struct SideExit {
    /// Made when a check first needs it.
    block: Option<Block>,
    state: State,
    /// The next instruction's address, perhaps with [`UNLINKED`].
    resume: u32,
}

/// How often one side of a fork is expected to run.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Likelihood {
    Likely,
    Even,
    Rare,
}

impl Translator<'_> {
    /// Starts the region, and gives its first instruction if that follows in the same block.
    pub(super) fn enter(&mut self) -> Option<usize> {
        self.check_time(0);
        self.go_to_node(0)
    }

    /// Follows an edge from node `from`, and gives its target if that follows in the same block.
    pub(super) fn go(&mut self, from: usize, Edge { target, route }: Edge) -> Option<usize> {
        match route {
            Route::Node(to) => {
                if self.plan.checks_time(from, to) {
                    self.check_time(to);
                }
                return self.go_to_node(to);
            }
            Route::Link => self.link_to(target),
            Route::Interpreter => self.stop(target.0),
        }
        None
    }

    /// Stops before node `number` unless all that can run up to the next such check fits in.
    fn check_time(&mut self, number: usize) {
        let needed = clock::time(self.plan.steps[number].time_needed);
        let clock = self.clock();
        let is_late = self.cursor.ins().icmp_imm_u(IntCC::UnsignedLessThan, clock, needed);
        let address = self.region.nodes[number].instruction.address;
        self.state.checkpoint = Some(self.plan_stop(address.0));
        self.stop_if(is_late);
    }

    fn go_to_node(&mut self, number: usize) -> Option<usize> {
        let step = self.plan.steps[number];
        if !step.is_join {
            return Some(number);
        }
        self.save_flags(step.live_flags);
        self.save_registers(!step.unsaved);
        let mut arguments = vec![BlockArg::Value(self.clock())];
        arguments
            .extend(members(step.carried).map(|number| BlockArg::Value(self.register(number))));
        let block = self.joins[number].unwrap_or_else(|| self.add_join(number, step));
        self.cursor.ins().jump(block, &arguments);
        None
    }

    fn add_join(&mut self, node: usize, step: NodePlan) -> Block {
        let graph = &mut self.cursor.func.dfg;
        let block = graph.make_block();
        let mut state = State::stored(graph.append_block_param(block, I64));
        for number in members(step.carried) {
            let value = graph.append_block_param(block, I32);
            state.registers[usize::from(number)] =
                Register::holding(value, step.unsaved >> number & 1 != 0);
        }
        self.joins[node] = Some(block);
        self.paths.push(PendingPath { block, node, state });
        block
    }

    /// Translates with `side` what happens if `condition` is not zero, and goes on with what happens
    /// otherwise.
    pub(super) fn fork(
        &mut self,
        condition: Value,
        odds: Likelihood,
        side: impl FnOnce(&mut Self) -> Option<usize>,
    ) {
        let [aside, onward] = [(); 2].map(|()| self.cursor.func.dfg.make_block());
        // Cranelift lays out the second target first.
        if odds == Likelihood::Likely {
            let fails = self.is_zero(condition);
            self.cursor.ins().brif(fails, onward, &[], aside, &[]);
        } else {
            self.cursor.ins().brif(condition, aside, &[], onward, &[]);
        }
        let state = self.state.clone();
        self.resume(aside, state.clone());
        if odds == Likelihood::Rare {
            self.cursor.func.layout.set_cold(aside);
        }
        if let Some(node) = side(self) {
            let block = self.cursor.func.dfg.make_block();
            self.cursor.ins().jump(block, &[]);
            self.paths.push(PendingPath { block, node, state: self.state.clone() });
        }
        self.resume(onward, state);
    }

    fn link_to(&mut self, pc: Address) {
        self.save_everything();
        let index = EntryPoint { pc, ..self.region.entry }.index();
        let code = self.load_field(I64, offset::ENTRIES + 8 * index as i32);
        self.state.checkpoint = Some(self.plan_stop(pc.0 | UNLINKED));
        self.stop_if_missing(code);
        self.leave_for(code);
    }

    /// The host code for the guest address `target`. Stops if there is none.
    pub(super) fn find_region(&mut self, target: Value) -> Value {
        let is_unusual = self.has_bits(target, (!Address::MASK | 1).into());
        self.stop_if(is_unusual);
        let first = EntryPoint { pc: Address(0), ..self.region.entry }.index();
        let slot = self.context_slot(target);
        let code = self.cursor.ins().load(I64, CHECKED, slot, offset::ENTRIES + 8 * first as i32);
        self.stop_if_missing(code);
        code
    }

    fn stop_if_missing(&mut self, code: Value) {
        let is_missing = self.is_zero(code);
        self.stop_if(is_missing);
    }

    /// The context's address, moved on by `index` fields of eight bytes.
    pub(super) fn context_slot(&mut self, index: Value) -> Value {
        let index = self.resize(index, I64);
        let distance = self.cursor.ins().ishl_imm_u(index, 3);
        self.cursor.ins().iadd(self.context, distance)
    }

    /// Hands over to another region, for good.
    pub(super) fn leave_for(&mut self, code: Value) {
        let clock = self.save_everything();
        let arguments = [self.context, self.ram, clock];
        self.cursor.ins().return_call_indirect(self.region_signature, code, &arguments);
    }

    /// Gives the clock.
    fn save_everything(&mut self) -> Value {
        self.save_flags(FlagSet::ALL);
        self.save_registers(u16::MAX);
        self.state = State::stored(self.clock());
        self.state.clock
    }

    fn stop(&mut self, resume: u32) {
        let clock = self.save_everything();
        let resume = self.constant(I32, resume);
        self.store_field(offset::RESUME, resume);
        self.cursor.ins().return_(&[clock]);
    }

    /// Makes a checkpoint of the present state.
    pub(super) fn plan_stop(&mut self, resume: u32) -> usize {
        self.stops.push(SideExit { block: None, state: self.state.clone(), resume });
        self.stops.len() - 1
    }

    /// Stops at the checkpoint if `condition` is not zero.
    pub(super) fn stop_if(&mut self, condition: Value) {
        let checkpoint = self.state.checkpoint.expect("checks come before writes");
        let graph = &mut self.cursor.func.dfg;
        let stop = *self.stops[checkpoint].block.get_or_insert_with(|| graph.make_block());
        let onward = graph.make_block();
        self.cursor.ins().brif(condition, stop, &[], onward, &[]);
        self.continue_in(onward);
    }

    /// Starts a block that is as cold as the present one.
    fn continue_in(&mut self, block: Block) {
        let is_cold =
            self.cursor.current_block().is_some_and(|at| self.cursor.layout().is_cold(at));
        self.cursor.func.layout.append_block(block);
        self.cursor.goto_bottom(block);
        if is_cold {
            self.cursor.func.layout.set_cold(block);
        }
    }

    pub(super) fn finish_stops(&mut self) {
        for SideExit { block, state, resume } in std::mem::take(&mut self.stops) {
            let Some(block) = block else { continue };
            self.resume(block, state);
            self.cursor.func.layout.set_cold(block);
            self.stop(resume);
        }
    }
}
