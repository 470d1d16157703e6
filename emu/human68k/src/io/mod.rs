//! Reading and writing through handles, and the console.

pub(crate) mod con_driver;
pub(crate) mod console;
pub(crate) mod control;
pub(crate) mod critical;
pub(crate) mod driver;
pub(crate) mod function_keys;
mod keys;
mod line_editor;
pub(crate) mod lines;
mod ports;
pub(crate) mod prompt;
pub(crate) mod screen;
pub(crate) mod transfer;

use x68kit_iocs::call::{InputSource, Stream};

use crate::handles::fcb;
use crate::kernel::Context;
use crate::state::channel::{Channel, Device, Mode};
use crate::state::handles::{HANDLE_COUNT, Handles};

pub(crate) const STDIN: u16 = 0;
pub(crate) const STDOUT: u16 = 1;
const STDAUX: u16 = 3;
const STDPRN: u16 = 4;

/// Opens the five standard handles, unless that has been done.
///
/// They depend on the host that runs the machine, which need not be the one that booted it.
pub(crate) fn connect(cx: &mut Context) {
    if cx.state.handles.is_connected() {
        return;
    }
    let source = cx.host.input_source();
    let device = |device| Channel::device(device, Mode::Both);
    let input = match source {
        InputSource::Redirected => Channel::host_stdin(),
        _ => device(Device::Console(Stream::Stdout)),
    };
    // Whoever has only the emulated keyboard is looking at the emulated screen.
    let [output, errors] = [Stream::Stdout, Stream::Stderr].map(|stream| Channel {
        is_captured: source != InputSource::Keyboard && !cx.host.is_terminal(stream),
        ..device(Device::Console(stream))
    });
    cx.state.handles =
        Handles::new([input, output, errors, device(Device::Aux), device(Device::Printer)]);
    for handle in 0..HANDLE_COUNT {
        // The work area is always in memory.
        let _ = fcb::publish(cx, handle);
    }
}
