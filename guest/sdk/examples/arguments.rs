//! Adds up its arguments. What `main` returns becomes the exit status.

#![no_std]
#![no_main]

use x68kit_sdk::{env, eprintln, println};

x68kit_sdk::entry!(main);

fn main() -> u8 {
    let (mut sum, mut status) = (0, 0);
    for argument in env::args() {
        if let Ok(number) = argument.parse::<i32>() {
            sum += i64::from(number);
        } else {
            eprintln!("'{argument}' is not a number");
            status = 2;
        }
    }
    println!("{sum}");
    status
}
