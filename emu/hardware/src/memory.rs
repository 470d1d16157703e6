//! The memories inside the chips, and how a bus write lands in them.

use std::fmt;
use std::ops::{Deref, DerefMut};

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::ByteBuf;

/// A write on the 16-bit data bus: a whole word, or one of its bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lanes {
    value: u16,
    driven: u16,
}

impl Lanes {
    pub(crate) fn word(value: u16) -> Self {
        Self { value, driven: 0xFFFF }
    }

    /// The 68000 puts a byte on both halves of the bus, and strobes the high one for an even address.
    pub(crate) fn byte(address: u32, value: u8) -> Self {
        let driven = if address & 1 == 0 { 0xFF00 } else { 0x00FF };
        Self { value: u16::from_be_bytes([value; 2]), driven }
    }

    /// What a memory takes that ignores the strobes.
    pub(crate) fn data_bus(self) -> u16 {
        self.value
    }

    /// The same write, to a memory that has both its bytes on the low half of the bus.
    pub(crate) fn with_low_byte_twice(self) -> Self {
        Self { value: u16::from_be_bytes([self.low_byte(); 2]), ..self }
    }

    /// The same write, leaving alone the bits that are set in `mask`.
    pub(crate) fn except(self, mask: u16) -> Self {
        Self { driven: self.driven & !mask, ..self }
    }

    /// What a cell that held `old` holds after this write.
    pub(crate) fn over(self, old: u16) -> u16 {
        old & !self.driven | self.value & self.driven
    }

    /// The byte for the even address, if it is written.
    pub(crate) fn high(self) -> Option<u8> {
        (self.driven & 0xFF00 != 0).then_some((self.value >> 8) as u8)
    }

    /// The byte for the odd address, if it is written.
    pub(crate) fn low(self) -> Option<u8> {
        (self.driven & 0x00FF != 0).then_some(self.value as u8)
    }

    /// The byte that an 8-bit chip takes. The bus passes it no write that lacks one.
    pub(crate) fn low_byte(self) -> u8 {
        self.value as u8
    }
}

/// As `$1234`, with `--` for a byte that is not written.
impl fmt::Display for Lanes {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("$")?;
        [self.high(), self.low()].into_iter().try_for_each(|byte| match byte {
            Some(byte) => write!(formatter, "{byte:02X}"),
            None => formatter.write_str("--"),
        })
    }
}

/// The big-endian word at `offset`, which must lie within `bytes`.
pub(crate) fn word_at(bytes: &[u8], offset: usize) -> u16 {
    u16::from_be_bytes([bytes[offset], bytes[offset + 1]])
}

/// `N` cells on the heap, saved as one string of big-endian bytes.
///
/// They start as a zeroed allocation, so pages that the guest never touches cost the host nothing.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Memory<T, const N: usize>(Box<[T; N]>);

impl<T, const N: usize> Memory<T, N> {
    fn from_cells<E: Error>(cells: Vec<T>) -> Result<Self, E> {
        let wrong_size = |cells: Vec<T>| E::invalid_length(cells.len(), &"a chip's whole memory");
        cells.try_into().map(Self).map_err(wrong_size)
    }
}

impl<T: Clone + Default, const N: usize> Default for Memory<T, N> {
    fn default() -> Self {
        Self(vec![T::default(); N].try_into().unwrap_or_else(|_| unreachable!("N cells")))
    }
}

impl<T, const N: usize> Deref for Memory<T, N> {
    type Target = [T; N];

    fn deref(&self) -> &[T; N] {
        &self.0
    }
}

impl<T, const N: usize> DerefMut for Memory<T, N> {
    fn deref_mut(&mut self) -> &mut [T; N] {
        &mut self.0
    }
}

impl<T, const N: usize> fmt::Debug for Memory<T, N> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "[{N} cells]")
    }
}

impl<const N: usize> Serialize for Memory<u8, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.as_slice())
    }
}

impl<'de, const N: usize> Deserialize<'de> for Memory<u8, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_cells(ByteBuf::deserialize(deserializer)?.into_vec())
    }
}

impl<const N: usize> Serialize for Memory<u16, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let pairs: Vec<_> = self.iter().map(|word| word.to_be_bytes()).collect();
        serializer.serialize_bytes(pairs.as_flattened())
    }
}

impl<'de, const N: usize> Deserialize<'de> for Memory<u16, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = ByteBuf::deserialize(deserializer)?;
        Self::from_cells(bytes.as_chunks().0.iter().copied().map(u16::from_be_bytes).collect())
    }
}
