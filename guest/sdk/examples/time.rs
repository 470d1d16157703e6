//! Reads the calendar, and times a pause.

#![no_std]
#![no_main]

use x68kit_sdk::println;
use x68kit_sdk::time::{self, DateTime, Duration, Instant};

x68kit_sdk::entry!(main);

fn main() {
    println!("{}", DateTime::now());
    let start = Instant::now();
    time::sleep(Duration::from_millis(1500));
    println!("{:.1?} later", start.elapsed());
    println!("{}", DateTime::now());
}
