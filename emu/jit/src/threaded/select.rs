//! From an instruction to the handler that is compiled for its operation, size and operands.

use x68kit_m68k::alu::{self, Byte, Long, Width, Word};
use x68kit_m68k::decode::{
    AddressOperation, BinaryOperation, BitOperation, Direction, ExtendedOperation, Operation,
    ShiftKind, Size, UnaryOperation,
};

use super::operands::{Anywhere, Based, InRam, Indexed, Plain, Register, Stepping};
use super::{Handler, arithmetic, movement};
use crate::block::{FlagSet, Location, Step};

/// An operand's type, as a value.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Held,
    Based,
    Stepping,
    Indexed,
    Anywhere,
}

/// What a handler is chosen by.
#[derive(Clone, Copy)]
struct Form {
    from: Kind,
    to: Kind,
    has_live_flags: bool,
    has_constant_source: bool,
}

/// Evaluates `$handler` with `$Operand` as the type for a kind: `$Held` if it is not in memory, its
/// own if it is listed, or else [`Anywhere`]. Generics cannot go from a value to a type.
macro_rules! with_operand {
    ($Operand:ident = $kind:expr, $Held:ty, [$($listed:ident),*], $handler:expr) => {
        match $kind {
            Kind::Held => {
                type $Operand = $Held;
                $handler
            }
            $(Kind::$listed => {
                type $Operand = $listed;
                $handler
            })*
            _ => {
                type $Operand = Anywhere;
                $handler
            }
        }
    };
}

/// The handler for an instruction that does not jump.
pub(super) fn handler(step: &Step, reaches_bus: bool) -> Handler {
    let kind = |location: Location| match location.reference() {
        None => Kind::Held,
        Some(_) if reaches_bus => Kind::Anywhere,
        Some(reference) if reference.index.is_some() => Kind::Indexed,
        Some(reference) if reference.step != 0 => Kind::Stepping,
        Some(_) => Kind::Based,
    };
    let form = Form {
        from: kind(step.source),
        to: kind(step.destination),
        has_live_flags: step.live_flags != FlagSet::NONE,
        has_constant_source: matches!(step.source, Location::Constant(_)),
    };
    let (operation, size) = (step.instruction.operation, step.instruction.size);
    match operation {
        Operation::LoadAddress => movement::load_address::<Register>,
        Operation::PushAddress => movement::load_address::<Stepping>,
        Operation::Link => movement::link,
        Operation::Unlink => movement::unlink,
        Operation::Exchange | Operation::Nothing => movement::exchange,
        Operation::MoveFromStatus => {
            with_operand!(To = form.to, Register, [], movement::move_from_status::<To>)
        }
        Operation::MoveToStatus => {
            with_operand!(From = form.from, Plain, [], movement::move_to_flags::<From>)
        }
        Operation::StatusLogic(BinaryOperation::And) => arithmetic::flag_logic::<alu::And>,
        Operation::StatusLogic(BinaryOperation::Or) => arithmetic::flag_logic::<alu::Or>,
        Operation::StatusLogic(_) => arithmetic::flag_logic::<alu::ExclusiveOr>,
        Operation::MultiplyUnsigned => multiply::<false>(form),
        Operation::MultiplySigned => multiply::<true>(form),
        Operation::DivideUnsigned => divide::<false>(form),
        Operation::DivideSigned => divide::<true>(form),
        Operation::Set(_) => with_operand!(To = form.to, Register, [], arithmetic::set_if::<To>),
        Operation::Bit(operation) => bit(operation, size, form),
        Operation::MoveAddress | Operation::Address(_) => address(operation, size, form),
        _ => match size {
            Size::Byte => sized::<Byte>(operation, form),
            Size::Word => sized::<Word>(operation, form),
            Size::Long => sized::<Long>(operation, form),
        },
    }
}

fn sized<W: Width>(operation: Operation, form: Form) -> Handler {
    match operation {
        Operation::Move => move_data::<W>(form),
        Operation::MoveMultiple if form.has_constant_source => movement::store_multiple::<W>,
        Operation::MoveMultiple => movement::load_multiple::<W>,
        Operation::Binary(BinaryOperation::Compare) | Operation::CompareMemory => {
            compare::<W>(form)
        }
        Operation::Binary(BinaryOperation::Add) => binary::<alu::Add, W>(form),
        Operation::Binary(BinaryOperation::Subtract) => binary::<alu::Subtract, W>(form),
        Operation::Binary(BinaryOperation::And) => binary::<alu::And, W>(form),
        Operation::Binary(BinaryOperation::Or) => binary::<alu::Or, W>(form),
        Operation::Binary(BinaryOperation::ExclusiveOr) => binary::<alu::ExclusiveOr, W>(form),
        Operation::Extended(ExtendedOperation::Add) => {
            arithmetic::binary::<alu::AddExtended, W, Register, Register, true>
        }
        Operation::Extended(ExtendedOperation::Subtract) => {
            arithmetic::binary::<alu::SubtractExtended, W, Register, Register, true>
        }
        Operation::Unary(UnaryOperation::Clear) if form.to != Kind::Held => with_operand!(
            To = form.to,
            Register,
            [Based, Stepping, Indexed],
            arithmetic::unary::<alu::Clear, W, To, true>
        ),
        Operation::Unary(UnaryOperation::Clear) => unary::<alu::Clear, W>(form),
        Operation::Unary(UnaryOperation::Not) => unary::<alu::Not, W>(form),
        Operation::Unary(UnaryOperation::Negate) => unary::<alu::Negate<alu::Subtract>, W>(form),
        Operation::Unary(UnaryOperation::NegateExtended) => {
            unary::<alu::Negate<alu::SubtractExtended>, W>(form)
        }
        Operation::Swap => unary::<arithmetic::Swap, Long>(form),
        Operation::SignExtend => unary::<arithmetic::SignExtend, W>(form),
        Operation::Test if form.from == Kind::Anywhere => arithmetic::test::<W, Anywhere<true>>,
        Operation::Test => with_operand!(
            From = form.from,
            Register,
            [Based, Stepping, Indexed],
            arithmetic::test::<W, From>
        ),
        Operation::Shift(kind, Direction::Left) => shift::<true, W>(kind, form),
        Operation::Shift(kind, Direction::Right) => shift::<false, W>(kind, form),
        _ => unreachable!("{operation:?} is left to the interpreter"),
    }
}

fn move_data<W: Width>(form: Form) -> Handler {
    if form.to == Kind::Held && !form.has_live_flags {
        return move_without_flags::<W>(form);
    }
    with_operand!(
        From = form.from,
        Plain,
        [Based, Stepping, Indexed],
        with_operand!(
            To = form.to,
            Register,
            [Based, Stepping, Indexed],
            movement::move_data::<W, From, To, true>
        )
    )
}

fn move_without_flags<W: Width>(form: Form) -> Handler {
    with_operand!(
        From = form.from,
        Plain,
        [Based, Stepping, Indexed],
        movement::move_data::<W, From, Register, false>
    )
}

fn compare<W: Width>(form: Form) -> Handler {
    match (form.from, form.to) {
        (_, Kind::Held) => with_operand!(
            From = form.from,
            Plain,
            [Based, Stepping, Indexed],
            arithmetic::compare::<W, From, Register>
        ),
        (Kind::Held, _) => with_operand!(
            To = form.to,
            Register,
            [Based, Stepping],
            arithmetic::compare::<W, Plain, To>
        ),
        (Kind::Stepping, Kind::Stepping) => arithmetic::compare::<W, Stepping, Stepping>,
        _ => arithmetic::compare::<W, Anywhere, Anywhere>,
    }
}

fn binary<B: alu::Binary, W: Width>(form: Form) -> Handler {
    match (form.from, form.to) {
        (Kind::Held, Kind::Held) if !form.has_live_flags => {
            arithmetic::binary::<B, W, Plain, Register, false>
        }
        (_, Kind::Held) => with_operand!(
            From = form.from,
            Plain,
            [Based],
            arithmetic::binary::<B, W, From, Register, true>
        ),
        (_, Kind::Based) => arithmetic::binary::<B, W, Plain, Based, true>,
        _ => arithmetic::binary::<B, W, Plain, Anywhere, true>,
    }
}

fn unary<U: alu::Unary, W: Width>(form: Form) -> Handler {
    if form.to == Kind::Held && !form.has_live_flags {
        return arithmetic::unary::<U, W, Register, false>;
    }
    with_operand!(To = form.to, Register, [], arithmetic::unary::<U, W, To, true>)
}

/// Instructions whose destination is a whole address register.
fn address(operation: Operation, size: Size, form: Form) -> Handler {
    fn adjust<B: alu::Binary>(is_long: bool, form: Form) -> Handler {
        with_operand!(
            From = form.from,
            Plain,
            [Based],
            match (is_long, B::WRITES) {
                (true, true) => arithmetic::binary::<B, Long, From, Register, false>,
                (true, false) => compare::<Long>(form),
                (false, _) => arithmetic::short_address::<B, From>,
            }
        )
    }
    let is_long = size == Size::Long;
    match operation {
        Operation::Address(AddressOperation::Add) => adjust::<alu::Add>(is_long, form),
        Operation::Address(AddressOperation::Subtract) => adjust::<alu::Subtract>(is_long, form),
        Operation::Address(AddressOperation::Compare) => adjust::<alu::Compare>(is_long, form),
        _ if is_long => move_without_flags::<Long>(form),
        _ => with_operand!(From = form.from, Plain, [Based], movement::move_short_address::<From>),
    }
}

fn multiply<const SIGNED: bool>(form: Form) -> Handler {
    with_operand!(From = form.from, Plain, [Based], arithmetic::multiply::<SIGNED, From>)
}

fn divide<const SIGNED: bool>(form: Form) -> Handler {
    match form.from {
        Kind::Held => arithmetic::divide::<SIGNED, Plain>,
        _ => arithmetic::divide::<SIGNED, InRam<true, true>>,
    }
}

fn shift<const LEFT: bool, W: Width>(kind: ShiftKind, form: Form) -> Handler {
    fn of_kind<S: alu::Shift, const LEFT: bool, W: Width>(form: Form) -> Handler {
        match form.to {
            Kind::Held if form.has_constant_source => {
                arithmetic::shift::<S, LEFT, W, Register, false>
            }
            Kind::Held => arithmetic::shift::<S, LEFT, W, Register, true>,
            _ => arithmetic::shift::<S, LEFT, Word, Anywhere, false>,
        }
    }
    match kind {
        ShiftKind::Arithmetic => of_kind::<alu::Arithmetic, LEFT, W>(form),
        ShiftKind::Logical => of_kind::<alu::Logical, LEFT, W>(form),
        ShiftKind::Rotate => of_kind::<alu::Rotate, LEFT, W>(form),
        ShiftKind::RotateExtended => of_kind::<alu::RotateExtended, LEFT, W>(form),
    }
}

fn bit(operation: BitOperation, size: Size, form: Form) -> Handler {
    fn change<B: alu::BitChange>(form: Form) -> Handler {
        match form.to {
            Kind::Held => arithmetic::change_bit::<B, Long, Register>,
            _ => arithmetic::change_bit::<B, Byte, Anywhere>,
        }
    }
    match operation {
        BitOperation::Test if size == Size::Long => arithmetic::test_bit::<Long, Register>,
        BitOperation::Test => {
            with_operand!(Of = form.to, Plain, [Based], arithmetic::test_bit::<Byte, Of>)
        }
        BitOperation::Change => change::<alu::FlipBit>(form),
        BitOperation::Clear => change::<alu::ClearBit>(form),
        BitOperation::Set => change::<alu::SetBit>(form),
    }
}
