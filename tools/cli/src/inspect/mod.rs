//! The commands that look at files without running them.

pub(crate) mod convert;
pub(crate) mod disasm;
pub(crate) mod info;
mod source;
