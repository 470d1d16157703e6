//! The commands that look at files without running them.

pub(crate) mod convert;
pub(crate) mod disasm;
pub(crate) mod info;
mod source;

/// A name from a file, without the control codes that would command a terminal.
fn printable(name: &str) -> String {
    name.replace(char::is_control, "\u{FFFD}")
}
