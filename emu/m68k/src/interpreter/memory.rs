//! Bus cycles and the prefetch queue.
//!
//! An aligned access inside the [`Window`] takes one comparison. Everything else goes out of line:
//! devices, faults, and every access while a log is kept, when the window is empty.

use std::ops::Range;

use super::exceptions::{AbortCause, BusFault};
use super::{Abort, Core, Execution, SP};
use crate::alu::{Long, Width};
use crate::timing::BUS_CYCLE;
use crate::{
    Access, AccessKind, AccessSize, Address, BusError, Cycles, Jump, LoggedAccess, Ram, Response,
    Subcycles, vector,
};

/// The opcodes of `tst`.
const TST: Range<u16> = 0x4A00..0x4AC0;

/// The addresses where a whole long of main memory may be used without further thought.
#[derive(Clone, Copy, Default)]
pub(super) struct Window {
    start: u32,
    words: u32,
    /// Code that runs straight on stays inside up to here. It is zero if that code began below.
    code_end: u32,
}

impl Window {
    pub(super) fn new(ram: &Ram, supervisor: bool, pc: Address) -> Self {
        let Range { start, end } = ram.accessible(supervisor);
        let code_end = if pc.masked().0 < start { 0 } else { end };
        Self { start, words: ((end - start) / 2).saturating_sub(1), code_end }
    }

    /// The rotation turns an odd offset into a huge one.
    #[inline(always)]
    fn contains<W: Width>(self, address: u32) -> bool {
        let offset = (address & Address::MASK).wrapping_sub(self.start);
        (if W::IS_BYTE { offset >> 1 } else { offset.rotate_right(1) }) < self.words
    }
}

/// What the exception frame will say if an access faults.
#[derive(Clone, Copy)]
pub(super) struct FaultInfo {
    /// The stacked program counter. It is some words past the instruction's start: how many depends
    /// on how far the microcode has got.
    pub(super) pc: u32,
    pub(super) in_program_space: bool,
}

impl FaultInfo {
    #[inline(always)]
    pub(super) fn program(pc: u32) -> Self {
        Self { pc, in_program_space: true }
    }
}

/// Which half of a long is written first.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    HighFirst,
    LowFirst,
}

impl Core<'_> {
    /// A data access that stacks an address `ahead` bytes past the head of the prefetch queue.
    #[inline(always)]
    pub(super) fn fault_info(&self, ahead: u32) -> FaultInfo {
        FaultInfo { pc: self.cpu.pc.wrapping_add(ahead), in_program_space: false }
    }

    #[inline(always)]
    pub(super) fn idle(&mut self, cycles: u32) {
        self.cpu.time += u64::from(cycles) * Subcycles::PER_CYCLE;
    }

    /// Idles for so long that DMA may come and go meanwhile, as a multiplication does.
    #[inline(always)]
    pub(super) fn compute(&mut self, cycles: u32) {
        let start = self.now();
        self.idle(cycles);
        if self.cpu.time >= self.limit {
            self.overlap_holds(start);
        }
    }

    /// Runs the events that are due. A hold that began before `start` has delayed the CPU by all of
    /// its length, and a later one only by what is left of it at the end.
    #[cold]
    #[inline(never)]
    fn overlap_holds(&mut self, mut start: Cycles) {
        while self.bus.next_event() <= start {
            let held = self.bus.advance(self.ram, start);
            start += held;
            self.cpu.add_cycles(held);
        }
        while self.bus.next_event() <= self.now() {
            let event = self.bus.next_event();
            let released = event + self.bus.advance(self.ram, event);
            self.cpu.add_cycles(released - self.now());
        }
    }

    #[inline(always)]
    fn ram_cycles(&mut self, count: u64) {
        self.cpu.time += count * self.ram_cycle;
    }

    #[inline(always)]
    pub(super) fn read<W: Width>(&mut self, address: u32, fault_info: FaultInfo) -> Execution<u32> {
        if !self.window.contains::<W>(address) {
            return self.read_slow_path::<W>(address, fault_info);
        }
        self.ram_cycles(if W::IS_LONG { 2 } else { 1 });
        Ok(if W::IS_LONG {
            u32::from_be_bytes(self.ram.load(address))
        } else if W::IS_BYTE {
            u8::from_be_bytes(self.ram.load(address)).into()
        } else {
            u16::from_be_bytes(self.ram.load(address)).into()
        })
    }

    #[inline(always)]
    pub(super) fn write<W: Width>(
        &mut self,
        address: u32,
        value: u32,
        order: Order,
        fault_info: FaultInfo,
    ) -> Execution {
        if !self.window.contains::<W>(address) {
            return self.write_slow_path::<W>(address, value, order, fault_info);
        }
        self.ram_cycles(if W::IS_LONG { 2 } else { 1 });
        if W::IS_LONG {
            self.ram.store(address, value.to_be_bytes());
        } else if W::IS_BYTE {
            self.ram.store(address, [value as u8]);
        } else {
            self.ram.store(address, (value as u16).to_be_bytes());
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn push(&mut self, value: u32) -> Execution {
        let address = self.cpu.registers[SP].wrapping_sub(4);
        self.cpu.registers[SP] = address;
        self.write::<Long>(address, value, Order::HighFirst, self.fault_info(2))
    }

    #[inline(always)]
    pub(super) fn fetch(&mut self, address: u32, stacked_pc: u32) -> Execution<u16> {
        if !self.window.contains::<Long>(address) {
            return self.fetch_slow_path(address, stacked_pc);
        }
        self.ram_cycles(1);
        Ok(u16::from_be_bytes(self.ram.load(address)))
    }

    /// Moves the queue on by a word. Every instruction that does not jump does this once for each
    /// of its words, which leaves the next opcode at the head.
    #[inline(always)]
    pub(super) fn prefetch(&mut self) -> Execution {
        let (pc, address) = (self.cpu.pc.wrapping_add(2), self.cpu.pc.wrapping_add(4));
        if address & Address::MASK >= self.window.code_end {
            return self.prefetch_slow_path();
        }
        self.ram_cycles(1);
        self.advance_queue(pc, u16::from_be_bytes(self.ram.load(address)));
        Ok(())
    }

    /// Out of line as a whole, so that handlers save no registers for it.
    #[cold]
    #[inline(never)]
    fn prefetch_slow_path(&mut self) -> Execution {
        let pc = self.cpu.pc.wrapping_add(2);
        let fetched = self.fetch_slow_path(pc.wrapping_add(2), pc)?;
        self.advance_queue(pc, fetched);
        Ok(())
    }

    #[inline(always)]
    fn advance_queue(&mut self, pc: u32, fetched: u16) {
        (self.cpu.pc, self.cpu.prefetch) = (pc, [self.cpu.prefetch[1], fetched]);
    }

    /// The next extension word, still in the queue.
    #[inline(always)]
    pub(super) fn peek_word(&self) -> u32 {
        self.cpu.prefetch[1].into()
    }

    #[inline(always)]
    pub(super) fn next_word(&mut self) -> Execution<u32> {
        let word = self.peek_word();
        self.prefetch()?;
        Ok(word)
    }

    #[inline(always)]
    pub(super) fn next_long(&mut self) -> Execution<u32> {
        Ok(self.next_word()? << 16 | self.next_word()?)
    }

    /// Refills the queue from `target`.
    #[inline(always)]
    pub(super) fn jump(&mut self, target: u32, stacked_pc: u32) -> Execution {
        if !self.window.contains::<Long>(target) {
            return self.jump_slow_path(target, stacked_pc);
        }
        self.ram_cycles(2);
        let words = u32::from_be_bytes(self.ram.load(target));
        self.complete_jump(target, [(words >> 16) as u16, words as u16]);
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn jump_slow_path(&mut self, target: u32, stacked_pc: u32) -> Execution {
        let first = self.fetch(target, stacked_pc)?;
        self.finish_jump(target, first)
    }

    /// The second half of a jump, for instructions that do something between the two fetches.
    #[inline(always)]
    pub(super) fn finish_jump(&mut self, target: u32, first: u16) -> Execution {
        let second = self.fetch(target.wrapping_add(2), target)?;
        self.complete_jump(target, [first, second]);
        Ok(())
    }

    #[inline(always)]
    fn complete_jump(&mut self, target: u32, prefetch: [u16; 2]) {
        (self.cpu.pc, self.cpu.prefetch) = (target, prefetch);
        self.cpu.history.record(Jump { from: Address(self.start), to: Address(target) });
    }

    #[cold]
    #[inline(never)]
    fn fetch_slow_path(&mut self, address: u32, stacked_pc: u32) -> Execution<u16> {
        self.bus_cycle(
            AccessKind::Fetch,
            AccessSize::Word,
            address,
            0,
            FaultInfo::program(stacked_pc),
        )
    }

    #[cold]
    #[inline(never)]
    fn read_slow_path<W: Width>(&mut self, address: u32, fault_info: FaultInfo) -> Execution<u32> {
        let width = if W::IS_BYTE { AccessSize::Byte } else { AccessSize::Word };
        let mut read = |address| self.bus_cycle(AccessKind::Read, width, address, 0, fault_info);
        let first = u32::from(read(address)?);
        Ok(if W::IS_LONG { first << 16 | u32::from(read(address.wrapping_add(2))?) } else { first })
    }

    #[cold]
    #[inline(never)]
    fn write_slow_path<W: Width>(
        &mut self,
        address: u32,
        value: u32,
        order: Order,
        fault_info: FaultInfo,
    ) -> Execution {
        let width = if W::IS_BYTE { AccessSize::Byte } else { AccessSize::Word };
        let mut write = |(address, value): (u32, u32)| {
            self.bus_cycle(AccessKind::Write, width, address, value as u16, fault_info).map(drop)
        };
        if !W::IS_LONG {
            return write((address, value & W::MASK));
        }
        let (high, low) = ((address, value >> 16), (address.wrapping_add(2), value));
        match order {
            Order::HighFirst => [high, low],
            Order::LowFirst => [low, high],
        }
        .into_iter()
        .try_for_each(write)
    }

    /// Any one bus cycle. Gives the value that crossed the bus.
    fn bus_cycle(
        &mut self,
        kind: AccessKind,
        width: AccessSize,
        address: u32,
        value: u16,
        fault_info: FaultInfo,
    ) -> Execution<u16> {
        let (address, supervisor) = (Address(address), self.cpu.is_supervisor());
        let is_tst = kind == AccessKind::Read && TST.contains(&self.opcode);
        let now = self.now();
        let access = Access { address: address.masked(), size: width, supervisor, is_tst, now };
        self.idle(BUS_CYCLE);
        let result = if width == AccessSize::Word && address.is_odd() {
            Err(vector::ADDRESS_ERROR)
        } else {
            self.transfer(kind, access, value).map_err(|BusError| vector::BUS_ERROR)
        };
        let value = result.map_err(|vector| {
            let is_read = kind != AccessKind::Write;
            self.cause = AbortCause::BusFault(BusFault { vector, address, is_read, fault_info });
            Abort
        })?;
        if let Some(log) = &mut self.log {
            log.push(LoggedAccess { access, kind, value });
        }
        Ok(value)
    }

    fn transfer(&mut self, kind: AccessKind, access: Access, value: u16) -> Result<u16, BusError> {
        let is_write = kind == AccessKind::Write;
        if access.address.0 >= self.ram.len() {
            self.limit = 0;
            self.has_written |= is_write;
            return if is_write {
                let response = self.bus.write(self.ram, access, value);
                self.wait_for(response).map(|()| value)
            } else {
                let mask = if access.size == AccessSize::Byte { 0xFF } else { 0xFFFF };
                let response = self.bus.read(self.ram, access);
                self.wait_for(response).map(|value| value & mask)
            };
        }
        self.cpu.add_cycles(self.bus.ram_wait());
        let old = self.ram.read(access)?;
        if !is_write {
            return Ok(old);
        }
        self.has_written |= old != value;
        self.ram.write(access, value).map(|()| value)
    }

    fn wait_for<T>(&mut self, Response { result, wait }: Response<T>) -> Result<T, BusError> {
        self.cpu.add_cycles(wait);
        result
    }

    #[inline]
    pub(super) fn now(&self) -> Cycles {
        self.cpu.cycles()
    }
}
