//! Reading a line through a handle.

use x68kit_iocs::call::{END_OF_TEXT, describe_bytes};

use super::{line_editor, transfer};
use crate::error::DosError;
use crate::kernel::prelude::*;
use crate::state::channel::{Device, Target};

pub(crate) const CALLS: &[Call] = calls![
    /// Reads a line without its CR and LF, or gives -1 at the end.
    0x1C FGETS => fgets(buffer, handle), 600;
];

fn fgets(cx: &mut Context, buffer: Address, handle: u16) -> Outcome<u32> {
    let capacity = cx.guest.read_u8(buffer)?;
    let line = read_line(cx, handle, capacity)?;
    store_line(cx, buffer, line.as_deref().unwrap_or_default())?;
    Ok(line.ok_or(DosError::EndOfFile)?.len() as u32)
}

/// Fills a buffer of `_GETS` or `_FGETS`.
pub(super) fn store_line(cx: &mut Context, buffer: Address, line: &[u8]) -> Outcome<()> {
    cx.note("line", || describe_bytes(line));
    cx.guest.write_u8(buffer + 1, line.len() as u8)?;
    cx.guest.write_string(buffer + 2, line)?;
    Ok(())
}

/// The next line of at most `capacity` bytes, without its line end; nothing at the end of input.
pub(super) fn read_line(cx: &mut Context, handle: u16, capacity: u8) -> Outcome<Option<Vec<u8>>> {
    let channel = cx.state.handles.channel(handle)?;
    let position = channel.position;
    // Room for the line and its CR LF. The next call gets the rest of a longer line.
    let window = u32::from(capacity) + 2;
    let ahead = match channel.target {
        Target::Device(Device::Console(_)) => return line_editor::read_line(cx, capacity.into()),
        Target::Device(_) => return Ok(None),
        Target::File(file) => cx.host.files().read(file, position, window)?,
        Target::HostStdin => await_line(cx, window as usize)?,
    };
    if let [] | [END_OF_TEXT] = ahead[..] {
        return Ok(None);
    }
    let (line, used) = split_line(&ahead, capacity.into());
    transfer::read_bytes(cx, handle, used as u32)?;
    Ok(Some(line))
}

/// Up to `window` unread bytes of the host's stdin. It waits for no more than a line's end.
fn await_line(cx: &mut Context, window: usize) -> Outcome<Vec<u8>> {
    loop {
        let ahead: Vec<u8> = cx.common.stdin.unread().iter().copied().take(window).collect();
        if ahead.len() == window || ahead.contains(&b'\n') || cx.common.stdin.has_ended() {
            return Ok(ahead);
        }
        cx.await_stdin(ahead.len() + 1)?;
    }
}

/// The line that `bytes` start with, and how many of them it uses up.
fn split_line(bytes: &[u8], capacity: usize) -> (Vec<u8>, usize) {
    let mut line = Vec::new();
    for (index, &byte) in bytes.iter().enumerate() {
        match byte {
            b'\n' => return (line, index + 1),
            b'\r' => {}
            _ if line.len() == capacity => return (line, index),
            _ => line.push(byte),
        }
    }
    (line, bytes.len())
}
