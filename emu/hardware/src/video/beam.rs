//! Where the beam is, as a function of time.
//!
//! A line is taken to begin with its front porch, because that is when the CRTC's raster number and
//! its vertical signals change. Horizontal sync, the back porch and the display follow.
//!
//! Reference: XEiJ's `CRTC.java`.

use serde::{Deserialize, Serialize};
use x68kit_m68k::{Cycles, Subcycles};

use super::crtc::{self, Crtc};
use crate::chips::mfp::gpip;
use crate::clock::Clock;

/// Lines are no whole number of cycles long, so times here have this many fractional bits.
const FRACTION: u32 = 16;
const COLUMN_DOTS: u64 = 8;
/// R02 and R03 name the column this far before the one they mean.
const DISPLAY_LAG: u64 = 5;
/// Registers pass through nonsense while a mode is set. Frames must go on, and at a sane rate.
const MIN_COLUMNS: u64 = 16;
const MIN_RASTERS: u32 = 16;
/// What the registers have room for.
const MAX_COLUMNS: u32 = 256;
const MAX_RASTERS: u32 = 1024;

/// The crystal in Hz, and its divisor, that give the dot clock.
fn dot_clock(crtc: &Crtc, hrl: bool) -> (u64, u64) {
    match (crtc.is_high_frequency(), crtc.width_code()) {
        (false, 1) => (38_863_632, 4),
        (false, _) => (38_863_632, 8),
        (true, 0) => (69_551_900, if hrl { 8 } else { 6 }),
        (true, 1) => (69_551_900, if hrl { 4 } else { 3 }),
        (true, 2) => (69_551_900, 2),
        (true, _) => (50_349_800, 2),
    }
}

/// What the timing registers come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ScanTiming {
    // Times within a line.
    sync_start: u64,
    sync_end: u64,
    display_start: u64,
    line: u64,
    pub(crate) columns: u32,
    pub(crate) displayed_columns: u32,
    pub(crate) rasters: u32,
    pub(crate) first_displayed: u32,
    pub(crate) displayed_rasters: u32,
    interrupt_raster: u32,
}

impl ScanTiming {
    pub(crate) fn new(crtc: &Crtc, hrl: bool, clock: Clock) -> Self {
        let count = |number| u32::from(crtc.register(number)) + 1;
        let column = |number| u64::from(crtc.register(number));
        let columns = (column(crtc::R00_H_TOTAL) + 1).max(MIN_COLUMNS);
        let display_end = (column(crtc::R03_H_DISPLAY_END) + DISPLAY_LAG).min(columns);
        let front_porch = columns - display_end;
        let (crystal, divisor) = dot_clock(crtc, hrl);
        let time = |to_column: u64| {
            let crystal_ticks = to_column.min(columns) * COLUMN_DOTS * divisor;
            ((crystal_ticks * clock.hz()) << FRACTION) / crystal
        };
        let rasters = count(crtc::R04_V_TOTAL).max(MIN_RASTERS);
        let first_displayed = count(crtc::R06_V_DISPLAY_START).min(rasters - 1);
        let end = count(crtc::R07_V_DISPLAY_END).clamp(first_displayed + 1, rasters);
        Self {
            sync_start: time(front_porch),
            sync_end: time(front_porch + column(crtc::R01_H_SYNC_END) + 1),
            display_start: time(front_porch + column(crtc::R02_H_DISPLAY_START) + DISPLAY_LAG),
            line: time(columns).max(1),
            columns: columns as u32,
            displayed_columns: count(crtc::R03_H_DISPLAY_END)
                .saturating_sub(count(crtc::R02_H_DISPLAY_START)),
            rasters,
            first_displayed,
            displayed_rasters: end - first_displayed,
            interrupt_raster: crtc.register(crtc::R09_INTERRUPT_RASTER).into(),
        }
    }

    /// How long `count` parts of a line take, if it has this many.
    pub(super) fn time_of_part(&self, count: u64, parts: u64) -> Subcycles {
        Subcycles((count * self.line * Subcycles::PER_CYCLE / parts) >> FRACTION)
    }

    fn end_of_display(&self) -> u32 {
        self.first_displayed + self.displayed_rasters
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Beam {
    timing: ScanTiming,
    /// The start of a line since which the timing has not changed, and that line's raster.
    origin: u64,
    origin_raster: u32,
}

impl Beam {
    pub(crate) fn new(timing: ScanTiming) -> Self {
        Self { timing, origin: 0, origin_raster: 0 }
    }

    pub(super) fn is_plausible(&self, clock: Clock, now: Cycles) -> bool {
        let ScanTiming { sync_start, sync_end, display_start, line, rasters, .. } = self.timing;
        let microsecond = (clock.hz() << FRACTION) / 1_000_000;
        (microsecond..1000 * microsecond).contains(&line)
            && sync_start.max(sync_end).max(display_start) <= line
            && (1..=MAX_COLUMNS).contains(&self.timing.columns)
            && self.timing.displayed_columns <= MAX_COLUMNS
            && (MIN_RASTERS..=MAX_RASTERS).contains(&rasters)
            && (1..=rasters.saturating_sub(self.timing.first_displayed))
                .contains(&self.timing.displayed_rasters)
            && self.origin <= now.0 << FRACTION
    }

    pub(crate) fn timing(&self) -> &ScanTiming {
        &self.timing
    }

    /// The beam stays on its raster, if the new timing has it.
    pub(crate) fn retime(&mut self, timing: ScanTiming, now: Cycles) {
        let BeamPosition { line_start, raster, .. } = self.at(now);
        *self = Self { timing, origin: line_start, origin_raster: raster.min(timing.rasters - 1) };
    }

    #[inline]
    pub(crate) fn at(&self, now: Cycles) -> BeamPosition<'_> {
        let elapsed = (now.0 << FRACTION).saturating_sub(self.origin);
        let (lines, phase) = (elapsed / self.timing.line, elapsed % self.timing.line);
        BeamPosition {
            timing: &self.timing,
            line_start: self.origin + elapsed - phase,
            phase,
            raster: ((lines + u64::from(self.origin_raster)) % u64::from(self.timing.rasters))
                as u32,
        }
    }
}

/// The beam at one moment. Every time that it gives is later than that moment.
#[derive(Clone, Copy)]
pub(crate) struct BeamPosition<'a> {
    timing: &'a ScanTiming,
    line_start: u64,
    phase: u64,
    raster: u32,
}

impl BeamPosition<'_> {
    pub(crate) fn is_displaying(self) -> bool {
        (self.timing.first_displayed..self.timing.end_of_display()).contains(&self.raster)
    }

    /// The CRTC's three bits of the MFP's GPIP.
    pub(crate) fn signals(self) -> u8 {
        let level = |high, bit| if high { bit } else { 0 };
        let syncing = (self.timing.sync_start..self.timing.sync_end).contains(&self.phase);
        level(self.is_displaying(), gpip::V_DISP)
            | level(self.raster != self.timing.interrupt_raster, gpip::CRTC_IRQ)
            | level(syncing, gpip::H_SYNC)
    }

    /// How many of this frame's rasters have begun to be shown, while the beam is among them.
    pub(crate) fn rasters_shown(self) -> Option<u32> {
        let begun = u32::from(self.phase >= self.timing.display_start);
        self.is_displaying().then(|| self.raster - self.timing.first_displayed + begun)
    }

    /// Which part of its line the beam is in, if a line has this many.
    pub(super) fn part_of_line(self, parts: u64) -> u64 {
        self.phase * parts / self.timing.line
    }

    fn time(self, lines: u32, phase: u64) -> Cycles {
        let time = self.line_start + u64::from(lines) * self.timing.line + phase;
        Cycles(time.div_ceil(1 << FRACTION))
    }

    fn next_phase(self, phase: u64) -> Cycles {
        self.time(u32::from(phase <= self.phase), phase)
    }

    fn next_raster(self, raster: u32) -> Cycles {
        let rasters = self.timing.rasters;
        self.time((raster + 2 * rasters - self.raster - 1) % rasters + 1, 0)
    }

    pub(crate) fn next_front_porch(self) -> Cycles {
        self.next_phase(0)
    }

    pub(crate) fn next_line_shown(self) -> Cycles {
        self.next_phase(self.timing.display_start)
    }

    /// When any of the given bits of [`Self::signals`] next changes.
    pub(crate) fn next_edge(self, signals: u8) -> Cycles {
        let edge = |bit: u8, next: fn(Self) -> Cycles| {
            if signals & bit == 0 { Cycles::NEVER } else { next(self) }
        };
        edge(gpip::V_DISP, Self::next_display_edge)
            .min(edge(gpip::CRTC_IRQ, Self::next_raster_edge))
            .min(edge(gpip::H_SYNC, Self::next_sync_edge))
    }

    fn next_sync_edge(self) -> Cycles {
        self.next_phase(self.timing.sync_start).min(self.next_phase(self.timing.sync_end))
    }

    fn next_raster_edge(self) -> Cycles {
        match self.timing.interrupt_raster {
            raster if raster >= self.timing.rasters => Cycles::NEVER,
            raster if raster == self.raster => self.next_front_porch(),
            raster => self.next_raster(raster),
        }
    }

    pub(crate) fn next_display_end(self) -> Cycles {
        self.next_raster(self.timing.end_of_display())
    }

    fn next_display_edge(self) -> Cycles {
        self.next_raster(self.timing.first_displayed).min(self.next_display_end())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::Lanes;

    #[test]
    fn signals_hold_until_the_announced_edge_whatever_the_registers() {
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..300 {
            let mut crtc = Crtc::new();
            for _ in 0..3 {
                crtc.write(random.usize(..=crtc::R20_MODE), Lanes::word(random.u16(..)));
            }
            let beam = Beam::new(ScanTiming::new(&crtc, random.bool(), Clock::new(10_000_000)));
            let now = Cycles(random.u64(..1 << 40));
            let position = beam.at(now);
            for bit in [gpip::V_DISP, gpip::CRTC_IRQ, gpip::H_SYNC] {
                let edge = position.next_edge(bit);
                assert!(edge > now);
                let level = |time| beam.at(Cycles(time)).signals() & bit;
                let last = edge.0.min(now.0 + 1_000_000) - 1;
                for time in [last, random.u64(now.0..=last)] {
                    assert_eq!(level(time), level(now.0), "{crtc:?}");
                }
                assert!(bit != gpip::V_DISP || level(edge.0) != level(now.0), "{crtc:?}");
            }
        }
    }
}
