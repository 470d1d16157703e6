//! Table-driven CRC-32.

#![no_std]
#![no_main]

use workloads::{random, report};

x68kit_sdk::entry!(main);

fn main() -> x68kit_sdk::io::Result<()> {
    report(run)
}

fn run(count: u32) -> u32 {
    let table: [u32; 256] = core::array::from_fn(|byte| {
        (0..8).fold(
            byte as u32,
            |crc, _| if crc & 1 == 1 { 0xEDB8_8320 ^ crc >> 1 } else { crc >> 1 },
        )
    });
    let (mut bytes, mut state) = ([0_u8; 32768], 1);
    bytes.fill_with(|| random(&mut state) as u8);
    let mut crc = u32::MAX;
    for _ in 0..count * 25 {
        for &byte in &bytes {
            crc = table[usize::from(crc as u8 ^ byte)] ^ crc >> 8;
        }
    }
    !crc
}
