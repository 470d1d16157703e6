//! What the workloads share. Each computes the checksum of its C original, with a count of 1.

#![no_std]

/// The next number of a xorshift generator.
#[inline]
pub fn random(state: &mut u32) -> u32 {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    *state
}

/// Runs a workload, and writes its checksum as four bytes.
pub fn report(run: fn(u32) -> u32) -> x68kit_sdk::io::Result<()> {
    x68kit_sdk::console::write(&run(1).to_be_bytes())
}
