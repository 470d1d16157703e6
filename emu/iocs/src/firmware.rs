//! The IOCS as a whole: its tables of calls, its start, and the serving of a host call.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::call::detour::end_call;
use crate::call::stub::{self, IOCS_RETURN};
use crate::call::table::{Index, index};
use crate::call::{
    CallRecord, Common, Console, Declaration, Family, Fault, Frame, Guest, Request, Served, Stub,
    pause,
};
use crate::prelude::*;
use crate::rom::{self, Rom};
use crate::state::{BootOptions, State};
use crate::{
    alarm, charset, console, disk, dma, font, graphics, interrupts, ipl, kana, keyboard, mouse,
    palette, printer, scc, screen, serial, sound, sprites, system, text_figures, text_planes, time,
    timers, unimplemented,
};

static CALLS: Index<Serve> = index(&[
    alarm::CALLS,
    charset::CALLS,
    console::CALLS,
    console::OUTPUT_CALLS,
    disk::CALLS,
    disk::scsi::CALLS,
    dma::CALLS,
    font::CALLS,
    graphics::DRAWING_CALLS,
    graphics::IMAGE_CALLS,
    graphics::PAGE_CALLS,
    interrupts::CALLS,
    ipl::CALLS,
    kana::CALLS,
    keyboard::CALLS,
    mouse::CALLS,
    mouse::driver::CALLS,
    palette::CALLS,
    printer::CALLS,
    screen::CALLS,
    serial::CALLS,
    sound::CALLS,
    sprites::CALLS,
    system::CALLS,
    text_figures::CALLS,
    text_planes::CALLS,
    time::CALLS,
    unimplemented::MISSING,
    unimplemented::STUBS,
]);

/// The handlers of the interrupts that the IOCS enables.
static INTERRUPTS: Index<Serve> = index(&[
    timers::INTERRUPTS,
    dma::INTERRUPTS,
    disk::floppy::INTERRUPTS,
    ipl::INTERRUPTS,
    keyboard::INTERRUPTS,
    mouse::driver::INTERRUPTS,
    scc::INTERRUPTS,
    serial::INTERRUPTS,
    sound::INTERRUPTS,
]);
static CONTINUATIONS: Index<Serve> = index(&[
    FRAME,
    RESTART,
    disk::scsi::CONTINUATIONS,
    ipl::CONTINUATIONS,
    timers::CONTINUATIONS,
    mouse::driver::CONTINUATIONS,
    sound::CONTINUATIONS,
]);

const FRAME: &[Call] = calls![
    /// Lets the cycles counted on top of the stack pass.
    0x00 PAUSE => pause(), 0;
    /// Puts the registers back after a routine of the guest's.
    0x10 END_DETOUR => end_call(), 130;
];

const RESTART: &[Call] = calls![
    /// Where the reset vector leads.
    0x40 RESET => restart(), 100_000;
];

fn restart(cx: &mut Context) -> Outcome<()> {
    let options = ipl::reset(cx)?;
    boot(cx, &Rom::default())?;
    ipl::boot_disk(cx, options)
}

fn lookup(stub: Stub) -> (&'static Family, Option<&'static Call>) {
    let number = usize::from(stub.number);
    match stub.family {
        family if family == Family::EXCEPTION.index => (&Family::EXCEPTION, INTERRUPTS[number]),
        family if family == Family::IOCS.index => (&Family::IOCS, CALLS[number]),
        family if family == Family::CONTINUATION.index => {
            (&Family::CONTINUATION, CONTINUATIONS[number])
        }
        _ => (&Family::CONTINUATION, None),
    }
}

/// What the IOCS has behind a stub, if anything.
pub fn declaration(stub: Stub) -> Option<&'static Declaration> {
    lookup(stub).1.map(|call| &call.declaration)
}

/// Does the work of one of the IOCS's stubs. An exception that it has no handler for is a crash.
pub fn run(cx: &mut Context, stub: Stub, name: &dyn Display) -> Outcome<()> {
    match lookup(stub).1 {
        None if stub.is_exception() => ipl::unhandled(cx, stub.number),
        call => cx.run(call, name),
    }
}

/// Does what the IPL does before it loads an operating system: installs `rom`, points the vectors
/// into it, and starts the keyboard, the screen, the ports and the sound.
pub fn boot(cx: &mut Context, rom: &Rom) -> Outcome<()> {
    rom.install(cx.guest.hardware);
    install_vectors(&mut cx.guest)?;
    interrupts::boot(cx)?;
    timers::boot(cx);
    keyboard::key_init(cx, 0)?;
    screen::boot(cx);
    screen::crtmod(cx, screen::STARTING_MODE)?;
    console::boot(cx);
    font::boot(cx);
    scc::boot(cx)?;
    mouse::driver::boot(cx)?;
    serial::boot(cx)?;
    printer::boot(cx)?;
    dma::boot(cx)?;
    sound::boot(cx)?;
    system::boot(cx);
    text_planes::boot(cx);
    ipl::prepare_disks(cx)
}

fn install_vectors(guest: &mut Guest) -> Result<(), Fault> {
    for number in 0..=u8::MAX {
        let handler = match INTERRUPTS[usize::from(number)] {
            _ if number == stub::IOCS_TRAP => stub::IOCS_ENTRY,
            Some(_) => Family::EXCEPTION.stub(number).address(),
            None => stub::free_vector(number),
        };
        guest.write_u32(stub::exception_vector(number), handler.0)?;
        guest.write_u32(stub::iocs_vector(number), Family::IOCS.stub(number).address().0)?;
    }
    guest.write_u16(Address(rom::IOCS_CALL_NUMBER.into()), u16::MAX)
}

/// Whether a program has taken over the IOCS call `number`, or `trap #15` as a whole.
pub fn is_hooked(guest: &Guest, number: u8) -> bool {
    let holds =
        |vector, handler: Address| guest.ram.read_u32(vector).is_ok_and(|it| it == handler.0);
    !(holds(stub::iocs_vector(number), Family::IOCS.stub(number).address())
        && holds(stub::exception_vector(stub::IOCS_TRAP), stub::IOCS_ENTRY))
}

/// The instruction that made the running IOCS call; for a call made with `jsr`, the one after it.
pub fn caller(guest: &Guest) -> Address {
    /// Past the return address, a0 and the exception's SR.
    const SAVED_PC: u32 = 10;
    let long = |offset| Address(guest.ram.read_u32(guest.stack_pointer() + offset).unwrap_or(0));
    if long(0) == IOCS_RETURN { long(SAVED_PC) - 2 } else { long(0) }
}

/// The IOCS with no DOS above it. It is plain data, so a clone is a snapshot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Iocs {
    state: State,
    /// What it has read from the host, and told the user.
    pub common: Common,
}

impl Iocs {
    /// Sets up a machine that has just been switched on, as far as the IPL does before it reads a
    /// boot sector.
    pub fn boot(guest: Guest, host: &mut dyn Console) -> Self {
        let mut iocs = Self::default();
        iocs.start(guest, host, |cx| boot(cx, &Rom::default()));
        iocs
    }

    /// Goes on as the IPL does, so that the next instruction is that of a disk's boot code.
    pub fn boot_disk(&mut self, guest: Guest, host: &mut dyn Console, options: BootOptions) {
        self.start(guest, host, |cx| ipl::boot_disk(cx, options));
    }

    fn start(
        &mut self,
        guest: Guest,
        host: &mut dyn Console,
        work: impl FnOnce(&mut Context) -> Outcome<()>,
    ) {
        if let Err(failure) = self.with_context(guest, host, work) {
            log::error!("the IOCS cannot start on this board: {failure:?}");
        }
    }

    /// Runs `work` as if it were a call, but at no cost.
    pub fn with_context<T>(
        &mut self,
        mut guest: Guest,
        host: &mut dyn Console,
        work: impl FnOnce(&mut Context) -> T,
    ) -> T {
        let (Self { state, common }, frame) = (self, &mut Frame::default());
        work(&mut Context { guest: guest.reborrow(), host, state, common, frame })
    }

    /// Serves the host call `id` that the CPU has stopped on. An IOCS call that ends is appended
    /// to `trace`.
    pub fn serve(
        &mut self,
        id: u16,
        mut guest: Guest,
        host: &mut dyn Console,
        trace: Option<&mut Vec<CallRecord>>,
    ) -> Served {
        let Some(stub) = Stub::from_host_call(id) else {
            return Served::illegal_host_call(guest.cpu);
        };
        let (family, call) = lookup(stub);
        let name = &family.describe(stub.number, call.map(|call| call.declaration.name));
        let trace = trace.filter(|_| stub.family == Family::IOCS.index);
        let (Self { state, common }, frame) = (self, &mut Frame::default());
        let mut cx = Context { guest: guest.reborrow(), host, state, common, frame };
        cx.serve(&Request { stub, name, caller }, trace, |cx| run(cx, stub, name))
    }
}
