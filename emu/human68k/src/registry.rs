//! Finds a call by its number. The tables are built, and checked for clashes, at compile time.

use std::fmt;

use x68kit_iocs::call::table::{Index, index};
use x68kit_iocs::call::{self, Declaration, Stub};
use x68kit_iocs::{missing_calls, stub_calls};

use crate::kernel::numbers::{DOS, DOS_PREFIX, current_number};
use crate::kernel::{self, Call, Serve};
use crate::{fpack, handles, io, process, storage, system, threads};

static DOS_CALLS: Index<Serve> = index(&[
    handles::CALLS,
    handles::locks::CALLS,
    handles::open::CALLS,
    io::console::CALLS,
    io::control::CALLS,
    io::function_keys::CALLS,
    io::lines::CALLS,
    io::screen::CALLS,
    io::transfer::CALLS,
    kernel::clock::CALLS,
    kernel::psp::CALLS,
    process::environment::CALLS,
    process::exec::CALLS,
    process::exit::CALLS,
    storage::directories::CALLS,
    storage::drives::CALLS,
    storage::fields::CALLS,
    storage::files::CALLS,
    storage::search::CALLS,
    system::CALLS,
    system::common::CALLS,
    system::memory::CALLS,
    threads::CALLS,
    MISSING,
    STUBS,
]);

/// Those of DOS, but for the shell's.
static CONTINUATIONS: Index<Serve> = index(&[
    io::con_driver::CONTINUATIONS,
    io::critical::CONTINUATIONS,
    io::driver::CONTINUATIONS,
    io::screen::CONTINUATIONS,
    threads::CONTINUATIONS,
]);

/// The IOCS calls and the exceptions that DOS takes over from the ROM.
static IOCS_CALLS: Index<Serve> = index(&[process::exit::IOCS_CALLS]);
static EXCEPTIONS: Index<Serve> = index(&[io::critical::EXCEPTIONS]);

const STUBS: &[Call] = stub_calls![
    /// Always -1, as Human68k gives until a kana-kanji converter takes the call over.
    0x22 KNJCTRL = u32::MAX, 40;
];

const MISSING: &[Call] = missing_calls![
    /// There is no kana-kanji converter to show a window for.
    0x18 HENDSP;
    /// The system has no 68000 code to patch.
    0xAB OS_PATCH;
    /// Host drives have no sectors.
    0xF3 DISKRED;
    /// Host drives have no sectors.
    0xF4 DISKWRT;
];

/// A set of up to 256 calls that are entered in the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    /// Default handlers of exceptions and interrupts, numbered by vector.
    Exception,
    /// `trap #15`, with the number in d0.
    Iocs,
    /// The opcodes `$FFnn`.
    Dos,
    /// The opcodes `$FEnn`.
    Fpack,
    /// The second halves of calls that run guest code, or wait, in between.
    Continuation,
}

impl Family {
    const ALL: [Self; 5] =
        [Self::Exception, Self::Iocs, Self::Dos, Self::Fpack, Self::Continuation];

    fn layout(self) -> &'static call::Family {
        match self {
            Self::Exception => &call::Family::EXCEPTION,
            Self::Iocs => &call::Family::IOCS,
            Self::Dos => &DOS,
            Self::Fpack => &fpack::FAMILY,
            Self::Continuation => &call::Family::CONTINUATION,
        }
    }
}

/// Names one call. Displays as a manual writes it: `DOS _OPEN`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CallId {
    /// How it is entered.
    pub family: Family,
    /// Its number in that family.
    pub number: u8,
}

impl CallId {
    /// The call `number` of `family`.
    pub const fn new(family: Family, number: u8) -> Self {
        Self { family, number }
    }

    /// The DOS or FPACK call that a line-F opcode makes.
    pub fn from_opcode(opcode: u16) -> Option<Self> {
        match opcode.to_be_bytes() {
            [DOS_PREFIX, number] => Some(Self::new(Family::Dos, number)),
            [fpack::PREFIX, number] => Some(Self::new(Family::Fpack, number)),
            _ => None,
        }
    }

    /// The call that a stub serves.
    pub(crate) fn of(stub: Stub) -> Self {
        Self::new(Family::ALL[usize::from(stub.family)], stub.number)
    }

    /// The official name without its underscore, if the number is assigned.
    pub fn name(self) -> Option<&'static str> {
        self.declaration().map(|call| call.name)
    }

    /// Its entry in one of DOS's own tables.
    pub(crate) fn dos_call(self) -> Option<&'static Call> {
        match self.family {
            Family::Dos => DOS_CALLS[usize::from(current_number(self.number))],
            Family::Continuation => CONTINUATIONS[usize::from(self.number)],
            Family::Iocs => IOCS_CALLS[usize::from(self.number)],
            Family::Exception => EXCEPTIONS[usize::from(self.number)],
            Family::Fpack => None,
        }
    }

    pub(crate) fn declaration(self) -> Option<&'static Declaration> {
        match (self.dos_call(), self.family) {
            (Some(call), _) => Some(&call.declaration),
            (_, Family::Fpack) => fpack::TABLE[usize::from(self.number)].map(|it| &it.declaration),
            (_, family) => x68kit_iocs::declaration(family.layout().stub(self.number)),
        }
    }
}

impl fmt::Display for CallId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.family.layout().describe(self.number, self.name()).fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_family_stands_at_the_index_of_its_stubs() {
        assert_eq!(Family::ALL.map(|family| family.layout().index), [0, 1, 2, 3, 4]);
        assert_eq!(Family::ALL.len(), call::Family::COUNT.into());
    }
}
