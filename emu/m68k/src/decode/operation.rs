//! What an instruction does, apart from its operands.

/// The size of an operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// `.b`
    Byte,
    /// `.w`, and operations that have no size.
    Word,
    /// `.l`
    Long,
}

impl Size {
    /// The size in bytes.
    #[inline]
    pub const fn bytes(self) -> u32 {
        match self {
            Self::Byte => 1,
            Self::Word => 2,
            Self::Long => 4,
        }
    }

    /// The size in bits.
    #[inline]
    pub const fn bits(self) -> u32 {
        self.bytes() * 8
    }

    /// The bits of a register that the operation touches.
    #[inline]
    pub const fn mask(self) -> u32 {
        u32::MAX >> (32 - self.bits())
    }

    /// How far `(An)+` and `-(An)` move register number `register`. The stack pointer stays even.
    #[inline]
    pub const fn step(self, register: u8) -> u32 {
        if matches!(self, Self::Byte) && register == crate::STACK_POINTER {
            2
        } else {
            self.bytes()
        }
    }
}

/// An operation. Forms that differ only in their operands, like `add`, `addi` and `addq`, are one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// `move`, `moveq`
    Move,
    /// `movea`
    MoveAddress,
    /// `movem`
    MoveMultiple,
    /// `movep`
    MovePeripheral,
    /// `lea`
    LoadAddress,
    /// `pea`
    PushAddress,
    /// `link`
    Link,
    /// `unlk`
    Unlink,
    /// `exg`
    Exchange,
    /// `swap`
    Swap,
    /// `ext`
    SignExtend,
    /// Arithmetic or logic on two operands.
    Binary(BinaryOperation),
    /// Arithmetic on the whole of an address register.
    Address(AddressOperation),
    /// Arithmetic that takes in the extend flag.
    Extended(ExtendedOperation),
    /// Arithmetic or logic on one operand.
    Unary(UnaryOperation),
    /// `cmpm`
    CompareMemory,
    /// `tst`
    Test,
    /// `tas`
    TestAndSet,
    /// `mulu`
    MultiplyUnsigned,
    /// `muls`
    MultiplySigned,
    /// `divu`
    DivideUnsigned,
    /// `divs`
    DivideSigned,
    /// A shift or rotation of the destination; the source is the count.
    Shift(ShiftKind, Direction),
    /// An operation on one bit of the destination; the source is its number.
    Bit(BitOperation),
    /// `Scc`
    Set(Condition),
    /// `Bcc`, `bra`
    Branch(Condition),
    /// `DBcc`
    DecrementAndBranch(Condition),
    /// `bsr`
    BranchToSubroutine,
    /// `jmp`
    Jump,
    /// `jsr`
    JumpToSubroutine,
    /// `rts`
    Return,
    /// `rtr`
    ReturnAndRestore,
    /// `rte`
    ReturnFromException,
    /// `move sr,…`
    MoveFromStatus,
    /// `move …,sr`, `move …,ccr`
    MoveToStatus,
    /// `andi`, `ori` or `eori` to `sr` or `ccr`.
    StatusLogic(BinaryOperation),
    /// `move` to or from `usp`.
    MoveUserStack,
    /// `chk`
    Check,
    /// `trap`
    Trap,
    /// `trapv`
    TrapOnOverflow,
    /// `illegal`
    Illegal,
    /// `reset`
    Reset,
    /// `stop`
    Stop,
    /// `nop`
    Nothing,
}

/// See [`Operation::Binary`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOperation {
    /// `add`, `addi`, `addq`
    Add,
    /// `sub`, `subi`, `subq`
    Subtract,
    /// `cmp`, `cmpi`
    Compare,
    /// `and`, `andi`
    And,
    /// `or`, `ori`
    Or,
    /// `eor`, `eori`
    ExclusiveOr,
}

/// See [`Operation::Address`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AddressOperation {
    /// `adda`, `addq`
    Add,
    /// `suba`, `subq`
    Subtract,
    /// `cmpa`
    Compare,
}

/// See [`Operation::Extended`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExtendedOperation {
    /// `addx`
    Add,
    /// `subx`
    Subtract,
    /// `abcd`
    AddDecimal,
    /// `sbcd`
    SubtractDecimal,
}

/// See [`Operation::Unary`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOperation {
    /// `clr`
    Clear,
    /// `not`
    Not,
    /// `neg`
    Negate,
    /// `negx`
    NegateExtended,
    /// `nbcd`
    NegateDecimal,
}

/// See [`Operation::Shift`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShiftKind {
    /// `asl`, `asr`
    Arithmetic,
    /// `lsl`, `lsr`
    Logical,
    /// `roxl`, `roxr`
    RotateExtended,
    /// `rol`, `ror`
    Rotate,
}

/// See [`Operation::Shift`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Towards the low bit.
    Right,
    /// Towards the high bit.
    Left,
}

/// See [`Operation::Bit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BitOperation {
    /// `btst`
    Test,
    /// `bchg`
    Change,
    /// `bclr`
    Clear,
    /// `bset`
    Set,
}

/// A test of the condition codes, in opcode order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    /// `t`
    True,
    /// `f`
    False,
    /// `hi`
    Higher,
    /// `ls`
    LowerOrSame,
    /// `cc`
    CarryClear,
    /// `cs`
    CarrySet,
    /// `ne`
    NotEqual,
    /// `eq`
    Equal,
    /// `vc`
    OverflowClear,
    /// `vs`
    OverflowSet,
    /// `pl`
    Plus,
    /// `mi`
    Minus,
    /// `ge`
    GreaterOrEqual,
    /// `lt`
    Less,
    /// `gt`
    Greater,
    /// `le`
    LessOrEqual,
}

impl Condition {
    /// All of them, in that order.
    pub const ALL: [Self; 16] = [
        Self::True,
        Self::False,
        Self::Higher,
        Self::LowerOrSame,
        Self::CarryClear,
        Self::CarrySet,
        Self::NotEqual,
        Self::Equal,
        Self::OverflowClear,
        Self::OverflowSet,
        Self::Plus,
        Self::Minus,
        Self::GreaterOrEqual,
        Self::Less,
        Self::Greater,
        Self::LessOrEqual,
    ];

    /// The condition in an opcode of `Bcc`, `DBcc` or `Scc`.
    #[inline]
    pub(crate) fn of(opcode: u16) -> Self {
        Self::ALL[usize::from(opcode >> 8 & 15)]
    }

    /// The condition that holds whenever this one does not.
    #[inline]
    #[must_use]
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}
