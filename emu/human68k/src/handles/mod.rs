//! Opening, closing and duplicating handles.

pub(crate) mod fcb;
pub(crate) mod locks;
pub(crate) mod open;

use crate::drives::FileError;
use crate::kernel::clock;
use crate::kernel::prelude::*;
use crate::kernel::psp::Process;
use crate::state::channel::{Channel, Target};
use crate::state::handles::STANDARD_COUNT;

pub(crate) const CALLS: &[Call] = calls![
    /// Closes every handle that the process has opened.
    0x1F ALLCLOSE => allclose(), 2_000;
    /// Redirects a standard handle, so that closing it no longer undoes that. Gives the number of its old FCB.
    0x2F DUP0 => dup0(handle, standard), 400;
    /// Closes a handle. A standard one goes back to its default.
    0x3E CLOSE => close(handle), 2_000;
    /// Gives a new handle that shares the file and its position.
    0x45 DUP => dup(handle), 400;
    /// Makes `copy` a duplicate, closing it first if it is open. Gives the number of their FCB.
    0x46 DUP2 => dup2(handle, copy), 400;
    /// The address of a handle's file control block, which is a copy that is current as of this call.
    0xAC GET_FCB_ADR => get_fcb_adr(handle), 200;
];

/// Opens a free handle on `channel`, for the current process.
pub(crate) fn attach(cx: &mut Context, handle: u16, channel: Channel) -> Outcome<u16> {
    cx.state.handles.insert(handle, channel);
    publish_change(cx, handle, true)?;
    Ok(handle)
}

/// Records a change of a handle in the PSP, the work area and the file system.
fn publish_change(cx: &mut Context, handle: u16, is_open: bool) -> Outcome<()> {
    // A redirected standard handle outlives the process that redirected it.
    if handle >= STANDARD_COUNT {
        Process::current(&mut cx.guest)?.set_owns(&mut cx.guest, handle, is_open)?;
    }
    fcb::publish(cx, handle)?;
    while let Some((slot, channel)) = cx.state.handles.take_unused() {
        cx.guest.write_u8(fcb::address(slot), 0)?;
        if let Target::File(file) = channel.target {
            let now = clock::now(cx).timestamp();
            cx.host.files().close(file, now)?;
        }
    }
    Ok(())
}

/// Closes the handles of the current process, whatever becomes of each.
pub(crate) fn close_all(cx: &mut Context, process: Process) -> Outcome<()> {
    for handle in process.handles(&mut cx.guest)? {
        let _ = close(cx, handle);
    }
    Ok(())
}

fn allclose(cx: &mut Context) -> Outcome<i32> {
    let process = Process::current(&mut cx.guest)?;
    close_all(cx, process).map(|()| 0)
}

pub(crate) fn close(cx: &mut Context, handle: u16) -> Outcome<i32> {
    cx.state.handles.close(handle)?;
    publish_change(cx, handle, false).map(|()| 0)
}

pub(crate) fn dup(cx: &mut Context, handle: u16) -> Outcome<u32> {
    let copy = cx.state.handles.lowest_free()?;
    dup2(cx, handle, copy).map(|_| copy.into())
}

pub(crate) fn dup2(cx: &mut Context, handle: u16, copy: u16) -> Outcome<i32> {
    cx.state.handles.duplicate(handle, copy)?;
    publish_change(cx, copy, true)?;
    Ok(cx.state.handles.slot(copy)?.into())
}

fn dup0(cx: &mut Context, handle: u16, standard: u16) -> Outcome<i32> {
    if standard >= STANDARD_COUNT {
        return Err(FileError::TooManyOpenFiles.into());
    }
    let old = cx.state.handles.set_default(handle, standard)?;
    publish_change(cx, standard, true).map(|()| old.into())
}

fn get_fcb_adr(cx: &mut Context, handle: u16) -> Outcome<Address> {
    let slot = cx.state.handles.slot(handle)?;
    fcb::publish(cx, handle)?;
    Ok(fcb::address(slot))
}
