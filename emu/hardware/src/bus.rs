//! Bus cycles: from an address, through the [memory map](crate::map), to a chip.

#![expect(clippy::inline_always, reason = "a row of the map folds away only where it is inlined")]

use x68kit_m68k::{
    Access, AccessKind, AccessSize, Address, Bus, BusError, Cycles, Ram, Response, Subcycles,
    vector,
};

use crate::board::{Fitted, Kind, Width};
use crate::chips::rom::{HOST_CALL, ROM_START};
use crate::device::{Device, Request};
use crate::memory::Lanes;
use crate::timing::{Direction, Master};
use crate::video::Video;
use crate::{Hardware, Region};

/// What the data lines read when nothing drives them.
pub(crate) const FLOATING: u16 = 0xFFFF;

impl Hardware {
    /// One read cycle, by any bus master. `select` hears of the region that answers.
    #[inline(always)]
    pub(crate) fn read_cycle(
        &mut self,
        ram: &mut Ram,
        access: Access,
        select: impl FnOnce(&Self, Region),
    ) -> Result<u16, BusError> {
        let result = match Region::at(access.address) {
            Some(region) => self.read_region(region, ram, access, select),
            None => Err(BusError),
        };
        result.inspect_err(|_| log_bus_error("reading", access.address))
    }

    /// One write cycle, likewise.
    #[inline(always)]
    pub(crate) fn write_cycle(
        &mut self,
        ram: &mut Ram,
        access: Access,
        value: u16,
        select: impl FnOnce(&Self, Region),
    ) -> Result<(), BusError> {
        let result = match Region::at(access.address) {
            Some(region) => self.write_region(region, ram, access, value, select),
            None => Err(BusError),
        };
        result.inspect_err(|_| log_bus_error("writing", access.address))
    }

    /// A cycle of the CPU's, which begins when the DMAC has given up the bus. `transfer` gives its
    /// result, and what it has waited for the region.
    #[inline(always)]
    fn cpu_cycle<T>(
        &mut self,
        ram: &mut Ram,
        access: Access,
        transfer: impl FnOnce(&mut Self, &mut Ram, Access) -> (Result<T, BusError>, Subcycles),
    ) -> Response<T> {
        // Field by field: the caller has only just stored them, and a wider load would stall.
        let Access { address, size, supervisor, is_tst, now: wanted } = access;
        let mut now = wanted;
        while now >= self.next_event {
            now += self.advance(ram, now);
        }
        let (result, wait) = transfer(self, ram, Access { address, size, supervisor, is_tst, now });
        let held = now - wanted + std::mem::take(&mut self.hold);
        Response { result, wait: wait + held.into() }
    }

    #[inline(always)]
    fn cpu_wait(&self, region: Region, access: Access, direction: Direction) -> Subcycles {
        self.timing.wait(region, Master::Cpu, direction)
            + self.contention(self.request(region, access), Master::Cpu, direction)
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
        self.cpu_cycle(ram, access, |board, ram, access| {
            let mut wait = Subcycles::ZERO;
            let result = board.read_cycle(
                ram,
                access,
                #[inline(always)]
                |board, region| {
                    wait = board.cpu_wait(region, access, Direction::Read);
                },
            );
            (result, wait)
        })
    }

    fn write(&mut self, ram: &mut Ram, access: Access, value: u16) -> Response<()> {
        self.cpu_cycle(ram, access, |board, ram, access| {
            let mut wait = Subcycles::ZERO;
            let result = board.write_cycle(
                ram,
                access,
                value,
                #[inline(always)]
                |board, region| {
                    wait = board.cpu_wait(region, access, Direction::Write);
                },
            );
            (result, wait)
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

    fn next_disturbance(&self) -> Cycles {
        let is_video = self.next_event == self.chips.video.next_event();
        if is_video { self.chips.next_disturbance() } else { self.next_event }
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

    #[inline]
    fn memory_wait(&self, start: Address, bytes: u32, kind: AccessKind) -> Option<Subcycles> {
        let (region, last) = (Region::at(start)?, start + (bytes - 1));
        let row = region.row();
        let direction = if kind == AccessKind::Write { Direction::Write } else { Direction::Read };
        let is_usable = row.kind == Kind::Memory
            && last.0 < row.addresses.end
            && match region {
                Region::MainMemory => false,
                Region::CharacterRom | Region::Rom => direction == Direction::Read,
                // Some modes leave gaps in these.
                Region::GraphicsVram | Region::Sprites => (start.0..=last.0).step_by(2).all(|at| {
                    let access = Access::supervisor(Address(at), AccessSize::Word, Cycles::ZERO);
                    self.peek_region(self.request(region, access)).is_ok()
                }),
                _ => true,
            };
        let contention = Video::max_contention(region, self.clock_hz());
        is_usable.then(|| self.timing.wait(region, Master::Cpu, direction) + contention)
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
