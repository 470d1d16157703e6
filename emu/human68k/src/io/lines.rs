//! Reading a line through a handle.

use x68kit_iocs::call::{END_OF_TEXT, describe_bytes};

use super::{line_editor, transfer};
use crate::error::DosError;
use crate::kernel::prelude::*;
use crate::state::channel::{Device, Target};

pub(crate) const CALLS: &[Call] = calls![
    /// Reads up to LF, up to and with `$1A`, or until the buffer is full, leaving out CR and LF. Gives -1 at the end.
    0x1C FGETS => fgets(buffer, handle), 600;
];

/// A run of more CRs than this ends a line.
const MAX_WINDOW: usize = 1 << 20;

fn fgets(cx: &mut Context, buffer: Address, handle: u16) -> Outcome<u32> {
    let capacity = cx.guest.read_u8(buffer)?;
    let line = read_line(cx, handle, capacity, stored_line)?;
    store_line(cx, buffer, line.as_deref().unwrap_or_default())?;
    if line.is_none() {
        cx.guest.write_u8(buffer + 1, u8::MAX)?;
    }
    Ok(line.ok_or(DosError::EndOfFile)?.len() as u32)
}

/// Fills a buffer of `_GETS` or `_FGETS`.
pub(super) fn store_line(cx: &mut Context, buffer: Address, line: &[u8]) -> Outcome<()> {
    cx.note("line", || describe_bytes(line));
    cx.guest.write_u8(buffer + 1, line.len() as u8)?;
    cx.guest.write_string(buffer + 2, line)?;
    Ok(())
}

/// Given the bytes that come next and the longest line: the line and how many bytes it uses up, if
/// it ends within them.
type Split = fn(&[u8], usize) -> Option<(Vec<u8>, usize)>;

/// The next line of at most `capacity` bytes, without its line end; nothing at the end of input.
pub(super) fn read_line(
    cx: &mut Context,
    handle: u16,
    capacity: u8,
    split: Split,
) -> Outcome<Option<Vec<u8>>> {
    let channel = cx.state.handles.channel(handle)?;
    let (target, position, capacity) = (channel.target, channel.position, capacity.into());
    // Enough for a line and its CR LF, unless it has more CRs.
    let mut window = capacity + 2;
    let (line, used) = loop {
        let ahead = match target {
            Target::Device(Device::Console(_)) => return line_editor::read_line(cx, capacity),
            Target::Device(_) => return Ok(None),
            Target::File(file) => cx.host.files().read(file, position, window as u32)?,
            Target::HostStdin => await_line(cx, window, |ahead| split(ahead, capacity).is_some())?,
        };
        match split(&ahead, capacity) {
            Some((line, used)) => break (Some(line), used),
            None if ahead.len() == window && window < MAX_WINDOW => window *= 2,
            None => break (last_line(&ahead), ahead.len()),
        }
    };
    transfer::read_bytes(cx, handle, used as u32).map(|_| line)
}

/// Up to `window` unread bytes of the host's stdin. It waits for no more than are `enough`.
fn await_line(cx: &mut Context, window: usize, enough: impl Fn(&[u8]) -> bool) -> Outcome<Vec<u8>> {
    loop {
        let ahead: Vec<u8> = cx.common.stdin.unread().iter().copied().take(window).collect();
        if ahead.len() == window || enough(&ahead) || cx.common.stdin.has_ended() {
            return Ok(ahead);
        }
        cx.await_stdin(ahead.len() + 1)?;
    }
}

/// What is left of an input that ends without a line end, unless that is nothing or only its `$1A`.
fn last_line(rest: &[u8]) -> Option<Vec<u8>> {
    let line: Vec<u8> = rest.iter().copied().filter(|&byte| byte != b'\r').collect();
    Some(line).filter(|line| !matches!(line[..], [] | [END_OF_TEXT]))
}

/// As `_FGETS` splits. It stops as soon as its buffer is full, so an empty line follows a full one.
fn stored_line(bytes: &[u8], capacity: usize) -> Option<(Vec<u8>, usize)> {
    let (mut line, mut used) = (Vec::new(), 0);
    while line.len() < capacity && !line.ends_with(&[END_OF_TEXT]) {
        used += 1;
        match *bytes.get(used - 1)? {
            b'\n' => break,
            b'\r' => {}
            byte => line.push(byte),
        }
    }
    Some((line, used))
}

/// As `_GETS` splits. The next call gets the rest of a line that is too long.
pub(super) fn typed_line(bytes: &[u8], capacity: usize) -> Option<(Vec<u8>, usize)> {
    let mut line = Vec::new();
    for (index, &byte) in bytes.iter().enumerate() {
        match byte {
            b'\n' => return Some((line, index + 1)),
            b'\r' => {}
            _ if line.len() == capacity => return Some((line, index)),
            _ => line.push(byte),
        }
    }
    None
}
