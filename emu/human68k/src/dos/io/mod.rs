//! Handles, the files and devices behind them, and the console.

mod channel;
pub(super) mod console;
pub(super) mod control;
pub(crate) mod driver;
mod fcb;
pub(super) mod function_keys;
pub(super) mod handles;
mod keys;
mod line_editor;
pub(super) mod lines;
pub(super) mod locks;
pub(super) mod prompt;
pub(super) mod screen;
mod table;
pub(super) mod transfer;

pub(super) use channel::{Channel, Device, Mode};
pub(super) use fcb::FCB_SIZE;
pub(super) use handles::{attach, close_all};
pub(super) use keys::Keys;
pub(super) use table::{HANDLE_COUNT, Handles};

use crate::call::Context;
use crate::host::{InputSource, Stream};

pub(super) const STDIN: u16 = 0;
pub(super) const STDOUT: u16 = 1;
const STDAUX: u16 = 3;
const STDPRN: u16 = 4;

/// Opens the five standard handles, unless that has been done.
///
/// They depend on the host that runs the machine, which need not be the one that booted it.
pub(crate) fn connect(cx: &mut Context) {
    if cx.os.dos.handles.is_connected() {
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
    cx.os.dos.handles =
        Handles::new([input, output, errors, device(Device::Aux), device(Device::Printer)]);
    for handle in 0..HANDLE_COUNT {
        // The work area is always in memory.
        let _ = fcb::publish(cx, handle);
    }
}
