//! The IOCS: the `trap #15` calls, a group to a file, and the system's interrupt handlers.
//!
//! The calls work the emulated chips through their registers, as the ROM does, and keep their state
//! in the [work area](work). So a program can mix them freely with direct access to either.

mod absent;
mod charset;
mod console;
mod dma;
mod font;
mod geometry;
mod graphics;
mod interrupts;
mod keyboard;
mod keymap;
mod mouse;
mod palette;
mod ports;
mod registers;
mod screen;
mod screen_text;
mod sound;
mod sprites;
mod system;
mod text_planes;
mod time;
mod wait;
mod work;

use serde::{Deserialize, Serialize};

pub(crate) use self::console::{draw_text, set_rows};
pub(crate) use self::keyboard::{b_sftsns, clear_keys, peek_key, take_key};
pub(crate) use self::screen::{crtmod, g_clr_on};
use crate::call::prelude::*;

pub(crate) const TABLES: &[&[Call]] = &[
    absent::CALLS,
    absent::POLLS,
    charset::CALLS,
    console::CALLS,
    dma::CALLS,
    font::CALLS,
    graphics::DRAWING_CALLS,
    graphics::IMAGE_CALLS,
    graphics::PAGE_CALLS,
    interrupts::CALLS,
    keyboard::CALLS,
    mouse::CALLS,
    palette::CALLS,
    screen::CALLS,
    sound::CALLS,
    sprites::CALLS,
    system::CALLS,
    text_planes::CALLS,
    time::CALLS,
];

/// The handlers of the interrupts that the system enables.
pub(crate) const INTERRUPTS: &[&[Call]] = &[TICK, keyboard::INTERRUPTS, sound::INTERRUPTS];
pub(crate) const CONTINUATIONS: &[Call] = sound::CONTINUATIONS;

const TICK: &[Call] = calls![
    /// Timer C, a hundred times a second.
    0x45 TICK => tick(), 200;
];

/// What the IOCS keeps outside guest memory.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct State {
    console: console::State,
    graphics: graphics::State,
    mouse: mouse::State,
    sound: sound::State,
    user_glyphs: font::UserGlyphs,
    waiting: wait::Waiting,
}

/// Does what the IPL does before it loads the operating system.
pub(crate) fn boot(cx: &mut Context) -> Outcome<()> {
    keyboard::key_init(cx, 0)?;
    screen::crtmod(cx, screen::STARTING_MODE)?;
    console::boot(cx);
    sound::boot(cx)?;
    system::boot(cx);
    time::boot(cx);
    Ok(())
}

fn tick(cx: &mut Context) -> Outcome<()> {
    time::tick(cx);
    console::tick(cx);
    mouse::tick(cx);
    crate::dos::threads::tick(cx)
}
