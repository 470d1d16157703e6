//! The keyboard's interrupt, its ring of typed keys, and the calls that read it.
//!
//! A key is a scan code in the high byte and a character in the low. When the ring is empty the
//! calls fall back on the host's stdin, so that a program which reads keys works from a terminal.

use crate::call::{InputSource, Served};
use crate::prelude::*;
use crate::{keymap, ports, work};

pub(crate) const CALLS: &[Call] = calls![
    /// Waits for a key, and takes it.
    0x00 B_KEYINP => b_keyinp(), 300;
    /// The next key with bit 16 set, or 0. It stays in the buffer.
    0x01 B_KEYSNS => b_keysns(), 120;
    /// The shift keys and the LEDs.
    0x02 B_SFTSNS => b_sftsns(), 60;
    /// Forgets held and typed keys, and sets the LEDs.
    0x03 KEY_INIT => key_init(leds: D1), 600;
    /// The held keys of a group of eight scan codes.
    0x04 BITSNS => bitsns(group: D1), 60;
    /// Acts as if the keyboard had sent a code.
    0x05 SKEYSET => skeyset(code: D1), 500;
    /// Sets all the LEDs, and with them the lock keys' states.
    0x06 LEDCTRL => ledctrl(leds: D1), 200;
    /// Sends the LEDs' state to the keyboard.
    0x07 LEDSET => ledset(), 200;
    /// Sets the delay before a key repeats.
    0x08 KEYDLY => keydly(delay: D1), 200;
    /// Sets the interval between repeats.
    0x09 KEYREP => keyrep(interval: D1), 200;
    /// Switches one lock key.
    0x0D LEDMOD => ledmod(led: D1, on: D2), 200;
];

pub(crate) const INTERRUPTS: &[Call] = calls![
    /// Takes a byte from the keyboard.
    0x4C KEY_RECEIVED => key_received(), 500;
];

const RING_KEYS: u32 = 64;
const RELEASED: u8 = 0x80;
/// SHIFT, CTRL, OPT.1 and OPT.2, in the order of their bits in the shift state.
const MODIFIERS: std::ops::RangeInclusive<u8> = 0x70..=0x73;
/// The keys with an LED, in the order of the LEDs' bits. The first four show in the shift state.
const LOCKS: std::ops::RangeInclusive<u8> = 0x5A..=0x60;
const KEY_IS_WAITING: i32 = 0x1_0000;

// Commands to the keyboard.
const SET_DELAY: u8 = 0x60;
const SET_INTERVAL: u8 = 0x70;

fn key_received(cx: &mut Context) -> Outcome<()> {
    let code = cx.guest.read_u8(ports::KEYBOARD_DATA)?;
    skeyset(cx, code)
}

fn skeyset(cx: &mut Context, code: u8) -> Outcome<()> {
    let (key, down) = (code & !RELEASED, code & RELEASED == 0);
    let with_bit = |byte: u8, bit: u8| byte & !(1 << bit) | u8::from(down) << bit;
    let group = work::HELD_KEYS.nth((key / 8).into());
    let held = cx.get(group);
    cx.set(group, with_bit(held, key % 8));

    if MODIFIERS.contains(&key) {
        cx.set(work::SHIFT_STATE, with_bit(cx.get(work::SHIFT_STATE), key - MODIFIERS.start()));
    } else if !down || keymap::controls_television(key, cx.get(work::SHIFT_STATE)) {
        return Ok(());
    } else if LOCKS.contains(&key) && held >> (key % 8) & 1 == 0 {
        let led = key - LOCKS.start();
        ledmod(cx, led.into(), !cx.get(work::LEDS) >> led & 1)?;
    }
    let character = keymap::character(key, cx.get(work::SHIFT_STATE));
    push_key(cx, u16::from_be_bytes([code, character]));
    Ok(())
}

/// The slot after the one at `address`.
fn next_slot(address: u32) -> work::Field<u16> {
    work::KEY_RING.nth((address.wrapping_sub(work::KEY_RING.0.0) / 2 + 1) % RING_KEYS)
}

/// Adds a key to the ring, unless that is full.
fn push_key(cx: &mut Context, key: u16) {
    let count = cx.get(work::KEYS_BUFFERED);
    if u32::from(count) < RING_KEYS {
        let slot = next_slot(cx.get(work::LAST_KEY_WRITTEN));
        cx.set(slot, key);
        cx.set(work::LAST_KEY_WRITTEN, slot.0.0);
        cx.set(work::KEYS_BUFFERED, count + 1);
    }
}

/// The oldest key in the ring, which stays there.
pub fn peek_key(cx: &mut Context) -> Outcome<Option<u16>> {
    let slot = next_slot(cx.get(work::LAST_KEY_READ));
    let any = cx.get(work::KEYS_BUFFERED) > 0;
    Ok(any.then_some(cx.guest.read_u16(slot.0)?))
}

/// Takes the oldest key from the ring.
pub fn take_key(cx: &mut Context) -> Outcome<Option<u16>> {
    let key = peek_key(cx)?;
    if key.is_some() {
        cx.set(work::LAST_KEY_READ, next_slot(cx.get(work::LAST_KEY_READ)).0.0);
        cx.set(work::KEYS_BUFFERED, cx.get(work::KEYS_BUFFERED) - 1);
    }
    Ok(key)
}

/// Empties the ring.
pub fn clear_keys(cx: &mut Context) {
    cx.set(work::KEYS_BUFFERED, 0);
    cx.set(work::LAST_KEY_WRITTEN, work::KEY_RING.0.0);
    cx.set(work::LAST_KEY_READ, work::KEY_RING.0.0);
}

/// Whether the host's stdin stands in for the keyboard at present.
fn reads_stdin(cx: &Context) -> bool {
    cx.state.relay.is_none() || cx.host.input_source() != InputSource::Redirected
}

/// The key that stdin starts with, and how many bytes stand for it.
fn stdin_key(cx: &mut Context) -> Option<(u16, usize)> {
    reads_stdin(cx).then(|| cx.peek_stdin())??;
    let typed = |character| u16::from_be_bytes([keymap::scan_code(character), character]);
    Some(match *cx.common.stdin.unread() {
        [] => return None,
        [0x1B, b'[' | b'O', letter, ..] if let Some(arrow) = keymap::arrow(letter) => {
            (u16::from(arrow) << 8, 3)
        }
        [b'\r', b'\n', ..] => (typed(b'\r'), 2),
        [b'\n', ..] => (typed(b'\r'), 1),
        [character, ..] => (typed(character), 1),
    })
}

fn b_keyinp(cx: &mut Context) -> Outcome<i32> {
    if let Some(key) = take_key(cx)? {
        return Ok(key.into());
    }
    if !reads_stdin(cx) {
        return Err(Failure::Blocked);
    }
    cx.await_stdin(1)?;
    let (key, length) = stdin_key(cx).ok_or(Failure::Stop(Served::EndOfInput))?;
    cx.common.stdin.take(length);
    Ok(key.into())
}

fn b_keysns(cx: &mut Context) -> Outcome<i32> {
    let key = peek_key(cx)?.or_else(|| Some(stdin_key(cx)?.0));
    Ok(key.map_or(0, |key| KEY_IS_WAITING | i32::from(key)))
}

/// `_B_SFTSNS`: the shift keys and the LEDs.
pub fn b_sftsns(cx: &mut Context) -> Outcome<i32> {
    Ok(cx.guest.read_u16(work::LEDS.0)?.into())
}

fn bitsns(cx: &mut Context, group: u16) -> Outcome<i32> {
    Ok(cx.guest.read_u8(work::HELD_KEYS.0 + u32::from(group % 16))?.into())
}

pub(crate) fn key_init(cx: &mut Context, leds: u8) -> Outcome<i32> {
    cx.set_array(work::HELD_KEYS, [0; 16]);
    cx.set(work::SHIFT_STATE, 0);
    clear_keys(cx);
    ledctrl(cx, leds)
}

fn ledctrl(cx: &mut Context, leds: u8) -> Outcome<i32> {
    cx.set(work::LEDS, leds & 0x7F);
    cx.set(work::SHIFT_STATE, leds << 4 | cx.get(work::SHIFT_STATE) & 0x0F);
    ledset(cx)
}

/// The keyboard takes a byte with bit 7 set as its LEDs, of which 0 is lit.
fn ledset(cx: &mut Context) -> Outcome<i32> {
    command(cx, !cx.get(work::LEDS) | 0x80)
}

fn ledmod(cx: &mut Context, led: u32, on: u8) -> Outcome<i32> {
    if led as usize >= LOCKS.len() {
        return Ok(-1);
    }
    // Kana and romaji, which are the first two, switch each other off.
    let cleared = if on != 0 && led < 2 { 0b11 } else { 1 << led };
    ledctrl(cx, cx.get(work::LEDS) & !cleared | u8::from(on != 0) << led)
}

fn keydly(cx: &mut Context, delay: u8) -> Outcome<i32> {
    command(cx, SET_DELAY | delay & 0x0F)
}

fn keyrep(cx: &mut Context, interval: u8) -> Outcome<i32> {
    command(cx, SET_INTERVAL | interval & 0x0F)
}

fn command(cx: &mut Context, byte: u8) -> Outcome<i32> {
    cx.guest.write_u8(ports::KEYBOARD_DATA, byte)?;
    Ok(0)
}
