//! The alarm's settings, which SRAM keeps. Nothing here switches the machine on or off by them.

use crate::prelude::*;

pub(crate) const CALLS: &[Call] = calls![
    /// Switches the alarm off or on, and tells whether it is on. It never goes off here.
    0x5D ALARMMOD => alarmmod(mode: D1), 200;
    /// Sets the alarm and switches it on. It never goes off here.
    0x5E ALARMSET => alarmset(time: D1, minutes: D2, action: A1), 600;
    /// The alarm's action, with its time in d1 and its minutes in d2.
    0x5F ALARMGET => alarmget(), 100;
];

/// How long the machine stays on, less one.
const MINUTES: Address = Address(0xED_0014);
const ACTION: Address = Address(0xED_001E);
const TIME: Address = Address(0xED_0022);
/// Holds [`OFF`] or 0.
const SWITCH: Address = Address(0xED_0026);
const OFF: u8 = 7;

const SRAM_KEY: Address = Address(0xE8_E00D);
const UNLOCK: u8 = 0x31;

fn store(cx: &mut Context, place: Address, bytes: &[u8]) -> Outcome<()> {
    cx.guest.write_u8(SRAM_KEY, UNLOCK)?;
    cx.guest.write_bytes(place, bytes)?;
    Ok(cx.guest.write_u8(SRAM_KEY, 0)?)
}

fn alarmmod(cx: &mut Context, mode: u8) -> Outcome<u32> {
    if let Some(&switch) = [OFF, 0].get(usize::from(mode)) {
        store(cx, SWITCH, &[switch])?;
    }
    Ok((!cx.guest.read_u8(SWITCH)? & 1).into())
}

fn alarmset(cx: &mut Context, time: u32, minutes: u32, action: Address) -> Outcome<i32> {
    for (place, value) in [(ACTION, action.0), (TIME, time), (MINUTES, minutes.wrapping_sub(1))] {
        store(cx, place, &value.to_be_bytes())?;
    }
    store(cx, SWITCH, &[0]).map(|()| 0)
}

fn alarmget(cx: &mut Context) -> Outcome<u32> {
    let (time, minutes) = (cx.guest.read_u32(TIME)?, cx.guest.read_u32(MINUTES)?);
    cx.guest.cpu.set_d(1, time);
    cx.guest.cpu.set_d(2, minutes.wrapping_add(1));
    Ok(cx.guest.read_u32(ACTION)?)
}
