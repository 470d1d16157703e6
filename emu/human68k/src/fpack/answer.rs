//! The result of a call: a value, and condition codes that say whether to trust it.

use std::fmt::Debug;

use x68kit_iocs::call::{Fault, Guest, Reply};
use x68kit_m68k::status::{CARRY, EXTEND, NEGATIVE, OVERFLOW, ZERO};

/// The condition codes that a call leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Flags(pub u16);

impl Flags {
    pub(super) const OK: Self = Self(0);
    /// An underflow, or an argument outside a function's domain.
    pub(super) const ERROR: Self = Self(CARRY);
    pub(super) const OVERFLOW: Self = Self(CARRY | OVERFLOW);
    pub(super) const BY_ZERO: Self = Self(CARRY | ZERO);
    pub(super) const SYNTAX: Self = Self(CARRY | NEGATIVE);

    /// These flags if `condition` holds, and otherwise none.
    pub(super) fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::OK }
    }
}

/// What fills d0 and then d1, or the same number of longs on the stack.
pub(super) trait Value: Copy + Debug {
    fn longs(self) -> impl Iterator<Item = u32>;
}

impl Value for () {
    fn longs(self) -> impl Iterator<Item = u32> {
        std::iter::empty()
    }
}

impl Value for u32 {
    fn longs(self) -> impl Iterator<Item = u32> {
        std::iter::once(self)
    }
}

impl Value for i32 {
    fn longs(self) -> impl Iterator<Item = u32> {
        (self as u32).longs()
    }
}

impl Value for f32 {
    fn longs(self) -> impl Iterator<Item = u32> {
        self.to_bits().longs()
    }
}

impl Value for u64 {
    fn longs(self) -> impl Iterator<Item = u32> {
        [(self >> 32) as u32, self as u32].into_iter()
    }
}

impl Value for f64 {
    fn longs(self) -> impl Iterator<Item = u32> {
        self.to_bits().longs()
    }
}

impl<A: Value, B: Value> Value for (A, B) {
    fn longs(self) -> impl Iterator<Item = u32> {
        self.0.longs().chain(self.1.longs())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Answer<T> {
    pub value: T,
    pub flags: Flags,
    /// Whether the value replaces the first stack argument, instead of going to registers.
    on_stack: bool,
}

impl<T> Answer<T> {
    pub(super) fn new(value: T, flags: Flags) -> Self {
        Self { value, flags, on_stack: false }
    }

    pub(super) fn ok(value: T) -> Self {
        Self::new(value, Flags::OK)
    }

    /// The answer of a call's stack version, which C compilers use.
    pub(super) fn on_stack(self) -> Self {
        Self { on_stack: true, ..self }
    }
}

impl<T: Value> Reply for Answer<T> {
    fn deliver(self, guest: &mut Guest) -> Result<(), Fault> {
        for (index, long) in self.value.longs().enumerate() {
            if self.on_stack {
                guest.write_u32(guest.stack_arguments() + 4 * index as u32, long)?;
            } else {
                guest.cpu.set_d(index, long);
            }
        }
        let extend = if self.flags.0 & CARRY == 0 { 0 } else { EXTEND };
        guest.cpu.set_sr(guest.cpu.sr() & 0xFF00 | self.flags.0 | extend);
        Ok(())
    }

    fn describe(&self) -> String {
        let value = self.value.longs().next().map(|_| format!("{:?}", self.value));
        let flags = [(NEGATIVE, "N"), (ZERO, "Z"), (OVERFLOW, "V"), (CARRY, "C")];
        let set = flags.into_iter().filter(|(bit, _)| self.flags.0 & bit != 0);
        value.into_iter().chain(set.map(|(_, name)| name.to_owned())).collect::<Vec<_>>().join(" ")
    }
}
