//! How packets get from the mouse to the pointer.
//!
//! In the ROM, timer C asks the mouse for a packet through the SCC. Its three bytes arrive by
//! interrupt, and the last calls two routines whose addresses are in the work area. Programs hook
//! any of those. While none is hooked, packets are taken straight from the mouse.

use x68kit_m68k::status;

use crate::call::{Family, Stub, stub};
use crate::prelude::*;
use crate::scc::MOUSE;
use crate::work;

pub(crate) const CALLS: &[Call] = calls![
    /// Sets the routine that takes each packet at a1, and the ticks between polls. 0 is the ROM's.
    0x36 MS_VCS => ms_vcs(handler: D1, period: D2), 100;
];

pub(crate) const INTERRUPTS: &[Call] = calls![
    /// Takes a byte from the mouse.
    0x54 MOUSE_RECEIVED => received(), 250;
    /// The same.
    0x55 MOUSE_RECEIVED => received(), 250;
];

pub(crate) const CONTINUATIONS: &[Call] = calls![
    /// Moves the pointer by the packet at a1.
    0x70 MOUSE_MOVE => move_pointer(packet: A1), 600;
    /// Calls the second of the two routines.
    0x71 MOUSE_HOOK => call_pointer_handler(), 40;
    /// Ends the interrupt.
    0x72 MOUSE_DONE => finish(), 100;
];
const MOVE_POINTER: Stub = Family::CONTINUATION.stub(0x70);
const CALL_POINTER_HANDLER: Stub = Family::CONTINUATION.stub(0x71);
const FINISH: Stub = Family::CONTINUATION.stub(0x72);

const VECTOR: u8 = 0x54;
const PACKET_BYTES: u16 = 3;
/// WR5 with RTS, whose rise asks for a packet, and without.
const ASK: (u8, u8) = (5, 0x62);
const REST: (u8, u8) = (5, 0x60);

// `work::MOUSE_POLL` counts the ticks since the request, unless it has one of these.
const IDLE: u8 = 0x80;
const ANSWERED: u8 = 0x40;
const TIMEOUT_TICKS: u8 = 4;
/// In `work::MOUSE_BUSY`.
const IN_HANDLERS: u8 = 0x80;

pub(crate) fn boot(cx: &mut Context) -> Outcome<()> {
    // 4800 baud, 8 bits and 2 stop bits.
    MOUSE.write(cx, &[(4, 0x4C), (12, 31), (13, 0), (14, 3), (3, 0xC1), (5, 0xE8)])?;
    cx.set(work::MOUSE_POLL, IDLE);
    cx.set(work::SOFT_KEYBOARD_HANDLER, stub::RTS.0);
    ms_vcs(cx, Address(0), 0);
    super::pointer::reset(cx)
}

fn ms_vcs(cx: &mut Context, handler: Address, period: u16) {
    let (handler, period) =
        if handler.0 == 0 { (MOVE_POINTER.address(), 1) } else { (handler, period) };
    cx.set(work::POINTER_HANDLER, handler.0);
    cx.set(work::MOUSE_TIMER.period, period);
    cx.set(work::MOUSE_TIMER.countdown, period);
}

/// The routine in a hook, where 0 stands for `default`.
fn handler(cx: &Context, hook: work::Field<u32>, default: Address) -> Address {
    Some(Address(cx.get(hook))).filter(|handler| handler.0 != 0).unwrap_or(default)
}

fn soft_keyboard_handler(cx: &Context) -> Address {
    handler(cx, work::SOFT_KEYBOARD_HANDLER, stub::RTS)
}

fn pointer_handler(cx: &Context) -> Address {
    handler(cx, work::POINTER_HANDLER, MOVE_POINTER.address())
}

fn is_hooked(cx: &Context) -> bool {
    let vector = cx.guest.ram.read_u32(stub::exception_vector(VECTOR));
    !(vector.is_ok_and(|it| Address(it).masked() == Family::EXCEPTION.stub(VECTOR).address())
        && soft_keyboard_handler(cx) == stub::RTS
        && pointer_handler(cx) == MOVE_POINTER.address()
        && cx.guest.hardware.mouse_interrupts_with(VECTOR))
}

/// A packet straight from the mouse, unless a program has a part in its way here.
pub(super) fn take_packet(cx: &mut Context) -> Option<[u8; 3]> {
    let packet = (!is_hooked(cx)).then(|| cx.guest.hardware.take_mouse_packet())?;
    cx.set_array(work::MOUSE_INCOMING, packet);
    cx.set_array(work::MOUSE_PACKET, packet);
    Some(packet)
}

/// Timer C's part, while a program has hooked something: every second time, it asks for a packet.
pub(super) fn tick(cx: &mut Context) -> Outcome<()> {
    if !is_hooked(cx) {
        return Ok(());
    }
    match cx.get(work::MOUSE_POLL) {
        IDLE.. if cx.get(work::MOUSE_BUSY) & IN_HANDLERS != 0 => {}
        IDLE.. => {
            cx.set(work::MOUSE_POLL, 0);
            expect_packet(cx);
            (0..PACKET_BYTES).try_for_each(|_| MOUSE.read_data(cx).map(drop))?;
            MOUSE.write(cx, &[ASK])?;
        }
        ANSWERED.. => cx.set(work::MOUSE_POLL, IDLE),
        ticks if ticks + 1 < TIMEOUT_TICKS => cx.set(work::MOUSE_POLL, ticks + 1),
        _ => {
            cx.set(work::MOUSE_POLL, IDLE);
            MOUSE.write(cx, &[REST])?;
        }
    }
    Ok(())
}

fn expect_packet(cx: &mut Context) {
    cx.set(work::MOUSE_BYTES_LEFT, PACKET_BYTES);
    cx.set(work::MOUSE_NEXT_BYTE, work::MOUSE_INCOMING.0.0);
}

fn received(cx: &mut Context) -> Outcome<()> {
    let byte = MOUSE.read_data(cx)?;
    MOUSE.end_interrupt(cx)?;
    let left =
        Some(cx.get(work::MOUSE_BYTES_LEFT)).filter(|left| (1..=PACKET_BYTES).contains(left));
    let left = left.unwrap_or(PACKET_BYTES);
    let slot = work::MOUSE_INCOMING.nth((PACKET_BYTES - left).into());
    cx.set(slot, byte);
    cx.set(work::MOUSE_NEXT_BYTE, slot.nth(1).0.0);
    cx.set(work::MOUSE_BYTES_LEFT, left - 1);
    if left > 1 {
        return Ok(());
    }
    expect_packet(cx);
    if cx.get(work::MOUSE_BUSY) & IN_HANDLERS == 0 { call_handlers(cx) } else { Ok(()) }
}

/// The routines run with d0, d1, a0 and a1 saved, at the level of what was interrupted.
fn call_handlers(cx: &mut Context) -> Outcome<()> {
    cx.set(work::MOUSE_BUSY, IN_HANDLERS);
    cx.set(work::MOUSE_POLL, cx.get(work::MOUSE_POLL) | ANSWERED);
    MOUSE.write(cx, &[REST])?;
    cx.set_array::<_, 3>(work::MOUSE_PACKET, cx.get_array(work::MOUSE_INCOMING));
    let guest = &mut cx.guest;
    let interrupted = guest.read_u16(guest.stack_pointer())?;
    for value in [guest.cpu.a(1), guest.cpu.a(0), guest.cpu.d(1), guest.cpu.d(0)] {
        guest.push_u32(value)?;
    }
    guest.cpu.set_a(1, work::MOUSE_PACKET.0.0);
    guest.cpu.set_sr(interrupted & !status::TRACE | status::SUPERVISOR);
    Ok(cx.call_guest(soft_keyboard_handler(cx), CALL_POINTER_HANDLER)?)
}

fn call_pointer_handler(cx: &mut Context) -> Outcome<()> {
    Ok(cx.call_guest(pointer_handler(cx), FINISH)?)
}

fn finish(cx: &mut Context) -> Outcome<()> {
    cx.set(work::MOUSE_BUSY, 0);
    let guest = &mut cx.guest;
    for number in 0..2 {
        let value = guest.pop_u32()?;
        guest.cpu.set_d(number, value);
    }
    for number in 0..2 {
        let value = guest.pop_u32()?;
        guest.cpu.set_a(number, value);
    }
    cx.jump(stub::RTE);
    Ok(())
}

fn move_pointer(cx: &mut Context, packet: Address) -> Outcome<()> {
    let mut byte = |index| cx.guest.read_u8(packet + index);
    let packet = [byte(0)?, byte(1)?, byte(2)?];
    super::apply(cx, packet)
}
