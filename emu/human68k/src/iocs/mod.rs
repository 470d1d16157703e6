//! The IOCS: the `trap #15` calls, a group to a file, and the system's interrupt handlers.
//!
//! The calls work the emulated chips through their registers, as the ROM does, and keep their state
//! in the [work area](work). So a program can mix them freely with direct access to either.

mod charset;
pub(crate) mod console;
mod font;
pub(crate) mod keyboard;
mod keymap;
mod palette;
mod ports;
pub(crate) mod screen;
mod screen_text;
mod system;
mod time;
mod work;

use serde::{Deserialize, Serialize};

pub(crate) use self::console::draw_text;
pub(crate) use self::keyboard::{clear_keys, peek_key, take_key};
use crate::call::prelude::*;

pub(crate) const TABLES: &[&[Call]] = &[
    console::CALLS,
    font::CALLS,
    keyboard::CALLS,
    palette::CALLS,
    screen::CALLS,
    system::CALLS,
    time::CALLS,
];

/// The handlers of the interrupts that the system enables.
pub(crate) const INTERRUPTS: &[&[Call]] = &[TICK, keyboard::INTERRUPTS];
pub(crate) const CONTINUATIONS: &[Call] = &[];

const TICK: &[Call] = calls![
    /// Timer C, a hundred times a second.
    0x45 TICK => tick(), 200;
];

/// What the IOCS keeps outside guest memory.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct State {
    console: console::State,
    user_glyphs: font::UserGlyphs,
}

/// Does what the IPL does before it loads the operating system.
pub(crate) fn boot(cx: &mut Context) -> Outcome<()> {
    keyboard::key_init(cx, 0)?;
    screen::crtmod(cx, screen::STARTING_MODE)?;
    console::boot(cx);
    time::boot(cx);
    Ok(())
}

fn tick(cx: &mut Context) {
    time::tick(cx);
    console::tick(cx);
}

/// Two words in one register.
fn pair(high: u16, low: u16) -> u32 {
    u32::from(high) << 16 | u32::from(low)
}

/// The high and the low word of a register.
fn halves(long: u32) -> (u16, u16) {
    ((long >> 16) as u16, long as u16)
}
