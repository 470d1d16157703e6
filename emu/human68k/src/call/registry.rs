//! Finds a call by its number. The tables are built, and checked for clashes, at compile time.

use std::fmt;

use super::{Call, pause};
use crate::{dos, fpack, iocs};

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
    pub(crate) const ALL: [Self; 5] =
        [Self::Exception, Self::Iocs, Self::Dos, Self::Fpack, Self::Continuation];
}

type Index = [Option<&'static Call>; 256];

static CALLS: [Index; Family::ALL.len()] = [
    index(iocs::INTERRUPTS),
    index(iocs::TABLES),
    index(dos::TABLES),
    index(fpack::TABLES),
    index(&[
        pause::CONTINUATIONS,
        dos::driver::CONTINUATIONS,
        dos::shell::CONTINUATIONS,
        dos::threads::CONTINUATIONS,
        iocs::CONTINUATIONS,
    ]),
];

const fn index(mut tables: &[&'static [Call]]) -> Index {
    let mut index: Index = [None; 256];
    while let [table, other_tables @ ..] = tables {
        let mut calls = *table;
        while let [call, other_calls @ ..] = calls {
            assert!(index[call.number as usize].is_none(), "two calls share a number");
            index[call.number as usize] = Some(call);
            calls = other_calls;
        }
        tables = other_tables;
    }
    index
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
            [0xFF, number] => Some(Self::new(Family::Dos, number)),
            [0xFE, number] => Some(Self::new(Family::Fpack, number)),
            _ => None,
        }
    }

    /// The call that the word after a host-call opcode stands for.
    pub(crate) fn from_host_call(id: u16) -> Option<Self> {
        let [family, number] = id.to_be_bytes();
        Some(Self::new(*Family::ALL.get(usize::from(family))?, number))
    }

    pub(crate) const fn host_call(self) -> u16 {
        u16::from_be_bytes([self.family as u8, self.number])
    }

    /// The official name without its underscore, if the number is assigned.
    pub fn name(self) -> Option<&'static str> {
        self.declaration().map(|call| call.name)
    }

    pub(crate) fn declaration(self) -> Option<&'static Call> {
        let number = match self.family {
            Family::Dos => dos::current_number(self.number),
            _ => self.number,
        };
        CALLS[self.family as usize][usize::from(number)]
    }
}

impl fmt::Display for CallId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (family, name_prefix, number_prefix) = match self.family {
            Family::Exception => ("vector", "", "$"),
            Family::Iocs => ("IOCS", "_", "$"),
            Family::Dos => ("DOS", "_", "$FF"),
            Family::Fpack => ("FPACK", "__", "$FE"),
            Family::Continuation => ("system", "", "$"),
        };
        match self.name() {
            Some(name) => write!(f, "{family} {name_prefix}{name}"),
            None => write!(f, "{family} {number_prefix}{:02X}", self.number),
        }
    }
}
