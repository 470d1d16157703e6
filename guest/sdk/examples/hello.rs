//! The smallest guest.

#![no_std]
#![no_main]

x68kit_sdk::entry!(main);

fn main() {
    x68kit_sdk::println!("hello");
}
