//! The part of LLVM's textual IR that rustc produces, as typed data.
//!
//! A [`Module`] only indexes its text. A definition is parsed when the program is found to reach
//! it, so dead code costs no time and cannot make a build fail.

mod cursor;
mod debug_node;
mod instruction;
mod lexer;
mod metadata;
mod module;
mod parse_assembly;
mod parse_definition;
mod parse_instruction;
mod parse_record;
mod parse_value;
mod types;
mod value;

pub(crate) use debug_node::Node;
pub(crate) use instruction::{
    Argument, AtomicOp, BinaryOp, Block, BlockId, Call, CastOp, Constraint, FloatOp,
    FloatPredicate, Function, Global, InlineAssembly, Instruction, Memory, Operation, Predicate,
    Register,
};
pub(crate) use lexer::unescape;
pub(crate) use metadata::{Location, Metadata, STANDARD_LIBRARY_PATH};
pub(crate) use module::{Definition, Module, module_assembly};
pub(crate) use parse_record::{DebugRecord, Whereabouts};
pub(crate) use parse_value::MAX_INTEGER_BITS;
pub(crate) use types::{FloatKind, Type};
pub(crate) use value::{Bits, LocalId, Operand, Value};
