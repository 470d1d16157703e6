//! The chain of memory blocks. It lives in guest memory, where programs walk it and edit it.

use std::collections::{BTreeMap, BTreeSet};

use x68kit_iocs::call::{Fault, Guest};
use x68kit_m68k::Address;

use super::{Context, Outcome, work};
use crate::error::DosError;

/// The size of a block's header, and the boundary that it lies on.
pub(crate) const HEADER_SIZE: u32 = 0x10;

const PREVIOUS: u32 = 0x00;
const OWNER: u32 = 0x04;
const END: u32 = 0x08;
const NEXT: u32 = 0x0C;
/// In the top byte of the owner.
const RESIDENT: u8 = 0xFF;
const HOLDS_HEAP: u8 = 0xFD;

const CYCLES_PER_BLOCK: u64 = 60;

/// A memory block, by the address of its header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Block(pub Address);

impl Block {
    /// The block that `_MALLOC` gave out as `pointer`.
    pub(crate) fn holding(pointer: Address) -> Self {
        Self((pointer - HEADER_SIZE).masked())
    }

    /// The first byte after the header.
    pub(crate) fn contents(self) -> Address {
        self.0 + HEADER_SIZE
    }

    /// The block of the process that owns this one. Its top byte is not 0 if this is resident.
    pub(crate) fn owner(self, guest: &mut Guest) -> Result<Self, Fault> {
        guest.read_address(self.0 + OWNER).map(Self)
    }

    pub(crate) fn end(self, guest: &mut Guest) -> Result<Address, Fault> {
        guest.read_address(self.0 + END)
    }

    pub(crate) fn set_end(self, guest: &mut Guest, end: Address) -> Result<(), Fault> {
        guest.write_u32(self.0 + END, end.0)
    }

    /// Makes this the only block of a new heap.
    pub(crate) fn start_heap(self, guest: &mut Guest, size: u32) -> Result<(), Fault> {
        guest.write_bytes(self.0, &[0; HEADER_SIZE as usize])?;
        self.set_end(guest, self.contents() + size)?;
        guest.write_u8(Self::holding(self.0).0 + OWNER, HOLDS_HEAP)
    }

    pub(crate) fn is_resident(self, guest: &mut Guest) -> Result<bool, Fault> {
        Ok(guest.read_u8(self.0 + OWNER)? == RESIDENT)
    }

    pub(crate) fn make_resident(self, guest: &mut Guest) -> Result<(), Fault> {
        guest.write_u8(self.0 + OWNER, RESIDENT)
    }
}

/// The memory that one chain manages: all of it, or the part that a thread has been given.
#[derive(Clone, Copy)]
pub(crate) struct Heap {
    /// The header of the first block.
    pub first: Address,
    pub end: Address,
}

impl Heap {
    pub(crate) fn current(guest: &mut Guest) -> Result<Self, Fault> {
        let first = guest.read_address(work::FIRST_BLOCK)?;
        Ok(Self { first, end: guest.read_address(work::MEMORY_END)? })
    }

    pub(crate) fn make_current(self, guest: &mut Guest) -> Result<(), Fault> {
        guest.write_u32(work::FIRST_BLOCK, self.first.0)?;
        guest.write_u32(work::MEMORY_END, self.end.0)
    }
}

/// Which free space a new block goes to.
#[derive(Clone, Copy)]
pub(crate) enum Fit {
    Lowest,
    Smallest,
    /// The top of the highest space.
    Highest,
    /// The largest space, all of which the block takes.
    WholeLargest,
    /// The smallest space, all of which the block takes.
    WholeSmallest,
    /// The header is to be here, and the block takes the rest of that space.
    WholeFrom(Address),
}

/// A block, and the free space between it and the next.
#[derive(Clone, Copy)]
struct Link {
    block: Block,
    owner: Block,
    /// Where a header could go after the block.
    free: Address,
    /// The next header, or the end of memory.
    limit: Address,
}

impl Link {
    /// The size of the largest block that fits after this one.
    fn room(self) -> Option<u32> {
        self.limit.0.checked_sub(self.free.0)?.checked_sub(HEADER_SIZE)
    }
}

/// The chain as it is at one moment.
pub(crate) struct Chain(Vec<Link>);

impl Chain {
    pub(crate) fn read(cx: &mut Context) -> Outcome<Self> {
        let heap = Heap::current(&mut cx.guest)?;
        Self::read_heap(cx, heap)
    }

    pub(crate) fn read_heap(cx: &mut Context, heap: Heap) -> Outcome<Self> {
        let guest = &mut cx.guest;
        let (mut header, memory_end) =
            (heap.first.masked(), heap.end.min(Address(guest.ram.len())));
        let mut links = Vec::new();
        while header.0 != 0 {
            let (block, next) = (Block(header), guest.read_address(header + NEXT)?.masked());
            // Rising addresses also guarantee that the walk ends.
            if next.0 != 0 && next <= header {
                return Err(DosError::BrokenChain.into());
            }
            let end = block.end(guest)?.masked().max(block.contents());
            links.push(Link {
                block,
                owner: block.owner(guest)?,
                free: Address(end.0.next_multiple_of(HEADER_SIZE)),
                limit: if next.0 == 0 { memory_end } else { next.min(memory_end) },
            });
            header = next;
        }
        cx.charge(CYCLES_PER_BLOCK * links.len() as u64);
        Ok(Self(links))
    }

    /// The size of the largest block that could be allocated.
    pub(crate) fn largest(&self) -> Option<u32> {
        self.0.iter().filter_map(|link| link.room()).max()
    }

    /// Makes a block of `size` bytes, or more if `fit` takes a whole space.
    pub(crate) fn allocate(
        self,
        guest: &mut Guest,
        fit: Fit,
        size: u32,
        owner: Block,
    ) -> Outcome<Block> {
        let no_room = DosError::NoRoom { largest: self.largest() };
        let (link, block, end) = self.place(fit, size).ok_or(no_room)?;
        let next = guest.read_address(link.block.0 + NEXT)?;
        guest.write_u32(block.0 + PREVIOUS, link.block.0.0)?;
        guest.write_u32(block.0 + OWNER, owner.0.0)?;
        block.set_end(guest, end)?;
        join(guest, block.0, next)?;
        guest.write_u32(link.block.0 + NEXT, block.0.0)?;
        Ok(block)
    }

    /// The link that a new block is to follow, that block, and its end.
    fn place(&self, fit: Fit, size: u32) -> Option<(Link, Block, Address)> {
        let mut fitting = self.0.iter().copied().filter(|link| link.room() >= Some(size));
        let link = match fit {
            Fit::Lowest => fitting.next(),
            Fit::Smallest | Fit::WholeSmallest => fitting.min_by_key(|link| link.room()),
            Fit::Highest => fitting.next_back(),
            Fit::WholeLargest => fitting.rev().max_by_key(|link| link.room()),
            Fit::WholeFrom(header) => fitting.find(|&link| {
                link.free <= header && Link { free: header, ..link }.room() >= Some(size)
            }),
        }?;
        let block = Block(match fit {
            Fit::Highest => Address((link.limit - size - HEADER_SIZE).0 & !(HEADER_SIZE - 1)),
            Fit::WholeFrom(header) => header,
            _ => link.free,
        });
        let is_whole = matches!(fit, Fit::WholeLargest | Fit::WholeSmallest | Fit::WholeFrom(_));
        Some((link, block, if is_whole { link.limit } else { block.contents() + size }))
    }

    /// Moves the end of a block, at most up to the next one.
    pub(crate) fn resize(self, guest: &mut Guest, block: Block, size: u32) -> Outcome<()> {
        let link = self.0[self.position(block)?];
        let largest = Link { free: block.0, ..link }.room();
        if largest < Some(size) {
            return Err(DosError::NoRoom { largest }.into());
        }
        Ok(block.set_end(guest, block.contents() + size)?)
    }

    /// Frees a block, and all that it owns.
    pub(crate) fn free(self, guest: &mut Guest, block: Block) -> Outcome<()> {
        self.position(block)?;
        let mut doomed = self.owned_by(block);
        doomed.insert(block.0);
        self.unlink(guest, &doomed)
    }

    /// Frees what a process owns, but not the process.
    pub(crate) fn free_owned(self, guest: &mut Guest, process: Block) -> Outcome<()> {
        let mut doomed = self.owned_by(process);
        doomed.remove(&process.0);
        self.unlink(guest, &doomed)
    }

    /// The place of a block in the chain. The first one is the system's, and no program's to name.
    fn position(&self, block: Block) -> Result<usize, DosError> {
        let found = self.0.binary_search_by_key(&block.0, |link| link.block.0);
        found.ok().filter(|&position| position != 0).ok_or(DosError::BadBlock)
    }

    /// The headers of the blocks that `owner` owns, directly or through others.
    fn owned_by(&self, owner: Block) -> BTreeSet<Address> {
        let mut owned_directly = BTreeMap::<_, Vec<_>>::new();
        for link in self.0.iter().skip(1) {
            owned_directly.entry(link.owner.0).or_default().push(link.block.0);
        }
        let (mut found, mut pending) = (BTreeSet::new(), vec![owner.0]);
        while let Some(owner) = pending.pop() {
            let blocks = owned_directly.remove(&owner).unwrap_or_default();
            found.extend(&blocks);
            pending.extend(blocks);
        }
        found
    }

    fn unlink(self, guest: &mut Guest, doomed: &BTreeSet<Address>) -> Outcome<()> {
        let headers = self.0.iter().map(|link| link.block.0);
        let mut kept = headers.filter(|header| !doomed.contains(header)).peekable();
        while let Some(header) = kept.next() {
            join(guest, header, kept.peek().copied().unwrap_or_default())?;
        }
        Ok(())
    }
}

/// Makes `next`, which may be 0, the successor of `header`.
fn join(guest: &mut Guest, header: Address, next: Address) -> Result<(), Fault> {
    guest.write_u32(header + NEXT, next.0)?;
    if next.0 == 0 { Ok(()) } else { guest.write_u32(next + PREVIOUS, header.0) }
}
