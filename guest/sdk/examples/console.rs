//! Numbers the lines of standard input, and counts their characters.

#![no_std]
#![no_main]

use x68kit_sdk::{console, eprintln, println};

x68kit_sdk::entry!(main);

fn main() {
    let mut count = 0;
    while let Some(line) = console::read_line() {
        count += 1;
        println!("{count:3} 「{line}」 {}", line.chars().count());
    }
    eprintln!("{count} lines");
}
