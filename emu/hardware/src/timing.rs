//! How long bus cycles take, as data.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use x68kit_m68k::Cycles;

use crate::Region;

/// A model's wait states, in CPU cycles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
#[must_use]
pub struct Timing {
    waits: [u8; Region::ALL.len()],
    dma_cycle: u8,
}

impl Timing {
    /// Everything answers at once, and DMA takes no time. This is what the 68000's manual counts.
    pub const NO_WAITS: Self = Self { waits: [0; Region::ALL.len()], dma_cycle: 0 };

    /// Lengthens each bus cycle in `region`, whether the CPU's, the DMAC's or the firmware's.
    ///
    /// The interpreter's fast path and the JIT reach main memory directly only while it has no wait.
    pub const fn with_wait(mut self, region: Region, cycles: u8) -> Self {
        self.waits[region as usize] = cycles;
        self
    }

    /// Sets how long the DMAC holds the bus for each of its cycles, besides the region's wait.
    pub const fn with_dma_cycle(self, cycles: u8) -> Self {
        Self { dma_cycle: cycles, ..self }
    }

    #[inline]
    pub(crate) fn wait(&self, region: Region) -> Cycles {
        Cycles(self.waits[region as usize].into())
    }

    pub(crate) fn dma_cycle(&self) -> Cycles {
        Cycles(self.dma_cycle.into())
    }
}

/// Waits are stored by the region's name, so that a new region changes no stored timing.
#[derive(Serialize, Deserialize)]
struct Stored {
    waits: BTreeMap<Region, u8>,
    dma_cycle: u8,
}

impl From<Timing> for Stored {
    fn from(Timing { waits, dma_cycle }: Timing) -> Self {
        let waits = Region::ALL.iter().copied().zip(waits).filter(|&(_, wait)| wait != 0);
        Self { waits: waits.collect(), dma_cycle }
    }
}

impl From<Stored> for Timing {
    fn from(Stored { waits, dma_cycle }: Stored) -> Self {
        let timing = Self::NO_WAITS.with_dma_cycle(dma_cycle);
        waits.into_iter().fold(timing, |timing, (region, wait)| timing.with_wait(region, wait))
    }
}
