//! Accesses to main memory and to the memories on the bus, and the checks that come before them.

use x68kit_m68k::alu::Width;
use x68kit_m68k::timing::BUS_CYCLE;
use x68kit_m68k::{Access, AccessKind, AccessSize, Address, Cycles, Response, Subcycles};

use super::Run;

/// An access to the bus.
#[derive(Clone, Copy)]
pub(super) struct Transfer {
    pub(super) address: u32,
    /// The subcycles that have been paid in advance when it starts.
    pub(super) lead: u16,
    pub(super) is_tst: bool,
}

impl Run<'_, '_> {
    /// Whether an operand at `address` is aligned, in main memory that the CPU may use, and no part
    /// of translated code if it is written.
    #[inline(always)]
    pub(super) fn can_use_ram<W: Width, const WRITES: bool>(&self, address: u32) -> bool {
        let (start, words) = self.context.window;
        let offset = (address & Address::MASK).wrapping_sub(start);
        // The rotation turns an odd offset into a huge one.
        let is_inside = (if W::IS_BYTE { offset >> 1 } else { offset.rotate_right(1) }) < words;
        let ram = &*self.outside.ram;
        is_inside
            && (!WRITES
                || match W::BITS {
                    8 => ram.marks(address) == [0],
                    16 => ram.marks(address) == [0; 2],
                    _ => ram.marks(address) == [0; 4],
                })
    }

    #[inline(always)]
    pub(super) fn load<W: Width>(&self, address: u32) -> u32 {
        let ram = &*self.outside.ram;
        match W::BITS {
            8 => u8::from_be_bytes(ram.load(address)).into(),
            16 => u16::from_be_bytes(ram.load(address)).into(),
            _ => u32::from_be_bytes(ram.load(address)),
        }
    }

    #[inline(always)]
    pub(super) fn store<W: Width>(&mut self, address: u32, value: u32) {
        let ram = &mut *self.outside.ram;
        match W::BITS {
            8 => ram.store_unwatched(address, [value as u8]),
            16 => ram.store_unwatched(address, (value as u16).to_be_bytes()),
            _ => ram.store_unwatched(address, value.to_be_bytes()),
        }
    }

    #[inline(always)]
    pub(super) fn is_on_bus(&self, address: u32) -> bool {
        address & Address::MASK >= self.outside.ram.len()
    }

    /// Whether `bytes` at `address` are a memory on the bus, with time left for the waits of
    /// `cycles` such bus cycles.
    pub(super) fn can_use_bus(&self, address: u32, bytes: u32, writes: bool, cycles: u32) -> bool {
        let kind = if writes { AccessKind::Write } else { AccessKind::Read };
        let address = Address(address).masked();
        let fits = |wait: Subcycles| {
            (wait.0 * u64::from(cycles)) as i64 <= self.context.clock.subcycles_left()
        };
        self.context.supervisor
            && self.is_on_bus(address.0)
            && (bytes == 1 || !address.is_odd())
            && self.outside.bus.memory_wait(address, bytes, kind).is_some_and(fits)
    }

    /// The lead of the access that follows `count` bus cycles after one with this lead.
    #[inline(always)]
    pub(super) fn lead_after(&self, lead: u16, count: u32) -> u16 {
        lead.wrapping_sub((u64::from(count) * self.outside.ram_cycle.0) as u16)
    }

    pub(super) fn read_bus<W: Width>(&mut self, transfer: Transfer) -> u32 {
        let mut read = |word, order| {
            let access = self.access::<W>(transfer, word, order);
            let response = self.outside.bus.read(self.outside.ram, access);
            u32::from(self.wait_for(response))
        };
        let first = read(0, 0);
        if W::IS_LONG { first << 16 | read(1, 1) } else { first & W::MASK }
    }

    pub(super) fn write_bus<W: Width>(&mut self, transfer: Transfer, value: u32, low_first: bool) {
        let mut write = |word, order| {
            let access = self.access::<W>(transfer, word, order);
            let value = if W::IS_LONG && word == 0 { value >> 16 } else { value & W::MASK };
            let response = self.outside.bus.write(self.outside.ram, access, value as u16);
            self.wait_for(response);
        };
        let first = u32::from(W::IS_LONG && low_first);
        write(first, 0);
        if W::IS_LONG {
            write(1 - first, 1);
        }
    }

    /// The cycle for one `word` of an operand, which has this place in the `order` of its cycles.
    #[inline(always)]
    fn access<W: Width>(&self, transfer: Transfer, word: u32, order: u32) -> Access {
        let ahead =
            self.context.clock.subcycles_left() + i64::from(self.lead_after(transfer.lead, order));
        Access {
            address: (Address(transfer.address) + 2 * word).masked(),
            size: if W::IS_BYTE { AccessSize::Byte } else { AccessSize::Word },
            supervisor: true,
            is_tst: transfer.is_tst,
            now: Subcycles(self.outside.end.0 - ahead as u64).floor(),
        }
    }

    /// Spends what the cycle took more than one in main memory, for which it has been paid.
    #[inline(always)]
    fn wait_for<T>(&mut self, Response { result, wait }: Response<T>) -> T {
        let length = Subcycles::from(Cycles(BUS_CYCLE.into())) + wait;
        self.context.clock.spend_subcycles(length.0 as i64 - self.outside.ram_cycle.0 as i64);
        result.expect("the bus has promised that the cycle succeeds")
    }
}
