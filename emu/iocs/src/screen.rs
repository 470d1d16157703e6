//! Screen modes, and the calls that work the video chips' registers.

use x68kit_hardware::TEXT_PLANE_BYTES;

use crate::prelude::*;
use crate::registers::pair;
use crate::{console, palette, ports, work};

pub(crate) const CALLS: &[Call] = calls![
    /// Records who uses the graphics or the text screen, and gives the old state.
    0x0E TGUSEMD => tgusemd(screen: D1, user: D2), 100;
    /// Sets the screen mode. With $100 added, nothing is cleared.
    0x10 CRTMOD => crtmod(mode: D1), 1_000;
    /// Sets the contrast, and gives the old one.
    0x11 CONTRAST => contrast(level: D1), 100;
    /// Scrolls a 4-bit graphics page (0-3) or the text screen (8), and gives the old position. 4-7 and 9 only ask.
    0x1D SCROLL => scroll(screen: D1, x: D2, y: D3), 200;
    /// Clears the graphics screen, loads its default palette and shows it.
    0x90 G_CLR_ON => g_clr_on(), 360_000;
    /// Sets the graphics memory mode, and gives the old one.
    0x91 G_MOD => g_mod(mode: D1), 200;
    /// Sets the video controller's priorities, and gives the old ones.
    0x92 PRIORITY => priority(value: D1), 100;
    /// Sets which layers are shown, and gives the old setting.
    0x93 CRTMOD2 => crtmod2(value: D1), 100;
];

/// 768x512 with a 1024x1024 plane of 16 colours.
pub(crate) const STARTING_MODE: i16 = 16;
const KEEP_CONTENTS: i16 = 0x100;
const CLEAR_TEXT_CYCLES: u64 = 160_000;

// A memory mode is the high byte of the CRTC's R20, and the video controller's first register.
const FULL_COLOUR: u8 = 3;
const LARGE_PLANE: u8 = 4;
const AS_BUFFER: u8 = 8;

/// A picture's size and timing.
struct Display {
    size: (u16, u16),
    /// The CRTC's R00 to R08.
    timing: [u16; 9],
    /// The low byte of R20.
    resolution: u8,
}

const fn display(size: (u16, u16), resolution: u8, timing: [u16; 9]) -> Display {
    Display { size, timing, resolution }
}

/// Those of modes 0 to 15, by the mode's two lowest bits, and then those of the later modes.
const DISPLAYS: [Display; 8] = [
    display((512, 512), 0x15, [91, 9, 17, 81, 567, 5, 40, 552, 27]),
    display((512, 512), 0x05, [75, 3, 5, 69, 259, 2, 16, 256, 44]),
    display((256, 256), 0x10, [45, 4, 6, 38, 567, 5, 40, 552, 27]),
    display((256, 256), 0x00, [37, 1, 0, 32, 259, 2, 16, 256, 36]),
    display((768, 512), 0x16, [137, 14, 28, 124, 567, 5, 40, 552, 27]),
    display((1024, 424), 0x16, [175, 15, 31, 159, 464, 7, 32, 456, 27]),
    display((1024, 848), 0x1A, [175, 15, 31, 159, 464, 7, 32, 456, 27]),
    display((640, 480), 0x17, [99, 11, 13, 93, 524, 1, 33, 513, 27]),
];
/// The memory mode of each four screen modes.
const MEMORY_MODES: [u8; 7] = [LARGE_PLANE, 0, 1, FULL_COLOUR, LARGE_PLANE, 1, FULL_COLOUR];

/// The display and the memory mode of a screen mode.
fn describe(mode: u8) -> Option<(&'static Display, u8)> {
    let mode = usize::from(mode);
    Some((&DISPLAYS[mode % 4 + if mode < 16 { 0 } else { 4 }], *MEMORY_MODES.get(mode / 4)?))
}

pub(crate) fn boot(cx: &mut Context) {
    const SYSTEM: u8 = 1;
    cx.set(work::DRAWING_PAGE, ports::GRAPHICS_VRAM.0);
    cx.set(work::PEN_COLOUR, 15);
    cx.set_array(work::SCREEN_USERS, [0, SYSTEM]);
}

/// The left, top, right and bottom of the picture in the present mode.
pub(crate) fn edges(cx: &Context) -> [i16; 4] {
    let (width, height) = describe(cx.get(work::SCREEN_MODE)).map_or(&DISPLAYS[0], |it| it.0).size;
    [0, 0, width as i16 - 1, height as i16 - 1]
}

/// `_CRTMOD`: sets the screen mode, or with -1 gives it.
pub fn crtmod(cx: &mut Context, mode: i16) -> Outcome<i32> {
    let old = cx.get(work::SCREEN_MODE);
    let number = u8::try_from(mode & !KEEP_CONTENTS).ok();
    let Some((number, (display, memory))) = number.and_then(|n| Some((n, describe(n)?))) else {
        return Ok(old.into());
    };
    cx.set(work::SCREEN_MODE, number);
    set_display(cx, display)?;
    // Graphics are left unusable and in 65,536 colours, unless they are kept on show.
    select_layout(cx, memory);
    cx.set(work::LAST_COLOUR, u16::MAX);
    set_memory_mode(cx, FULL_COLOUR)?;
    if mode & KEEP_CONTENTS == 0 {
        initialise(cx)?;
    }
    if cx.guest.read_u16(ports::LAYERS)? & ports::GRAPHICS_LAYERS == 0 {
        cx.set(work::LAST_COLOUR, 0);
    } else {
        make_usable(cx, memory)?;
    }
    Ok(old.into())
}

fn set_display(cx: &mut Context, display: &Display) -> Outcome<()> {
    let &Display { size: (width, height), timing, resolution } = display;
    cx.guest.write_u16(ports::crtc(ports::CRTC_MODE), resolution.into())?;
    cx.write_words(ports::crtc(0), &timing)?;
    cx.write_words(ports::crtc(ports::INTERRUPT_RASTER), &[0; 11])?;
    cx.write_words(ports::crtc(ports::TEXT_ACCESS), &[0x0033, 0, 0])?;
    // Only the mode of 256 dots at 15 kHz needs the length of a line. Wide modes have no sprites.
    let line = if resolution == 0 { timing[0] } else { 0xFF };
    let sprites = [line, timing[2] + 4, timing[6], resolution.into()];
    cx.write_words(ports::SPRITE_TIMING, &if width > 512 { [0xFF; 4] } else { sprites })?;

    console::fit(cx, width, height);
    cx.set(work::TEXT_PLANE, ports::TEXT_VRAM.0);
    cx.set_array(work::GRAPHICS_CLIP, edges(cx));
    cx.set_array(work::MOUSE_LIMITS, edges(cx));
    Ok(())
}

fn set_memory_mode(cx: &mut Context, memory: u8) -> Outcome<()> {
    cx.guest.write_u8(ports::crtc(ports::CRTC_MODE), memory)?;
    Ok(cx.guest.write_u16(ports::GRAPHICS_MODE, (memory & 7).into())?)
}

fn line_bytes(memory: u8) -> u32 {
    if memory & LARGE_PLANE == 0 { 1024 } else { 2048 }
}

/// Tells the work area how a memory mode is laid out, and gives its highest colour.
fn select_layout(cx: &mut Context, memory: u8) -> u16 {
    let (pages, last_colour) = match memory {
        0 => (4, 15),
        1 => (2, 255),
        FULL_COLOUR => (1, u16::MAX),
        _ => (1, 15),
    };
    cx.set(work::GRAPHICS_PAGES, pages);
    cx.set(work::GRAPHICS_LINE_BYTES, line_bytes(memory));
    last_colour
}

fn make_usable(cx: &mut Context, memory: u8) -> Outcome<()> {
    let last_colour = select_layout(cx, memory);
    cx.set(work::LAST_COLOUR, last_colour);
    set_memory_mode(cx, memory)
}

/// Leaves an empty console showing, and nothing else.
fn initialise(cx: &mut Context) -> Outcome<()> {
    if cx.guest.hardware.is_text_vram_used() {
        cx.guest.hardware.text_vram(cx.guest.cpu.cycles())[..2 * TEXT_PLANE_BYTES].fill(0);
    }
    cx.charge(CLEAR_TEXT_CYCLES);
    palette::load_text_defaults(cx)?;
    palette::load_graphics_defaults(cx)?;
    contrast(cx, -2)?;
    cx.guest.write_u16(ports::SPRITE_CONTROL, 0x0010)?;
    cx.guest.write_u16(ports::PRIORITY, 0x06E4)?;
    cx.guest.write_u16(ports::LAYERS, ports::TEXT_LAYER)?;
    set_memory_mode(cx, FULL_COLOUR | AS_BUFFER)
}

/// `_G_CLR_ON`: clears the graphics screen and shows it.
pub fn g_clr_on(cx: &mut Context) -> Outcome<i32> {
    cx.guest.hardware.graphics_vram(cx.guest.cpu.cycles()).fill(0);
    let memory = describe(cx.get(work::SCREEN_MODE)).map_or(LARGE_PLANE, |(_, memory)| memory);
    make_usable(cx, memory)?;
    cx.set(work::DRAWING_PAGE, ports::GRAPHICS_VRAM.0);
    palette::load_graphics_defaults(cx)?;
    cx.guest.write_u16(ports::LAYERS, ports::TEXT_LAYER | ports::GRAPHICS_LAYERS)?;
    Ok(0)
}

fn tgusemd(cx: &mut Context, screen: u8, user: i8) -> i32 {
    if screen > 1 {
        return -1;
    }
    let field = work::SCREEN_USERS.nth(screen.into());
    let old = cx.get(field);
    cx.set(field, if user == -1 { old } else { user as u8 });
    old.into()
}

fn contrast(cx: &mut Context, level: i8) -> Outcome<i32> {
    let old = cx.guest.read_u8(ports::CONTRAST)? & 0x0F;
    let level = match level {
        -1 => old,
        -2 => cx.guest.read_u8(ports::DEFAULT_CONTRAST)?,
        _ => level as u8,
    };
    cx.guest.write_u8(ports::CONTRAST, level & 0x0F)?;
    Ok(old.into())
}

fn scroll(cx: &mut Context, screen: u16, x: u16, y: u16) -> Outcome<u32> {
    let register = match screen {
        0..8 => ports::GRAPHICS_SCROLL + 2 * usize::from(screen % 4),
        _ => ports::TEXT_SCROLL,
    };
    let [old_x, old_y] = [register, register + 1].map(|n| cx.guest.hardware.crtc_register(n));
    if matches!(screen, 0..4 | 8) {
        cx.write_words(ports::crtc(register), &[x, y])?;
    }
    Ok(pair(old_x, old_y))
}

fn g_mod(cx: &mut Context, mode: i8) -> Outcome<i32> {
    let old = cx.guest.read_u8(ports::crtc(ports::CRTC_MODE))?;
    if mode != -1 {
        set_memory_mode(cx, old & !7 | mode as u8 & 7)?;
        cx.set(work::GRAPHICS_LINE_BYTES, line_bytes(mode as u8));
    }
    Ok(old.into())
}

fn priority(cx: &mut Context, value: i16) -> Outcome<i32> {
    cx.exchange(ports::PRIORITY, unless_query(value))
}

fn crtmod2(cx: &mut Context, value: i16) -> Outcome<i32> {
    cx.exchange(ports::LAYERS, unless_query(value))
}

/// A word argument as it is meant: -1 asks, and all else is unsigned.
fn unless_query(value: i16) -> i32 {
    if value == -1 { -1 } else { (value as u16).into() }
}
