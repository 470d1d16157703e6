//! Arguments: where they come from, how wide they are and how the trace shows them.

use std::ops::Deref;

use x68kit_formats::sjis;
use x68kit_m68k::Address;

use super::{Fault, Guest};

/// Where an argument is.
#[derive(Clone, Copy)]
pub enum Location {
    /// Next on the caller's stack.
    Stack,
    /// In a register, numbered as `movem` does: d0-d7, then a0-a7.
    Register(usize),
}

#[expect(missing_docs, reason = "each is the register of its name")]
impl Location {
    pub const D0: Self = Self::Register(0);
    pub const D1: Self = Self::Register(1);
    pub const D2: Self = Self::Register(2);
    pub const D3: Self = Self::Register(3);
    pub const D4: Self = Self::Register(4);
    pub const D5: Self = Self::Register(5);
    pub const A0: Self = Self::Register(8);
    pub const A1: Self = Self::Register(9);
    pub const A2: Self = Self::Register(10);
}

/// Reads consecutive stack items, or consecutive registers.
pub struct Reader<'r, 'g> {
    pub(super) guest: &'r mut Guest<'g>,
    pub(super) location: Location,
    pub(super) stack: &'r mut Address,
}

impl Reader<'_, '_> {
    fn word(&mut self) -> Result<u16, Fault> {
        if let Location::Register(_) = self.location {
            return Ok(self.long()? as u16);
        }
        let word = self.guest.read_u16(*self.stack)?;
        *self.stack += 2;
        Ok(word)
    }

    fn long(&mut self) -> Result<u32, Fault> {
        if let Location::Register(number) = self.location {
            self.location = Location::Register(number + 1);
            return Ok(self.guest.cpu.registers()[number]);
        }
        let long = self.guest.read_u32(*self.stack)?;
        *self.stack += 4;
        Ok(long)
    }
}

/// A type that a call can take.
pub trait Argument: Sized {
    /// Reads the value.
    fn fetch(from: &mut Reader) -> Result<Self, Fault>;

    /// The value as the call trace shows it.
    fn describe(&self) -> String;
}

/// Shows small numbers in decimal, and larger ones, which tend to be bit fields, in hex.
pub(super) fn describe_unsigned(value: u32) -> String {
    if value < 0x100 { value.to_string() } else { format!("${value:x}") }
}

/// A byte takes a whole word on the stack, of which the low half counts.
macro_rules! integer_arguments {
    ($($type:ty: $read:ident, $describe:expr;)*) => {$(
        impl Argument for $type {
            fn fetch(from: &mut Reader) -> Result<Self, Fault> {
                Ok(from.$read()? as Self)
            }

            fn describe(&self) -> String {
                $describe((*self).into())
            }
        }
    )*};
}

fn describe_signed(value: i32) -> String {
    value.to_string()
}

integer_arguments! {
    u8: word, describe_unsigned;
    u16: word, describe_unsigned;
    u32: long, describe_unsigned;
    i8: word, describe_signed;
    i16: word, describe_signed;
    i32: long, describe_signed;
}

impl Argument for f32 {
    fn fetch(from: &mut Reader) -> Result<Self, Fault> {
        Ok(Self::from_bits(from.long()?))
    }

    fn describe(&self) -> String {
        format!("{self:?}")
    }
}

impl Argument for f64 {
    fn fetch(from: &mut Reader) -> Result<Self, Fault> {
        let (high, low) = (from.long()?, from.long()?);
        Ok(Self::from_bits(u64::from(high) << 32 | u64::from(low)))
    }

    fn describe(&self) -> String {
        format!("{self:?}")
    }
}

impl Argument for Address {
    fn fetch(from: &mut Reader) -> Result<Self, Fault> {
        Ok(Self(from.long()?))
    }

    fn describe(&self) -> String {
        self.to_string()
    }
}

/// A pointer to a NUL-terminated Shift-JIS string, with a copy of the string.
pub struct Text {
    /// Where it is.
    pub address: Address,
    /// The string, without its NUL.
    pub bytes: Vec<u8>,
}

impl Deref for Text {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Argument for Text {
    fn fetch(from: &mut Reader) -> Result<Self, Fault> {
        let address = Address::fetch(from)?;
        Ok(Self { address, bytes: from.guest.read_string(address)? })
    }

    fn describe(&self) -> String {
        describe_bytes(&self.bytes)
    }
}

/// Quotes the start of a guest string, with control codes made visible.
pub fn describe_bytes(bytes: &[u8]) -> String {
    const MAX_BYTES: usize = 96;
    let mut quoted = String::from('"');
    for character in sjis::decode(&bytes[..bytes.len().min(MAX_BYTES)]).chars() {
        match character {
            // Paths are full of backslashes, and read better with them single.
            '\\' | '\'' => quoted.push(character),
            _ => quoted.extend(character.escape_debug()),
        }
    }
    quoted + if bytes.len() > MAX_BYTES { "\"..." } else { "\"" }
}
