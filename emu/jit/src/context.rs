//! The state that translated code works on, and shares with its caller.

use std::mem::offset_of;

use x68kit_m68k::{Address, Cpu, Flags, JUMP_HISTORY_LEN, Ram, Subcycles};

use crate::clock::Clock;
use crate::exits::Edge;

/// The places in [`Context::slots`] after d0-d7 and a0-a7.
pub(crate) mod slot {
    /// Temporaries of host code, which last for one instruction.
    pub(crate) const VALUE: u8 = 16;
    pub(crate) const ADDRESS: u8 = 17;
    pub(crate) const SPARE: u8 = 18;
    /// The upper byte of the status register, in place.
    pub(crate) const SYSTEM_BITS: u8 = 19;
    /// The operands that lazy flags follow from, once their own places are overwritten.
    pub(crate) const LEFT: u8 = 20;
    pub(crate) const RIGHT: u8 = 21;
    /// Always zero, for operands that have no register.
    pub(crate) const ZERO: u8 = 22;
}

/// Where a block starts. Code is translated for one CPU state, as that decides what it may access.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct EntryPoint {
    /// Even, and of 24 bits.
    pub(crate) pc: Address,
    pub(crate) supervisor: bool,
}

/// Where a block's translation starts: a byte of host code, or an op of threaded code.
pub(crate) type Code = u32;

/// The latest edges. Host code steps through it by the low byte of a pointer.
#[repr(C, align(256))]
pub(crate) struct Ring {
    edges: [Edge; JUMP_HISTORY_LEN],
    /// Where each went, if that was computed.
    pub(crate) targets: [u32; JUMP_HISTORY_LEN],
}

pub(crate) const RING_STEP: u8 = size_of::<u32>() as u8;
const _: () = assert!(JUMP_HISTORY_LEN * RING_STEP as usize == 256);

/// The address and the code of the blocks that were looked up last, by the low word of the address.
/// For an odd one, host code reads half a place on. It finds no match, as blocks are aligned.
#[repr(C)]
pub(crate) struct JumpCache([[u32; 2]; (1 << 15) + 1]);

impl JumpCache {
    #[inline]
    fn place(pc: u32) -> usize {
        usize::from(pc as u16 / 2)
    }

    #[inline]
    pub(crate) fn get(&self, pc: u32) -> Option<Code> {
        let [known, code] = self.0[Self::place(pc)];
        (known == pc).then_some(code)
    }

    pub(crate) fn insert(&mut self, pc: Address, code: Code) {
        self.0[Self::place(pc.0)] = [pc.0, code];
    }

    /// Leaves an address that belongs in another place.
    pub(crate) fn remove(&mut self, pc: Address) {
        self.0[Self::place(pc.0)][0] = pc.0 ^ 2;
    }
}

#[repr(C)]
pub(crate) struct Context {
    pub(crate) flags: Flags,
    pub(crate) clock: Clock,
    /// A byte needs no bounds check as an index.
    pub(crate) slots: [u32; 256],
    /// The main memory that the CPU may use: where it starts, and its words but the last.
    pub(crate) window: (u32, u32),
    pub(crate) supervisor: bool,
    /// The next place in the ring, in bytes.
    pub(crate) ring_position: u8,
    /// Host addresses, for host code: of guest memory, of the code, and of what call-outs need.
    pub(crate) ram_base: usize,
    pub(crate) code_base: usize,
    pub(crate) runtime: usize,
    /// It is apart, since the allocator gets untouched pages only for what is not over-aligned.
    pub(crate) ring: Box<Ring>,
    /// For user and for supervisor state. The host backs only the pages that are used.
    pub(crate) jump_caches: [JumpCache; 2],
}

/// Where host code finds each field.
pub(crate) mod offset {
    use super::{Context, JumpCache, Ring, offset_of};

    pub(crate) const CLOCK: i32 = offset_of!(Context, clock) as i32;
    pub(crate) const RING_POSITION: i32 = offset_of!(Context, ring_position) as i32;
    pub(crate) const RAM_BASE: i32 = offset_of!(Context, ram_base) as i32;
    pub(crate) const CODE_BASE: i32 = offset_of!(Context, code_base) as i32;
    pub(crate) const RING: i32 = offset_of!(Context, ring) as i32;
    /// From a jump's edge to its target.
    pub(crate) const RING_TARGET: i32 = offset_of!(Ring, targets) as i32;

    pub(crate) const fn slot(number: u8) -> i32 {
        offset_of!(Context, slots) as i32 + 4 * number as i32
    }

    pub(crate) const fn jump_cache(supervisor: bool) -> i32 {
        (offset_of!(Context, jump_caches) + supervisor as usize * size_of::<JumpCache>()) as i32
    }
}

impl Context {
    #[expect(unsafe_code, reason = "a value this large cannot pass through the stack")]
    pub(crate) fn new() -> Box<Self> {
        let ring = Ring { edges: [Edge::NONE; JUMP_HISTORY_LEN], targets: [0; JUMP_HISTORY_LEN] };
        let mut context = Box::<Self>::new_zeroed();
        // SAFETY: the ring is written in place, and zero is valid for every other field.
        let mut context = unsafe {
            (&raw mut (*context.as_mut_ptr()).ring).write(Box::new(ring));
            context.assume_init()
        };
        context.jump_caches.iter_mut().for_each(|cache| cache.remove(Address(0)));
        context
    }

    /// Prepares a run of at most `time`.
    #[inline]
    pub(crate) fn load(&mut self, cpu: &Cpu, ram: &Ram, time: Subcycles) {
        self.slots[..16].copy_from_slice(cpu.registers());
        self.slots[usize::from(slot::SYSTEM_BITS)] = u32::from(cpu.sr() & 0xFF00);
        self.flags = cpu.flags();
        self.clock = Clock::with_time_left(time);
        self.supervisor = cpu.is_supervisor();
        let window = ram.accessible(self.supervisor);
        self.window = (window.start, (window.len() as u32 / 2).saturating_sub(1));
        self.ring_position = 0;
        self.ring.edges[JUMP_HISTORY_LEN - 1] = Edge::NONE;
    }

    #[inline]
    pub(crate) fn slot(&mut self, number: u8) -> &mut u32 {
        &mut self.slots[usize::from(number)]
    }

    #[inline]
    pub(crate) fn jump_cache(&mut self, supervisor: bool) -> &mut JumpCache {
        &mut self.jump_caches[usize::from(supervisor)]
    }

    /// Notes an edge, and gives its place in the ring.
    #[inline]
    pub(crate) fn record(&mut self, edge: Edge) -> usize {
        let place = usize::from(self.ring_position / RING_STEP);
        self.ring.edges[place] = edge;
        self.ring_position = self.ring_position.wrapping_add(RING_STEP);
        place
    }

    /// This run's latest edges and their computed targets, newest first.
    #[inline]
    pub(crate) fn recorded_edges(&self) -> impl Iterator<Item = (Edge, Address)> {
        let (ring, next) = (&*self.ring, usize::from(self.ring_position / RING_STEP));
        let is_full = ring.edges[JUMP_HISTORY_LEN - 1] != Edge::NONE;
        (0..if is_full { JUMP_HISTORY_LEN } else { next })
            .map(move |age| next.wrapping_sub(age + 1) % JUMP_HISTORY_LEN)
            .map(|place| (ring.edges[place], Address(ring.targets[place])))
    }
}
