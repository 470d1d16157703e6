//! `x68kit run .` builds and runs this program, and `x68kit test` runs its tests.

#![no_std]
#![no_main]

extern crate alloc;

use x68kit_sdk::println;

x68kit_sdk::entry!(main);

fn main() {
    println!("Hello, world!");
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_68000_is_big_endian() {
        assert_eq!(0x6800_u16.to_ne_bytes(), [0x68, 0x00]);
    }
}
