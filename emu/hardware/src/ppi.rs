//! The 8255 parallel interface: two joystick ports, and port C, which steers the ADPCM chip.

use serde::{Deserialize, Serialize};

use x68kit_m68k::Cycles;

use crate::input::Buttons;
use crate::unsaved::Unsaved;

pub(crate) const FIRST_JOYSTICK: usize = 0;
const PORT_C: usize = 2;
const CONTROL: usize = 3;
/// In a control byte: the byte sets the ports' modes, not one bit of port C.
const SET_MODE: u8 = 0x80;
/// Port C's select line for the first joystick; the second's is the next bit.
const DESELECT: u8 = 0x10;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ppi {
    joysticks: [Buttons; 2],
    port_c: u8,
    /// When the guest last read the first joystick, and kept what it read.
    #[serde(skip)]
    pub(crate) last_read: Unsaved<Option<Cycles>>,
}

impl Ppi {
    /// The ADPCM chip starts muted, at its highest rate.
    pub(crate) fn new() -> Self {
        Self { joysticks: [Buttons::NONE; 2], port_c: 0x0B, last_read: Unsaved::default() }
    }

    pub(crate) fn set_joystick(&mut self, port: u8, buttons: Buttons) {
        if let Some(joystick) = self.joysticks.get_mut(usize::from(port)) {
            *joystick = buttons;
        }
    }

    /// The ports whose joysticks have something held.
    pub(crate) fn held(&self) -> impl Iterator<Item = u8> {
        (0..2).filter(|&port| self.joysticks[usize::from(port)] != Buttons::NONE)
    }

    pub(crate) fn port_c(&self) -> u8 {
        self.port_c
    }

    pub(crate) fn peek(&self, register: usize) -> u8 {
        match register {
            PORT_C => self.port_c,
            CONTROL => 0xFF,
            // A two-button stick has its switches' common side on the select line.
            port if self.port_c & DESELECT << port != 0 => Buttons::NONE.lines(),
            port => self.joysticks[port].lines(),
        }
    }

    pub(crate) fn write(&mut self, register: usize, value: u8) {
        match register {
            PORT_C => self.port_c = value,
            CONTROL if value & SET_MODE != 0 => self.port_c = 0,
            CONTROL => {
                let bit = value >> 1 & 7;
                self.port_c = self.port_c & !(1 << bit) | (value & 1) << bit;
            }
            _ => {}
        }
    }
}
