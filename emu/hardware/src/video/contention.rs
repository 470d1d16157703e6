//! The waits that depend on what the display is doing.
//!
//! The sprite controller reads its memories all the time, and leaves the bus a slot every few dots.
//! An access waits for the next slot, and then for the controller's pipeline. Sharp published none
//! of this: the constants are fitted to `MEM_BW`, and `PORTS` gives the rest (see [`crate::timing`]).

use x68kit_m68k::{Cycles, Subcycles};

use super::Video;
use super::controller::PALETTE_BYTES;
use super::sprites::Sprites;
use crate::Region;
use crate::device::Request;
use crate::timing::{Direction, Master};

/// Times in dots have this many parts to a dot.
const DOT: u64 = 64;

/// The dots from one slot to the next: of the sprite table, of the patterns and maps, and of both
/// while the display is switched off at `$EB0808`. Each is a power of two.
const TABLE_PERIOD: u64 = 8 * DOT;
const PATTERN_PERIOD: u64 = 16 * DOT;
const IDLE_PERIOD: u64 = 4 * DOT;
/// The patterns' slots come this much later than the table's.
const PATTERN_PHASE: u64 = 3 * DOT;

/// From the slot to the answer.
const TABLE_READ_LATENCY: u64 = 45 * DOT / 8;
const TABLE_WRITE_LATENCY: u64 = 51 * DOT / 8;
const PATTERN_LATENCY: u64 = 39 * DOT / 8;

/// A whole period and a latency take less than the inverse of this, at the slowest dot clock.
const SLOWEST_ANSWERS_HZ: u32 = 200_000;

const PALETTE_WAIT: Subcycles = Subcycles(104);
/// What text memory adds with the fastest dot clocks.
const WIDE_TEXT_WAIT: Subcycles = Subcycles(48);

impl Video {
    /// What the display adds to the region's own wait.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "each caller's region is a constant")]
    pub(crate) fn contention(
        &self,
        request: Request,
        master: Master,
        direction: Direction,
    ) -> Subcycles {
        match request.region {
            Region::TextVram if !self.scene.crtc.has_sprites() => WIDE_TEXT_WAIT,
            Region::VideoController if request.offset < PALETTE_BYTES => PALETTE_WAIT,
            Region::Sprites if Sprites::is_memory(request.offset) => {
                self.wait_for_slot(request, master, direction)
            }
            _ => Subcycles::ZERO,
        }
    }

    /// The most that the display can add.
    #[inline]
    pub(crate) fn max_contention(region: Region, clock_hz: u32) -> Subcycles {
        match region {
            Region::Sprites => Cycles(u64::from(clock_hz / SLOWEST_ANSWERS_HZ) + 1).into(),
            _ => PALETTE_WAIT.max(WIDE_TEXT_WAIT),
        }
    }

    fn wait_for_slot(&self, request: Request, master: Master, direction: Direction) -> Subcycles {
        let (period, phase, latency) = match (Sprites::is_pattern(request.offset), direction) {
            (true, _) => (PATTERN_PERIOD, PATTERN_PHASE, PATTERN_LATENCY),
            (false, Direction::Read) => (TABLE_PERIOD, 0, TABLE_READ_LATENCY),
            (false, Direction::Write) => (TABLE_PERIOD, 0, TABLE_WRITE_LATENCY),
        };
        let period = if self.scene.sprites.is_displaying() { period } else { IDLE_PERIOD };
        // Unverified: in 256-dot modes the controller keeps the clock of the 512-dot ones. It draws
        // two planes of BG there in the time of one.
        let dots_in_column = if self.scene.crtc.width_code() == 0 { 16 } else { 8 };
        let timing = self.beam.timing();
        let line = u64::from(timing.columns) * dots_in_column * DOT;
        let dot = self.beam.at(request.now).part_of_line(line);
        let to_slot = phase.wrapping_sub(dot) & (period - 1);
        // Each master samples the answer at its own point of a clock. The CPU's first wait is the
        // region's, so its cycle is as long as the DMAC's.
        let setup = match (master, direction) {
            (Master::Cpu, _) => -40,
            (Master::Dmac, Direction::Read) => -16,
            (Master::Dmac, Direction::Write) => 8,
        };
        let answer = timing.time_of_part(to_slot + latency, line);
        Subcycles(answer.0.saturating_add_signed(setup)).ceil().into()
    }
}
