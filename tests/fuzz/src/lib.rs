//! Fuzz targets. Whatever the input, the host does not panic or hang, and what it accepts is sound.
//!
//! `tests/fuzz/run` fuzzes one of them, guided by coverage. This crate's tests give each a few
//! seeded inputs, and hold what the fuzzer has found.

mod executable;
mod guest;
mod ir;
mod snapshot;
#[cfg(test)]
mod tests;
mod text;
mod volume;

use fastrand::Rng;

/// Something that takes input from outside.
#[derive(Clone, Copy)]
pub struct Target {
    /// What `tests/fuzz/run` calls it.
    pub name: &'static str,
    /// Makes an input to start from.
    pub sample: fn(&mut Rng) -> Vec<u8>,
    /// Panics at a fault, and otherwise says whether the input was accepted.
    pub check: fn(&[u8]) -> bool,
}

/// All of them.
pub const TARGETS: [Target; 11] = [
    executable::EXECUTABLE,
    volume::ARCHIVE,
    volume::FLOPPY,
    ir::IR,
    snapshot::SNAPSHOT,
    text::SCRIPT,
    text::MAZE,
    text::VALUE,
    guest::BATCH,
    guest::CODE,
    guest::CALLS,
];

fn choose<T: Clone>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())].clone()
}
