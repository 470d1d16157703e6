//! The instruction set as data, shared by the interpreter, the disassembler and compiling tiers.
//!
//! Decoding has two stages. The opcode word alone gives the operation, its size and the addressing
//! modes, which is all that the interpreter may know in advance: it meets the extension words one
//! bus cycle at a time. An [`Instruction`] has those words resolved as well.

mod instruction;
mod mode;
mod opcode;
mod operation;

pub use instruction::{Flow, Index, Instruction, Operand};
pub(crate) use mode::{Field, Mode};
pub(crate) use opcode::Opcode;
pub use operation::{
    AddressOperation, BinaryOperation, BitOperation, Condition, Direction, ExtendedOperation,
    Operation, ShiftKind, Size, UnaryOperation,
};
