//! Runs the tools: cargo and rustc for the IR, then GCC and the linker.

mod alignment;
mod assembly;
pub(crate) mod cargo;
mod combiner;
mod foreign;
pub(crate) mod gcc;
pub(crate) mod package;
mod profile;
mod register_check;
pub(crate) mod sysroot;
pub(crate) mod tools;
pub(crate) mod wrapper;
