//! Standard input, output and error.
//!
//! Text is converted to and from Shift-JIS. A `\n` reaches the console as CR LF, which it needs,
//! and a file or a pipe unchanged. Output is never held back after a `print!` returns.

mod input;
mod output;

pub use input::{read, read_line};
#[doc(hidden)]
pub use output::{Stream, is_plain};

use crate::io;
use crate::sys::dos::{Handle, Kind, refuse_in_interrupt};

/// Writes bytes to standard output as they are.
pub fn write(bytes: &[u8]) -> io::Result<()> {
    refuse_in_interrupt();
    Handle::STDOUT.write_all(bytes)
}

/// Whether standard output is the console or another device, and not a file.
pub fn is_terminal() -> bool {
    refuse_in_interrupt();
    Handle::STDOUT.kind() == Kind::Device
}

/// A program that prints only plain ASCII needs neither `core::fmt` nor the table of kanji.
#[doc(hidden)]
#[macro_export]
macro_rules! print_to {
    ($stream:ident, $end:literal $(,)?) => {
        $crate::console::Stream::$stream.print_plain($end)
    };
    ($stream:ident, $end:literal, $text:literal $(,)?) => {
        if const { $crate::console::is_plain($text) } {
            $crate::console::Stream::$stream.print_plain(concat!($text, $end))
        } else {
            $crate::console::Stream::$stream.print(format_args!($text), $end)
        }
    };
    ($stream:ident, $end:literal, $($argument:tt)+) => {
        $crate::console::Stream::$stream.print(format_args!($($argument)+), $end)
    };
}

/// Prints to standard output.
#[macro_export]
macro_rules! print {
    ($($argument:tt)+) => { $crate::print_to!(OUT, "", $($argument)+) };
}

/// Prints a line to standard output.
#[macro_export]
macro_rules! println {
    ($($argument:tt)*) => { $crate::print_to!(OUT, "\n", $($argument)*) };
}

/// Prints to standard error.
#[macro_export]
macro_rules! eprint {
    ($($argument:tt)+) => { $crate::print_to!(ERROR, "", $($argument)+) };
}

/// Prints a line to standard error.
#[macro_export]
macro_rules! eprintln {
    ($($argument:tt)*) => { $crate::print_to!(ERROR, "\n", $($argument)*) };
}
