//! The devices outside the computer, and the bytes that it sends them.

use x68kit_m68k::Cycles;

use crate::{Hardware, LineFormat, PadKind};

/// Something that a machine has only if it is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Peripheral {
    /// A device at the far end of the RS-232C cable.
    Serial,
    /// A printer.
    Printer,
    /// The MIDI board CZ-6BM1.
    Midi,
}

/// A byte that has left the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SentByte {
    /// When it began to.
    pub at: Cycles,
    /// Where it went.
    pub to: Peripheral,
    /// What it was.
    pub byte: u8,
}

impl Hardware {
    /// Connects a device, or fits a board.
    pub fn attach(&mut self, peripheral: Peripheral) {
        match peripheral {
            Peripheral::Serial => self.chips.scc.has_cable = true,
            Peripheral::Printer => {
                self.chips.printer.is_connected = true;
                self.chips.update_printer();
            }
            Peripheral::Midi => self.chips.midi.fit(),
        }
    }

    /// Whether that has been done.
    pub fn is_attached(&self, peripheral: Peripheral) -> bool {
        match peripheral {
            Peripheral::Serial => self.chips.scc.has_cable,
            Peripheral::Printer => self.chips.printer.is_connected,
            Peripheral::Midi => self.chips.midi.is_fitted(),
        }
    }

    /// Says what is in each joystick port.
    pub fn plug_pads(&mut self, kinds: [PadKind; 2]) {
        for (pad, kind) in self.chips.ppi.pads.iter_mut().zip(kinds) {
            pad.kind = kind;
        }
    }

    pub(crate) fn send(&mut self, to: Peripheral, byte: u8, at: Cycles) {
        if self.is_attached(to) {
            self.sent.push(SentByte { at, to, byte });
        }
    }

    /// Sends at once what waits in the transmitters, for a machine that will run no further.
    pub fn flush_transmitters(&mut self, now: Cycles) {
        if let Some(byte) = self.chips.scc.take_unsent() {
            self.send(Peripheral::Serial, byte, now);
        }
        while let Some(byte) = self.chips.midi.take_unsent() {
            self.send(Peripheral::Midi, byte, now);
        }
    }

    /// What attached devices have been sent since the last call. It is not saved.
    pub fn take_sent(&mut self) -> Vec<SentByte> {
        std::mem::take(&mut self.sent)
    }

    /// How the guest has set the RS-232C port, unless its clock is stopped.
    pub fn serial_format(&self) -> Option<LineFormat> {
        self.chips.scc.port_format()
    }

    /// How many bytes the far end of the cable has yet to send.
    pub fn serial_backlog(&self) -> usize {
        self.chips.scc.port_backlog()
    }
}
