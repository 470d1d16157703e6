//! When the DMAC takes the bus, and for how long.
//!
//! At the maximum rate a channel keeps the bus until it is done. At the limited rate, time is cut into
//! sample intervals, each of which opens with a window. The channel transfers during the window, unless
//! it had the bus for longer than a window in the interval before.
//!
//! Reference: XEiJ's `HD63450.java`, and for the times `MEM_BW` (see [`crate::timing`]).

use x68kit_m68k::timing::BUS_CYCLE;
use x68kit_m68k::{Access, AccessSize, Address, Subcycles};

use super::channel::{DmaChannel, RequestMode};
use super::transfer::DmaBus;
use crate::device::prelude::*;
use crate::timing::{Direction, Master};

/// A chain can be endless. After this many operands in a row, the CPU gets a turn of this length.
const MAX_OPERANDS_IN_A_ROW: u32 = 1 << 18;
const TURN_MICROSECONDS: u64 = 32;
/// More than any window has time for, unless DMA takes none.
const MAX_OPERANDS_IN_A_WINDOW: u32 = 16;

/// The bus while the DMAC has it: the whole map but the DMAC itself.
pub(super) struct BusMaster<'a> {
    board: &'a mut Hardware,
    ram: &'a mut Ram,
    /// When the present operand began. Chips take that for the time, since no event is due by then.
    now: Cycles,
    /// When the next bus cycle begins.
    time: Subcycles,
    /// Whether there has been one.
    has_run: bool,
    /// How many operands it has moved.
    operands: u32,
}

impl<'a> BusMaster<'a> {
    pub(super) fn new(board: &'a mut Hardware, ram: &'a mut Ram, now: Cycles) -> Self {
        Self { board, ram, now, time: now.into(), has_run: false, operands: 0 }
    }

    /// Lends the bus to a channel for one job, and gives it back.
    pub(super) fn steal(mut self, number: usize, job: impl FnOnce(&mut DmaChannel, &mut Self)) {
        let start = self.now;
        self.grant(number, job);
        if self.has_run {
            self.release(start);
        }
    }

    /// Serves the most urgent channel that makes its own requests.
    pub(super) fn burst(self) {
        match self.board.chips.dmac.auto_requesting() {
            Some((number, RequestMode::MaximumRate)) => self.run_at_maximum_rate(number),
            Some((number, _)) => self.run_in_window(number),
            None => {}
        }
    }

    /// Stops for the events of other chips, but comes back before the CPU can.
    fn run_at_maximum_rate(mut self, number: usize) {
        let (start, event) = (self.now, self.board.chips.next_event());
        loop {
            let is_running = self.transfer_operand(number);
            let dmac = &mut self.board.chips.dmac;
            dmac.operands_in_a_row += 1;
            if !is_running || dmac.operands_in_a_row >= MAX_OPERANDS_IN_A_ROW {
                dmac.operands_in_a_row = 0;
                let end = self.release(start);
                if is_running {
                    self.board.chips.dmac.burst_at = self.board.clock.after(end, TURN_MICROSECONDS);
                }
                return;
            }
            if self.time.ceil() >= event {
                dmac.burst_at = self.time.ceil();
                self.board.hold += self.time.ceil() - start;
                return;
            }
            self.now = self.time.floor();
        }
    }

    fn run_in_window(mut self, number: usize) {
        let (start, rate) = (self.now, LimitedRate::of(self.board));
        let arbitration = rate.clocks(self.board.timing.dma.arbitration.into());
        let opened = Subcycles::from(start) - arbitration;
        let (closed, mut next) = (opened + rate.window, opened + rate.interval);

        // The CPU keeps the bus to the end of its cycle. One in the DMAC's own registers can outlast
        // the window, and the bus then changes hands for nothing.
        let granted = self.time.max(self.board.chips.dmac.selected_until);
        if granted >= closed {
            self.board.hold += (arbitration - rate.clocks(1)).ceil();
            self.board.chips.dmac.burst_at = rate.first_grant(next);
            return;
        }
        self.time = granted;
        let last_start = closed + arbitration - rate.clocks(1);
        while self.operands < MAX_OPERANDS_IN_A_WINDOW {
            if !self.transfer_operand(number) || self.time >= last_start {
                break;
            }
        }
        let end = self.time;
        self.release(granted.floor());

        let used_before = |next: Subcycles| end.min(next) - granted.max(next - rate.interval);
        while used_before(next) > rate.window || next + rate.window <= end {
            next += rate.interval;
        }
        let dmac = &mut self.board.chips.dmac;
        dmac.selected_until = end;
        dmac.burst_at = rate.first_grant(next);
    }

    /// Says whether the channel has more to do.
    fn transfer_operand(&mut self, number: usize) -> bool {
        self.operands += 1;
        self.grant(number, DmaChannel::transfer);
        self.board.chips.dmac.channels[number].request_mode().is_some()
    }

    fn grant(&mut self, number: usize, job: impl FnOnce(&mut DmaChannel, &mut Self)) {
        let mut channel = self.board.chips.dmac.channels[number];
        job(&mut channel, self);
        self.board.chips.dmac.channels[number] = channel;
    }

    /// Makes the CPU wait for all since `start`, and gives the time at which it goes on.
    fn release(&mut self, start: Cycles) -> Cycles {
        let handover = Cycles(self.board.timing.dma.handover.into());
        let end = (self.time + self.board.in_cpu_time(handover.into())).ceil();
        self.board.hold += end - start;
        end
    }

    /// The DMAC does not answer itself.
    fn check(access: Access) -> Result<(), BusError> {
        if Region::Dmac.row().addresses.contains(&access.address.masked().0) {
            Err(BusError)
        } else {
            Ok(())
        }
    }

    fn access(&self, address: u32, size: AccessSize, supervisor: bool) -> Access {
        Access { supervisor, ..Access::supervisor(Address(address), size, self.now) }
    }
}

impl DmaBus for BusMaster<'_> {
    fn read(&mut self, address: u32, size: AccessSize, supervisor: bool) -> Result<u16, BusError> {
        let access = self.access(address, size, supervisor);
        self.board.note_read(access.address, size.bytes());
        Self::check(access)?;
        self.board.read_cycle(
            self.ram,
            access,
            #[inline(always)]
            |board, region| {
                self.time += board.dma_cycle(region, access, self.time, Direction::Read);
                self.has_run = true;
            },
        )
    }

    fn write(
        &mut self,
        address: u32,
        size: AccessSize,
        supervisor: bool,
        value: u16,
    ) -> Result<(), BusError> {
        let access = self.access(address, size, supervisor);
        Self::check(access)?;
        self.board.write_cycle(
            self.ram,
            access,
            value,
            #[inline(always)]
            |board, region| {
                self.time += board.dma_cycle(region, access, self.time, Direction::Write);
                self.has_run = true;
            },
        )
    }

    fn pack(&mut self) {
        self.operands += 1;
        self.time += self.board.in_cpu_time(Cycles(self.board.timing.dma.packing.into()).into());
    }
}

/// The sample intervals that GCR asks for, in the CPU's time. They follow one another from power-on.
struct LimitedRate {
    clock: Subcycles,
    window: Subcycles,
    interval: Subcycles,
    arbitration: Subcycles,
}

impl LimitedRate {
    fn of(board: &Hardware) -> Self {
        let (burst_time, bandwidth_ratio) =
            (board.chips.dmac.gcr >> 2 & 3, board.chips.dmac.gcr & 3);
        let clock = board.in_cpu_time(Cycles(1).into());
        let window = Subcycles(clock.0 << (burst_time + 4));
        let arbitration = Subcycles(clock.0 * u64::from(board.timing.dma.arbitration));
        Self { clock, window, interval: Subcycles(window.0 << (bandwidth_ratio + 1)), arbitration }
    }

    fn clocks(&self, count: u64) -> Subcycles {
        Subcycles(self.clock.0 * count)
    }

    /// When the bus is granted for the first window that opens at `time` or later.
    fn first_grant(&self, time: Subcycles) -> Cycles {
        // An event falls on a whole cycle, so `time` may be that much past the opening that it means.
        let time = time - Subcycles(Subcycles::PER_CYCLE - 1);
        (Subcycles(time.0.next_multiple_of(self.interval.0)) + self.arbitration).ceil()
    }
}

impl Hardware {
    /// How long a bus cycle of the DMAC's takes that begins at `time`.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "each caller's region is a constant")]
    fn dma_cycle(
        &self,
        region: Region,
        access: Access,
        time: Subcycles,
        direction: Direction,
    ) -> Subcycles {
        let clocks = Subcycles::from(Cycles(self.timing.dma.cycle.into()))
            + self.timing.wait(region, Master::Dmac, direction);
        let request = self.request(region, Access { now: time.floor(), ..access });
        self.in_cpu_time(clocks) + self.contention(request, Master::Dmac, direction)
    }

    /// A time in the DMAC's clocks, in the CPU's.
    fn in_cpu_time(&self, time: Subcycles) -> Subcycles {
        let scaled = |hz| Subcycles(time.0 * self.clock.hz() / u64::from(hz));
        self.timing.dma.clock_hz.map_or(time, scaled)
    }

    /// Notes that the CPU is in the DMAC's registers from `now` on.
    pub(super) fn select_dmac(&mut self, now: Cycles) {
        let wait = self.timing.wait(Region::Dmac, Master::Cpu, Direction::Read);
        self.chips.dmac.selected_until = Subcycles::from(now + Cycles(BUS_CYCLE.into())) + wait;
    }

    /// Sets the time of the next burst, if a channel wants one and there is none yet.
    pub(super) fn schedule_dma(&mut self, now: Cycles) {
        let rate = LimitedRate::of(self);
        let ready = Subcycles::from(now + self.hold).max(self.chips.dmac.selected_until)
            + rate.clocks(self.timing.dma.startup.into());
        let dmac = &mut self.chips.dmac;
        dmac.burst_at = match dmac.auto_requesting() {
            None => Cycles::NEVER,
            Some(_) if dmac.burst_at != Cycles::NEVER => dmac.burst_at,
            Some((_, RequestMode::MaximumRate)) => (ready + rate.arbitration).floor(),
            Some(_) => rate.first_grant(ready + Cycles(1).into()),
        };
    }
}
