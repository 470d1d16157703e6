//! Turns a disk's errors into `Err`. Left to itself, Human68k stops the program with a box that asks
//! whether to abort, retry or ignore.

use super::raw::dos;
use crate::io::{Error, Result};

/// Bits of `_DRVCTRL`.
const NOT_READY: i32 = 0x04;
const PROTECTED: i32 = 0x08;
const INSERTED: i32 = 0x02;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    Write,
}

/// Refuses what is sure to fail, so that Human68k is left with no changes that it cannot write.
/// 0 is the current drive, and 1 is A:.
pub(super) fn check_drive(drive: u16, access: Access) -> Result<()> {
    // SAFETY: mode 0 only returns the drive's state.
    match unsafe { dos::drvctrl(drive) } {
        // The call that follows has a better error.
        ..0 => Ok(()),
        state if state & (NOT_READY | INSERTED) != INSERTED => Err(Error::NOT_READY),
        state if state & PROTECTED != 0 && access == Access::Write => Err(Error::READ_ONLY),
        _ => Ok(()),
    }
}

/// The drive that a path names, as [`check_drive`] counts.
pub(super) fn drive_of(path: &[u8]) -> u16 {
    match path {
        [letter, b':', ..] if letter.is_ascii_alphabetic() => (letter & 0x1F).into(),
        _ => 0,
    }
}

/// Makes a DOS call. Human68k may report success after an error that was ignored, so that counts first.
#[inline]
pub(super) fn guarded(call: impl FnOnce() -> i32) -> Result<u32> {
    handler::arm();
    let result = call();
    handler::disarm().and(Error::check(result))
}

#[cfg(not(target_arch = "m68k"))]
mod handler {
    pub(super) fn arm() {}

    #[expect(clippy::unnecessary_wraps, reason = "it stands in for the guest's")]
    pub(super) fn disarm() -> crate::io::Result<()> {
        Ok(())
    }
}

#[cfg(target_arch = "m68k")]
mod handler {
    use super::{Error, Result, dos};

    const TRAP_14: u16 = 0x2E;
    const ARMED: u16 = 1;

    unsafe extern "C" {
        static mut x68kit_next_error_handler: *const u8;
        static mut x68kit_disk_error: u16;
        fn x68kit_on_disk_error();
    }

    #[inline(never)]
    pub(super) fn arm() {
        // SAFETY: only the handler shares the variables. Human68k restores the vector at the exit.
        unsafe {
            if x68kit_next_error_handler.is_null() {
                x68kit_next_error_handler = dos::intvcs(TRAP_14, x68kit_on_disk_error as *const u8);
            }
            x68kit_disk_error = ARMED;
        }
    }

    #[inline(never)]
    pub(super) fn disarm() -> Result<()> {
        // SAFETY: the handler runs only inside a DOS call.
        match unsafe { (&raw mut x68kit_disk_error).replace(0) }.to_be_bytes() {
            [0, _] => Ok(()),
            [_, 0x02] => Err(Error::NOT_READY),
            [_, 0x0D | 0x0E] => Err(Error::READ_ONLY),
            _ => Err(Error::DEVICE),
        }
    }
}
