//! The mouse and the joysticks.
//!
//! The pointer moves a pixel for each count. The ROM accelerates it, but here the host has done so.

pub(crate) mod driver;
pub(crate) mod pointer;

use crate::prelude::*;
use crate::registers::{halves, pair};
use crate::{screen, wait, work};

pub(crate) const CALLS: &[Call] = calls![
    /// Reads a joystick. A 0 bit is pressed.
    0x3B JOYGET => joyget(port: D1), 80;
    /// Hides the pointer, homes it, and resets its limits and shapes.
    0x70 MS_INIT => ms_init(), 1_000;
    /// Shows the pointer.
    0x71 MS_CURON => ms_curon(), 1_500;
    /// Hides the pointer.
    0x72 MS_CUROF => ms_curof(), 1_000;
    /// -1 in d0.w if the pointer is shown.
    0x73 MS_STAT => ms_stat(), 60;
    /// The motion since the last call, and the buttons.
    0x74 MS_GETDT => ms_getdt(), 450;
    /// The pointer's position.
    0x75 MS_CURGT => ms_curgt(), 80;
    /// Moves the pointer.
    0x76 MS_CURST => ms_curst(position: D1), 300;
    /// Confines the pointer.
    0x77 MS_LIMIT => ms_limit(top_left: D1, bottom_right: D2), 300;
    /// Waits for a button's release. Time is in units of 40 microseconds, unverified.
    0x78 MS_OFFTM => ms_offtm(button: D1, limit: D2), 200;
    /// Waits for a button's press, likewise.
    0x79 MS_ONTM => ms_ontm(button: D1, limit: D2), 200;
    /// Gives one of the pointer's sixteen shapes an address, which counts from when it is next chosen.
    0x7A MS_PATST => ms_patst(number: D1, shape: A1), 300;
    /// Chooses a shape.
    0x7B MS_SEL => ms_sel(number: D1), 300;
    /// Chooses up to six shapes to show in turn.
    0x7C MS_SEL2 => ms_sel2(numbers: A1), 400;
    /// Hides the soft keyboard. Showing it is not emulated.
    0x7D SKEY_MOD => skey_mod(mode: D1), 200;
];

const JOYSTICKS: Address = Address(0xE9_A001);
/// A pointer that goes this far during a wait is being dragged.
const DRAG_PIXELS: u16 = 5;
const WAIT_UNITS_A_SECOND: u64 = 25_000;

/// Timer C's job for the mouse.
pub(crate) fn tick(cx: &mut Context) -> Outcome<()> {
    pointer::animate(cx)?;
    poll(cx)?;
    driver::tick(cx)
}

/// Brings the pointer up to date.
fn poll(cx: &mut Context) -> Outcome<()> {
    driver::take_packet(cx).map_or(Ok(()), |packet| apply(cx, packet))
}

fn apply(cx: &mut Context, [buttons, dx, dy]: [u8; 3]) -> Outcome<()> {
    cx.set_array(work::MOUSE_BUTTONS, [buttons & 1, buttons >> 1 & 1].map(|down| -i16::from(down)));
    let (dx, dy) = (dx.cast_signed(), dy.cast_signed());
    let [total_x, total_y] = &mut cx.state.mouse.motion;
    (*total_x, *total_y) = (total_x.saturating_add(dx), total_y.saturating_add(dy));
    move_by(cx, dx.into(), dy.into())
}

fn move_by(cx: &mut Context, dx: i16, dy: i16) -> Outcome<()> {
    let [x, y] = cx.get_array(work::MOUSE_POSITION);
    move_to(cx, x.saturating_add(dx), y.saturating_add(dy))
}

/// Puts the pointer as near to a place as its limits allow.
fn move_to(cx: &mut Context, x: i16, y: i16) -> Outcome<()> {
    let [left, top, right, bottom] = cx.get_array(work::MOUSE_LIMITS);
    let position = [x.min(right).max(left), y.min(bottom).max(top)];
    if position == cx.get_array(work::MOUSE_POSITION) {
        return Ok(());
    }
    pointer::change(cx, |cx| {
        cx.set_array(work::MOUSE_POSITION, position);
        Ok(())
    })
}

fn joyget(cx: &mut Context, port: u16) -> Outcome<u32> {
    Ok(cx.guest.read_u8(JOYSTICKS + 2 * u32::from(port & 1))?.into())
}

fn ms_init(cx: &mut Context) -> Outcome<i32> {
    show(cx, false)?;
    cx.state.mouse.motion = [0; 2];
    pointer::reset(cx)?;
    cx.set_array(work::MOUSE_LIMITS, screen::edges(cx));
    move_to(cx, 0, 0).map(|()| 0)
}

fn show(cx: &mut Context, shown: bool) -> Outcome<i32> {
    poll(cx)?;
    pointer::change(cx, |cx| {
        cx.set_array(work::MOUSE_SHOWN, [if shown { 0xFF } else { 0 }, 0]);
        Ok(())
    })?;
    Ok(0)
}

fn ms_curon(cx: &mut Context) -> Outcome<i32> {
    show(cx, true)
}

fn ms_curof(cx: &mut Context) -> Outcome<i32> {
    show(cx, false)
}

fn ms_stat(cx: &mut Context) -> u32 {
    if cx.get(work::MOUSE_SHOWN) == 0 { 0 } else { 0xFFFF }
}

fn ms_getdt(cx: &mut Context) -> Outcome<u32> {
    poll(cx)?;
    let [dx, dy] = std::mem::take(&mut cx.state.mouse.motion);
    let [left, right] = cx.get_array(work::MOUSE_BUTTONS);
    Ok(u32::from_be_bytes([dx as u8, dy as u8, left as u8, right as u8]))
}

fn ms_curgt(cx: &mut Context) -> Outcome<u32> {
    poll(cx)?;
    let [x, y] = cx.get_array(work::MOUSE_POSITION);
    Ok(pair(x as u16, y as u16))
}

fn coordinates(register: u32) -> (i16, i16) {
    let (x, y) = halves(register);
    (x as i16, y as i16)
}

fn ms_curst(cx: &mut Context, position: u32) -> Outcome<i32> {
    let ((x, y), [left, top, right, bottom]) =
        (coordinates(position), cx.get_array(work::MOUSE_LIMITS));
    if !(left..=right).contains(&x) || !(top..=bottom).contains(&y) {
        return Ok(-1);
    }
    move_to(cx, x, y).map(|()| 0)
}

fn ms_limit(cx: &mut Context, top_left: u32, bottom_right: u32) -> Outcome<i32> {
    let ((left, top), (right, bottom)) = (coordinates(top_left), coordinates(bottom_right));
    if left.min(top) < 0 || left >= right || top >= bottom || right >= 1024 || bottom >= 1008 {
        return Ok(-1);
    }
    cx.set_array(work::MOUSE_LIMITS, [left, top, right, bottom]);
    move_by(cx, 0, 0).map(|()| 0)
}

/// Gives the time that it took, 0 if the mouse was dragged first, or -1 past the limit.
fn await_button(cx: &mut Context, button: u16, limit: u16, down: bool) -> Outcome<i32> {
    poll(cx)?;
    wait::until(cx, |cx, start| {
        let cycles = (cx.guest.cpu.cycles() - start.time).0;
        let time = cycles * WAIT_UNITS_A_SECOND / u64::from(cx.guest.hardware.clock_hz());
        let [x, y] = cx.get_array(work::MOUSE_POSITION);
        if (cx.get(work::MOUSE_BUTTONS.nth((button != 0).into())) != 0) == down {
            Some(time.clamp(1, 0xFFFE) as i32)
        } else if x.abs_diff(start.mouse[0]).max(y.abs_diff(start.mouse[1])) >= DRAG_PIXELS {
            Some(0)
        } else {
            (limit != 0 && time >= limit.into()).then_some(-1)
        }
    })
}

fn ms_offtm(cx: &mut Context, button: u16, limit: u16) -> Outcome<i32> {
    await_button(cx, button, limit, false)
}

fn ms_ontm(cx: &mut Context, button: u16, limit: u16) -> Outcome<i32> {
    await_button(cx, button, limit, true)
}

fn ms_patst(cx: &mut Context, number: u16, shape: Address) -> i32 {
    pointer::define(cx, number, shape);
    0
}

fn ms_sel(cx: &mut Context, number: u16) -> Outcome<i32> {
    pointer::change(cx, |cx| pointer::select(cx, &[number], false)).map(|()| 0)
}

fn ms_sel2(cx: &mut Context, list: Address) -> Outcome<i32> {
    let mut numbers = Vec::new();
    for index in 0..pointer::ANIMATION_SHAPES {
        match cx.guest.read_u16(list + 2 * index)? {
            u16::MAX => break,
            number => numbers.push(number),
        }
    }
    pointer::change(cx, |cx| pointer::select(cx, &numbers, true)).map(|()| 0)
}

fn skey_mod(cx: &mut Context, mode: i16) -> i32 {
    if mode == 1 {
        cx.report_missing("the soft keyboard");
    }
    0
}
