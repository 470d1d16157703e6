//! How long bus cycles take, as data. `docs/timing.md` says how close it comes.
//!
//! References, both measured on real machines:
//! - `MEM_BW`: the logs of yosshin4004's `x68k_test/mem_bw`, for memories and DMA.
//! - `PORTS`: the table above `mpuSetWait` in XEiJ's `XEiJ.java`, by uchopon, tnb and ita, for chips.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use x68kit_m68k::Subcycles;
use x68kit_m68k::timing::BUS_CYCLE;

use crate::Region;

/// The clock of the first models, which the XVI's chips keep when its CPU runs faster.
const BASE_HZ: u32 = 10_000_000;
const CYCLE: u16 = Subcycles::PER_CYCLE as u16;

/// Who makes a bus cycle. The firmware counts as the CPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Master {
    Cpu,
    Dmac,
}

/// Which way its data goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Read,
    Write,
}

/// What a region adds to a bus cycle, in subcycles of the master's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Waits {
    read: u16,
    write: u16,
    dma: u16,
}

impl Waits {
    /// The DMAC's cycle is longer than the CPU's by a clock, which covers the first wait.
    const fn of(wait: u16) -> Self {
        Self { read: wait, write: wait, dma: wait.saturating_sub(CYCLE) }
    }

    /// A wait that no cycle covers.
    const fn for_all(wait: u16) -> Self {
        Self { read: wait, write: wait, dma: wait }
    }
}

/// The DMAC's own times, in its clocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DmaTiming {
    /// Its clock, if that is not the CPU's.
    pub(crate) clock_hz: Option<u32>,
    /// One bus cycle.
    pub(crate) cycle: u8,
    /// From the command that starts a channel to its first request.
    pub(crate) startup: u8,
    /// From wanting the bus to having it.
    pub(crate) arbitration: u8,
    /// What the CPU loses besides the DMAC's cycles, each time that the bus changes hands.
    pub(crate) handover: u8,
    /// What two bytes that share a word take besides their bus cycles. It is XEiJ's figure.
    pub(crate) packing: u8,
}

/// The waits of a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
#[must_use]
pub struct Timing {
    waits: [Waits; Region::ALL.len()],
    pub(crate) dma: DmaTiming,
    /// Whether an access also waits for what the display does with the same memory.
    pub(crate) contention: bool,
}

impl Timing {
    /// Everything answers at once, and DMA takes no time. This is what the 68000's manual counts.
    pub const NO_WAITS: Self = Self {
        waits: [Waits::of(0); Region::ALL.len()],
        dma: DmaTiming {
            clock_hz: None,
            cycle: 0,
            startup: 0,
            arbitration: 0,
            handover: 0,
            packing: 0,
        },
        contention: false,
    };

    /// The X68000 PRO, whose DMAC and waits follow the CPU's clock.
    pub fn pro(clock_hz: u32) -> Self {
        let dma = DmaTiming {
            clock_hz: None,
            cycle: 5,
            startup: 20,
            arbitration: 11,
            handover: 3,
            packing: 8,
        };
        Self::real(10, clock_hz, dma)
            .with(&[Region::Sram, Region::CharacterRom, Region::Rom], Waits::for_all(CYCLE))
    }

    /// The X68000 XVI.
    pub fn xvi(clock_hz: u32) -> Self {
        use Region::{Adpcm, Fdc, IoController, Midi, Opm, Ppi, Rtc, Sasi};
        let dma = DmaTiming {
            clock_hz: Some(BASE_HZ),
            cycle: 5,
            startup: 20,
            arbitration: 12,
            handover: 5,
            packing: 8,
        };
        let mut timing = Self::real(7, clock_hz, dma)
            .with(&[Rtc, Opm, Adpcm, Midi, Fdc, Sasi, Ppi, IoController], Waits::of(2 * CYCLE));
        if clock_hz > BASE_HZ {
            // `MEM_BW` at 24 MHz. Unverified: that 16.67 MHz has the same waits.
            timing.waits[Region::GraphicsVram as usize].read += CYCLE;
            timing.waits[Region::TextVram as usize].read += CYCLE;
            let bus_cycle = u64::from(BUS_CYCLE) * Subcycles::PER_CYCLE;
            let at_base = bus_cycle + u64::from(timing.waits[Region::Dmac as usize].read);
            let wait = at_base * u64::from(clock_hz) / u64::from(BASE_HZ) - bus_cycle;
            timing = timing.with(&[Region::Dmac], Waits::of(wait.try_into().unwrap_or(u16::MAX)));
        }
        timing
    }

    /// What the models share. DRAM is refreshed at fixed intervals of real time, which costs each
    /// access `refresh` subcycles at 10 MHz (`MEM_BW` and `PORTS` agree), and fewer at a faster clock.
    fn real(refresh: u32, clock_hz: u32, dma: DmaTiming) -> Self {
        let refresh = ((refresh * BASE_HZ + clock_hz / 2) / clock_hz) as u16;
        Self { waits: [Waits::of(CYCLE); Region::ALL.len()], dma, contention: true }
            .with(&[Region::MainMemory], Waits::for_all(refresh))
            // `MEM_BW`: one wait, and now and then a transfer to the display.
            .with(&[Region::GraphicsVram, Region::TextVram], Waits::of(CYCLE + 14))
            // `PORTS`.
            .with(&[Region::Mfp], Waits::of(4 * CYCLE + 22))
            .with(&[Region::Scc], Waits::of(6 * CYCLE))
            .with(&[Region::Dmac], Waits::of(15 * CYCLE))
    }

    fn with(mut self, regions: &[Region], waits: Waits) -> Self {
        for &region in regions {
            self.waits[region as usize] = waits;
        }
        self
    }

    /// In subcycles of the master's clock.
    #[inline]
    pub(crate) fn wait(&self, region: Region, master: Master, direction: Direction) -> Subcycles {
        let Waits { read, write, dma } = self.waits[region as usize];
        Subcycles(u64::from(match (master, direction) {
            (Master::Cpu, Direction::Read) => read,
            (Master::Cpu, Direction::Write) => write,
            (Master::Dmac, _) => dma,
        }))
    }

    /// Whether a timing that was read from a file is safe to run. A bus cycle of more than 10 µs
    /// would be a bus error.
    pub(crate) fn is_plausible(&self, clock_hz: u64) -> bool {
        let max_wait = (clock_hz / 100_000).max(20) * Subcycles::PER_CYCLE;
        let is_short =
            |it: &Waits| u64::from(it.read.max(it.write)) <= max_wait && it.dma <= 20 * CYCLE;
        self.waits.iter().all(is_short)
            && self.waits[Region::MainMemory as usize].read <= 4 * CYCLE
            && self.dma.clock_hz.is_none_or(|hz| hz == BASE_HZ)
            && self.dma.cycle.max(self.dma.arbitration).max(self.dma.handover).max(self.dma.packing)
                < 16
    }
}

/// Waits are stored by the region's name, so that a new region changes no stored timing.
#[derive(Serialize, Deserialize)]
struct Stored {
    waits: BTreeMap<Region, Waits>,
    dma: DmaTiming,
    contention: bool,
}

impl From<Timing> for Stored {
    fn from(Timing { waits, dma, contention }: Timing) -> Self {
        let waits = Region::ALL.iter().copied().zip(waits);
        Self { waits: waits.filter(|(_, it)| *it != Waits::default()).collect(), dma, contention }
    }
}

impl From<Stored> for Timing {
    fn from(Stored { waits, dma, contention }: Stored) -> Self {
        let timing = Self { dma, contention, ..Self::NO_WAITS };
        waits.into_iter().fold(timing, |timing, (region, waits)| timing.with(&[region], waits))
    }
}
