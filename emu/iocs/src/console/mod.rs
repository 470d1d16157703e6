//! The text console, which draws in text planes 0 and 1.
//!
//! What these calls print also goes to the host's stdout. What they do besides, such as moving the
//! cursor, goes there as escape codes only if a person is watching.

mod cursor;
mod grid;
mod output;
mod stream;

use std::fmt;

use x68kit_hardware::{CELL_HEIGHT, TextWindow};

pub(crate) use self::cursor::blink;
use self::grid::{Extent, Grid, REVERSE, WHITE};
pub(crate) use self::output::CALLS as OUTPUT_CALLS;
pub use self::output::print;
pub use self::stream::Unclaimed;
use crate::call::{InputSource, Stream};
use crate::ports::TEXT_LINE_BYTES;
use crate::prelude::*;
use crate::registers::{halves, pair};
use crate::state::BLOCK;
use crate::work;

pub(crate) const CALLS: &[Call] = calls![
    /// Resumes the cursor.
    0x1E B_CURON => b_curon(), 100;
    /// Suspends the cursor.
    0x1F B_CUROFF => b_curoff(), 100;
    /// Sets the attribute, and gives the old one.
    0x22 B_COLOR => b_color(attribute: D1), 80;
    /// Moves the cursor, and gives its old position.
    0x23 B_LOCATE => b_locate(column: D1, row: D2), 200;
    /// Moves down a row, scrolling.
    0x24 B_DOWN_S => b_down_s(), 200;
    /// Moves up a row, scrolling.
    0x25 B_UP_S => b_up_s(), 200;
    /// Moves up, if there is room.
    0x26 B_UP => b_up(count: D1), 200;
    /// Moves down.
    0x27 B_DOWN => b_down(count: D1), 200;
    /// Moves right.
    0x28 B_RIGHT => b_right(count: D1), 200;
    /// Moves left.
    0x29 B_LEFT => b_left(count: D1), 200;
    /// Erases all or part of the console.
    0x2A B_CLR_ST => b_clr_st(extent: D1), 200;
    /// Erases all or part of the line.
    0x2B B_ERA_ST => b_era_st(extent: D1), 200;
    /// Inserts lines.
    0x2C B_INS => b_ins(count: D1), 200;
    /// Deletes lines.
    0x2D B_DEL => b_del(count: D1), 200;
    /// Places and sizes the console.
    0x2E B_CONSOL => b_consol(origin: D1, size: D2), 300;
    /// Sets the cursor's look. Scrolling is never smooth.
    0xAD B_CONMOD => b_conmod(mode: D1, value: D2), 200;
    /// Allows and shows the cursor.
    0xAE OS_CURON => os_curon(), 100;
    /// Hides and forbids the cursor.
    0xAF OS_CUROF => os_curof(), 100;
];

/// A text plane has this many cells across, and this many down.
const PLANE_CELLS: (usize, usize) = (128, 64);
/// In `_B_CONSOL`, leaves a setting as it is.
const KEEP: u32 = u32::MAX;

pub(crate) fn boot(cx: &mut Context) {
    cx.set(work::ATTRIBUTE, WHITE);
    output::exesc(cx, Address(0));
    cursor::allow(cx, true);
}

/// Makes the console this many pixels wide and high, at the top left, with the cursor at home.
pub(crate) fn fit(cx: &mut Context, width: u16, height: u16) {
    place(cx, 0, pair(width / 8 - 1, height / CELL_HEIGHT as u16 - 1));
}

/// Makes the console scroll within these rows of the screen, and homes the cursor.
pub fn set_rows(cx: &mut Context, top: u16, rows: u16) {
    let origin = pair(0, top * CELL_HEIGHT as u16);
    place(cx, origin, pair(cx.get(work::LAST_COLUMN), rows - 1));
}

/// Gives the screen's last row up or takes it back, so that the console has this many. The text
/// scrolls if the cursor is in the way.
pub fn resize(cx: &mut Context, rows: u16) {
    Grid::edit(cx, |grid| {
        if grid.row >= rows.into() {
            grid.down_scrolling();
        }
    });
    set_rows(cx, 0, rows);
}

/// Clears a row of the screen, from edge to edge.
pub fn clear_row(cx: &mut Context, row: usize) {
    cursor::erase(cx);
    let window = TextWindow::new(0, PLANE_CELLS.0, PLANE_CELLS.1);
    Grid { cx, window, column: 0, row, attribute: WHITE }.erase_in_line(Extent::All);
}

/// The stream for what a call is about to print.
fn output_stream(cx: &mut Context) -> Stream {
    let Some(relay) = &mut cx.state.relay else { return Stream::Stdout };
    relay.has_printed = true;
    relay.stream
}

/// Has the host's terminal follow a call, unless the user is at the emulated screen instead.
fn mirror(cx: &mut Context, sequence: fmt::Arguments) -> Outcome<()> {
    if cx.host.is_terminal(Stream::Stdout) && cx.host.input_source() != InputSource::Keyboard {
        cx.write_host(Stream::Stdout, format!("\x1B{sequence}").as_bytes())?;
    }
    Ok(())
}

/// The cursor's column in the high word, and its row in the low.
pub fn position(cx: &Context) -> i32 {
    pair(cx.get(work::COLUMN), cx.get(work::ROW)) as i32
}

/// The parameter of `ESC [ m` that selects an attribute.
fn attribute_parameter(attribute: u8) -> u8 {
    attribute % REVERSE + if attribute & REVERSE == 0 { 30 } else { 40 }
}

fn b_color(cx: &mut Context, attribute: i16) -> Outcome<i32> {
    let old = cx.get(work::ATTRIBUTE);
    match attribute {
        -1 => {}
        0..16 => {
            cx.set(work::ATTRIBUTE, attribute as u8);
            mirror(cx, format_args!("[{}m", attribute_parameter(attribute as u8)))?;
        }
        _ => return Ok(-1),
    }
    Ok(old.into())
}

fn b_locate(cx: &mut Context, column: i16, row: i16) -> Outcome<i32> {
    let old = position(cx);
    if column == -1 {
        cx.guest.cpu.set_d(1, old as u32);
        return Ok(old);
    }
    if !Grid::edit(cx, |grid| grid.locate(column as usize, row as usize)) {
        return Ok(-1);
    }
    mirror(cx, format_args!("[{};{}H", row + 1, column + 1))?;
    Ok(old)
}

fn b_down_s(cx: &mut Context) -> Outcome<i32> {
    Grid::edit(cx, Grid::down_scrolling);
    // Programs end lines this way, so a pipe needs it too.
    let stream = output_stream(cx);
    cx.write_host(stream, b"\n")?;
    Ok(0)
}

fn b_up_s(cx: &mut Context) -> Outcome<i32> {
    Grid::edit(cx, Grid::up_scrolling);
    mirror(cx, format_args!("M")).map(|()| 0)
}

/// Does what `ESC [`, a number and `letter` does.
fn sequence(cx: &mut Context, number: u8, letter: u8) -> Outcome<i32> {
    Grid::edit(cx, |grid| grid.sequence(number.to_string().as_bytes(), letter));
    mirror(cx, format_args!("[{number}{}", char::from(letter))).map(|()| 0)
}

fn b_up(cx: &mut Context, count: u8) -> Outcome<i32> {
    if u16::from(count.max(1)) > cx.get(work::ROW) { Ok(-1) } else { sequence(cx, count, b'A') }
}

fn b_down(cx: &mut Context, count: u8) -> Outcome<i32> {
    sequence(cx, count, b'B')
}

fn b_right(cx: &mut Context, count: u8) -> Outcome<i32> {
    sequence(cx, count, b'C')
}

fn b_left(cx: &mut Context, count: u8) -> Outcome<i32> {
    sequence(cx, count, b'D')
}

fn b_clr_st(cx: &mut Context, extent: u8) -> Outcome<i32> {
    Extent::from_code(extent.into()).map_or(Ok(-1), |_| sequence(cx, extent, b'J'))
}

fn b_era_st(cx: &mut Context, extent: u8) -> Outcome<i32> {
    Extent::from_code(extent.into()).map_or(Ok(-1), |_| sequence(cx, extent, b'K'))
}

fn b_ins(cx: &mut Context, count: u8) -> Outcome<i32> {
    sequence(cx, count, b'L')
}

fn b_del(cx: &mut Context, count: u8) -> Outcome<i32> {
    sequence(cx, count, b'M')
}

fn b_curon(cx: &mut Context) {
    cursor::switch(cx, true);
}

fn b_curoff(cx: &mut Context) {
    cursor::switch(cx, false);
}

fn os_curon(cx: &mut Context) -> Outcome<i32> {
    cursor::allow(cx, true);
    mirror(cx, format_args!("[>5l")).map(|()| 0)
}

fn os_curof(cx: &mut Context) -> Outcome<i32> {
    cursor::allow(cx, false);
    mirror(cx, format_args!("[>5h")).map(|()| 0)
}

/// Gives the old origin and size.
fn place(cx: &mut Context, origin: u32, size: u32) -> [u32; 2] {
    let offset = cx.get(work::CONSOLE_OFFSET) as usize;
    let old_origin = pair((offset % TEXT_LINE_BYTES * 8) as u16, (offset / TEXT_LINE_BYTES) as u16);
    let old_size = pair(cx.get(work::LAST_COLUMN), cx.get(work::LAST_ROW));
    if origin != KEEP {
        let (x, y) = halves(origin & 0x03F8_03FC);
        cx.set(work::CONSOLE_OFFSET, u32::from(y) * TEXT_LINE_BYTES as u32 + u32::from(x / 8));
    }
    if size != KEEP {
        let (last_column, last_row) = halves(size);
        cx.set(work::LAST_COLUMN, last_column % PLANE_CELLS.0 as u16);
        cx.set(work::LAST_ROW, last_row % PLANE_CELLS.1 as u16);
    }
    if origin != KEEP || size != KEEP {
        Grid::edit(cx, |grid| grid.locate(0, 0));
    }
    [old_origin, old_size]
}

fn b_consol(cx: &mut Context, origin: u32, size: u32) -> i32 {
    let [origin, size] = place(cx, origin, size);
    cx.guest.cpu.set_d(1, origin);
    cx.guest.cpu.set_d(2, size);
    0
}

fn b_conmod(cx: &mut Context, mode: u16, value: u32) -> Outcome<i32> {
    match mode {
        0 | 1 => cx.state.console.cursor.blinks = mode == 0,
        2 if value as u16 == 0 => cursor::set_shape(cx, BLOCK),
        // The high word has the first line to draw, and the low word a line for each plane.
        2 => {
            let (top, lines) = halves(value);
            let plane = |line| std::array::from_fn(|y| if y < top.into() { 0 } else { line });
            cursor::set_shape(cx, lines.to_be_bytes().map(plane));
        }
        3 => {
            let mut shape = BLOCK;
            let pattern = cx.guest.read_bytes(Address(value), size_of_val(&shape) as u32)?;
            shape.as_flattened_mut().copy_from_slice(&pattern);
            cursor::set_shape(cx, shape);
        }
        16..=18 => log::debug!("_B_CONMOD mode {mode} is ignored: scrolling is never smooth"),
        _ => return Ok(-1),
    }
    Ok(0)
}
