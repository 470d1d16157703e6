//! Operands in one form for all addressing modes, with the stack's made explicit.

use x68kit_m68k::decode::{Index, Operand, Operation, Size};
use x68kit_m68k::{Address, Instruction, STACK_POINTER};

/// Memory at `base + index + displacement`, going by the registers as the instruction finds them.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Reference {
    pub(crate) base: Option<u8>,
    pub(crate) index: Option<Index>,
    pub(crate) displacement: u32,
    /// What is then added to the base register.
    pub(crate) step: i8,
}

impl Reference {
    /// The address, if it depends on no register.
    pub(crate) fn fixed_address(self) -> Option<Address> {
        (self.base.is_none() && self.index.is_none()).then_some(Address(self.displacement))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Location {
    None,
    Register(u8),
    /// An immediate value, or the registers of a `movem`.
    Constant(u32),
    Memory(Reference),
}

impl Location {
    /// `bytes` is how far `(An)+` and `-(An)` move, if that is not the operand's size.
    fn of(operand: Operand, size: Size, bytes: Option<u32>) -> Self {
        let step = |base| bytes.unwrap_or(size.step(base)) as i8;
        let (base, index, displacement, step) = match operand {
            Operand::Register(number) => return Self::Register(number),
            Operand::Immediate(value) | Operand::Quick(value) => return Self::Constant(value),
            Operand::RegisterList(list) => return Self::Constant(list.into()),
            Operand::Status | Operand::ConditionCodes | Operand::UserStack | Operand::None => {
                return Self::None;
            }
            Operand::Indirect(base) => (Some(base), None, 0, 0),
            Operand::PostIncrement(base) => (Some(base), None, 0, step(base)),
            Operand::PreDecrement(base) => (Some(base), None, (-step(base)).into(), -step(base)),
            Operand::Displacement(base, offset) => (Some(base), None, offset.into(), 0),
            Operand::Indexed(base, offset, index) => (Some(base), Some(index), offset.into(), 0),
            Operand::RelativeIndexed(address, index) => (None, Some(index), address.0 as i32, 0),
            Operand::AbsoluteShort(address)
            | Operand::AbsoluteLong(address)
            | Operand::Relative(address) => (None, None, address.0 as i32, 0),
        };
        Self::Memory(Reference { base, index, displacement: displacement as u32, step })
    }

    /// An instruction's source and destination. A push is a destination, and a pop a source.
    /// Gives `None` if the source steps the destination's index.
    pub(super) fn pair(instruction: &Instruction) -> Option<(Self, Self)> {
        let Instruction { operation, size, source, destination, .. } = *instruction;
        let bytes = match (source, destination) {
            (Operand::RegisterList(list), _) | (_, Operand::RegisterList(list)) => {
                Some(list.count_ones() * size.bytes())
            }
            _ => None,
        };
        let long = |operand| Self::of(operand, Size::Long, None);
        let (from, mut to) = (Self::of(source, size, bytes), Self::of(destination, size, bytes));
        match (operation, source) {
            (Operation::Return, _) => {
                return Some((long(Operand::PostIncrement(STACK_POINTER)), to));
            }
            (Operation::Unlink, Operand::Register(frame)) => {
                return Some((long(Operand::Indirect(frame)), from));
            }
            (Operation::Shift(..), Operand::None) => return Some((Self::Constant(1), to)),
            _ if super::effects::pushes(operation) => {
                return Some((from, long(Operand::PreDecrement(STACK_POINTER))));
            }
            _ => {}
        }
        if let (Self::Memory(first), Self::Memory(second)) = (from, &mut to)
            && first.step != 0
        {
            if second.index.is_some_and(|index| Some(index.register) == first.base) {
                return None;
            }
            if second.base == first.base {
                second.displacement = second.displacement.wrapping_add_signed(first.step.into());
            }
        }
        Some((from, to))
    }

    pub(crate) fn reference(self) -> Option<Reference> {
        if let Self::Memory(reference) = self { Some(reference) } else { None }
    }

    /// The register of an operand that can only be one.
    pub(crate) fn register(self) -> u8 {
        let Self::Register(number) = self else { unreachable!("the operand is no register") };
        number
    }
}
