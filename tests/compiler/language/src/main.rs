//! Prints results from each part of the language. Nothing printed depends on the width of `usize`
//! or on the byte order, so the guest and the host must agree.

#![no_std]
#![no_main]

extern crate alloc;

mod atomics;
mod calls;
mod collections;
mod floats;
mod functions;
mod integers;
mod layout;

use core::hash::{Hash, Hasher};

x68kit_sdk::entry!(main);

fn main() {
    integers::run();
    floats::run();
    atomics::run();
    layout::run();
    functions::run();
    calls::run();
    collections::run();
}

/// A hash of numbers that is the same for either byte order.
#[derive(Default)]
struct Digest(u32);

impl Digest {
    fn add(&mut self, value: impl Hash) {
        value.hash(self);
    }
}

impl Hasher for Digest {
    fn finish(&self) -> u64 {
        self.0.into()
    }

    #[inline(never)]
    fn write(&mut self, bytes: &[u8]) {
        let mut add =
            |&byte: &u8| self.0 = self.0.rotate_left(7).wrapping_add(byte.into()) ^ 0x5bd1_e995;
        if cfg!(target_endian = "big") {
            bytes.iter().for_each(add)
        } else {
            bytes.iter().rev().for_each(&mut add)
        }
    }

    fn write_usize(&mut self, value: usize) {
        self.write_u32(value as u32);
    }

    fn write_isize(&mut self, value: isize) {
        self.write_i32(value as i32);
    }
}
