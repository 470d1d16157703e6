//! The blinking cursor, which inverts a cell in both of the console's planes.

use x68kit_hardware::{ConsoleEdit, TextWindow};

use super::grid;
use crate::prelude::*;
use crate::state::CursorShape;
use crate::work;

/// Once erased, the cursor stays away for this many hundredths of a second.
const RETURN_DELAY: u16 = 5;
const ON: u8 = 0xFF;

fn present_cell(cx: &Context) -> (TextWindow, usize, usize) {
    let window = grid::window(cx);
    (window, usize::from(cx.get(work::COLUMN)).min(window.columns() - 1), cx.get(work::ROW).into())
}

/// A console driver shares the work area's flag with us, so it may have drawn or erased the cursor.
fn toggle(cx: &mut Context) {
    let is_drawn = cx.get(work::CURSOR_DRAWN) != 0;
    let drawn_at = cx.state.console.cursor.drawn_at.take().filter(|_| is_drawn);
    let cell @ (window, column, row) = drawn_at.unwrap_or_else(|| present_cell(cx));
    let edit = ConsoleEdit::Invert(column, row, cx.state.console.cursor.shape);
    cx.guest.hardware.edit_console(window, edit, cx.guest.cpu.cycles());
    cx.state.console.cursor.drawn_at = (!is_drawn).then_some(cell);
    cx.set(work::CURSOR_DRAWN, if is_drawn { 0 } else { ON });
}

/// Takes the cursor off the screen. If it is on, it comes back shortly.
pub(super) fn erase(cx: &mut Context) {
    if cx.get(work::CURSOR_DRAWN) != 0 {
        toggle(cx);
    }
    cx.set(work::CURSOR_TIMER.countdown, RETURN_DELAY);
}

/// Goes to the cursor's other phase.
pub(crate) fn blink(cx: &mut Context) {
    let on = cx.get(work::CURSOR_ON) != 0 && cx.get(work::CURSOR_FORBIDDEN) == 0;
    let is_drawn = cx.get(work::CURSOR_DRAWN) != 0;
    if is_drawn != on || on && cx.state.console.cursor.blinks {
        toggle(cx);
    }
}

/// Suspends or resumes the cursor, unless it is forbidden.
pub(super) fn switch(cx: &mut Context, on: bool) {
    erase(cx);
    if cx.get(work::CURSOR_FORBIDDEN) == 0 {
        cx.set(work::CURSOR_ON, if on { ON } else { 0 });
    }
}

/// Allows and shows the cursor, or hides and forbids it.
pub(super) fn allow(cx: &mut Context, allowed: bool) {
    cx.set(work::CURSOR_FORBIDDEN, 0);
    switch(cx, allowed);
    cx.set(work::CURSOR_FORBIDDEN, if allowed { 0 } else { ON });
}

pub(super) fn set_shape(cx: &mut Context, shape: CursorShape) {
    erase(cx);
    cx.state.console.cursor.shape = shape;
}
