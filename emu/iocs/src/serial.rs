//! The RS-232C port: its interrupt, its ring of received bytes, and the calls that use them.

use x68kit_hardware::Peripheral;

use crate::prelude::*;
use crate::scc::{SERIAL, TX_BUFFER_EMPTY};
use crate::work;

pub(crate) const CALLS: &[Call] = calls![
    /// Sets the line's format and empties the buffer, unless the mode is -1. Gives the old mode.
    0x30 SET232C => set232c(mode: D1), 700;
    /// How many received bytes wait.
    0x31 LOF232C => lof232c(), 60;
    /// Waits for a byte, and takes it.
    0x32 INP232C => inp232c(), 200;
    /// The next byte with bit 16 set, or 0. It stays in the buffer.
    0x33 ISNS232C => isns232c(), 60;
    /// 4 if a byte can be sent now, and else 0.
    0x34 OSNS232C => osns232c(), 120;
    /// Waits until a byte can be sent, and sends it.
    0x35 OUT232C => out232c(byte: D1), 200;
];

pub(crate) const INTERRUPTS: &[Call] = calls![
    /// Takes a byte from the serial port.
    0x5C SERIAL_RECEIVED => received(), 400;
    /// The same.
    0x5D SERIAL_RECEIVED => received(), 400;
];

/// The mode at the start, in SRAM.
const DEFAULT_MODE: Address = Address(0xED_001A);
const KEEP_MODE: u16 = 0xFFFF;
// In the mode.
const SHIFTS: u16 = 0x0100;
const FLOW_CONTROL: u16 = 0x0200;
/// The rates from 75 baud, each twice the last. A higher code means [`FALLBACK_RATE`].
const LAST_RATE: u8 = 8;
const FALLBACK_RATE: u8 = 4;
/// The SCC's clock, over 2 for its generator and 16 for each bit.
const GENERATOR_HZ: u32 = 5_000_000 / 32;

const RING_BYTES: u32 = 64;
/// The far end is asked to stop when this many bytes wait, and to go on when fewer than the second.
const XOFF_LEVEL: u16 = 48;
const XON_LEVEL: u16 = 16;
const XON: u8 = 0x11;
const XOFF: u8 = 0x13;
/// With [`SHIFTS`], these stand for a change of the eighth bit, to 1 and to 0.
const SHIFT_UP: u8 = 0x0F;
const SHIFT_DOWN: u8 = 0x0E;
// In `work::SERIAL_SHIFTED` and `work::SERIAL_STOPPED`.
const INPUT: u8 = 0x01;
const OUTPUT: u8 = 0x02;
const BYTE_IS_WAITING: u32 = 0x1_0000;

pub(crate) fn boot(cx: &mut Context) -> Outcome<()> {
    let mode = cx.guest.read_u16(DEFAULT_MODE)?;
    set232c(cx, mode).map(drop)
}

fn set232c(cx: &mut Context, mode: u16) -> Outcome<u32> {
    let old = cx.get(work::SERIAL_MODE).into();
    if mode == KEEP_MODE {
        return Ok(old);
    }
    let [format, rate] = mode.to_be_bytes();
    let baud = 75 << if rate > LAST_RATE { FALLBACK_RATE } else { rate };
    let [high, low] = (((GENERATOR_HZ + baud / 2) / baud - 2) as u16).to_be_bytes();
    // Stop bits and parity are as the SCC has them, but 0 means two stop bits too.
    let framing = format >> 4 | if format < 0x40 { 0x0C } else { 0 };
    let extra_bits = format >> 2 & 3;
    let size = extra_bits.reverse_bits() >> 6;
    SERIAL.write(cx, &[(14, 2), (12, low), (13, high), (4, 0x40 | framing)])?;
    SERIAL.write(cx, &[(5, size << 5 | 0x8A), (3, size << 6 | 1), (14, 3)])?;
    cx.set(work::SERIAL_MODE, mode);
    cx.set(work::SERIAL_MASK, u8::MAX >> (3 - extra_bits));
    cx.set(work::SERIAL_SHIFTED, 0);
    cx.set(work::SERIAL_STOPPED, 0);
    cx.set(work::SERIAL_BUFFERED, 0);
    cx.set(work::SERIAL_LAST_WRITTEN, work::SERIAL_RING.0.0);
    cx.set(work::SERIAL_LAST_READ, work::SERIAL_RING.0.0);
    Ok(old)
}

fn has_mode(cx: &Context, bit: u16) -> bool {
    cx.get(work::SERIAL_MODE) & bit != 0
}

fn set_flag(cx: &mut Context, flags: work::Field<u8>, bit: u8, on: bool) {
    cx.set(flags, cx.get(flags) & !bit | if on { bit } else { 0 });
}

/// The slot after the one that `pointer` has the address of.
fn next_slot(cx: &Context, pointer: work::Field<u32>) -> work::Field<u16> {
    work::SERIAL_RING
        .nth((cx.get(pointer).wrapping_sub(work::SERIAL_RING.0.0) / 2 + 1) % RING_BYTES)
}

fn received(cx: &mut Context) -> Outcome<()> {
    let byte = SERIAL.read_data(cx)? & cx.get(work::SERIAL_MASK);
    match byte {
        SHIFT_UP | SHIFT_DOWN if has_mode(cx, SHIFTS) => {
            set_flag(cx, work::SERIAL_SHIFTED, INPUT, byte == SHIFT_UP);
        }
        XON | XOFF if has_mode(cx, FLOW_CONTROL) => {
            set_flag(cx, work::SERIAL_STOPPED, OUTPUT, byte == XOFF);
        }
        _ if has_mode(cx, SHIFTS) => {
            let is_shifted = cx.get(work::SERIAL_SHIFTED) & INPUT != 0 && byte & 0x7F >= b' ';
            store(cx, byte & 0x7F | u8::from(is_shifted) << 7)?;
        }
        _ => store(cx, byte)?,
    }
    SERIAL.end_interrupt(cx)
}

/// In a full ring the byte takes the place of the last.
fn store(cx: &mut Context, byte: u8) -> Outcome<()> {
    let count = cx.get(work::SERIAL_BUFFERED);
    if u32::from(count) < RING_BYTES - 1 {
        cx.set(work::SERIAL_LAST_WRITTEN, next_slot(cx, work::SERIAL_LAST_WRITTEN).0.0);
        cx.set(work::SERIAL_BUFFERED, count + 1);
    }
    cx.guest.write_u16(Address(cx.get(work::SERIAL_LAST_WRITTEN)), byte.into())?;
    let is_filling = has_mode(cx, FLOW_CONTROL) && cx.get(work::SERIAL_BUFFERED) >= XOFF_LEVEL;
    // If the transmitter is busy, the next byte brings another chance.
    if is_filling && cx.get(work::SERIAL_STOPPED) & INPUT == 0 && can_transmit(cx)? {
        transmit(cx, XOFF)?;
        set_flag(cx, work::SERIAL_STOPPED, INPUT, true);
    }
    Ok(())
}

/// `_LOF232C`: how many received bytes wait.
pub fn lof232c(cx: &mut Context) -> u32 {
    cx.get(work::SERIAL_BUFFERED).into()
}

fn isns232c(cx: &mut Context) -> u32 {
    let byte = cx.get(next_slot(cx, work::SERIAL_LAST_READ));
    if lof232c(cx) == 0 { 0 } else { BYTE_IS_WAITING | u32::from(byte) }
}

/// `_INP232C`: takes a byte, or blocks.
pub fn inp232c(cx: &mut Context) -> Outcome<u32> {
    let Some(left) = cx.get(work::SERIAL_BUFFERED).checked_sub(1) else {
        if !cx.guest.hardware.is_attached(Peripheral::Serial) {
            cx.tell_once("the program waits for the serial port, which has no cable; see --serial");
        }
        return Err(Failure::Blocked);
    };
    if cx.get(work::SERIAL_STOPPED) & INPUT != 0 && left < XON_LEVEL {
        transmit(cx, XON)?;
        set_flag(cx, work::SERIAL_STOPPED, INPUT, false);
    }
    let slot = next_slot(cx, work::SERIAL_LAST_READ);
    cx.set(work::SERIAL_LAST_READ, slot.0.0);
    cx.set(work::SERIAL_BUFFERED, left);
    Ok(cx.get(slot).into())
}

fn can_transmit(cx: &mut Context) -> Outcome<bool> {
    Ok(SERIAL.status(cx)? & TX_BUFFER_EMPTY != 0)
}

fn transmit(cx: &mut Context, byte: u8) -> Outcome<()> {
    if can_transmit(cx)? { SERIAL.write_data(cx, byte) } else { Err(Failure::Blocked) }
}

/// `_OSNS232C`: not 0 if a byte can be sent now.
pub fn osns232c(cx: &mut Context) -> Outcome<u32> {
    let is_ready = cx.get(work::SERIAL_STOPPED) & OUTPUT == 0 && can_transmit(cx)?;
    Ok(if is_ready { TX_BUFFER_EMPTY.into() } else { 0 })
}

fn out232c(cx: &mut Context, mut byte: u8) -> Outcome<u32> {
    if cx.get(work::SERIAL_STOPPED) & OUTPUT != 0 {
        return Err(Failure::Blocked);
    }
    if has_mode(cx, SHIFTS) {
        if matches!(byte, SHIFT_UP | SHIFT_DOWN) {
            return Ok(0);
        }
        let is_high = byte & 0x80 != 0;
        if is_high != (cx.get(work::SERIAL_SHIFTED) & OUTPUT != 0) {
            transmit(cx, if is_high { SHIFT_UP } else { SHIFT_DOWN })?;
            set_flag(cx, work::SERIAL_SHIFTED, OUTPUT, is_high);
        }
        byte &= 0x7F;
    }
    if !cx.guest.hardware.is_attached(Peripheral::Serial) {
        cx.tell_once("the program writes to the serial port, which has no cable; see --serial");
    }
    transmit(cx, byte).map(|()| TX_BUFFER_EMPTY.into())
}
