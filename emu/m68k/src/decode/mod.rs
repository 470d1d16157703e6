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

/// Whether a 68000 has an instruction with this first word. `illegal` itself is one; lines A and F
/// are not.
pub fn is_legal(opcode: u16) -> bool {
    Opcode::decode(opcode).is_some()
}
