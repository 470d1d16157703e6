//! Background threads, as Human68k has them when CONFIG.SYS has a `PROCESS` line.

mod record;
mod scheduler;

pub(crate) use scheduler::{CONTINUATIONS, tick};

use x68kit_iocs::call::{Fault, Guest};

use self::record::{ASLEEP, NAME_SIZE, RUNNING, SUSPENDED, THREAD_LIMIT, Thread};
use crate::error::DosError;
use crate::handles;
use crate::kernel::chain::{Chain, Heap};
use crate::kernel::entry::Return;
use crate::kernel::prelude::*;
use crate::kernel::psp::Process;
use crate::kernel::work;
use crate::process::exit;

pub(crate) const CALLS: &[Call] = calls![
    /// Makes a thread, which sleeps at first. The stacks, SR, PC, mailbox and time to sleep follow.
    0xF8 OPEN_PR => open_pr(name, level), 2_000;
    /// Ends every thread of the caller's process, and frees that if it is resident.
    0xF9 KILL_PR => kill_pr(), 2_000;
    /// Copies a thread's record: by number, with -1 by name, with -2 the caller's own.
    0xFA GET_PR => get_pr(thread, buffer), 800;
    /// Stops another thread until it is sent a message.
    0xFB SUSPEND_PR => suspend_pr(thread), 200;
    /// Sleeps until a message comes or, unless they are 0, the milliseconds have passed.
    0xFC SLEEP_PR => sleep_pr(milliseconds), 300;
    /// Puts a message into a thread's mailbox, and wakes it.
    0xFD SEND_PR => send_pr(sender, thread, command, data, length), 600;
    /// The milliseconds since the machine started.
    0xFE TIME_PR => time_pr(), 40;
    /// Lets the other threads run.
    0xFF CHANGE_PR => change_pr(), 100;
];

/// In a mailbox, after its capacity.
const MAIL_DATA: u32 = 4;
const MAIL_COMMAND: u32 = 8;
const MAIL_SENDER: u32 = 10;
/// The sender in a mailbox that is ready for a message.
const NOBODY: u16 = 0xFFFF;
/// The command that wakes a thread and leaves its mailbox alone.
const WAKE_UP: u16 = 0xFFFB;
const LOWEST_LEVEL: u8 = 2;

pub(crate) fn boot(cx: &mut Context) -> Outcome<()> {
    let (guest, main) = (&mut cx.guest, Thread::MAIN);
    Thread::all().try_for_each(|thread| thread.clear(guest))?;
    guest.write_u32(work::CURRENT_THREAD, main.at(0).0)?;
    guest.write_u16(work::LAST_THREAD, THREAD_LIMIT - 1)?;
    guest.write_bytes(main.at(record::STATE), &[RUNNING, LOWEST_LEVEL - 1, LOWEST_LEVEL - 1])?;
    guest.write_string(main.at(record::NAME), b"Human68k system")?;
    guest.write_u32(main.at(record::MAILBOX), work::MAIN_MAILBOX.0)?;
    guest.write_u16(work::MAIN_MAILBOX + MAIL_SENDER, NOBODY)?;
    Ok(main.save_work(guest)?)
}

pub(crate) fn main_heap(guest: &mut Guest) -> Result<Heap, Fault> {
    Thread::MAIN.heap(guest)
}

pub(crate) fn set_heap(guest: &mut Guest, thread: u16, heap: Heap) -> Outcome<()> {
    Ok(existing(guest, thread)?.set_heap(guest, heap)?)
}

fn existing(guest: &mut Guest, number: u16) -> Outcome<Thread> {
    let thread = Thread(number);
    if thread.exists(guest)? { Ok(thread) } else { Err(DosError::NoSuchThread.into()) }
}

fn named(guest: &mut Guest, name: &[u8]) -> Result<Option<Thread>, Fault> {
    for thread in Thread::all() {
        if thread.exists(guest)? && guest.read_string(thread.at(record::NAME))? == name {
            return Ok(Some(thread));
        }
    }
    Ok(None)
}

fn add_to_count(guest: &mut Guest, change: i16) -> Result<(), Fault> {
    let count = guest.read_u16(work::THREAD_COUNT)?;
    guest.write_u16(work::THREAD_COUNT, count.saturating_add_signed(change))
}

fn open_pr(cx: &mut Context, name: Text, level: u8) -> Outcome<u32> {
    let name = &name[..name.len().min(NAME_SIZE - 1)];
    if named(&mut cx.guest, name)?.is_some() {
        return Err(DosError::ThreadExists.into());
    }
    let free = Thread::all().skip(1).find(|thread| thread.exists(&mut cx.guest) == Ok(false));
    let thread = free.ok_or(DosError::TooManyThreads)?;
    let (usp, ssp, sr) = (cx.next("usp")?, cx.next("ssp")?, cx.next("sr")?);
    let (pc, mailbox, sleep_time) = (cx.next("pc")?, cx.next("mailbox")?, cx.next("sleep")?);

    let guest = &mut cx.guest;
    let (process, heap) = (Process::current(guest)?, Heap::current(guest)?);
    thread.clear(guest)?;
    for (field, value) in [
        (record::PROCESS, process.0.0),
        (record::USP, usp),
        (record::SSP, ssp),
        (record::PC, pc),
        (record::MAILBOX, mailbox),
        (record::SLEEP_TIME, sleep_time),
    ] {
        guest.write_u32(thread.at(field), value)?;
    }
    guest.write_u16(thread.at(record::SR), sr)?;
    guest.write_bytes(thread.at(record::COUNTER), &[level.max(LOWEST_LEVEL) - 1; 2])?;
    guest.write_string(thread.at(record::NAME), name)?;
    thread.set_heap(guest, heap)?;
    add_to_count(guest, 1)?;
    Ok(thread.0.into())
}

pub(crate) fn kill_pr(cx: &mut Context) -> Outcome<i32> {
    let guest = &mut cx.guest;
    let (caller, process) = (Thread::current(guest)?, Process::current(guest)?);
    caller.save_work(guest)?;
    for thread in Thread::all().skip(1) {
        if guest.read_address(thread.at(record::PROCESS))? == process.0 {
            thread.clear(guest)?;
            add_to_count(guest, -1)?;
        }
    }
    if caller == Thread::MAIN {
        return exit::exit2(cx, 0).map(|()| 0);
    }
    if process.block().is_resident(guest)? {
        let heap = main_heap(guest)?;
        handles::close_all(cx, process)?;
        // The thread is gone, so there is nobody to tell of a failure.
        let _ =
            Chain::read_heap(cx, heap).and_then(|chain| chain.free(&mut cx.guest, process.block()));
    }
    scheduler::switch(cx);
    Err(Failure::Diverted)
}

fn get_pr(cx: &mut Context, thread: i16, buffer: Address) -> Outcome<u32> {
    let guest = &mut cx.guest;
    let caller = Thread::current(guest)?;
    caller.save_work(guest)?;
    let thread = match thread {
        -2 => caller,
        -1 => {
            let name = guest.read_string(buffer + record::NAME)?;
            named(guest, &name)?.ok_or(DosError::NoSuchThread)?
        }
        number => existing(guest, number as u16)?,
    };
    let bytes = guest.read_bytes(thread.at(0), record::PUBLIC_SIZE)?;
    guest.write_bytes(buffer, &bytes)?;
    Ok(thread.0.into())
}

fn suspend_pr(cx: &mut Context, thread: u16) -> Outcome<i32> {
    let thread = existing(&mut cx.guest, thread)?;
    if thread == Thread::current(&mut cx.guest)? {
        return Err(DosError::NoSuchThread.into());
    }
    cx.guest.write_u8(thread.at(record::STATE), SUSPENDED)?;
    Ok(0)
}

fn sleep_pr(cx: &mut Context, milliseconds: u32) -> Outcome<u32> {
    let guest = &mut cx.guest;
    let thread = Thread::current(guest)?;
    let mailbox = guest.read_address(thread.at(record::MAILBOX))?;
    if guest.read_u16(mailbox + MAIL_SENDER)? != NOBODY {
        return Ok(milliseconds);
    }
    guest.write_u32(thread.at(record::SLEEP_TIME), milliseconds)?;
    guest.write_u8(thread.at(record::STATE), ASLEEP)?;
    change_pr(cx)
}

fn send_pr(
    cx: &mut Context,
    sender: u16,
    thread: u16,
    command: u16,
    data: Address,
    length: u32,
) -> Outcome<i32> {
    let guest = &mut cx.guest;
    let thread = existing(guest, thread)?;
    if command != WAKE_UP {
        let mailbox = guest.read_address(thread.at(record::MAILBOX))?;
        let capacity = guest.read_u32(mailbox)?;
        if guest.read_u16(mailbox + MAIL_SENDER)? != NOBODY {
            return Err(DosError::MailboxBusy.into());
        } else if length > capacity {
            return Ok(i32::MIN | capacity as i32);
        }
        let (bytes, buffer) =
            (guest.read_bytes(data, length)?, guest.read_address(mailbox + MAIL_DATA)?);
        guest.write_bytes(buffer, &bytes)?;
        guest.write_u16(mailbox + MAIL_COMMAND, command)?;
        guest.write_u16(mailbox + MAIL_SENDER, sender)?;
    }
    let left = guest.read_u32(thread.at(record::SLEEP_TIME))?;
    scheduler::wake(guest, thread, left)?;
    Ok(0)
}

fn time_pr(cx: &mut Context) -> u32 {
    (u128::from(cx.guest.cpu.cycles().0) * 1000 / u128::from(cx.guest.hardware.clock_hz())) as u32
}

fn change_pr(cx: &mut Context) -> Outcome<u32> {
    let back = Return::unwind(&mut cx.guest)?;
    Thread::current(&mut cx.guest)?.save(&mut cx.guest, back)?;
    scheduler::switch(cx);
    Err(Failure::Diverted)
}
