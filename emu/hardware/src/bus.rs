//! Bus cycles: from an address, through the [memory map](crate::map), to a chip.

#![expect(clippy::inline_always, reason = "a row of the map folds away only where it is inlined")]

use x68kit_m68k::{
    Access, AccessSize, Address, Bus, BusError, Cycles, Ram, Response, Subcycles, vector,
};

use crate::board::{Fitted, Kind, Width};
use crate::chips::rom::{HOST_CALL, ROM_START};
use crate::device::Request;
use crate::memory::Lanes;
use crate::timing::{Direction, Master};
use crate::{Hardware, Region};

/// What the data lines read when nothing drives them.
pub(crate) const FLOATING: u16 = 0xFFFF;

impl Hardware {
    /// One read cycle, by any bus master.
    #[inline]
    pub(crate) fn read_cycle(&mut self, ram: &mut Ram, access: Access) -> Result<u16, BusError> {
        let region = Region::at(access.address).ok_or(BusError);
        region
            .and_then(|region| self.read_region(region, ram, access))
            .inspect_err(|_| log_bus_error("reading", access.address))
    }

    /// One write cycle, by any bus master.
    #[inline]
    pub(crate) fn write_cycle(
        &mut self,
        ram: &mut Ram,
        access: Access,
        value: u16,
    ) -> Result<(), BusError> {
        let region = Region::at(access.address).ok_or(BusError);
        region
            .and_then(|region| self.write_region(region, ram, access, value))
            .inspect_err(|_| log_bus_error("writing", access.address))
    }

    /// A cycle of the CPU's, which begins when the DMAC has given up the bus.
    #[inline(always)]
    fn cpu_cycle<T>(
        &mut self,
        ram: &mut Ram,
        mut access: Access,
        direction: Direction,
        transfer: impl FnOnce(&mut Self, &mut Ram, Access) -> Result<T, BusError>,
    ) -> Response<T> {
        let wanted = access.now;
        while access.now >= self.next_event {
            access.now += self.advance(ram, access.now);
        }
        let wait = Region::at(access.address).map_or(Subcycles::ZERO, |region| {
            self.timing.wait(region, Master::Cpu, direction)
                + self.contention(self.request(region, access), Master::Cpu, direction)
        });
        let result = transfer(self, ram, access);
        let held = access.now - wanted + std::mem::take(&mut self.hold);
        Response { result, wait: wait + held.into() }
    }

    /// What a cycle waits for its chip's other work, besides its region's wait.
    #[inline(always)]
    pub(crate) fn contention(
        &self,
        request: Request,
        master: Master,
        direction: Direction,
    ) -> Subcycles {
        if !self.timing.contention {
            return Subcycles::ZERO;
        }
        self.chips.video.contention(request, master, direction)
    }

    #[inline(always)]
    pub(crate) fn request(&self, region: Region, access: Access) -> Request {
        let offset = (access.address.0 & (region.row().mirror - 1) & !1) as usize;
        let Access { size, is_tst, now, .. } = access;
        Request { region, offset, size, is_tst, now, clock: self.clock }
    }

    /// The request, if the chip is selected. All but main memory is for the supervisor only.
    #[inline(always)]
    fn select(&self, region: Region, access: Access) -> Result<Request, BusError> {
        let is_even_byte = access.size == AccessSize::Byte && !access.address.is_odd();
        if !access.supervisor || is_even_byte && region.row().width == Width::Byte {
            return Err(BusError);
        }
        Ok(self.request(region, access))
    }

    #[inline(always)]
    pub(crate) fn peek_chip<D: Fitted>(&self, request: Request) -> Result<u16, BusError> {
        let word = D::of(&self.chips).peek(request, self)?;
        Ok(if request.region.row().width == Width::Word { word } else { FLOATING << 8 | word })
    }

    #[inline(always)]
    pub(crate) fn read_chip<D: Fitted>(
        &mut self,
        region: Region,
        ram: &mut Ram,
        access: Access,
    ) -> Result<u16, BusError> {
        let request = self.select(region, access)?;
        let word = self.peek_chip::<D>(request)?;
        if let Some(output) = D::of_mut(&mut self.chips).after_read(request) {
            D::drive(output, self, ram, access.now);
            self.reschedule();
        }
        Ok(match access.size {
            AccessSize::Word => word,
            AccessSize::Byte if access.address.is_odd() => word & 0xFF,
            AccessSize::Byte => word >> 8,
        })
    }

    #[inline(always)]
    pub(crate) fn write_chip<D: Fitted>(
        &mut self,
        region: Region,
        ram: &mut Ram,
        access: Access,
        value: u16,
    ) -> Result<(), BusError> {
        let request = self.select(region, access)?;
        let lanes = match access.size {
            AccessSize::Byte => Lanes::byte(access.address.0, value as u8),
            AccessSize::Word => Lanes::word(value),
        };
        if region.row().width != Width::Word && lanes.low().is_none() {
            return Ok(());
        }
        D::sample_inputs(self, access.now);
        if let Some(output) = D::of_mut(&mut self.chips).write(request, lanes)? {
            D::drive(output, self, ram, access.now);
        }
        if region.row().kind == Kind::Io {
            self.reschedule();
        }
        Ok(())
    }
}

#[cold]
#[inline(never)]
fn log_bus_error(verb: &str, address: Address) {
    match Region::at(address) {
        Some(region) => log::debug!("bus error {verb} {address}, in {region:?}"),
        None => log::debug!("bus error {verb} {address}, where nothing is fitted"),
    }
}

impl Bus for Hardware {
    fn read(&mut self, ram: &mut Ram, access: Access) -> Response<u16> {
        self.cpu_cycle(ram, access, Direction::Read, Self::read_cycle)
    }

    fn write(&mut self, ram: &mut Ram, access: Access, value: u16) -> Response<()> {
        self.cpu_cycle(ram, access, Direction::Write, |board, ram, access| {
            board.write_cycle(ram, access, value)
        })
    }

    #[inline]
    fn advance(&mut self, ram: &mut Ram, now: Cycles) -> Cycles {
        self.run_events(ram, now);
        std::mem::take(&mut self.hold)
    }

    fn next_event(&self) -> Cycles {
        self.next_event
    }

    fn interrupt_level(&self) -> u8 {
        self.interrupt_level
    }

    fn acknowledge(&mut self, level: u8) -> u8 {
        let vector = self.chips.acknowledge(level);
        self.reschedule();
        vector.unwrap_or(vector::SPURIOUS_INTERRUPT)
    }

    fn ram_wait(&self) -> Subcycles {
        self.timing.wait(Region::MainMemory, Master::Cpu, Direction::Read)
    }

    fn stable_until(&self, address: Address, bits: u16, now: Cycles) -> Cycles {
        let access = Access::supervisor(address, AccessSize::Word, now);
        match Region::at(address) {
            // The wait there differs from moment to moment.
            Some(Region::Sprites) if self.timing.contention => now,
            Some(region) => self.region_stable_until(self.request(region, access), bits),
            None => now,
        }
    }

    fn is_host_call(&self, opcode: u16, address: Address) -> bool {
        opcode == HOST_CALL && address >= ROM_START
    }

    fn reset(&mut self, ram: &mut Ram, now: Cycles) {
        log::debug!("reset at cycle {now}");
        self.reset_chips(ram, now);
        self.reschedule();
    }
}
