//! Standard input, output and error.

use alloc::string::String;
use core::fmt;

/// Prints to standard output.
#[macro_export]
macro_rules! print {
    ($($argument:tt)*) => { $crate::console::print(format_args!($($argument)*)) };
}

/// Prints a line to standard output.
#[macro_export]
macro_rules! println {
    () => { $crate::print!("\n") };
    ($($argument:tt)*) => { $crate::print!("{}\n", format_args!($($argument)*)) };
}

/// Prints to standard error.
#[macro_export]
macro_rules! eprint {
    ($($argument:tt)*) => { $crate::console::eprint(format_args!($($argument)*)) };
}

/// Prints a line to standard error.
#[macro_export]
macro_rules! eprintln {
    () => { $crate::eprint!("\n") };
    ($($argument:tt)*) => { $crate::eprint!("{}\n", format_args!($($argument)*)) };
}

#[doc(hidden)]
pub fn print(text: fmt::Arguments) {
    std::print!("{text}");
}

#[doc(hidden)]
pub fn eprint(text: fmt::Arguments) {
    std::eprint!("{text}");
}

/// The next line of standard input without its line end, or `None` at the end of the input.
pub fn read_line() -> Option<String> {
    std::io::stdin().lines().next()?.ok()
}
