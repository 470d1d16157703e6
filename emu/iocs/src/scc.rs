//! The SCC's two channels, as the serial port's and the mouse's drivers work them.
//!
//! Registers and commands have the names of Zilog's manual.

use crate::prelude::*;

/// A channel, by its command port. Its data port is next.
#[derive(Clone, Copy)]
pub(crate) struct Channel(Address);

pub(crate) const SERIAL: Channel = Channel(Address(0xE9_8005));
pub(crate) const MOUSE: Channel = Channel(Address(0xE9_8001));

/// In RR0.
pub(crate) const TX_BUFFER_EMPTY: u8 = 0x04;
const ERROR_RESET: u8 = 0x30;
const RESET_HIGHEST_IUS: u8 = 0x38;

/// Each cause has two vectors. Those of a received byte belong to the drivers.
pub(crate) const INTERRUPTS: &[Call] = calls![
    /// Dismisses an interrupt of the mouse's channel that the IOCS has no use for.
    0x50 MOUSE_SENT => dismiss_mouse(), 100;
    /// The same.
    0x51 MOUSE_SENT => dismiss_mouse(), 100;
    /// The same.
    0x52 MOUSE_STATUS => dismiss_mouse(), 100;
    /// The same.
    0x53 MOUSE_STATUS => dismiss_mouse(), 100;
    /// The same.
    0x56 MOUSE_ERROR => dismiss_mouse(), 100;
    /// The same.
    0x57 MOUSE_ERROR => dismiss_mouse(), 100;
    /// Dismisses one of the serial port's.
    0x58 SERIAL_SENT => dismiss_serial(), 100;
    /// The same.
    0x59 SERIAL_SENT => dismiss_serial(), 100;
    /// The same.
    0x5A SERIAL_STATUS => dismiss_serial(), 100;
    /// The same.
    0x5B SERIAL_STATUS => dismiss_serial(), 100;
    /// The same.
    0x5E SERIAL_ERROR => dismiss_serial(), 100;
    /// The same.
    0x5F SERIAL_ERROR => dismiss_serial(), 100;
];

impl Channel {
    /// Writes registers, each given by its number.
    pub(crate) fn write(self, cx: &mut Context, registers: &[(u8, u8)]) -> Outcome<()> {
        let mut bytes = registers.iter().flat_map(|&(number, value)| [number, value]);
        Ok(bytes.try_for_each(|byte| cx.guest.write_u8(self.0, byte))?)
    }

    /// RR0.
    pub(crate) fn status(self, cx: &mut Context) -> Outcome<u8> {
        Ok(cx.guest.read_u8(self.0)?)
    }

    pub(crate) fn read_data(self, cx: &mut Context) -> Outcome<u8> {
        Ok(cx.guest.read_u8(self.0 + 2)?)
    }

    pub(crate) fn write_data(self, cx: &mut Context, byte: u8) -> Outcome<()> {
        Ok(cx.guest.write_u8(self.0 + 2, byte)?)
    }

    pub(crate) fn end_interrupt(self, cx: &mut Context) -> Outcome<()> {
        Ok(cx.guest.write_u8(self.0, RESET_HIGHEST_IUS)?)
    }

    fn dismiss(self, cx: &mut Context) -> Outcome<()> {
        self.read_data(cx)?;
        cx.guest.write_u8(self.0, ERROR_RESET)?;
        self.end_interrupt(cx)
    }
}

fn dismiss_mouse(cx: &mut Context) -> Outcome<()> {
    MOUSE.dismiss(cx)
}

fn dismiss_serial(cx: &mut Context) -> Outcome<()> {
    SERIAL.dismiss(cx)
}

/// Resets the chip, and has both channels run from their baud rate generators and interrupt, from
/// vector `$50` up, on each byte that they receive.
pub(crate) fn boot(cx: &mut Context) -> Outcome<()> {
    SERIAL.write(cx, &[(9, 0xC0), (2, 0x50)])?;
    for channel in [SERIAL, MOUSE] {
        channel.write(cx, &[(11, 0x56), (15, 0), (1, 0x10)])?;
    }
    SERIAL.write(cx, &[(9, 0x09)])
}
