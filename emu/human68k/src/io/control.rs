//! What can be asked of a handle, and set on it, apart from its contents.

use x68kit_formats::Timestamp;

use super::{STDAUX, STDOUT, STDPRN, keys, ports};
use crate::drives::FileError;
use crate::error::DosError;
use crate::handles::fcb;
use crate::kernel::prelude::*;
use crate::kernel::{clock, work};
use crate::state::channel::{Device, Mode, RAW, Target};
use crate::state::handles::STANDARD_COUNT;
use crate::storage;

pub(crate) const CALLS: &[Call] = calls![
    /// Whether standard output can be written.
    0x10 CONSNS => consns(), 150;
    /// Whether handle 4 can be written.
    0x11 PRNSNS => prnsns(), 150;
    /// Whether handle 3 has input.
    0x12 CINSNS => cinsns(), 150;
    /// Whether handle 3 can be written.
    0x13 COUTSNS => coutsns(), 150;
    /// Device information, raw mode and readiness. No device takes control strings.
    0x44 IOCTRL => ioctrl(mode), 300;
    /// The date and time of an open file, or with other than 0 sets them.
    0x87 FILEDATE => filedate(handle, timestamp), 600;
];

/// In the information word of a drive.
const REMOTE_DRIVE: u32 = 0x2000;

/// Human68k's way of saying yes or no.
pub(super) fn flag(is_so: bool) -> i32 {
    -i32::from(is_so)
}

/// Whether a device has something to read. Files, and NUL, are ready even at their end.
fn has_input(cx: &mut Context, handle: u16) -> Outcome<bool> {
    Ok(match cx.state.handles.channel(handle)?.target {
        Target::File(_) | Target::HostStdin | Target::Device(Device::Null) => true,
        Target::Device(Device::Console(_)) => {
            cx.state.keys.has_line_left() || keys::peek(cx)?.is_some()
        }
        Target::Device(Device::Aux) => ports::aux_has_input(cx)?,
        Target::Device(_) => false,
    })
}

fn takes_output(cx: &mut Context, handle: u16) -> Outcome<bool> {
    match cx.state.handles.channel(handle)?.target {
        Target::Device(Device::Aux) => ports::AUX.takes_output(cx),
        Target::Device(Device::Printer | Device::RawPrinter) => ports::PRN.takes_output(cx),
        _ => Ok(true),
    }
}

/// The four calls that sense a standard handle say yes in a byte.
fn byte_flag(is_so: bool) -> u32 {
    (flag(is_so) as u8).into()
}

fn consns(cx: &mut Context) -> Outcome<u32> {
    takes_output(cx, STDOUT).map(byte_flag)
}

fn prnsns(cx: &mut Context) -> Outcome<u32> {
    takes_output(cx, STDPRN).map(byte_flag)
}

fn cinsns(cx: &mut Context) -> Outcome<u32> {
    has_input(cx, STDAUX).map(byte_flag)
}

fn coutsns(cx: &mut Context) -> Outcome<u32> {
    takes_output(cx, STDAUX).map(byte_flag)
}

/// A bit of the information word that Human68k leaves clear: the host sends this console's output to
/// a file or a pipe. Programs built with the SDK then end their lines as the host does.
const CAPTURED: u16 = 0x1000;

fn ioctrl(cx: &mut Context, mode: u16) -> Outcome<i32> {
    match mode {
        0..=3 | 6 | 7 | 10 | 12 => {
            let handle = cx.next("handle")?;
            control_handle(cx, mode, handle)
        }
        4 | 5 | 9 | 13 => {
            let drive = cx.next("drive")?;
            let drive = storage::numbered_drive(cx, drive)?;
            let information = REMOTE_DRIVE | u32::from(drive.index());
            if mode == 9 { Ok(information as i32) } else { Err(DosError::NoIoctrl.into()) }
        }
        11 => {
            let retries = cx.next("retries")?;
            cx.guest.write_u32(work::RETRIES, retries)?;
            Ok(0)
        }
        _ => Err(DosError::BadParameter.into()),
    }
}

fn control_handle(cx: &mut Context, mode: u16, handle: u16) -> Outcome<i32> {
    let is_standard = u16::from(cx.state.handles.slot(handle)?) < STANDARD_COUNT;
    match mode {
        0 | 10 => {
            let channel = cx.state.handles.channel(handle)?;
            let is_captured = is_standard
                && matches!(channel.target, Target::Device(Device::Console(stream)) if !cx.host.is_terminal(stream));
            Ok((channel.information() | if is_captured { CAPTURED } else { 0 }).into())
        }
        1 => {
            let information: u16 = cx.next("information")?;
            let channel = cx.state.handles.channel(handle)?;
            channel.is_raw = information & RAW != 0;
            Ok((channel.information() as u8).into())
        }
        6 => has_input(cx, handle).map(flag),
        7 => takes_output(cx, handle).map(flag),
        _ => Err(DosError::NoIoctrl.into()),
    }
}

pub(crate) fn filedate(cx: &mut Context, handle: u16, timestamp: u32) -> Outcome<u32> {
    let channel = cx.state.handles.channel(handle)?;
    let drive = channel.path.drive;
    Ok(match (channel.target, timestamp) {
        (_, 1..) if channel.mode == Mode::Read => return Err(FileError::BadAccess.into()),
        (Target::File(file), 0) => cx.host.files().metadata(file)?.modified.0,
        (Target::File(file), _) => {
            storage::change(cx, drive, |files| files.set_modified(file, Timestamp(timestamp)))?;
            fcb::publish(cx, handle).map(|()| 0)?
        }
        (Target::HostStdin, _) => clock::now(cx).timestamp().0,
        (Target::Device(_), _) => 0,
    })
}
