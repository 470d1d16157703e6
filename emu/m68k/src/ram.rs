//! Main memory, and the write watch that detects self-modifying code.
//!
//! One zeroed allocation spans the whole address space twice: first the bytes, then a mark for each
//! byte that compiled code depends on. The host backs only the pages that are written, a 24-bit
//! address needs no bounds check, and a write finds its mark at a fixed distance.

use std::fmt;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Access, AccessSize, Address, BusError};

const ADDRESS_SPACE: usize = 1 << 24;
/// Room for a long at the last address.
const SLACK: usize = 4;
const STORAGE: usize = Ram::WATCH_OFFSET + ADDRESS_SPACE + SLACK;
const HOST_PAGE: usize = 4096;

/// Big-endian memory from address 0.
///
/// The accessors ignore an address's top byte, alignment and the supervisor limit; they fail only
/// past the end.
pub struct Ram {
    storage: Box<[u8; STORAGE]>,
    len: u32,
    supervisor_limit: Address,
    identity: u64,
    /// Spans every write to a watched byte since it was last taken.
    overwritten: Option<Range<u32>>,
}

impl Ram {
    /// The distance from a byte to its watch mark, which is zero unless the byte is watched. It is
    /// no multiple of the page size, so that the two do not compete for a cache set.
    pub const WATCH_OFFSET: usize = ADDRESS_SPACE + HOST_PAGE / 2;

    /// Zeroed memory of `size` bytes.
    ///
    /// # Panics
    /// If `size` is odd or more than 16 MB.
    pub fn new(size: u32) -> Self {
        static IDENTITIES: AtomicU64 = AtomicU64::new(0);
        assert!(Self::is_valid_size(size as usize), "a 68000 cannot have {size} bytes of memory");
        Self {
            storage: vec![0; STORAGE].try_into().expect("the lengths are equal"),
            len: size,
            supervisor_limit: Address(0),
            identity: IDENTITIES.fetch_add(1, Ordering::Relaxed),
            overwritten: None,
        }
    }

    fn is_valid_size(size: usize) -> bool {
        size <= ADDRESS_SPACE && size.is_multiple_of(2)
    }

    /// The size in bytes.
    #[inline]
    pub fn len(&self) -> u32 {
        self.len
    }

    /// Whether there is no memory at all.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// In user state, an access below this address is a bus error.
    #[inline]
    pub fn supervisor_limit(&self) -> Address {
        self.supervisor_limit
    }

    /// Moves the supervisor limit, rounded down to a word and kept inside the memory.
    pub fn set_supervisor_limit(&mut self, limit: Address) {
        self.supervisor_limit = Address(limit.0.min(self.len) & !1);
    }

    /// The addresses that a CPU in the given state may use.
    #[inline]
    pub fn accessible(&self, supervisor: bool) -> Range<u32> {
        if supervisor { 0..self.len } else { self.supervisor_limit.0..self.len }
    }

    #[inline]
    fn span(&self, start: Address, len: u32) -> Result<Range<usize>, BusError> {
        let start = start.masked().0;
        let end = start.checked_add(len).filter(|&end| end <= self.len).ok_or(BusError)?;
        Ok(start as usize..end as usize)
    }

    /// All of the memory.
    pub fn as_slice(&self) -> &[u8] {
        &self.storage[..self.len as usize]
    }

    /// `len` bytes from `start`.
    #[inline]
    pub fn bytes(&self, start: Address, len: u32) -> Result<&[u8], BusError> {
        Ok(&self.storage[self.span(start, len)?])
    }

    /// `len` bytes from `start`, all of which count as written.
    pub fn bytes_mut(&mut self, start: Address, len: u32) -> Result<&mut [u8], BusError> {
        let span = self.span(start, len)?;
        let marks = &self.storage[Self::WATCH_OFFSET..][span.clone()];
        if marks.iter().fold(0, |any, mark| any | mark) != 0 {
            self.note_overwrite(span.start as u32..span.end as u32);
        }
        Ok(&mut self.storage[span])
    }

    /// Copies `bytes` to `start`, or nothing if they do not fit.
    pub fn write_bytes(&mut self, start: Address, bytes: &[u8]) -> Result<(), BusError> {
        let len = u32::try_from(bytes.len()).map_err(|_| BusError)?;
        self.bytes_mut(start, len)?.copy_from_slice(bytes);
        Ok(())
    }

    /// Reads a byte.
    #[inline]
    pub fn read_u8(&self, address: Address) -> Result<u8, BusError> {
        self.span(address, 1).map(|_| u8::from_be_bytes(self.load(address.0)))
    }

    /// Reads a word.
    #[inline]
    pub fn read_u16(&self, address: Address) -> Result<u16, BusError> {
        self.span(address, 2).map(|_| u16::from_be_bytes(self.load(address.0)))
    }

    /// Reads a long.
    #[inline]
    pub fn read_u32(&self, address: Address) -> Result<u32, BusError> {
        self.span(address, 4).map(|_| u32::from_be_bytes(self.load(address.0)))
    }

    /// Writes a byte.
    #[inline]
    pub fn write_u8(&mut self, address: Address, value: u8) -> Result<(), BusError> {
        self.span(address, 1).map(|_| self.store(address.0, [value]))
    }

    /// Writes a word.
    #[inline]
    pub fn write_u16(&mut self, address: Address, value: u16) -> Result<(), BusError> {
        self.span(address, 2).map(|_| self.store(address.0, value.to_be_bytes()))
    }

    /// Writes a long.
    #[inline]
    pub fn write_u32(&mut self, address: Address, value: u32) -> Result<(), BusError> {
        self.span(address, 4).map(|_| self.store(address.0, value.to_be_bytes()))
    }

    /// A read cycle, which unlike the accessors above heeds the supervisor limit.
    #[inline]
    pub fn read(&self, access: Access) -> Result<u16, BusError> {
        self.check_privilege(access)?;
        match access.size {
            AccessSize::Byte => self.read_u8(access.address).map(u16::from),
            AccessSize::Word => self.read_u16(access.address),
        }
    }

    /// A write cycle, which heeds it too.
    #[inline]
    pub fn write(&mut self, access: Access, value: u16) -> Result<(), BusError> {
        self.check_privilege(access)?;
        match access.size {
            AccessSize::Byte => self.write_u8(access.address, value as u8),
            AccessSize::Word => self.write_u16(access.address, value),
        }
    }

    #[inline]
    fn check_privilege(&self, access: Access) -> Result<(), BusError> {
        if access.supervisor || access.address >= self.supervisor_limit {
            Ok(())
        } else {
            Err(BusError)
        }
    }

    /// Reads up to four bytes that the caller knows to be inside the memory.
    #[inline]
    pub fn load<const N: usize>(&self, address: u32) -> [u8; N] {
        self.chunk((address & Address::MASK) as usize)
    }

    /// Writes up to four bytes that the caller knows to be inside the memory.
    #[inline]
    pub(crate) fn store<const N: usize>(&mut self, address: u32, bytes: [u8; N]) {
        self.store_unwatched(address, bytes);
        if self.marks::<N>(address) != [0; N] {
            let start = address & Address::MASK;
            self.note_overwrite(start..start + N as u32);
        }
    }

    #[inline]
    fn chunk<const N: usize>(&self, index: usize) -> [u8; N] {
        let mut bytes = [0; N];
        bytes.copy_from_slice(&self.storage[index..index + N]);
        bytes
    }

    #[cold]
    fn note_overwrite(&mut self, written: Range<u32>) {
        let known = self.overwritten.take().unwrap_or(written.clone());
        self.overwritten = Some(known.start.min(written.start)..known.end.max(written.end));
    }
}

/// What a faster tier needs. Watches are no part of the machine's state: a clone has none.
impl Ram {
    /// Tells this memory from every other in the process, its clones included.
    #[inline]
    pub fn identity(&self) -> u64 {
        self.identity
    }

    /// Starts or stops watching a range of 24-bit addresses for writes.
    pub fn set_watched(&mut self, range: Range<u32>, watched: bool) {
        let marks = &mut self.storage[Self::WATCH_OFFSET..];
        marks[range.start as usize..range.end as usize].fill(u8::from(watched));
    }

    /// The marks of up to four bytes, which are zero unless they are watched.
    #[inline]
    pub fn marks<const N: usize>(&self, address: u32) -> [u8; N] {
        self.chunk((address & Address::MASK) as usize + Self::WATCH_OFFSET)
    }

    /// Writes up to four bytes that the caller knows to be inside the memory and not watched.
    #[inline]
    pub fn store_unwatched<const N: usize>(&mut self, address: u32, bytes: [u8; N]) {
        self.storage[(address & Address::MASK) as usize..][..N].copy_from_slice(&bytes);
    }

    /// A range that spans every write to a watched byte since the last call.
    #[inline]
    pub fn take_overwritten(&mut self) -> Option<Range<u32>> {
        self.overwritten.take()
    }

    /// Address 0 in host memory. Whoever writes through it must leave watched bytes alone.
    #[inline]
    pub fn as_mut_ptr(&mut self) -> *mut u8 {
        self.storage.as_mut_ptr()
    }

    /// Copies only the pages that hold something, so that the others stay unbacked.
    fn from_contents(contents: &[u8], supervisor_limit: Address) -> Self {
        let mut ram = Self::new(contents.len() as u32);
        ram.set_supervisor_limit(supervisor_limit);
        for (from, to) in contents.chunks(HOST_PAGE).zip(ram.storage.chunks_mut(HOST_PAGE)) {
            if from != &[0; HOST_PAGE][..from.len()] {
                to[..from.len()].copy_from_slice(from);
            }
        }
        ram
    }
}

impl Clone for Ram {
    fn clone(&self) -> Self {
        Self::from_contents(self.as_slice(), self.supervisor_limit)
    }
}

impl PartialEq for Ram {
    fn eq(&self, other: &Self) -> bool {
        self.supervisor_limit == other.supervisor_limit && self.as_slice() == other.as_slice()
    }
}

impl Eq for Ram {}

impl fmt::Debug for Ram {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Ram")
            .field("len", &self.len)
            .field("supervisor_limit", &self.supervisor_limit)
            .finish_non_exhaustive()
    }
}

impl Serialize for Ram {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.supervisor_limit, serde_bytes::Bytes::new(self.as_slice())).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Ram {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (limit, contents): (Address, serde_bytes::ByteBuf) =
            Deserialize::deserialize(deserializer)?;
        if !Self::is_valid_size(contents.len()) {
            let expected = &"an even memory size of at most 16 MB";
            return Err(serde::de::Error::invalid_length(contents.len(), expected));
        }
        Ok(Self::from_contents(&contents, limit))
    }
}
