//! Passes the CPU from thread to thread: when one yields, and at each tick of the 100 Hz timer.

use x68kit_iocs::call::{Family, Fault, Guest, Stub};
use x68kit_m68k::status;

use super::record::{self, ASLEEP, RUNNING, Thread};
use crate::kernel::entry::Return;
use crate::kernel::numbers::{CHANGE_PR, DOS, dos_vector};
use crate::kernel::prelude::*;
use crate::kernel::work;

pub(crate) const CONTINUATIONS: &[Call] = calls![
    /// Waits until a thread can run, and tells the hook of `_CHANGE_PR` which.
    0xD0 SCHEDULE => schedule(), 300;
    /// Continues the current thread.
    0xD1 RESUME => resume(), 300;
];
const SCHEDULE: Stub = Family::CONTINUATION.stub(0xD0);
const RESUME: Stub = Family::CONTINUATION.stub(0xD1);

const TICK_MILLISECONDS: u32 = 10;
/// What `_SLEEP_PR` gives when its time is over.
const TIMED_OUT: u32 = u32::MAX;

/// Leaves the CPU to the scheduler. Whatever the running thread needs has been saved.
pub(super) fn switch(cx: &mut Context) {
    Return { sr: status::SUPERVISOR, pc: SCHEDULE.address(), ssp: work::SCHEDULER_STACK.0 }
        .resume(cx);
}

/// Goes round the running threads, each of which misses turns as its level says.
fn choose(guest: &mut Guest) -> Result<Option<Thread>, Fault> {
    let first = Thread::current(guest)?.next();
    let mut ready = Vec::new();
    for thread in Thread::all().cycle().skip(first.0.into()).take(record::THREAD_LIMIT.into()) {
        if thread.exists(guest)? && guest.read_u8(thread.at(record::STATE))? == RUNNING {
            ready.push(thread);
        }
    }
    for thread in ready.into_iter().cycle() {
        let counter = guest.read_u8(thread.at(record::COUNTER))?.checked_sub(1);
        let level = guest.read_u8(thread.at(record::LEVEL))?;
        guest.write_u8(thread.at(record::COUNTER), counter.unwrap_or(level))?;
        if counter.is_none() {
            return Ok(Some(thread));
        }
    }
    Ok(None)
}

fn schedule(cx: &mut Context) -> Outcome<()> {
    let thread = choose(&mut cx.guest)?.ok_or(Failure::Blocked)?;
    thread.make_current(&mut cx.guest)?;
    cx.guest.cpu.set_d(0, thread.0.into());
    let hook = cx.guest.read_address(dos_vector(CHANGE_PR))?;
    Ok(cx.call_guest(hook, RESUME)?)
}

fn resume(cx: &mut Context) -> Outcome<()> {
    Thread::current(&mut cx.guest)?.load(&mut cx.guest)?.resume(cx);
    Ok(())
}

/// Ends a thread's sleep, which gives `result` if it was a call of `_SLEEP_PR`.
pub(super) fn wake(guest: &mut Guest, thread: Thread, result: u32) -> Result<(), Fault> {
    if guest.read_u8(thread.at(record::STATE))? == ASLEEP {
        guest.write_u32(thread.at(record::REGISTERS), result)?;
    }
    guest.write_u8(thread.at(record::STATE), RUNNING)
}

/// The threads' part of the timer interrupt, whose frame is on top of the stack.
pub(crate) fn tick(cx: &mut Context) -> Outcome<()> {
    let guest = &mut cx.guest;
    let is_alone = guest.read_u16(work::THREAD_COUNT)? == 0;
    for thread in Thread::all().take(if is_alone { 1 } else { usize::MAX }) {
        let left = guest.read_u32(thread.at(record::SLEEP_TIME))?;
        if left != 0 && guest.read_u8(thread.at(record::STATE))? == ASLEEP {
            guest
                .write_u32(thread.at(record::SLEEP_TIME), left.saturating_sub(TICK_MILLISECONDS))?;
            if left <= TICK_MILLISECONDS {
                wake(guest, thread, TIMED_OUT)?;
            }
        }
    }
    if is_alone {
        return Ok(());
    }
    let frame = guest.stack_pointer();
    let back = Return {
        sr: guest.read_u16(frame)?,
        pc: guest.read_address(frame + 2)?,
        ssp: (frame + 6).0,
    };
    // A DOS call that waits for a key starts again from the top, so it too can be left.
    let is_waiting = (0..=u8::MAX).any(|number| DOS.stub(number).address() == back.pc);
    if !back.is_to_supervisor() || is_waiting && back.sr & status::INTERRUPT_MASK == 0 {
        Thread::current(guest)?.save(guest, back)?;
        switch(cx);
    }
    Ok(())
}
