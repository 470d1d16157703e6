//! The AUX, PRN and LPT drivers.
//!
//! What is written to them goes to the IOCS a byte at a time, through its vectors, as the
//! [console's output](super::con_driver) does when those are hooked.

use x68kit_hardware::Peripheral;
use x68kit_iocs::{inp232c, lof232c, osns232c, snsprn};

use crate::drives::FileError;
use crate::kernel::in_iocs;
use crate::kernel::prelude::*;

const END_OF_TEXT: u8 = 0x1A;
/// Only a hook that never returns lets this much pile up.
const MAX_OUTPUT: usize = 1 << 24;

/// One of the three drivers.
#[derive(Clone, Copy)]
pub(super) struct Port {
    peripheral: Peripheral,
    /// The IOCS call that takes a byte.
    call: u8,
    /// What the user is told when there is no device.
    absence: &'static str,
}

pub(super) const AUX: Port = Port {
    peripheral: Peripheral::Serial,
    call: 0x35,
    absence: "nothing is connected to the serial port (AUX); see --serial",
};
pub(super) const PRN: Port = Port {
    peripheral: Peripheral::Printer,
    call: 0x3F,
    absence: "nothing is connected to the printer port (PRN); see --printer",
};
pub(super) const LPT: Port = Port { call: 0x3E, ..PRN };

impl Port {
    fn is_connected(self, cx: &Context) -> bool {
        cx.guest.hardware.is_attached(self.peripheral)
    }

    pub(super) fn takes_output(self, cx: &mut Context) -> Outcome<bool> {
        let sense = if self.peripheral == Peripheral::Serial { osns232c } else { snsprn };
        Ok(self.is_connected(cx) && in_iocs(cx, sense)? != 0)
    }

    pub(super) fn write(self, cx: &mut Context, bytes: &[u8]) -> Outcome<()> {
        if !self.is_connected(cx) {
            cx.tell_once(self.absence);
        } else if cx.state.con.port_output.len() > MAX_OUTPUT {
            return Err(FileError::DiskFull.into());
        } else {
            cx.state.con.port_output.extend(bytes.iter().map(|&byte| (self.call, byte)));
        }
        Ok(())
    }
}

pub(super) fn aux_has_input(cx: &mut Context) -> Outcome<bool> {
    in_iocs(cx, |cx| Ok(lof232c(cx) != 0))
}

/// Waits for `length` bytes or, unless the handle is raw, for a Ctrl-Z. With no cable it has none.
pub(super) fn read_aux(cx: &mut Context, length: usize, is_raw: bool) -> Outcome<Vec<u8>> {
    if !AUX.is_connected(cx) {
        cx.tell_once(AUX.absence);
        return Ok(Vec::new());
    }
    let is_complete =
        |bytes: &[u8]| bytes.len() >= length || !is_raw && bytes.last() == Some(&END_OF_TEXT);
    while !is_complete(&cx.state.con.port_input) {
        let byte = in_iocs(cx, inp232c)?;
        cx.state.con.port_input.push(byte as u8);
    }
    let input = &mut cx.state.con.port_input;
    Ok(input.drain(..length.min(input.len())).collect())
}
