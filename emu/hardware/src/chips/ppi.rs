//! The 8255 parallel interface: two joystick ports, and port C, which steers the ADPCM chip.
//!
//! Reference: XEiJ's `PPI.java`.

use serde::{Deserialize, Serialize};

use crate::device::prelude::*;
use crate::input::Buttons;
use crate::unsaved::Unsaved;

const PORT_A: usize = 0;
const PORT_C: usize = 2;
const CONTROL: usize = 3;
/// In a control word: it sets the ports' modes, not one bit of port C.
const MODE_SET: u8 = 0x80;
/// Port C's select line for the first joystick; the second's is the next bit.
const DESELECT: u8 = 0x10;
/// The ADPCM chip muted, at its highest rate.
pub(crate) const INITIAL_PORT_C: u8 = 0x0B;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ppi {
    joysticks: [Buttons; 2],
    port_c: u8,
    /// When the guest last read the first joystick, and kept what it read.
    #[serde(skip)]
    pub(crate) last_read: Unsaved<Option<Cycles>>,
}

impl Ppi {
    pub(crate) fn set_joystick(&mut self, port: u8, buttons: Buttons) {
        if let Some(joystick) = self.joysticks.get_mut(usize::from(port)) {
            *joystick = buttons;
        }
    }

    /// The ports whose joysticks have something held.
    pub(crate) fn held(&self) -> impl Iterator<Item = u8> {
        (0..2).filter(|&port| self.joysticks[usize::from(port)] != Buttons::NONE)
    }
}

impl Device for Ppi {
    /// Port C.
    type Output = u8;

    fn new(_: Config) -> Self {
        Self { joysticks: [Buttons::NONE; 2], port_c: INITIAL_PORT_C, last_read: Unsaved(None) }
    }

    fn reset(&mut self, _: Cycles, _: Clock) -> Option<u8> {
        self.port_c = 0;
        Some(self.port_c)
    }

    fn peek(&self, request: Request, _: &Hardware) -> Result<u16, BusError> {
        Ok(u16::from(match request.register() {
            PORT_C => self.port_c,
            CONTROL => 0xFF,
            // A two-button stick has its switches' common side on the select line.
            port if self.port_c & DESELECT << port != 0 => Buttons::NONE.lines(),
            port => self.joysticks[port].lines(),
        }))
    }

    fn after_read(&mut self, request: Request) -> Option<u8> {
        if request.register() == PORT_A && !request.is_tst {
            *self.last_read = Some(request.now);
        }
        None
    }

    fn write(&mut self, request: Request, lanes: Lanes) -> Written<Self> {
        let value = lanes.low_byte();
        match request.register() {
            PORT_C => self.port_c = value,
            CONTROL if value & MODE_SET != 0 => self.port_c = 0,
            CONTROL => {
                let bit = value >> 1 & 7;
                self.port_c = self.port_c & !(1 << bit) | (value & 1) << bit;
            }
            _ => request.log_ignored(lanes),
        }
        Ok(Some(self.port_c))
    }

    fn drive(port_c: u8, board: &mut Hardware, _: &mut Ram, now: Cycles) {
        board.chips.sound.set_port_c(port_c, now);
        board.chips.update_gpip(now);
    }
}
