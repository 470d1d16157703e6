//! The ways in which a process ends.

use x68kit_iocs::call::Served;

use crate::handles;
use crate::kernel::chain::Chain;
use crate::kernel::prelude::*;
use crate::kernel::psp::{Field, Process};
use crate::kernel::work;

pub(crate) const CALLS: &[Call] = calls![
    /// Ends the process with code 0.
    0x00 EXIT => exit(), 4_000;
    /// Ends the process and keeps it in memory. Its files stay open.
    0x31 KEEPPR => keeppr(length, code), 2_000;
    /// Ends the process with a code.
    0x4C EXIT2 => exit2(code), 4_000;
    /// The code of the last process to end.
    0x4D WAIT => wait(), 40;
    /// The vector of where the parent continues. As a call, ends the process.
    0xF0 EXITVC => exit(), 4_000;
    /// The vector of where Ctrl-C continues. As a call, acts as Ctrl-C.
    0xF1 CTRLVC => ctrlvc(), 4_000;
    /// The vector of where an aborted process continues. As a call, aborts.
    0xF2 ERRJVC => errjvc(), 4_000;
];

pub(crate) const IOCS_CALLS: &[Call] = calls![
    /// Aborts the process, as `_ERRJVC` does. A critical-error handler calls this.
    0xFF ABORTJOB => errjvc(), 4_000;
];

/// The codes that COMMAND.X's handlers give a process that Ctrl-C ends, and one that is aborted.
pub(crate) const INTERRUPTED: u16 = 0x200;
const ABORTED: u16 = 0x3FF;
/// Above the code of a process that has stayed in memory.
const RESIDENT: u32 = 1 << 16;

fn exit(cx: &mut Context) -> Outcome<()> {
    exit2(cx, 0)
}

pub(crate) fn exit2(cx: &mut Context, code: u16) -> Outcome<()> {
    let process = Process::current(&mut cx.guest)?;
    handles::close_all(cx, process)?;
    return_to_parent(cx, process, code.into())?;
    // A process ends even if it has ruined the chain, and the parent meets the damage.
    let _ = Chain::read(cx).and_then(|chain| chain.free(&mut cx.guest, process.block()));
    Err(Failure::Diverted)
}

fn keeppr(cx: &mut Context, length: u32, code: u16) -> Outcome<()> {
    let guest = &mut cx.guest;
    let process = Process::current(guest)?;
    let end = Address(process.text().0.saturating_add(length)).min(process.block().end(guest)?);
    process.block().set_end(guest, end)?;
    process.block().make_resident(guest)?;
    return_to_parent(cx, process, RESIDENT | u32::from(code))?;
    Err(Failure::Diverted)
}

fn return_to_parent(cx: &mut Context, process: Process, code: u32) -> Outcome<()> {
    let guest = &mut cx.guest;
    let back = process.restore_parent(guest)?;
    let parent = process.parent(guest)?.filter(|parent| parent.0 != work::SYSTEM_BLOCK);
    let parent = parent.ok_or(Failure::Stop(Served::Exited(code as u16)))?;
    parent.set(guest, Field::Child, Address(0))?;
    parent.make_current(guest)?;
    guest.write_u32(work::EXIT_CODE, code)?;
    guest.write_u16(work::NESTING, 0)?;
    guest.cpu.set_d(0, code);
    // A hook on the IOCS that ends its process never returns to the CON driver.
    (cx.state.con.phase, cx.state.iocs.relay) = (None, None);
    back.resume(cx);
    Ok(())
}

fn wait(cx: &mut Context) -> Outcome<u32> {
    Ok(cx.guest.read_u32(work::EXIT_CODE)?)
}

/// Leaves the running call for the process's handler of Ctrl-C, or ends the process.
pub(crate) fn ctrlvc(cx: &mut Context) -> Outcome<()> {
    abort(cx, Field::BreakAddress, INTERRUPTED)
}

fn errjvc(cx: &mut Context) -> Outcome<()> {
    abort(cx, Field::AbortAddress, ABORTED)
}

fn abort(cx: &mut Context, vector: Field, code: u16) -> Outcome<()> {
    let guest = &mut cx.guest;
    let process = Process::current(guest)?;
    let handler = process.get(guest, vector)?;
    if handler == process.get(guest, Field::ExitAddress)? {
        return exit2(cx, code);
    }
    guest.write_u16(work::NESTING, 0)?;
    process.abort_to(guest, handler)?.resume(cx);
    Err(Failure::Diverted)
}
