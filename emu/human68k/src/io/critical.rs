//! The critical-error handler, `trap #14`, which hears of a write to a protected disk.
//!
//! It gets the error in d7.w and, at a6, the SR and PC of the program that made the call. It
//! answers in d7.b, or ends the program with `_ABORTJOB`. Human68k's own handler puts up a box
//! and waits for a key. Ours says why on stderr and ignores the error, since no drive can lose
//! its protection during a run.

use x68kit_iocs::call::stub::exception_vector;
use x68kit_iocs::call::{CallError, Family, Stub, detour};
use x68kit_m68k::{status, vector};

use crate::drives::Drive;
use crate::error::DosError;
use crate::kernel::entry;
use crate::kernel::prelude::*;

pub(crate) const CONTINUATIONS: &[Call] = calls![
    /// Acts on the answer of the critical-error handler.
    0xE2 ANSWERED => answered(), 100;
];
const ANSWERED: Stub = Family::CONTINUATION.stub(0xE2);

pub(crate) const EXCEPTIONS: &[Call] = calls![
    /// The critical-error handler, for programs that pass an error on to the old one.
    0x2E CRITICAL_ERROR => default_handler(), 100;
];
const TRAP_14: u8 = vector::TRAP_0 + 14;

/// "Write-protected", to which abort, retry and ignore are all allowed.
const WRITE_PROTECTED: u16 = 0x700E;
/// Every other answer has the call tried again.
const IGNORE: u8 = 2;

/// Sends the running call, which `drive` has refused, through the handler.
pub(crate) fn raise(cx: &mut Context, drive: Drive) -> Outcome<()> {
    let guest = &mut cx.guest;
    let handler = guest.read_address(exception_vector(TRAP_14))?;
    if handler.masked() == Family::EXCEPTION.stub(TRAP_14).address() {
        explain(cx, &drive.to_string());
        return Err(DosError::WriteProtected(drive).into());
    }
    let caller = entry::exception_frame(guest)?;
    detour::begin(guest, ANSWERED)?;
    guest.push_u32(ANSWERED.address().0)?;
    guest.push_u16(guest.cpu.sr() & !status::TRACE)?;
    guest.cpu.set_d(7, WRITE_PROTECTED.into());
    guest.cpu.set_a(6, caller.0);
    cx.note("critical_error", || format!("${WRITE_PROTECTED:x}"));
    cx.jump(handler);
    Err(Failure::Diverted)
}

/// The detour leads back to the start of the call, which is a retry.
fn answered(cx: &mut Context) -> Outcome<()> {
    let guest = &mut cx.guest;
    let is_ignored = guest.cpu.d(7) as u8 == IGNORE;
    detour::end(guest)?;
    if is_ignored {
        guest.pop_u32()?;
        guest.cpu.set_d(0, DosError::WriteProtected(Drive::A).code() as u32);
    }
    Ok(())
}

fn default_handler(cx: &mut Context) -> Outcome<()> {
    let error = cx.guest.cpu.d(7);
    if error as u16 != WRITE_PROTECTED {
        return Err(Failure::Stop(cx.unhandled(TRAP_14)));
    }
    explain(cx, "a drive");
    cx.guest.cpu.set_d(7, error & !0xFF | u32::from(IGNORE));
    Ok(())
}

fn explain(cx: &mut Context, drive: &str) {
    cx.tell_once(&format!(
        "{drive} is write-protected, so a change fails; a real X68000 would ask whether to abort"
    ));
}
