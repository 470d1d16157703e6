//! From a region to Cranelift's intermediate form.
//!
//! Between joins, the guest's registers, flags and clock live in a [`State`] that exists only while
//! translating. They are written to the context where paths join and where the region is left.
//!
//! An instruction checks everything that could go wrong before it writes to memory. If a check
//! fails, the code stops at a *checkpoint*: the start of that instruction, or of an earlier one if
//! nothing has been written since.

mod arithmetic;
mod bits;
mod control;
mod edges;
mod flags;
mod memory;
mod movement;
mod multiply;
mod operands;
mod registers;
mod shifts;
mod values;

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{AbiParam, Block, Function, InstBuilder, SigRef, Signature, Value};
use cranelift_codegen::isa::CallConv;
use x68kit_m68k::decode::Operation;
use x68kit_m68k::{Flow, Instruction};

use crate::clock;
use crate::region::cycles::{self, Cost};
use crate::region::{Effects, Node, Plan, Region};
use edges::SideExit;
use flags::Flags;
use memory::{Guard, KnownMemory};
use registers::Register;

/// A region takes the context, guest memory and the clock, and gives the clock.
const REGION_PARAMETERS: usize = 3;

fn signature(convention: CallConv, parameters: usize) -> Signature {
    let mut signature = Signature::new(convention);
    signature.params.resize(parameters, AbiParam::new(I64));
    signature.returns.push(AbiParam::new(I64));
    signature
}

/// Gives the function its signature and first block.
fn begin<const N: usize>(
    function: &mut Function,
    convention: CallConv,
) -> (FuncCursor<'_>, [Value; N], SigRef) {
    function.signature = signature(convention, N);
    let region = function.import_signature(signature(CallConv::Tail, REGION_PARAMETERS));
    let block = function.dfg.make_block();
    let parameters = [(); N].map(|()| function.dfg.append_block_param(block, I64));
    let mut cursor = FuncCursor::new(function);
    cursor.insert_block(block);
    (cursor, parameters, region)
}

/// Builds the function that the host calls, with a region's arguments and then the region.
pub(crate) fn trampoline(function: &mut Function, host: CallConv) {
    let (mut cursor, [context, ram, clock, code], region) = begin(function, host);
    let call = cursor.ins().call_indirect(region, code, &[context, ram, clock]);
    let clock = cursor.func.dfg.first_result(call);
    cursor.ins().return_(&[clock]);
}

/// Builds the function for a region.
pub(crate) fn region(region: &Region, function: &mut Function, host: CallConv) {
    let (cursor, [context, ram, clock], region_signature) = begin(function, CallConv::Tail);
    Translator {
        region,
        plan: &Plan::new(region),
        cursor,
        host,
        region_signature,
        context,
        ram,
        state: State::stored(clock),
        joins: vec![None; region.nodes.len()],
        paths: Vec::new(),
        stops: Vec::new(),
        guards: Vec::new(),
    }
    .run();
}

/// The guest, at one point of the code.
#[derive(Clone)]
struct State {
    registers: [Register; 16],
    flags: Flags,
    clock: Value,
    /// What is still to be added to the clock.
    ticks: i64,
    memory: KnownMemory,
    /// The index in [`Translator::stops`] of where a failed check goes.
    checkpoint: Option<usize>,
}

impl State {
    /// Everything but the clock is in the context.
    fn stored(clock: Value) -> Self {
        let (registers, flags, memory) = Default::default();
        Self { registers, flags, clock, ticks: 0, memory, checkpoint: None }
    }
}

/// Code that is still to be translated.
struct PendingPath {
    block: Block,
    node: usize,
    state: State,
}

struct Translator<'a> {
    region: &'a Region,
    plan: &'a Plan,
    cursor: FuncCursor<'a>,
    host: CallConv,
    region_signature: SigRef,
    context: Value,
    ram: Value,
    state: State,
    /// The block of each join that has been reached.
    joins: Vec<Option<Block>>,
    paths: Vec<PendingPath>,
    stops: Vec<SideExit>,
    guards: Vec<Guard>,
}

impl Translator<'_> {
    fn run(mut self) {
        let mut next = self.enter();
        loop {
            while let Some(number) = next {
                next = self.node(number);
            }
            let Some(path) = self.paths.pop() else { break };
            self.resume(path.block, path.state);
            next = Some(path.node);
        }
        self.finish_guards();
        self.finish_stops();
    }

    /// Goes on translating in `block`, which is still empty.
    fn resume(&mut self, block: Block, state: State) {
        self.cursor.func.layout.append_block(block);
        self.cursor.goto_bottom(block);
        self.state = state;
    }

    /// Translates an instruction, and gives the one that follows it in the same block.
    fn node(&mut self, number: usize) -> Option<usize> {
        let Node { instruction, next, .. } = &self.region.nodes[number];
        if self.state.checkpoint.is_none() && Effects::of(instruction).may_stop {
            self.state.checkpoint = Some(self.plan_stop(instruction.address.0));
        }
        self.state.ticks += clock::INSTRUCTION;
        self.spend(cycles::of(instruction).map_or(Cost::ZERO, |time| time.fixed));
        match (instruction.flow(), next) {
            (Flow::Next, Some(next)) => {
                self.operate(instruction);
                self.go(number, *next)
            }
            _ => self.transfer_control(number),
        }
    }

    fn operate(&mut self, instruction: &Instruction) {
        match instruction.operation {
            Operation::Move => self.move_data(instruction),
            Operation::MoveAddress => self.move_address(instruction),
            Operation::MoveMultiple => self.move_multiple(instruction),
            Operation::LoadAddress => self.load_address(instruction),
            Operation::PushAddress => self.push_address(instruction),
            Operation::Link => self.link(instruction),
            Operation::Unlink => self.unlink(instruction),
            Operation::Exchange => self.exchange(instruction),
            Operation::Swap => self.swap(instruction),
            Operation::SignExtend => self.sign_extend(instruction),
            Operation::Binary(operation) => self.binary(operation, instruction),
            Operation::Address(operation) => self.address_arithmetic(operation, instruction),
            Operation::Extended(operation) => self.extended(operation, instruction),
            Operation::Unary(operation) => self.unary(operation, instruction),
            Operation::CompareMemory => self.compare(instruction),
            Operation::Test => self.test(instruction),
            Operation::MultiplyUnsigned => self.multiply(false, instruction),
            Operation::MultiplySigned => self.multiply(true, instruction),
            Operation::DivideUnsigned => self.divide(false, instruction),
            Operation::DivideSigned => self.divide(true, instruction),
            Operation::Shift(kind, direction) => self.shift(kind, direction, instruction),
            Operation::Bit(operation) => self.bit(operation, instruction),
            Operation::Set(condition) => self.set_if(condition, instruction),
            Operation::MoveFromStatus => self.move_from_status(instruction),
            Operation::MoveToStatus => self.move_to_condition_codes(instruction),
            Operation::StatusLogic(operation) => self.condition_code_logic(operation, instruction),
            Operation::Nothing => {}
            operation => unreachable!("{operation:?} is left to the interpreter"),
        }
    }

    fn spend(&mut self, cost: Cost) {
        self.state.ticks -= clock::time(cost.length(self.region.ram_cycle));
    }

    /// Spends two cycles for each of `steps`.
    fn spend_steps(&mut self, steps: Value) {
        if let Some(steps) = self.constant_of(steps) {
            return self.spend(cycles::idle(2 * steps));
        }
        let steps = self.resize(steps, I64);
        let ticks = self.cursor.ins().ishl_imm_u(steps, i64::from(clock::CYCLES_SHIFT + 1));
        self.state.clock = self.cursor.ins().isub(self.state.clock, ticks);
    }

    /// The clock, brought up to date.
    fn clock(&mut self) -> Value {
        let ticks = std::mem::take(&mut self.state.ticks);
        if ticks != 0 {
            self.state.clock = self.cursor.ins().iadd_imm_s(self.state.clock, ticks);
        }
        self.state.clock
    }
}
