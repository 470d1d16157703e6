//! Builds no_std Rust into checked Human68k programs.
