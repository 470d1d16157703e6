//! Reading, writing and seeking through a handle.

use x68kit_iocs::call::describe_bytes;

use super::{con_driver, keys, line_editor, ports};
use crate::drives::FileError;
use crate::error::DosError;
use crate::handles::locks;
use crate::kernel::prelude::*;
use crate::state::channel::{Device, Mode, Target};
use crate::storage;

pub(crate) const CALLS: &[Call] = calls![
    /// Reads a byte, or gives -1 at the end.
    0x1B FGETC => fgetc(handle), 400;
    /// Writes a byte.
    0x1D FPUTC => fputc(byte, handle), 400;
    /// Writes a string.
    0x1E FPUTS => fputs(text, handle), 500;
    /// Reads up to `length` bytes; from a cooked console, one edited line.
    0x3F READ => read(handle, buffer, length), 800;
    /// Writes bytes. A length of 0 cuts a file off at its position.
    0x40 WRITE => write(handle, buffer, length), 800;
    /// Moves the position, but not past either end of the file.
    0x42 SEEK => seek(handle, offset, whence), 500;
];

const CYCLES_PER_BYTE: u64 = 4;
/// A read longer than the address space meets a bus error first.
const MAX_READ: u32 = 1 << 24;

/// Takes up to `length` bytes from a handle; fewer only at the end, or from the console.
pub(crate) fn read_bytes(cx: &mut Context, handle: u16, length: u32) -> Outcome<Vec<u8>> {
    let channel = cx.state.handles.channel(handle)?;
    let (position, is_raw, length) = (channel.position, channel.is_raw, length.min(MAX_READ));
    let bytes = match channel.target {
        Target::File(file) => {
            locks::check_unlocked(cx, handle, length)?;
            let bytes = cx.host.files().read(file, position, length)?;
            cx.state.handles.channel(handle)?.position += bytes.len() as u32;
            bytes
        }
        Target::HostStdin => {
            cx.await_stdin(length as usize)?;
            cx.common.stdin.take(length as usize)
        }
        Target::Device(Device::Console(_)) if is_raw => keys::take_some(cx, length as usize)?,
        Target::Device(Device::Console(_)) => line_editor::read_cooked(cx, length as usize)?,
        Target::Device(Device::Aux) => ports::read_aux(cx, length as usize, is_raw)?,
        Target::Device(Device::Resident(_)) => {
            cx.report_missing("reading from a resident driver");
            Vec::new()
        }
        Target::Device(_) => Vec::new(),
    };
    cx.charge(CYCLES_PER_BYTE * bytes.len() as u64);
    Ok(bytes)
}

pub(crate) fn write_bytes(cx: &mut Context, handle: u16, bytes: &[u8]) -> Outcome<u32> {
    let channel = cx.state.handles.channel(handle)?;
    let (drive, position, length) = (channel.path.drive, channel.position, bytes.len() as u32);
    match channel.target {
        Target::HostStdin => return Err(FileError::BadAccess.into()),
        _ if channel.mode == Mode::Read => return Err(FileError::BadAccess.into()),
        Target::File(file) => {
            locks::check_unlocked(cx, handle, length)?;
            storage::change(cx, drive, |files| files.write(file, position, bytes))?;
            cx.state.handles.channel(handle)?.position += length;
        }
        Target::Device(Device::Console(stream)) => {
            if !channel.is_raw {
                keys::check_break(cx)?;
            }
            con_driver::write(cx, stream, bytes)?;
        }
        Target::Device(Device::Aux) => ports::AUX.write(cx, bytes)?,
        Target::Device(Device::Printer) => ports::PRN.write(cx, bytes)?,
        Target::Device(Device::RawPrinter) => ports::LPT.write(cx, bytes)?,
        Target::Device(Device::Resident(header)) => cx.state.deliveries.add(header, bytes)?,
        Target::Device(Device::Null | Device::Clock) => {}
    }
    cx.charge(CYCLES_PER_BYTE * u64::from(length));
    Ok(length)
}

fn read(cx: &mut Context, handle: u16, buffer: Address, length: u32) -> Outcome<u32> {
    if length == 0 {
        return Ok(0);
    }
    let bytes = read_bytes(cx, handle, length)?;
    cx.guest.write_bytes(buffer, &bytes)?;
    Ok(bytes.len() as u32)
}

fn write(cx: &mut Context, handle: u16, buffer: Address, length: u32) -> Outcome<u32> {
    let channel = cx.state.handles.channel(handle)?;
    if let (Target::File(file), 0, Mode::Write | Mode::Both) =
        (channel.target, length, channel.mode)
    {
        let (drive, position) = (channel.path.drive, channel.position);
        return storage::change(cx, drive, |files| files.truncate(file, position)).map(|()| 0);
    }
    let bytes = cx.guest.read_bytes(buffer, length)?;
    cx.note("bytes", || describe_bytes(&bytes));
    write_bytes(cx, handle, &bytes)
}

fn fgetc(cx: &mut Context, handle: u16) -> Outcome<u32> {
    let byte = if let Target::Device(Device::Console(_)) = cx.state.handles.channel(handle)?.target
    {
        keys::take_some(cx, 1)?.pop()
    } else {
        read_bytes(cx, handle, 1)?.pop()
    };
    Ok(byte.ok_or(DosError::EndOfFile)?.into())
}

fn fputc(cx: &mut Context, byte: u8, handle: u16) -> Outcome<u32> {
    write_bytes(cx, handle, &[byte])
}

fn fputs(cx: &mut Context, text: Text, handle: u16) -> Outcome<u32> {
    if text.is_empty() { Ok(0) } else { write_bytes(cx, handle, &text) }
}

pub(crate) fn seek(cx: &mut Context, handle: u16, offset: i32, whence: u16) -> Outcome<u32> {
    let channel = cx.state.handles.channel(handle)?;
    let target = channel.target;
    let (position, size) = match target {
        Target::Device(_) => return Ok(0),
        Target::File(file) => {
            (channel.position.into(), cx.host.files().metadata(file)?.size.into())
        }
        Target::HostStdin => {
            // Only a move forwards needs to know how much there is.
            if whence == 2 || offset > 0 {
                cx.await_stdin(usize::MAX)?;
            }
            (cx.common.stdin.position(), cx.common.stdin.known_length())
        }
    };
    let origin = *[0, position, size].get(usize::from(whence)).ok_or(DosError::BadParameter)?;
    let new = origin.checked_add_signed(offset.into()).filter(|&new| new <= size);
    let new = new.ok_or(DosError::CannotSeek)?;
    if target != Target::HostStdin {
        cx.state.handles.channel(handle)?.position = new as u32;
    } else if whence == 2 && !cx.common.stdin.has_ended() || !cx.common.stdin.seek(new) {
        return Err(DosError::CannotSeek.into());
    }
    Ok(new as u32)
}
