//! The routines in ROM through which guest code reaches the host, and their vectors.
//!
//! A stub is a host call followed by `rts`, or by `rte` for an exception. Every vector points at
//! one, so a program can hook a vector and chain to the old value as it would on a real machine.
//! Snapshots hold these addresses and numbers, so they never change.

use std::fmt;

use x68kit_hardware::ROM_BASE;
use x68kit_m68k::{Address, vector};

/// The handler of `trap #15`.
pub const IOCS_ENTRY: Address = Address(ROM_BASE + 0x10);
/// Where an IOCS call returns to. The stack then holds a0 and the exception frame.
pub const IOCS_RETURN: Address = Address(IOCS_ENTRY.0 + 24);
/// Where the reset vector points, and where programs jump that know the ROM by heart.
pub const RESET_ENTRY: Address = Address(ROM_BASE + 0x38);
/// From here up to [`RTE`], the ROM is left to the code of a DOS.
pub const FREE_ROM: Address = Address(ROM_BASE + 0x40);
/// A lone `rte`.
pub const RTE: Address = Address(ROM_BASE + 0x80);
/// A lone `rts`.
pub const RTS: Address = Address(RTE.0 + 2);
/// The default shape of the mouse pointer.
pub(crate) const ARROW: Address = Address(ROM_BASE + 0xBC);

/// The vector of `trap #15`.
pub const IOCS_TRAP: u8 = vector::TRAP_0 + 15;
pub(crate) const IOCS_VECTORS: u16 = 0x400;

const STUBS: u32 = ROM_BASE + 0x100;
/// Programs read just before a handler, to look for a driver's mark, so stubs keep apart.
const STUB_SIZE: u32 = 16;
/// The opcode and its id word.
pub(super) const HOST_CALL_SIZE: u32 = 4;

/// A set of up to 256 calls that are entered in the same way.
#[derive(Debug)]
pub struct Family {
    /// The high byte of its host calls, below [`COUNT`](Self::COUNT).
    pub index: u8,
    /// What a manual calls it.
    pub title: &'static str,
    /// What stands before a call's name.
    pub name_prefix: &'static str,
    /// What stands before the number of a call that has no name.
    pub number_prefix: &'static str,
}

impl Family {
    /// Default handlers of exceptions and interrupts, numbered by vector.
    pub const EXCEPTION: Self =
        Self { index: 0, title: "vector", name_prefix: "", number_prefix: "$" };
    /// `trap #15`, with the number in d0.
    pub const IOCS: Self = Self { index: 1, title: "IOCS", name_prefix: "_", number_prefix: "$" };
    /// The second halves of calls that run guest code, or wait, in between. Those from `$C0` up
    /// are left to a DOS, and so are families 2 and 3.
    pub const CONTINUATION: Self =
        Self { index: 4, title: "system", name_prefix: "", number_prefix: "$" };
    /// How many families the ROM has stubs for.
    pub const COUNT: u8 = 5;

    /// The stub of one of its calls.
    pub const fn stub(&self, number: u8) -> Stub {
        Stub { family: self.index, number }
    }

    /// A call as a manual writes it: `IOCS _B_PUTC`.
    pub fn describe(&self, number: u8, name: Option<&str>) -> impl fmt::Display {
        fmt::from_fn(move |f| match name {
            Some(name) => write!(f, "{} {}{name}", self.title, self.name_prefix),
            None => write!(f, "{} {}{number:02X}", self.title, self.number_prefix),
        })
    }
}

/// The ROM routine that serves one call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stub {
    /// The [`index`](Family::index) of its family.
    pub family: u8,
    /// Its number in that family.
    pub number: u8,
}

impl Stub {
    /// The stub that has `id` after its host-call opcode.
    pub fn from_host_call(id: u16) -> Option<Self> {
        let [family, number] = id.to_be_bytes();
        (family < Family::COUNT).then_some(Self { family, number })
    }

    pub(crate) const fn host_call(self) -> u16 {
        u16::from_be_bytes([self.family, self.number])
    }

    /// Where it is.
    pub const fn address(self) -> Address {
        Address(STUBS + self.host_call() as u32 * STUB_SIZE)
    }

    /// Whether it is the handler of an exception, which ends in `rte`.
    pub const fn is_exception(self) -> bool {
        self.family == Family::EXCEPTION.index
    }
}

/// The end of the last stub.
pub(crate) const END: Address = Stub { family: Family::COUNT, number: 0 }.address();

/// Where an exception's vector is.
pub const fn exception_vector(number: u8) -> Address {
    Address(4 * number as u32)
}

/// Where an IOCS call's vector is.
pub const fn iocs_vector(number: u8) -> Address {
    Address(IOCS_VECTORS as u32 + 4 * number as u32)
}

/// What an exception's vector holds while it is free. That has the vector's number in the byte that
/// the bus ignores, which drivers test to learn whether they may take it.
pub(crate) const fn free_vector(number: u8) -> Address {
    Address(Family::EXCEPTION.stub(number).address().0 + ((number as u32) << 24))
}
