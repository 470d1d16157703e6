//! Whole instructions, with their extension words resolved.

use super::{Condition, Field, Mode, Opcode, Operation, Size};
use crate::{Address, Ram};

/// The index register of an indexed mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Index {
    /// The register's number.
    pub register: u8,
    /// Whether all of it counts, rather than its sign-extended low word.
    pub long: bool,
}

impl Index {
    /// The index and the displacement that a brief extension word holds.
    #[inline]
    pub(crate) fn decode(word: u16) -> (Self, i8) {
        (Self { register: (word >> 12) as u8, long: word & 0x0800 != 0 }, word as i8)
    }
}

/// An operand. Registers are numbered 0-7 for d0-d7 and 8-15 for a0-a7.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// `Dn`, `An`
    Register(u8),
    /// `(An)`
    Indirect(u8),
    /// `(An)+`
    PostIncrement(u8),
    /// `-(An)`
    PreDecrement(u8),
    /// `d16(An)`
    Displacement(u8, i16),
    /// `d8(An,Xn)`
    Indexed(u8, i8, Index),
    /// `xxx.w`, sign-extended.
    AbsoluteShort(Address),
    /// `xxx.l`
    AbsoluteLong(Address),
    /// `d16(pc)` or a branch's target, as the address that it means.
    Relative(Address),
    /// `d8(pc,Xn)`, as the address that the index is added to.
    RelativeIndexed(Address, Index),
    /// `#xxx` in extension words.
    Immediate(u32),
    /// `#xxx` in the opcode, sign-extended.
    Quick(u32),
    /// The registers of a `movem`: bit `n` is register `n`, whatever the addressing mode.
    RegisterList(u16),
    /// `sr`
    Status,
    /// `ccr`
    ConditionCodes,
    /// `usp`
    UserStack,
    /// The instruction has no such operand.
    None,
}

impl Operand {
    /// The address that the operand names, if it depends on no register.
    #[inline]
    pub fn fixed_address(self) -> Option<Address> {
        match self {
            Self::AbsoluteShort(address)
            | Self::AbsoluteLong(address)
            | Self::Relative(address) => Some(address),
            _ => None,
        }
    }
}

/// Where execution goes after an instruction that does not fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// To the next instruction.
    Next,
    /// To this address or to the next instruction.
    Branch(Address),
    /// Away, to this address if it is fixed.
    Jump(Option<Address>),
    /// To a subroutine, at this address if it is fixed.
    Call(Option<Address>),
    /// To an address on the stack.
    Return,
    /// Through an exception vector, always.
    Trap,
}

/// A decoded instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    /// Where it starts.
    pub address: Address,
    /// What it does.
    pub operation: Operation,
    /// On how many bits.
    pub size: Size,
    /// The first operand, or a lone one that is only read.
    pub source: Operand,
    /// The second operand, or a lone one that is written.
    pub destination: Operand,
    words: u8,
}

impl Instruction {
    /// The length of the longest instruction.
    pub const MAX_WORDS: usize = 5;

    /// Decodes the start of `words`, which lie at `address`. Gives `None` for an opcode that is not
    /// legal (`illegal` itself is; lines A and F are not), and if the words end too early.
    pub fn decode(address: Address, words: &[u16]) -> Option<Self> {
        let Opcode { operation, size, source, destination } = Opcode::decode(*words.first()?)?;
        let immediate_size = if matches!(operation, Operation::Bit(_)) { Size::Byte } else { size };
        let mut reader = Reader { address, words, used: 1, immediate_size };
        // The register list comes first even where it is the destination.
        let (mut source, destination) = if destination.mode == Mode::RegisterList {
            let list = reader.operand(destination)?;
            (reader.operand(source)?, list)
        } else {
            (reader.operand(source)?, reader.operand(destination)?)
        };
        if let (Operand::RegisterList(list), Operand::PreDecrement(_)) = (&mut source, destination)
        {
            *list = list.reverse_bits();
        }
        Some(Self { address, operation, size, source, destination, words: reader.used })
    }

    /// Decodes the instruction at `address` in main memory.
    pub fn read(ram: &Ram, address: Address) -> Option<Self> {
        let (stored, _) = ram.as_slice().get(address.masked().0 as usize..)?.as_chunks();
        let word = |number| stored.get(number).map_or(0, |&pair| u16::from_be_bytes(pair));
        let words: [u16; Self::MAX_WORDS] = std::array::from_fn(word);
        let available = stored.len().min(Self::MAX_WORDS);
        Self::decode(address, &words[..available])
    }

    /// The length in words.
    #[inline]
    pub fn words(&self) -> usize {
        self.words.into()
    }

    /// The address of the next instruction.
    #[inline]
    pub fn end(&self) -> Address {
        self.address + 2 * u32::from(self.words)
    }

    /// Where execution goes from here.
    #[inline]
    pub fn flow(&self) -> Flow {
        let target = self.source.fixed_address();
        match self.operation {
            Operation::Jump | Operation::Branch(Condition::True) => Flow::Jump(target),
            Operation::Branch(_) | Operation::DecrementAndBranch(_) => {
                target.or(self.destination.fixed_address()).map_or(Flow::Next, Flow::Branch)
            }
            Operation::JumpToSubroutine | Operation::BranchToSubroutine => Flow::Call(target),
            Operation::Return | Operation::ReturnAndRestore | Operation::ReturnFromException => {
                Flow::Return
            }
            Operation::Trap | Operation::Illegal => Flow::Trap,
            _ => Flow::Next,
        }
    }
}

struct Reader<'a> {
    address: Address,
    words: &'a [u16],
    used: u8,
    immediate_size: Size,
}

impl Reader<'_> {
    fn word(&mut self) -> Option<u16> {
        let word = *self.words.get(usize::from(self.used))?;
        self.used += 1;
        Some(word)
    }

    fn signed_word(&mut self) -> Option<u32> {
        Some(i32::from(self.word()? as i16) as u32)
    }

    fn long(&mut self) -> Option<u32> {
        Some(u32::from(self.word()?) << 16 | u32::from(self.word()?))
    }

    #[inline]
    fn operand(&mut self, field: Field) -> Option<Operand> {
        let here = self.address + 2 * u32::from(self.used);
        Some(match field.mode {
            Mode::Register => Operand::Register(field.number),
            Mode::Indirect => Operand::Indirect(field.number),
            Mode::PostIncrement => Operand::PostIncrement(field.number),
            Mode::PreDecrement => Operand::PreDecrement(field.number),
            Mode::Displacement => Operand::Displacement(field.number, self.word()? as i16),
            Mode::Indexed => {
                let (index, displacement) = Index::decode(self.word()?);
                Operand::Indexed(field.number, displacement, index)
            }
            Mode::AbsoluteShort => Operand::AbsoluteShort(Address(self.signed_word()?)),
            Mode::AbsoluteLong => Operand::AbsoluteLong(Address(self.long()?)),
            Mode::Relative => Operand::Relative(here + self.signed_word()?),
            Mode::ShortRelative => Operand::Relative(here + field.value()),
            Mode::RelativeIndexed => {
                let (index, displacement) = Index::decode(self.word()?);
                Operand::RelativeIndexed(here + i32::from(displacement) as u32, index)
            }
            Mode::Immediate => Operand::Immediate(match self.immediate_size {
                Size::Long => self.long()?,
                size => u32::from(self.word()?) & size.mask(),
            }),
            Mode::Quick => Operand::Quick(field.value()),
            Mode::RegisterList => Operand::RegisterList(self.word()?),
            Mode::Status => Operand::Status,
            Mode::ConditionCodes => Operand::ConditionCodes,
            Mode::UserStack => Operand::UserStack,
            Mode::None => Operand::None,
        })
    }
}
