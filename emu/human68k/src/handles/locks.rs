//! Locks on ranges of open files.

use std::ops::Range;

use x68kit_formats::sjis;

use crate::drives::{FileError, GuestPath};
use crate::error::DosError;
use crate::kernel::prelude::*;

pub(crate) const CALLS: &[Call] = calls![
    /// Locks or unlocks a range of a file against other opens of it in this machine.
    0x8C LOCK => lock(mode, handle, offset, length), 600;
];

/// How many ranges one open file can have locked.
const LOCK_LIMIT: usize = 64;

fn lock(cx: &mut Context, mode: u16, handle: u16, offset: u32, length: u32) -> Outcome<i32> {
    let range = offset..offset.saturating_add(length);
    let is_taken = is_locked_elsewhere(cx, handle, &range)?;
    let locks = &mut cx.state.handles.channel(handle)?.locks;
    match mode {
        0 if is_taken => return Err(DosError::Locked.into()),
        0 if locks.len() == LOCK_LIMIT => return Err(DosError::TooManyLocks.into()),
        0 => locks.push(range),
        1 => drop(locks.remove(locks.iter().position(|it| *it == range).ok_or(DosError::Locked)?)),
        _ => return Err(DosError::BadParameter.into()),
    }
    Ok(0)
}

/// Refuses a transfer of `length` bytes at a file's position if another channel has locked any.
pub(crate) fn check_unlocked(cx: &mut Context, handle: u16, length: u32) -> Outcome<()> {
    let position = cx.state.handles.channel(handle)?.position;
    let is_locked = is_locked_elsewhere(cx, handle, &(position..position.saturating_add(length)))?;
    if is_locked { Err(DosError::Locked.into()) } else { Ok(()) }
}

fn is_locked_elsewhere(cx: &Context, handle: u16, range: &Range<u32>) -> Result<bool, FileError> {
    let handles = &cx.state.handles;
    let own_slot = handles.slot(handle)?;
    let is_own_file = |path: &GuestPath| {
        let own = handles.channels().find(|&(slot, _)| slot == own_slot);
        own.is_some_and(|(_, own)| sjis::eq_ignore_case(&own.path.to_bytes(), &path.to_bytes()))
    };
    Ok(handles.channels().any(|(slot, other)| {
        slot != own_slot
            && other.locks.iter().any(|lock| lock.start < range.end && range.start < lock.end)
            && is_own_file(&other.path)
    }))
}
