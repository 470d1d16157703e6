//! From an opcode to the handler compiled for its operation, size and addressing modes.
//!
//! The table of handlers is filled as opcodes are met. A program uses a few thousand of the 65,536,
//! and decoding them all would cost more than a short program's whole run.

use std::cell::RefCell;

use super::addressing::{
    Addressing, AnyMemory, Displacement, Immediate, Indexed, Indirect, PostIncrement, PreDecrement,
    Quick, Register,
};
use super::{Core, Execution, Handler, Operands};
use super::{arithmetic, bits, control, movement, multiply, shifts, system};
use crate::alu::{self, Byte, Long, Width, Word};
use crate::decode::{
    AddressOperation, BinaryOperation, BitOperation, Condition, Direction, ExtendedOperation,
    Field, Mode, Opcode, Operation, ShiftKind, Size, UnaryOperation,
};

const OPCODES: usize = 1 << 16;
const NO_OPERANDS: Operands = Operands { source: Field::NONE, destination: Field::NONE };

pub(super) struct Table {
    /// The place of each opcode in `entries`, counted from 1, or zero. A place fits, since all the
    /// opcodes that are no instruction share the first.
    places: Box<[u16; OPCODES]>,
    entries: Vec<(Handler, Operands)>,
}

thread_local! {
    pub(super) static TABLE: RefCell<Table> = RefCell::new(Table::new());
}

impl Table {
    fn new() -> Self {
        let places = vec![0; OPCODES].try_into().expect("the lengths are equal");
        Self { places, entries: vec![(system::illegal as Handler, NO_OPERANDS)] }
    }

    #[inline(always)]
    pub(super) fn entry(&self, opcode: u16) -> Option<&(Handler, Operands)> {
        self.entries.get(usize::from(self.places[usize::from(opcode)]).wrapping_sub(1))
    }

    #[cold]
    #[inline(never)]
    pub(super) fn decode_and_run(&mut self, core: &mut Core<'_>) -> Execution {
        let word = core.opcode;
        let place = Opcode::decode(word).map_or(1, |opcode| {
            let operands = Operands { source: opcode.source, destination: opcode.destination };
            self.entries.push((select(opcode), operands));
            self.entries.len()
        });
        self.places[usize::from(word)] = place as u16;
        let (handler, operands) = self.entries[place - 1];
        handler(core, operands)
    }
}

/// Evaluates `$handler` with `$Mode` as the type of a field's addressing mode: its own if it is
/// listed, or else [`AnyMemory`]. Generics cannot go from a value to a type.
macro_rules! with_mode {
    ($Mode:ident = $field:expr, [$($listed:ident),+], $handler:expr) => {
        match $field.mode {
            $(Mode::$listed => {
                type $Mode = $listed;
                $handler
            })+
            _ => {
                type $Mode = AnyMemory;
                $handler
            }
        }
    };
}

fn select(opcode: Opcode) -> Handler {
    let Opcode { operation, size, source, destination } = opcode;
    let is_short = source.mode == Mode::ShortRelative;
    match operation {
        Operation::LoadAddress => movement::load_address,
        Operation::PushAddress => movement::push_address,
        Operation::Link => movement::link,
        Operation::Unlink => movement::unlink,
        Operation::Exchange => movement::exchange,
        Operation::Swap => movement::swap,
        Operation::SignExtend if size == Size::Word => arithmetic::sign_extend::<Byte, Word>,
        Operation::SignExtend => arithmetic::sign_extend::<Word, Long>,
        Operation::MultiplyUnsigned => {
            with_mode!(From = source, [Register, Immediate], multiply::multiply::<false, From>)
        }
        Operation::MultiplySigned => {
            with_mode!(From = source, [Register, Immediate], multiply::multiply::<true, From>)
        }
        Operation::DivideUnsigned => {
            with_mode!(From = source, [Register, Immediate], multiply::divide::<false, From>)
        }
        Operation::DivideSigned => {
            with_mode!(From = source, [Register, Immediate], multiply::divide::<true, From>)
        }
        Operation::Bit(operation) => bit(operation, opcode),
        Operation::TestAndSet => with_mode!(To = destination, [Register], bits::test_and_set::<To>),
        Operation::Set(_) => with_mode!(To = destination, [Register], bits::set_if::<To>),
        Operation::Branch(condition) if is_short => branch::<true>(condition),
        Operation::Branch(condition) => branch::<false>(condition),
        Operation::DecrementAndBranch(Condition::False) => control::decrement_and_branch::<false>,
        Operation::DecrementAndBranch(_) => control::decrement_and_branch::<true>,
        Operation::BranchToSubroutine if is_short => control::branch_to_subroutine::<true>,
        Operation::BranchToSubroutine => control::branch_to_subroutine::<false>,
        Operation::Jump => control::jump,
        Operation::JumpToSubroutine => control::jump_to_subroutine,
        Operation::Return => control::return_from_subroutine,
        Operation::ReturnAndRestore => control::return_and_restore,
        Operation::ReturnFromException => control::return_from_exception,
        Operation::MoveFromStatus => {
            with_mode!(To = destination, [Register], system::move_from_status::<To>)
        }
        Operation::MoveToStatus => {
            with_mode!(From = source, [Register, Immediate], system::move_to_status::<From>)
        }
        Operation::StatusLogic(BinaryOperation::And) => system::status_logic::<alu::And>,
        Operation::StatusLogic(BinaryOperation::Or) => system::status_logic::<alu::Or>,
        Operation::StatusLogic(_) => system::status_logic::<alu::ExclusiveOr>,
        Operation::MoveUserStack => system::move_user_stack,
        Operation::Check => with_mode!(From = source, [Register, Immediate], system::check::<From>),
        Operation::Trap => system::trap,
        Operation::TrapOnOverflow => system::trap_on_overflow,
        Operation::Illegal => system::illegal,
        Operation::Reset => system::reset,
        Operation::Stop => system::stop,
        Operation::Nothing => system::nothing,
        _ => match size {
            Size::Byte => select_sized::<Byte>(opcode),
            Size::Word => select_sized::<Word>(opcode),
            Size::Long => select_sized::<Long>(opcode),
        },
    }
}

fn select_sized<W: Width>(opcode: Opcode) -> Handler {
    let Opcode { operation, source, destination, .. } = opcode;
    match operation {
        Operation::Move => move_data::<W>(source, destination),
        Operation::Binary(operation) => match operation {
            BinaryOperation::Add => binary::<alu::Add, W>(opcode),
            BinaryOperation::Subtract => binary::<alu::Subtract, W>(opcode),
            BinaryOperation::Compare => binary::<alu::Compare, W>(opcode),
            BinaryOperation::And => binary::<alu::And, W>(opcode),
            BinaryOperation::Or => binary::<alu::Or, W>(opcode),
            BinaryOperation::ExclusiveOr => binary::<alu::ExclusiveOr, W>(opcode),
        },
        Operation::Extended(operation) => match operation {
            ExtendedOperation::Add => extended::<alu::AddExtended, W, 0>(source),
            ExtendedOperation::Subtract => extended::<alu::SubtractExtended, W, 0>(source),
            ExtendedOperation::AddDecimal => extended::<alu::AddDecimal, Byte, 2>(source),
            ExtendedOperation::SubtractDecimal => extended::<alu::SubtractDecimal, Byte, 2>(source),
        },
        Operation::Unary(operation) => match operation {
            UnaryOperation::Clear => unary::<alu::Clear, W>(destination),
            UnaryOperation::Not => unary::<alu::Not, W>(destination),
            UnaryOperation::Negate => unary::<alu::Negate<alu::Subtract>, W>(destination),
            UnaryOperation::NegateExtended => {
                unary::<alu::Negate<alu::SubtractExtended>, W>(destination)
            }
            UnaryOperation::NegateDecimal => {
                with_mode!(To = destination, [Register], arithmetic::negate_decimal::<To>)
            }
        },
        Operation::CompareMemory => arithmetic::compare_memory::<W>,
        Operation::Test => {
            with_mode!(
                From = source,
                [Register, Indirect, PostIncrement, Displacement, Indexed],
                arithmetic::test::<W, From>
            )
        }
        Operation::Shift(kind, Direction::Left) => shift::<true, W>(kind, source),
        Operation::Shift(kind, Direction::Right) => shift::<false, W>(kind, source),
        _ if W::IS_LONG => select_word_or_long::<Long>(opcode),
        _ => select_word_or_long::<Word>(opcode),
    }
}

fn select_word_or_long<W: Width>(opcode: Opcode) -> Handler {
    let Opcode { operation, source, .. } = opcode;
    match (operation, source.mode) {
        (Operation::MoveAddress, _) => with_mode!(
            From = source,
            [Register, Immediate, Indirect, PostIncrement, Displacement],
            movement::move_address::<W, From>
        ),
        (Operation::Address(AddressOperation::Add), _) => with_mode!(
            From = source,
            [Register, Quick, Immediate],
            arithmetic::adjust_address::<false, W, From>
        ),
        (Operation::Address(AddressOperation::Subtract), _) => with_mode!(
            From = source,
            [Register, Quick, Immediate],
            arithmetic::adjust_address::<true, W, From>
        ),
        (Operation::Address(AddressOperation::Compare), _) => {
            with_mode!(From = source, [Register, Immediate], arithmetic::compare_address::<W, From>)
        }
        (Operation::MoveMultiple, Mode::RegisterList) => movement::store_multiple::<W>,
        (Operation::MoveMultiple, _) => movement::load_multiple::<W>,
        (Operation::MovePeripheral, Mode::Register) => movement::store_peripheral::<W>,
        (Operation::MovePeripheral, _) => movement::load_peripheral::<W>,
        _ => unreachable!("{operation:?} is chosen before its size"),
    }
}

fn move_data<W: Width>(source: Field, destination: Field) -> Handler {
    match (source.mode, destination.mode) {
        (Mode::Quick, _) => movement::move_data::<Long, Quick, Register>,
        (Mode::Indexed, Mode::Register) => movement::move_data::<W, Indexed, Register>,
        (Mode::Indirect, Mode::Register) => movement::move_data::<W, Indirect, Register>,
        _ => with_mode!(
            From = source,
            [Register, Immediate, PostIncrement, Displacement],
            with_mode!(
                To = destination,
                [Register, Indirect, PostIncrement, PreDecrement, Displacement],
                movement::move_data::<W, From, To>
            )
        ),
    }
}

fn binary<Op: alu::Binary, W: Width>(opcode: Opcode) -> Handler {
    match (opcode.source.mode, opcode.destination.mode) {
        (_, Mode::Register) => with_mode!(
            From = opcode.source,
            [Register, Quick, Immediate, Indirect, Displacement],
            arithmetic::binary::<Op, W, From, Register>
        ),
        (Mode::Register, _) => arithmetic::binary::<Op, W, Register, AnyMemory>,
        (Mode::Quick, _) => arithmetic::binary::<Op, W, Quick, AnyMemory>,
        _ => arithmetic::binary::<Op, W, Immediate, AnyMemory>,
    }
}

fn extended<Op: alu::Binary, W: Width, const IDLE: u32>(source: Field) -> Handler {
    match source.mode {
        Mode::Register => arithmetic::extended_in_registers::<Op, W, IDLE>,
        _ => arithmetic::extended_in_memory::<Op, W>,
    }
}

fn unary<Op: alu::Unary, W: Width>(destination: Field) -> Handler {
    with_mode!(To = destination, [Register, Displacement, Indexed], arithmetic::unary::<Op, W, To>)
}

fn shift<const LEFT: bool, W: Width>(kind: ShiftKind, count: Field) -> Handler {
    fn of_kind<Op: alu::Shift, const LEFT: bool, W: Width>(count: Field) -> Handler {
        match count.mode {
            Mode::Quick => shifts::in_register::<Op, LEFT, W, Quick>,
            Mode::Register => shifts::in_register::<Op, LEFT, W, Register>,
            _ => shifts::in_memory::<Op, LEFT>,
        }
    }
    match kind {
        ShiftKind::Arithmetic => of_kind::<alu::Arithmetic, LEFT, W>(count),
        ShiftKind::Logical => of_kind::<alu::Logical, LEFT, W>(count),
        ShiftKind::Rotate => of_kind::<alu::Rotate, LEFT, W>(count),
        ShiftKind::RotateExtended => of_kind::<alu::RotateExtended, LEFT, W>(count),
    }
}

fn bit(operation: BitOperation, opcode: Opcode) -> Handler {
    fn on<W: Width, Number: Addressing, Of: Addressing>(operation: BitOperation) -> Handler {
        match operation {
            BitOperation::Test => bits::test::<W, Number, Of>,
            BitOperation::Change => bits::change::<alu::FlipBit, W, Number, Of>,
            BitOperation::Clear => bits::change::<alu::ClearBit, W, Number, Of>,
            BitOperation::Set => bits::change::<alu::SetBit, W, Number, Of>,
        }
    }
    match (opcode.source.mode, opcode.destination.mode) {
        (_, Mode::Immediate) => bits::test::<Byte, Register, Immediate>,
        (Mode::Register, Mode::Register) => on::<Long, Register, Register>(operation),
        (Mode::Register, _) => on::<Byte, Register, AnyMemory>(operation),
        (_, Mode::Register) => on::<Long, Immediate, Register>(operation),
        _ => on::<Byte, Immediate, AnyMemory>(operation),
    }
}

fn branch<const SHORT: bool>(condition: Condition) -> Handler {
    let handlers: [Handler; 16] = [
        control::branch::<0, SHORT>,
        control::branch::<1, SHORT>,
        control::branch::<2, SHORT>,
        control::branch::<3, SHORT>,
        control::branch::<4, SHORT>,
        control::branch::<5, SHORT>,
        control::branch::<6, SHORT>,
        control::branch::<7, SHORT>,
        control::branch::<8, SHORT>,
        control::branch::<9, SHORT>,
        control::branch::<10, SHORT>,
        control::branch::<11, SHORT>,
        control::branch::<12, SHORT>,
        control::branch::<13, SHORT>,
        control::branch::<14, SHORT>,
        control::branch::<15, SHORT>,
    ];
    handlers[condition as usize]
}
