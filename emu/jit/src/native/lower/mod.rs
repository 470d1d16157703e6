//! From a block to the intermediate form.
//!
//! An instruction checks everything that could go wrong, then [commits](Lowering::commit), and only
//! then changes anything. A failed check stops before it; or, if the instruction is known to be
//! irregular, calls out to the threaded op that can do more.

mod arithmetic;
mod bits;
mod control;
mod flags;
mod memory;
mod movement;
mod operands;
mod shifts;

use x68kit_m68k::Flow;
use x68kit_m68k::decode::{Operation, Size, UnaryOperation};

use super::ir::{Label, Op};
use crate::block::{Block, FlagSet, Step};
use crate::context::slot;
use crate::exits::{Cause, Exits, Stop};
use crate::lazy_flags::Recipe;
use crate::threaded::Threaded;
use flags::HostFlags;
use memory::Knowledge;

/// The parts of a block's code, in the order that they are laid out.
#[derive(Clone, Copy)]
enum Section {
    Path,
    RareExits,
    Stubs,
}

#[derive(Default)]
pub(super) struct Lowered {
    sections: [Vec<Op>; 3],
    pub(super) labels: u32,
}

impl Lowered {
    pub(super) fn ops(&self) -> impl Iterator<Item = &Op> {
        self.sections.iter().flatten()
    }

    /// Replaces what it holds with the ops of `block`.
    pub(super) fn lower(
        &mut self,
        block: &Block,
        held_slots: u32,
        is_baseline: bool,
        exits: &mut Exits,
        call_outs: &mut Threaded,
    ) {
        self.sections.iter_mut().for_each(Vec::clear);
        self.labels = 0;
        let mut lowering = Lowering {
            block,
            step: &block.steps[0],
            held_slots,
            is_baseline,
            exits,
            call_outs,
            output: self,
            section: Section::Path,
            state: State::default(),
            last_stop: None,
            fallback: None,
        };
        for step in &block.steps {
            lowering.instruction(step);
        }
        lowering.finish_path();
    }
}

/// What is known at one point of the code.
#[derive(Clone, Copy, Default)]
struct State {
    /// How N, Z, V and C are found, unless they are in the context or do not matter.
    recipe: Option<Recipe>,
    host: HostFlags,
    registers: [Knowledge; 16],
}

struct Lowering<'a> {
    block: &'a Block,
    step: &'a Step,
    held_slots: u32,
    is_baseline: bool,
    exits: &'a mut Exits,
    call_outs: &'a mut Threaded,
    output: &'a mut Lowered,
    section: Section,
    state: State,
    last_stop: Option<(Stop, Label)>,
    /// The call-out of an irregular instruction.
    fallback: Option<Label>,
}

impl<'a> Lowering<'a> {
    fn instruction(&mut self, step: &'a Step) {
        self.step = step;
        if let Some(ticks) = step.charge {
            let otherwise = self.stop_before(Cause::Late);
            self.emit(Op::Charge { ticks, otherwise });
        }
        if step.flow != Flow::Next {
            self.transfer_control();
        } else if !self.has_host_code() {
            let op = self.prepare_call_out();
            self.emit(op);
            self.state.recipe = None;
            self.forget_registers(step.effects.registers_written);
        } else if step.is_irregular {
            self.operate_with_fallback();
        } else {
            self.operate();
        }
        if !step.live_flags.contains(FlagSet::RESULT) {
            self.drop_flags();
        }
    }

    /// Whether the instruction is common enough to have more than a call-out.
    fn has_host_code(&self) -> bool {
        match self.step.instruction.operation {
            Operation::DivideUnsigned
            | Operation::DivideSigned
            | Operation::Unary(UnaryOperation::NegateExtended) => false,
            Operation::MultiplyUnsigned | Operation::MultiplySigned => !self.is_baseline,
            Operation::Extended(_) => self.step.instruction.size == Size::Long,
            Operation::Shift(kind, _) => self.is_usual_shift(kind),
            _ => true,
        }
    }

    fn operate(&mut self) {
        match self.step.instruction.operation {
            Operation::Move => self.move_data(),
            Operation::MoveAddress => self.move_address(),
            Operation::MoveMultiple => self.move_multiple(),
            Operation::LoadAddress => self.load_address(),
            Operation::PushAddress => self.push_address(),
            Operation::Link => self.link(),
            Operation::Unlink => self.unlink(),
            Operation::Exchange => self.exchange(),
            Operation::Swap => self.swap(),
            Operation::SignExtend => self.sign_extend(),
            Operation::Binary(operation) => self.binary(operation),
            Operation::Address(operation) => self.address_arithmetic(operation),
            Operation::Extended(operation) => self.extended(operation),
            Operation::Unary(operation) => self.unary(operation),
            Operation::CompareMemory => self.compare(),
            Operation::Test => self.test(),
            Operation::MultiplyUnsigned => self.multiply(false),
            Operation::MultiplySigned => self.multiply(true),
            Operation::Shift(kind, direction) => self.shift(kind, direction),
            Operation::Bit(operation) => self.bit(operation),
            Operation::Set(condition) => self.set_if(condition),
            Operation::MoveFromStatus => self.move_from_status(),
            Operation::MoveToStatus => self.move_to_flags(),
            Operation::StatusLogic(operation) => self.flag_logic(operation),
            Operation::Nothing => {}
            operation => unreachable!("{operation:?} has no host code"),
        }
    }

    /// Both ways leave the flags in the context.
    fn operate_with_fallback(&mut self) {
        let (fallback, join) = (self.label(), self.label());
        let op = self.prepare_call_out();
        self.stub([Op::Label(fallback), op, Op::Jump(join)]);
        self.fallback = Some(fallback);
        self.operate();
        self.fallback = None;
        if self.step.live_flags.contains(FlagSet::RESULT) {
            self.save_flags();
        }
        self.emit(Op::Label(join));
        self.drop_flags();
    }

    /// Puts the flags where a threaded op needs them, and gives the call.
    fn prepare_call_out(&mut self) -> Op {
        if self.step.effects.discards_flags() {
            self.preserve_temporaries();
        } else {
            self.save_flags();
        }
        let stop = Stop { flags: self.state.recipe, ..self.step.stop(Cause::Declined) };
        let stop = self.exits.add_stop(stop);
        Op::CallOut(self.call_outs.add_call_out(self.block, self.step, stop))
    }

    /// Where a failed check goes.
    fn bail(&mut self) -> Label {
        match self.fallback {
            Some(fallback) => fallback,
            None => self.stop_before(self.block.cause_of_failure(self.step)),
        }
    }

    /// Ends the instruction's checks. The flags that it replaces are not needed from here on.
    fn commit(&mut self) {
        if self.step.effects.discards_flags() {
            self.drop_flags();
        }
    }

    fn stop_before(&mut self, cause: Cause) -> Label {
        self.stop_at(Stop { flags: self.state.recipe, ..self.step.stop(cause) })
    }

    fn stop_at(&mut self, stop: Stop) -> Label {
        if let Some((_, label)) = self.last_stop.filter(|(last, _)| *last == stop) {
            return label;
        }
        let (label, number) = (self.label(), self.exits.add_stop(stop));
        self.stub([Op::Label(label), Op::Stop(number)]);
        self.last_stop = Some((stop, label));
        label
    }

    fn label(&mut self) -> Label {
        self.output.labels += 1;
        Label(self.output.labels - 1)
    }

    fn stub<const N: usize>(&mut self, ops: [Op; N]) {
        self.output.sections[Section::Stubs as usize].extend(ops);
    }

    fn ops(&mut self) -> &mut Vec<Op> {
        &mut self.output.sections[self.section as usize]
    }

    /// Adds an op, and keeps what is known in step with it.
    #[inline]
    fn emit(&mut self, op: Op) {
        if let Some(written) = op.written_slot() {
            self.preserve(written);
            if written < slot::VALUE {
                self.state.registers[usize::from(written)] = Knowledge::Nothing;
            }
        }
        if !op.keeps_host_flags() {
            self.state.host = HostFlags::Nothing;
        }
        self.ops().push(op);
    }

    fn is_held(&self, slot: u8) -> bool {
        self.held_slots >> slot & 1 != 0
    }
}
