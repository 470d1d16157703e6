//! Handles, the files and devices behind them, and the console.

mod channel;
pub(super) mod console;
pub(super) mod control;
mod fcb;
pub(super) mod function_keys;
pub(super) mod handles;
mod keys;
mod line_editor;
pub(super) mod screen;
mod table;
pub(super) mod transfer;

pub(super) use channel::{Channel, Device, Mode};
pub(super) use fcb::FCB_SIZE;
pub(super) use handles::{attach, close_all};
pub(super) use keys::Keys;
pub(super) use table::{HANDLE_COUNT, Handles};

use crate::call::{Context, Outcome};
use crate::host::{InputSource, Stream};

pub(super) const STDIN: u16 = 0;
pub(super) const STDOUT: u16 = 1;
const STDAUX: u16 = 3;
const STDPRN: u16 = 4;

/// Opens the five standard handles.
pub(super) fn boot(cx: &mut Context) -> Outcome<()> {
    let input = match cx.host.input_source() {
        InputSource::Redirected => Channel::host_stdin(),
        _ => Channel::device(Device::Console(Stream::Stdout), Mode::Both),
    };
    let [output, errors, aux, printer] = [
        Device::Console(Stream::Stdout),
        Device::Console(Stream::Stderr),
        Device::Aux,
        Device::Printer,
    ]
    .map(|device| Channel::device(device, Mode::Both));
    cx.os.dos.handles = Handles::new([input, output, errors, aux, printer]);
    (0..HANDLE_COUNT).try_for_each(|handle| fcb::publish(cx, handle))
}
