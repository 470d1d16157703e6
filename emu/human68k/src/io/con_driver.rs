//! The CON driver: where DOS meets the IOCS's console and keyboard.
//!
//! Human68k 3.02 prints with one `_B_PUTC` for each byte. It gets a key with `_B_KEYSNS` and, if
//! that has one, `_B_KEYINP`. Console drivers and input methods work by hooking those. While they
//! are not hooked we call the IOCS's host code, which is much faster. Otherwise the calls are made
//! with `trap #15` in a [`detour`]: output after the DOS call, and input before it starts again.

use x68kit_iocs::call::stub::{IOCS_TRAP, exception_vector};
use x68kit_iocs::call::{Family, Fault, InputSource, Stream, Stub, detour};
use x68kit_iocs::{Relay, is_hooked};
use x68kit_m68k::status;

use super::{keys, screen};
use crate::kernel::in_iocs;
use crate::kernel::prelude::*;
use crate::state::deliveries::{Phase, Poll};

pub(crate) const CONTINUATIONS: &[Call] = calls![
    /// Makes the CON driver's next call of the IOCS.
    0xE1 CON => next_call(), 100;
];
const CON: Stub = Family::CONTINUATION.stub(0xE1);

const B_KEYINP: u8 = 0x00;
const B_KEYSNS: u8 = 0x01;
const B_PUTC: u8 = 0x20;

// What Human68k 3.02 takes for a byte, besides the drawing of its cell, and to look for a key.
const BYTE_CYCLES: u64 = 5_200;
pub(super) const POLL_CYCLES: u64 = 2_100;

/// Charges for the driver's work, unless the console stands for the host's standard streams. Those
/// are as files are to a real machine.
pub(super) fn charge(cx: &mut Context, cycles: u64) {
    if cx.host.input_source() == InputSource::Keyboard {
        cx.charge(cycles);
    }
}

/// A hook that itself calls DOS is served past the vectors, or it would recurse for ever.
fn goes_through_vector(cx: &Context, call: u8) -> bool {
    cx.state.con.phase.is_none() && is_hooked(&cx.guest, call)
}

/// Writes to the console: to the emulated screen, and to the host's `stream`.
pub(super) fn write(cx: &mut Context, stream: Stream, mut bytes: &[u8]) -> Outcome<()> {
    let is_extended = cx.state.con.phase.is_none() && screen::has_foreign_escape_hook(cx)?;
    if goes_through_vector(cx, B_PUTC) || is_extended {
        cx.state.con.output.push_back((stream, bytes.to_vec()));
        return Ok(());
    }
    charge(cx, bytes.len() as u64 * BYTE_CYCLES);
    while let Some(unclaimed) = in_iocs(cx, |cx| x68kit_iocs::print(cx, stream, bytes))? {
        screen::act_on_sequence(cx, &unclaimed.sequence)?;
        bytes = &bytes[unclaimed.written..];
    }
    Ok(())
}

pub(super) fn keys_are_hooked(cx: &Context) -> bool {
    goes_through_vector(cx, B_KEYSNS) || goes_through_vector(cx, B_KEYINP)
}

/// Has the running call start again once the hooks have been asked for a key, unless they have had
/// none for it, and nothing has been typed since.
pub(super) fn poll_keys(cx: &mut Context) -> Outcome<()> {
    if cx.state.con.poll == Poll::Empty(cx.common.stdin.known_length()) {
        return Ok(());
    }
    cx.state.con.poll = Poll::Wanted;
    Err(Failure::Blocked)
}

/// To be called after each DOS call. Starts the detour if there is work, and tells whether it has.
pub(crate) fn start(cx: &mut Context) -> Result<bool, Fault> {
    let con = &mut cx.state.con;
    if con.phase.is_some() || !cx.guest.cpu.is_supervisor() {
        return Ok(false);
    }
    if con.poll != Poll::Wanted {
        con.poll = Poll::NotAsked;
        if con.output.is_empty() && con.port_output.is_empty() {
            return Ok(false);
        }
    }
    detour::begin(&mut cx.guest, CON)?;
    con.phase = Some(Phase::Printing);
    Ok(true)
}

fn next_call(cx: &mut Context) -> Outcome<()> {
    let result = cx.guest.cpu.d(0);
    match cx.state.con.phase {
        Some(Phase::Sensing) if result != 0 => return trap(cx, B_KEYINP, Phase::Taking),
        Some(Phase::Sensing) => cx.state.con.poll = Poll::Empty(cx.common.stdin.known_length()),
        Some(Phase::Taking) => {
            keys::type_key(cx, result as u16)?;
            if !cx.state.keys.typed.is_empty() {
                cx.state.con.poll = Poll::NotAsked;
            }
        }
        Some(Phase::Printing) | None => {}
    }
    if let Some(byte) = next_output(cx)? {
        cx.guest.cpu.set_d(1, byte.into());
        return trap(cx, B_PUTC, Phase::Printing);
    }
    if let Some((call, byte)) = cx.state.con.port_output.pop_front() {
        cx.guest.cpu.set_d(1, byte.into());
        return trap(cx, call, Phase::Printing);
    }
    if cx.state.con.poll == Poll::Wanted {
        cx.state.iocs.relay = Some(Relay { stream: Stream::Stdout, has_printed: false });
        return trap(cx, B_KEYSNS, Phase::Sensing);
    }
    (cx.state.con.phase, cx.state.iocs.relay) = (None, None);
    Ok(detour::end(&mut cx.guest)?)
}

/// The next byte for `_B_PUTC`.
///
/// The host gets what the hook passes on to the IOCS. If that is nothing of a whole write, the hook
/// draws by itself, and the host gets the write as it was.
fn next_output(cx: &mut Context) -> Outcome<Option<u8>> {
    while let Some((stream, bytes)) = cx.state.con.output.pop_front() {
        let (con, relay) = (&mut cx.state.con, &mut cx.state.iocs.relay);
        if con.sent == 0 {
            *relay = Some(Relay { stream, has_printed: false });
        }
        if let Some(&byte) = bytes.get(con.sent) {
            con.sent += 1;
            con.output.push_front((stream, bytes));
            return Ok(Some(byte));
        }
        con.sent = 0;
        if relay.is_some_and(|relay| !relay.has_printed) {
            match cx.write_host(stream, &bytes) {
                // The call that wrote this has returned, so only the host can report it.
                Ok(()) | Err(Failure::Error(_)) => {}
                Err(failure) => return Err(failure),
            }
        }
    }
    Ok(None)
}

/// Does what `trap #15` does, so that the IOCS call `number` returns to our continuation.
fn trap(cx: &mut Context, number: u8, phase: Phase) -> Outcome<()> {
    cx.state.con.phase = Some(phase);
    let guest = &mut cx.guest;
    guest.cpu.set_d(0, number.into());
    guest.push_u32(CON.address().0)?;
    guest.push_u16(guest.cpu.sr() & !status::TRACE)?;
    let handler = guest.read_address(exception_vector(IOCS_TRAP))?;
    cx.jump(handler);
    Ok(())
}
