//! The 8255 parallel interface: two joystick ports, and port C, which steers the ADPCM chip.
//!
//! Reference: XEiJ's `PPI.java`.

use serde::{Deserialize, Serialize};

use super::pad::Pad;
use crate::device::prelude::*;
use crate::unsaved::Unsaved;

const PORT_A: usize = 0;
const PORT_C: usize = 2;
const CONTROL: usize = 3;
/// In a control word: it sets the ports' modes, not one bit of port C.
const MODE_SET: u8 = 0x80;
/// In port C: pin 8 of the first joystick port. The second's is the next bit.
const STROBE: u8 = 0x10;
/// The ADPCM chip muted, at its highest rate.
pub(crate) const INITIAL_PORT_C: u8 = 0x0B;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ppi {
    pub(crate) pads: [Pad; 2],
    port_c: u8,
    /// When the guest last read the first joystick, and kept what it read.
    #[serde(skip)]
    pub(crate) last_read: Unsaved<Option<Cycles>>,
}

impl Ppi {
    fn set_port_c(&mut self, value: u8, now: Cycles, clock: Clock) {
        let changed = std::mem::replace(&mut self.port_c, value) ^ value;
        for (pad, strobe) in self.pads.iter_mut().zip([STROBE, STROBE << 1]) {
            if changed & strobe != 0 {
                pad.strobe(value & strobe != 0, now, clock);
            }
        }
    }
}

impl Device for Ppi {
    /// Port C.
    type Output = u8;

    fn new(_: Config) -> Self {
        Self { pads: [Pad::STANDARD; 2], port_c: INITIAL_PORT_C, last_read: Unsaved(None) }
    }

    fn reset(&mut self, now: Cycles, clock: Clock) -> Option<u8> {
        self.set_port_c(0, now, clock);
        Some(self.port_c)
    }

    fn peek(&self, request: Request, _: &Hardware) -> Result<u16, BusError> {
        Ok(u16::from(match request.register() {
            PORT_C => self.port_c,
            CONTROL => 0xFF,
            port => {
                self.pads[port].read(self.port_c & STROBE << port != 0, request.now, request.clock)
            }
        }))
    }

    fn stable_until(&self, request: Request, _: u16, _: &Hardware) -> Cycles {
        let Request { now, clock, .. } = request;
        let is_at_rest =
            self.pads.get(request.register()).is_none_or(|pad| pad.is_at_rest(now, clock));
        if is_at_rest { Cycles::NEVER } else { now }
    }

    fn after_read(&mut self, request: Request) -> Option<u8> {
        if request.register() == PORT_A && !request.is_tst {
            *self.last_read = Some(request.now);
        }
        None
    }

    fn write(&mut self, request: Request, lanes: Lanes) -> Written<Self> {
        let value = lanes.low_byte();
        let port_c = match request.register() {
            PORT_C => value,
            CONTROL if value & MODE_SET != 0 => 0,
            CONTROL => {
                let bit = value >> 1 & 7;
                self.port_c & !(1 << bit) | (value & 1) << bit
            }
            _ => {
                request.log_ignored(lanes);
                self.port_c
            }
        };
        self.set_port_c(port_c, request.now, request.clock);
        Ok(Some(self.port_c))
    }

    fn drive(port_c: u8, board: &mut Hardware, _: &mut Ram, now: Cycles) {
        board.chips.sound.set_port_c(port_c, now);
        board.chips.update_gpip(now);
    }
}
