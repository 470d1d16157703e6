//! Decoding the first word, a function for each line (top four bits) of the opcode map.

use super::mode::{Class, Field, Mode};
use super::{
    AddressOperation, BinaryOperation, BitOperation, Condition, Direction, ExtendedOperation,
    Operation, ShiftKind, Size, UnaryOperation,
};

/// All that an instruction's first word says. A lone operand is the destination if it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Opcode {
    pub(crate) operation: Operation,
    pub(crate) size: Size,
    pub(crate) source: Field,
    pub(crate) destination: Field,
}

impl Opcode {
    pub(crate) fn decode(word: u16) -> Option<Self> {
        let bits = Bits(word);
        match word >> 12 {
            0x0 => immediate_or_bit(bits),
            0x1 => transfer(bits, Size::Byte),
            0x2 => transfer(bits, Size::Long),
            0x3 => transfer(bits, Size::Word),
            0x4 => miscellaneous(bits),
            0x5 => quick_or_conditional(bits),
            0x6 => Some(branch(bits)),
            0x7 if !bits.is_set(8) => {
                let value = Field::quick(word as u8);
                Some(Self::new(Operation::Move, Size::Long, value, Field::data(bits.upper())))
            }
            0x8 => or_or_divide(bits),
            0x9 => additive(
                bits,
                BinaryOperation::Subtract,
                AddressOperation::Subtract,
                ExtendedOperation::Subtract,
            ),
            0xB => compare_or_exclusive_or(bits),
            0xC => and_or_multiply(bits),
            0xD => {
                additive(bits, BinaryOperation::Add, AddressOperation::Add, ExtendedOperation::Add)
            }
            0xE => shift(bits),
            _ => None,
        }
    }

    fn new(operation: Operation, size: Size, source: Field, destination: Field) -> Self {
        Self { operation, size, source, destination }
    }

    fn reading(operation: Operation, size: Size, source: Field) -> Self {
        Self::new(operation, size, source, Field::NONE)
    }

    fn writing(operation: Operation, size: Size, destination: Field) -> Self {
        Self::new(operation, size, Field::NONE, destination)
    }
}

/// The fields that most opcodes share: `llll uuu ooo mmm rrr`.
#[derive(Clone, Copy)]
struct Bits(u16);

impl Bits {
    fn three(self, lowest: u32) -> u8 {
        (self.0 >> lowest & 7) as u8
    }

    fn is_set(self, bit: u32) -> bool {
        self.0 >> bit & 1 != 0
    }

    fn upper(self) -> u8 {
        self.three(9)
    }

    fn opmode(self) -> u8 {
        self.three(6)
    }

    fn mode(self) -> u8 {
        self.three(3)
    }

    fn register(self) -> u8 {
        self.three(0)
    }

    /// The upper field as a count from 1 to 8.
    fn count(self) -> Field {
        Field::quick(if self.upper() == 0 { 8 } else { self.upper() })
    }

    fn condition(self) -> Condition {
        Condition::of(self.0)
    }

    fn size(self) -> Option<Size> {
        [Size::Byte, Size::Word, Size::Long].get(usize::from(self.opmode() & 3)).copied()
    }

    fn long_if_set(self, bit: u32) -> Size {
        if self.is_set(bit) { Size::Long } else { Size::Word }
    }

    fn effective(self, class: Class) -> Option<Field> {
        Field::effective(self.mode(), self.register(), class)
    }

    /// As [`effective`](Self::effective), but an address register has no byte.
    fn sized(self, class: Class, size: Size) -> Option<Field> {
        self.effective(class).filter(|field| size != Size::Byte || !field.is_address_register())
    }
}

fn immediate_or_bit(bits: Bits) -> Option<Opcode> {
    if bits.is_set(8) {
        return match bits.mode() {
            1 => Some(move_peripheral(bits)),
            _ => bit_operation(bits, Field::data(bits.upper()), Class::DATA),
        };
    }
    let operation = match bits.upper() {
        0 => BinaryOperation::Or,
        1 => BinaryOperation::And,
        2 => BinaryOperation::Subtract,
        3 => BinaryOperation::Add,
        4 => return bit_operation(bits, Field::IMMEDIATE, Class::DATA_BUT_IMMEDIATE),
        5 => BinaryOperation::ExclusiveOr,
        6 => BinaryOperation::Compare,
        _ => return None,
    };
    let size = bits.size()?;
    let is_logic = matches!(bits.upper(), 0 | 1 | 5);
    let (operation, destination) = match bits.0 & 0xFF {
        0x3C if is_logic => (Operation::StatusLogic(operation), Field::plain(Mode::ConditionCodes)),
        0x7C if is_logic => (Operation::StatusLogic(operation), Field::plain(Mode::Status)),
        _ => (Operation::Binary(operation), bits.effective(Class::DATA_ALTERABLE)?),
    };
    Some(Opcode::new(operation, size, Field::IMMEDIATE, destination))
}

fn bit_operation(bits: Bits, number: Field, testable: Class) -> Option<Opcode> {
    let (operation, class) = match bits.opmode() & 3 {
        0 => (BitOperation::Test, testable),
        1 => (BitOperation::Change, Class::DATA_ALTERABLE),
        2 => (BitOperation::Clear, Class::DATA_ALTERABLE),
        _ => (BitOperation::Set, Class::DATA_ALTERABLE),
    };
    let destination = bits.effective(class)?;
    let size = if destination.mode == Mode::Register { Size::Long } else { Size::Byte };
    Some(Opcode::new(Operation::Bit(operation), size, number, destination))
}

fn move_peripheral(bits: Bits) -> Opcode {
    let register = Field::data(bits.upper());
    let memory = Field::through(Mode::Displacement, bits.register());
    let (source, destination) =
        if bits.is_set(7) { (register, memory) } else { (memory, register) };
    Opcode::new(Operation::MovePeripheral, bits.long_if_set(6), source, destination)
}

fn transfer(bits: Bits, size: Size) -> Option<Opcode> {
    let source = bits.sized(Class::ALL, size)?;
    let destination = Field::effective(bits.opmode(), bits.upper(), Class::ALTERABLE)?;
    let operation = match (destination.is_address_register(), size) {
        (true, Size::Byte) => return None,
        (true, _) => Operation::MoveAddress,
        (false, _) => Operation::Move,
    };
    Some(Opcode::new(operation, size, source, destination))
}

fn miscellaneous(bits: Bits) -> Option<Opcode> {
    let alterable = bits.effective(Class::DATA_ALTERABLE);
    let (data, control) = (bits.effective(Class::DATA), bits.effective(Class::CONTROL));
    let register = Field::data(bits.register());
    let (status, list) = (Field::plain(Mode::Status), Field::plain(Mode::RegisterList));
    let unary =
        |operation, size| Some(Opcode::writing(Operation::Unary(operation), size, alterable?));
    Some(match (bits.upper(), bits.opmode()) {
        (upper, 6) => Opcode::new(Operation::Check, Size::Word, data?, Field::data(upper)),
        (upper, 7) => {
            Opcode::new(Operation::LoadAddress, Size::Long, control?, Field::address(upper))
        }
        (0, 0..=2) => unary(UnaryOperation::NegateExtended, bits.size()?)?,
        (1, 0..=2) => unary(UnaryOperation::Clear, bits.size()?)?,
        (2, 0..=2) => unary(UnaryOperation::Negate, bits.size()?)?,
        (3, 0..=2) => unary(UnaryOperation::Not, bits.size()?)?,
        (0, 3) => Opcode::new(Operation::MoveFromStatus, Size::Word, status, alterable?),
        (2, 3) => {
            let codes = Field::plain(Mode::ConditionCodes);
            Opcode::new(Operation::MoveToStatus, Size::Word, data?, codes)
        }
        (3, 3) => Opcode::new(Operation::MoveToStatus, Size::Word, data?, status),
        (4, 0) => unary(UnaryOperation::NegateDecimal, Size::Byte)?,
        (4, 1) if bits.mode() == 0 => Opcode::writing(Operation::Swap, Size::Long, register),
        (4, 1) => Opcode::reading(Operation::PushAddress, Size::Long, control?),
        (4, 2 | 3) if bits.mode() == 0 => {
            Opcode::writing(Operation::SignExtend, bits.long_if_set(6), register)
        }
        (4, 2 | 3) => {
            let memory = bits.effective(Class::CONTROL_ALTERABLE_OR_PRE_DECREMENT)?;
            Opcode::new(Operation::MoveMultiple, bits.long_if_set(6), list, memory)
        }
        (5, 0..=2) => Opcode::reading(Operation::Test, bits.size()?, alterable?),
        (5, 3) if bits.0 == 0x4AFC => Opcode::reading(Operation::Illegal, Size::Word, Field::NONE),
        (5, 3) => Opcode::writing(Operation::TestAndSet, Size::Byte, alterable?),
        (6, 2 | 3) => {
            let memory = bits.effective(Class::CONTROL_OR_POST_INCREMENT)?;
            Opcode::new(Operation::MoveMultiple, bits.long_if_set(6), memory, list)
        }
        (7, 1) => system(bits)?,
        (7, 2) => Opcode::reading(Operation::JumpToSubroutine, Size::Word, control?),
        (7, 3) => Opcode::reading(Operation::Jump, Size::Word, control?),
        _ => return None,
    })
}

/// `$4E40` to `$4E7F`.
fn system(bits: Bits) -> Option<Opcode> {
    let (register, user_stack) = (Field::address(bits.register()), Field::plain(Mode::UserStack));
    let (operation, source, destination) = match (bits.mode(), bits.register()) {
        (0 | 1, _) => (Operation::Trap, Field::quick(bits.0 as u8 & 15), Field::NONE),
        (2, _) => (Operation::Link, register, Field::IMMEDIATE),
        (3, _) => (Operation::Unlink, register, Field::NONE),
        (4, _) => (Operation::MoveUserStack, register, user_stack),
        (5, _) => (Operation::MoveUserStack, user_stack, register),
        (6, 0) => (Operation::Reset, Field::NONE, Field::NONE),
        (6, 1) => (Operation::Nothing, Field::NONE, Field::NONE),
        (6, 2) => (Operation::Stop, Field::IMMEDIATE, Field::NONE),
        (6, 3) => (Operation::ReturnFromException, Field::NONE, Field::NONE),
        (6, 5) => (Operation::Return, Field::NONE, Field::NONE),
        (6, 6) => (Operation::TrapOnOverflow, Field::NONE, Field::NONE),
        (6, 7) => (Operation::ReturnAndRestore, Field::NONE, Field::NONE),
        _ => return None,
    };
    Some(Opcode::new(operation, Size::Word, source, destination))
}

fn quick_or_conditional(bits: Bits) -> Option<Opcode> {
    let Some(size) = bits.size() else {
        return Some(if bits.mode() == 1 {
            let operation = Operation::DecrementAndBranch(bits.condition());
            let counter = Field::data(bits.register());
            Opcode::new(operation, Size::Word, counter, Field::plain(Mode::Relative))
        } else {
            let destination = bits.effective(Class::DATA_ALTERABLE)?;
            Opcode::writing(Operation::Set(bits.condition()), Size::Byte, destination)
        });
    };
    let destination = bits.sized(Class::ALTERABLE, size)?;
    let operation = match (destination.is_address_register(), bits.is_set(8)) {
        (false, false) => Operation::Binary(BinaryOperation::Add),
        (false, true) => Operation::Binary(BinaryOperation::Subtract),
        (true, false) => Operation::Address(AddressOperation::Add),
        (true, true) => Operation::Address(AddressOperation::Subtract),
    };
    Some(Opcode::new(operation, size, bits.count(), destination))
}

fn branch(bits: Bits) -> Opcode {
    let operation = match bits.condition() {
        Condition::False => Operation::BranchToSubroutine,
        condition => Operation::Branch(condition),
    };
    match bits.0 as u8 {
        0 => Opcode::reading(operation, Size::Word, Field::plain(Mode::Relative)),
        number => {
            Opcode::reading(operation, Size::Byte, Field { mode: Mode::ShortRelative, number })
        }
    }
}

fn or_or_divide(bits: Bits) -> Option<Opcode> {
    match (bits.opmode(), bits.mode()) {
        (3, _) => multiplicative(bits, Operation::DivideUnsigned),
        (7, _) => multiplicative(bits, Operation::DivideSigned),
        (4, 0 | 1) => extended(bits, ExtendedOperation::SubtractDecimal),
        _ => binary(bits, BinaryOperation::Or, Class::DATA),
    }
}

fn and_or_multiply(bits: Bits) -> Option<Opcode> {
    let exchange =
        |first, second| Some(Opcode::new(Operation::Exchange, Size::Long, first, second));
    match (bits.opmode(), bits.mode()) {
        (3, _) => multiplicative(bits, Operation::MultiplyUnsigned),
        (7, _) => multiplicative(bits, Operation::MultiplySigned),
        (4, 0 | 1) => extended(bits, ExtendedOperation::AddDecimal),
        (5, 0) => exchange(Field::data(bits.upper()), Field::data(bits.register())),
        (5, 1) => exchange(Field::address(bits.upper()), Field::address(bits.register())),
        (6, 1) => exchange(Field::data(bits.upper()), Field::address(bits.register())),
        _ => binary(bits, BinaryOperation::And, Class::DATA),
    }
}

fn additive(
    bits: Bits,
    on_data: BinaryOperation,
    on_address: AddressOperation,
    with_extend: ExtendedOperation,
) -> Option<Opcode> {
    match (bits.opmode(), bits.mode()) {
        (3 | 7, _) => address_arithmetic(bits, on_address),
        (4..=6, 0 | 1) => extended(bits, with_extend),
        _ => binary(bits, on_data, Class::ALL),
    }
}

fn compare_or_exclusive_or(bits: Bits) -> Option<Opcode> {
    match (bits.opmode(), bits.mode()) {
        (3 | 7, _) => address_arithmetic(bits, AddressOperation::Compare),
        (0..=2, _) => binary(bits, BinaryOperation::Compare, Class::ALL),
        (_, 1) => Some(Opcode::new(
            Operation::CompareMemory,
            bits.size()?,
            Field::through(Mode::PostIncrement, bits.register()),
            Field::through(Mode::PostIncrement, bits.upper()),
        )),
        _ => Some(Opcode::new(
            Operation::Binary(BinaryOperation::ExclusiveOr),
            bits.size()?,
            Field::data(bits.upper()),
            bits.effective(Class::DATA_ALTERABLE)?,
        )),
    }
}

fn binary(bits: Bits, operation: BinaryOperation, sources: Class) -> Option<Opcode> {
    let (size, register) = (bits.size()?, Field::data(bits.upper()));
    let (source, destination) = if bits.is_set(8) {
        (register, bits.effective(Class::MEMORY_ALTERABLE)?)
    } else {
        (bits.sized(sources, size)?, register)
    };
    Some(Opcode::new(Operation::Binary(operation), size, source, destination))
}

fn address_arithmetic(bits: Bits, operation: AddressOperation) -> Option<Opcode> {
    let (source, destination) = (bits.effective(Class::ALL)?, Field::address(bits.upper()));
    Some(Opcode::new(Operation::Address(operation), bits.long_if_set(8), source, destination))
}

fn multiplicative(bits: Bits, operation: Operation) -> Option<Opcode> {
    Some(Opcode::new(
        operation,
        Size::Word,
        bits.effective(Class::DATA)?,
        Field::data(bits.upper()),
    ))
}

fn extended(bits: Bits, operation: ExtendedOperation) -> Option<Opcode> {
    let field = |register| match bits.mode() {
        0 => Field::data(register),
        _ => Field::through(Mode::PreDecrement, register),
    };
    let (source, destination) = (field(bits.register()), field(bits.upper()));
    Some(Opcode::new(Operation::Extended(operation), bits.size()?, source, destination))
}

fn shift(bits: Bits) -> Option<Opcode> {
    const KINDS: [ShiftKind; 4] =
        [ShiftKind::Arithmetic, ShiftKind::Logical, ShiftKind::RotateExtended, ShiftKind::Rotate];
    let direction = if bits.is_set(8) { Direction::Left } else { Direction::Right };
    let Some(size) = bits.size() else {
        let operation = Operation::Shift(*KINDS.get(usize::from(bits.upper()))?, direction);
        return Some(Opcode::writing(
            operation,
            Size::Word,
            bits.effective(Class::MEMORY_ALTERABLE)?,
        ));
    };
    let operation = Operation::Shift(KINDS[usize::from(bits.mode() & 3)], direction);
    let count = if bits.is_set(5) { Field::data(bits.upper()) } else { bits.count() };
    Some(Opcode::new(operation, size, count, Field::data(bits.register())))
}
