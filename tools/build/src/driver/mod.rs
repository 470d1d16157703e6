//! Runs the tools: cargo and rustc for the IR, then GCC and the linker.

mod alignment;
mod assembly;
pub(crate) mod cargo;
pub(crate) mod gcc;
pub(crate) mod package;
pub(crate) mod sysroot;
pub(crate) mod tools;
