//! Assembly and C in a Rust guest. None of it compiles for the host.

#![no_std]
#![cfg(all(test, target_arch = "m68k"))]

extern crate alloc;
extern crate x68kit_sdk;

mod c;
mod global;
mod inline;
