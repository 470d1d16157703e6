//! What a guest's crates see as `core`: the real one, with other macros for assembly.
//!
//! LLVM parses a module's assembly whenever it writes bitcode, and its parser for the 68000 lacks
//! much of the instruction set. So each block starts with `.end`, where that parser stops, and goes
//! on with its place in the source. `src/foreign/blocks.rs` reads both.

#![no_std]
#![feature(allow_internal_unstable, decl_macro)]

pub use core::*;

pub mod arch {
    use core::arch as real;
    pub use core::arch::*;

    #[allow_internal_unstable(asm_experimental_arch)]
    pub macro asm($($input:tt)*) {
        real::asm!($($input)*)
    }

    #[allow_internal_unstable(asm_experimental_arch)]
    pub macro global_asm($($input:tt)*) {
        real::global_asm!(
            ".end",
            "| global_asm",
            concat!("# ", line!(), " \"", file!(), "\""),
            $($input)*
        );
    }

    #[allow_internal_unstable(asm_experimental_arch)]
    pub macro naked_asm($($input:tt)*) {
        real::naked_asm!(".end", concat!("# ", line!(), " \"", file!(), "\""), $($input)*)
    }
}
