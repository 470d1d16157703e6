//! Fuzz targets. Whatever the input, the host does not panic or hang, and what it accepts is sound.
//!
//! `tests/fuzz/run` fuzzes one of them, guided by coverage. `main.rs` gives each a few
//! seeded inputs, and holds what the fuzzer has found.

pub(crate) mod drives;
pub(crate) mod executable;
pub(crate) mod guest;
pub(crate) mod ir;
pub(crate) mod snapshot;
pub(crate) mod text;
pub(crate) mod volume;

use fastrand::Rng;

/// Something that takes input from outside.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    /// What `tests/fuzz/run` calls it.
    pub(crate) name: &'static str,
    /// Makes an input to start from.
    pub(crate) sample: fn(&mut Rng) -> Vec<u8>,
    /// Panics at a fault, and otherwise says whether the input was accepted.
    pub(crate) check: fn(&[u8]) -> bool,
}

pub(crate) fn choose<T: Clone>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())].clone()
}
