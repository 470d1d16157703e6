//! `x68kit run .` builds and runs this program. `x68kit test` runs its tests on the 68000, and
//! `cargo test` on the host.

#![no_std]
#![cfg_attr(not(test), no_main)]

extern crate alloc;

use x68kit_sdk::println;

x68kit_sdk::entry!(main);

fn main() {
    println!("Hello, world!");
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_68000_is_big_endian() {
        let is_big_endian = 0x6800_u16.to_ne_bytes() == [0x68, 0x00];
        assert_eq!(is_big_endian, cfg!(target_arch = "m68k"));
    }
}
