//! The sound chips as the rest of the machine sees them: a YM2151 and an MSM6258, both idle.

use serde::{Deserialize, Serialize};
use x68kit_m68k::Cycles;

use crate::clock::Clock;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sound {
    clock: Clock,
}

#[expect(clippy::unused_self, reason = "idle chips have no state")]
impl Sound {
    pub(crate) fn new(clock: Clock) -> Self {
        Self { clock }
    }

    /// Port 0 is at $E90001, port 1 at $E90003.
    pub(crate) fn peek_opm(&self, _port: usize, _now: Cycles) -> u8 {
        0
    }

    pub(crate) fn write_opm(&mut self, _port: usize, _value: u8, _now: Cycles) {}

    /// Port 0 is at $E92001, port 1 at $E92003.
    pub(crate) fn peek_adpcm(&self, _port: usize, _now: Cycles) -> u8 {
        0xC0
    }

    pub(crate) fn write_adpcm(&mut self, _port: usize, _value: u8, _now: Cycles) {}

    /// Takes the PPI's port C, which has the ADPCM chip's divider and panning.
    pub(crate) fn set_port_c(&mut self, _value: u8, _now: Cycles) {}

    /// When [`Self::run`] is next due. It is asked again after every call that takes `&mut self`.
    pub(crate) fn next_event(&self) -> Option<Cycles> {
        None
    }

    /// Runs the event that is due, and says whether the ADPCM chip asks the DMAC for a transfer.
    pub(crate) fn run(&mut self, _now: Cycles) -> bool {
        false
    }

    /// Whether the YM2151 pulls its interrupt line, which goes to the MFP.
    pub(crate) fn is_interrupting(&self) -> bool {
        false
    }
}
