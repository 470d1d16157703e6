//! The sieve of Eratosthenes, on bytes.

#![no_std]
#![no_main]

use workloads::report;

x68kit_sdk::entry!(main);

fn main() -> x68kit_sdk::io::Result<()> {
    report(run)
}

fn run(count: u32) -> u32 {
    let (mut flags, mut sum) = ([false; 65536], 0_u32);
    for round in 0..count as usize * 10 {
        let is_prime = &mut flags[..65536 - round % 64];
        is_prime.fill(true);
        for number in 2..is_prime.len() {
            if is_prime[number] {
                sum = sum.wrapping_add(number as u32);
                let mut multiple = 2 * number;
                while multiple < is_prime.len() {
                    is_prime[multiple] = false;
                    multiple += number;
                }
            }
        }
    }
    sum
}
