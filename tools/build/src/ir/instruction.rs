//! Functions, their instructions, and statics.

use super::{DebugRecord, LocalId, Operand, Type, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BlockId(pub(crate) usize);

#[derive(Debug)]
pub(crate) struct Global<'a> {
    pub(crate) initializer: Operand<'a>,
    pub(crate) alignment: u32,
    pub(crate) is_constant: bool,
}

#[derive(Debug)]
pub(crate) struct Function<'a> {
    pub(crate) result: Type,
    /// C expects a small result to be extended by its sign.
    pub(crate) is_result_signed: bool,
    /// Each has a [`Value::Local`](super::Value::Local) as its operand.
    pub(crate) parameters: Vec<Argument<'a>>,
    /// The first is the entry.
    pub(crate) blocks: Vec<Block<'a>>,
    pub(crate) prefers_size: bool,
    pub(crate) alignment: u32,
    /// The metadata node that places it in the source.
    pub(crate) debug: Option<u32>,
}

#[derive(Debug)]
pub(crate) struct Block<'a> {
    pub(crate) id: BlockId,
    pub(crate) instructions: Vec<Instruction<'a>>,
}

impl Block<'_> {
    pub(crate) fn successors(&self) -> Vec<BlockId> {
        match self.instructions.last().map(|last| &last.operation) {
            Some(Operation::Jump(target)) => vec![*target],
            Some(Operation::Branch { targets, .. }) => targets.to_vec(),
            Some(Operation::Assembly(assembly)) => assembly.targets.clone(),
            Some(Operation::Switch { cases, default, .. }) => {
                cases.iter().map(|(_, target)| *target).chain([*default]).collect()
            }
            _ => Vec::new(),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Instruction<'a> {
    pub(crate) result: Option<LocalId>,
    pub(crate) operation: Operation<'a>,
    /// The metadata node that places it in the source.
    pub(crate) debug: Option<u32>,
}

#[derive(Debug)]
pub(crate) enum Operation<'a> {
    Binary(BinaryOp, Operand<'a>, Operand<'a>),
    Compare(Predicate, Operand<'a>, Operand<'a>),
    Float(FloatOp, Operand<'a>, Operand<'a>),
    FloatNegate(Operand<'a>),
    FloatCompare(FloatPredicate, Operand<'a>, Operand<'a>),
    Cast(CastOp, Operand<'a>, Type),
    Select(Operand<'a>, Operand<'a>, Operand<'a>),
    Freeze(Operand<'a>),
    Phi(Type, Vec<(Operand<'a>, BlockId)>),
    Extract(Operand<'a>, Vec<u32>),
    Insert(Operand<'a>, Operand<'a>, Vec<u32>),
    Alloca {
        size: u32,
        alignment: u32,
    },
    /// `getelementptr`: the element type, then the base and the indices.
    Element(Type, Vec<Operand<'a>>),
    Load(Type, Memory<'a>),
    Store(Operand<'a>, Memory<'a>),
    Atomic(AtomicOp, Memory<'a>, Operand<'a>),
    CompareExchange {
        memory: Memory<'a>,
        expected: Operand<'a>,
        new: Operand<'a>,
    },
    Fence,
    Call(Call<'a>),
    /// Inline assembly with no instructions, which is how `black_box` hides its operand.
    Opaque(Vec<Operand<'a>>),
    Assembly(InlineAssembly<'a>),
    Debug(DebugRecord<'a>),
    Jump(BlockId),
    Branch {
        condition: Operand<'a>,
        targets: [BlockId; 2],
        expected: Option<bool>,
    },
    Switch {
        value: Operand<'a>,
        cases: Vec<(Operand<'a>, BlockId)>,
        default: BlockId,
    },
    Return(Option<Operand<'a>>),
    Unreachable,
}

#[derive(Debug)]
pub(crate) struct Memory<'a> {
    pub(crate) address: Operand<'a>,
    pub(crate) alignment: u32,
    pub(crate) is_volatile: bool,
    pub(crate) is_atomic: bool,
}

#[derive(Debug)]
pub(crate) struct Call<'a> {
    pub(crate) result: Type,
    pub(crate) callee: Operand<'a>,
    pub(crate) arguments: Vec<Argument<'a>>,
    pub(crate) is_variadic: bool,
}

impl<'a> Call<'a> {
    /// Unless the call is through a pointer.
    pub(crate) fn callee_name(&self) -> Option<&'a str> {
        if let Value::Global(name) = self.callee.value { Some(name) } else { None }
    }

    /// The name of an intrinsic, without `llvm.`.
    pub(crate) fn intrinsic(&self) -> Option<&'a str> {
        self.callee_name()?.strip_prefix("llvm.")
    }
}

#[derive(Debug)]
pub(crate) struct Argument<'a> {
    pub(crate) operand: Operand<'a>,
    /// Of what a pointer points to; 1 if unknown.
    pub(crate) alignment: u32,
    /// The callee gets a copy of its own of this many bytes.
    pub(crate) by_value: Option<u32>,
    /// C expects a small value to be extended by its sign.
    pub(crate) is_signed: bool,
    /// It points to where the result goes.
    pub(crate) is_result: bool,
}

#[derive(Debug)]
pub(crate) struct InlineAssembly<'a> {
    pub(crate) template: String,
    /// One for each operand that the template can name.
    pub(crate) constraints: Vec<Constraint<'a>>,
    /// Registers, and `memory`.
    pub(crate) clobbers: Vec<&'a str>,
    /// The inputs and symbols.
    pub(crate) operands: Vec<Operand<'a>>,
    /// Has a scalar for each output.
    pub(crate) result: Type,
    /// If it has labels: the block that follows it, and then theirs.
    pub(crate) targets: Vec<BlockId>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Constraint<'a> {
    /// An early output is written before all the inputs are read.
    Output {
        register: Register<'a>,
        is_early: bool,
    },
    Input(Register<'a>),
    /// An input in the register of the output with this number.
    Tied(usize),
    Symbol,
    Label,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Register<'a> {
    /// `d` for any data register, `a` for any address register, or `r` for either.
    Class(&'a str),
    Named(&'a str),
}

/// Declares an enum whose variants are spelled as keywords in the IR.
macro_rules! keywords {
    ($name:ident { $($variant:ident = $keyword:literal),* $(,)? }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $name { $($variant),* }

        impl $name {
            pub(super) fn from_keyword(keyword: &str) -> Option<Self> {
                match keyword {
                    $($keyword => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

keywords!(BinaryOp {
    Add = "add",
    Subtract = "sub",
    Multiply = "mul",
    UnsignedDivide = "udiv",
    SignedDivide = "sdiv",
    UnsignedRemainder = "urem",
    SignedRemainder = "srem",
    ShiftLeft = "shl",
    LogicalShiftRight = "lshr",
    ArithmeticShiftRight = "ashr",
    And = "and",
    Or = "or",
    Xor = "xor",
});

keywords!(FloatOp {
    Add = "fadd",
    Subtract = "fsub",
    Multiply = "fmul",
    Divide = "fdiv",
    Remainder = "frem",
});

keywords!(CastOp {
    Truncate = "trunc",
    ZeroExtend = "zext",
    SignExtend = "sext",
    Reinterpret = "bitcast",
    PointerToInt = "ptrtoint",
    PointerToAddress = "ptrtoaddr",
    IntToPointer = "inttoptr",
    FloatTruncate = "fptrunc",
    FloatExtend = "fpext",
    FloatToUnsigned = "fptoui",
    FloatToSigned = "fptosi",
    UnsignedToFloat = "uitofp",
    SignedToFloat = "sitofp",
});

keywords!(Predicate {
    Equal = "eq",
    NotEqual = "ne",
    Below = "ult",
    BelowOrEqual = "ule",
    Above = "ugt",
    AboveOrEqual = "uge",
    Less = "slt",
    LessOrEqual = "sle",
    Greater = "sgt",
    GreaterOrEqual = "sge",
});

keywords!(AtomicOp {
    Exchange = "xchg",
    Add = "add",
    Subtract = "sub",
    And = "and",
    Nand = "nand",
    Or = "or",
    Xor = "xor",
    SignedMax = "max",
    SignedMin = "min",
    UnsignedMax = "umax",
    UnsignedMin = "umin",
});

/// A comparison of floats, as the outcomes for which it is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FloatPredicate(u8);

impl FloatPredicate {
    pub(crate) const EQUAL: u8 = 1;
    pub(crate) const GREATER: u8 = 2;
    pub(crate) const LESS: u8 = 4;
    pub(crate) const UNORDERED: u8 = 8;

    pub(super) fn from_keyword(keyword: &str) -> Option<Self> {
        const BY_OUTCOMES: [&str; 16] = [
            "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge",
            "ult", "ule", "une", "true",
        ];
        BY_OUTCOMES.iter().position(|name| *name == keyword).map(|outcomes| Self(outcomes as u8))
    }

    pub(crate) fn outcomes(self) -> u8 {
        self.0
    }
}
