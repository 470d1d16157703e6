//! What a linker does for a program. The guest must print what the host does.

#![no_std]
#![no_main]

extern crate alloc;

mod own;
mod sections;

x68kit_sdk::entry!(main);

fn main() {
    sections::run();
    own::run();
}
