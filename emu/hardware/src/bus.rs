//! Bus cycles: from an address, through the [memory map](crate::map), to a chip.

#![expect(clippy::inline_always, reason = "a row of the map folds away only where it is inlined")]

use x68kit_m68k::{Access, AccessSize, Address, Bus, BusError, Cycles, Ram, Response, vector};

use crate::board::{Fitted, Kind, Width};
use crate::chips::rom::{HOST_CALL, ROM_START};
use crate::device::Request;
use crate::memory::Lanes;
use crate::{Hardware, Region};

/// What the data lines read when nothing drives them.
pub(crate) const FLOATING: u16 = 0xFFFF;

impl Hardware {
    /// One read cycle, by any bus master.
    #[inline]
    pub(crate) fn read_cycle(&mut self, ram: &mut Ram, access: Access) -> Response<u16> {
        self.cycle(access, "reading", |board, region| board.read_region(region, ram, access))
    }

    /// One write cycle, by any bus master.
    #[inline]
    pub(crate) fn write_cycle(
        &mut self,
        ram: &mut Ram,
        access: Access,
        value: u16,
    ) -> Response<()> {
        self.cycle(access, "writing", |board, region| {
            board.write_region(region, ram, access, value)
        })
    }

    #[inline(always)]
    fn cycle<T>(
        &mut self,
        access: Access,
        verb: &str,
        transfer: impl FnOnce(&mut Self, Region) -> Result<T, BusError>,
    ) -> Response<T> {
        let region = Region::at(access.address);
        let result = region.ok_or(BusError).and_then(|region| transfer(self, region));
        if result.is_err() {
            log_bus_error(verb, access.address, region);
        }
        Response { result, wait: region.map_or(Cycles::ZERO, |region| self.timing.wait(region)) }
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

    /// Adds the time for which the DMAC has held the bus.
    #[inline]
    fn after_hold<T>(&mut self, response: Response<T>) -> Response<T> {
        Response { wait: response.wait + std::mem::take(&mut self.hold), ..response }
    }
}

#[cold]
#[inline(never)]
fn log_bus_error(verb: &str, address: Address, region: Option<Region>) {
    match region {
        Some(region) => log::debug!("bus error {verb} {address}, in {region:?}"),
        None => log::debug!("bus error {verb} {address}, where nothing is fitted"),
    }
}

impl Bus for Hardware {
    fn read(&mut self, ram: &mut Ram, access: Access) -> Response<u16> {
        self.run_events(ram, access.now);
        let response = self.read_cycle(ram, access);
        self.after_hold(response)
    }

    fn write(&mut self, ram: &mut Ram, access: Access, value: u16) -> Response<()> {
        self.run_events(ram, access.now);
        let response = self.write_cycle(ram, access, value);
        self.after_hold(response)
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

    fn ram_has_waits(&self) -> bool {
        self.timing.wait(Region::MainMemory) != Cycles::ZERO
    }

    fn stable_until(&self, address: Address, bits: u16, now: Cycles) -> Cycles {
        let access = Access::supervisor(address, AccessSize::Word, now);
        Region::at(address)
            .map_or(now, |region| self.region_stable_until(self.request(region, access), bits))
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
