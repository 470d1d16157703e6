//! The blinking cursor, which inverts a cell in both of the console's planes.

use x68kit_hardware::{ConsoleEdit, TextWindow};

use super::grid;
use crate::prelude::*;
use crate::state::{Cursor, CursorShape};
use crate::work;

/// The cursor spends this many hundredths of a second in each phase.
pub(super) const BLINK_PERIOD: u16 = 50;
/// Once erased, it stays away for this many.
const RETURN_DELAY: u16 = 5;
const ON: u8 = 0xFF;

fn invert(cx: &mut Context, (window, column, row): (TextWindow, usize, usize)) {
    let edit = ConsoleEdit::Invert(column, row, cx.state.console.cursor.shape);
    cx.guest.hardware.edit_console(window, edit, cx.guest.cpu.cycles());
}

/// Takes the cursor off the screen. If it is on, it comes back shortly.
pub(super) fn erase(cx: &mut Context) {
    if let Some(cell) = cx.state.console.cursor.drawn_at.take() {
        invert(cx, cell);
    }
    cx.set(work::BLINK_COUNTDOWN, RETURN_DELAY);
}

/// Lets a hundredth of a second pass.
pub(crate) fn tick(cx: &mut Context) {
    if let countdown @ 2.. = cx.get(work::BLINK_COUNTDOWN) {
        return cx.set(work::BLINK_COUNTDOWN, countdown - 1);
    }
    let on = cx.get(work::CURSOR_ON) != 0 && cx.get(work::CURSOR_FORBIDDEN) == 0;
    let Cursor { blinks, drawn_at, .. } = cx.state.console.cursor;
    if drawn_at.is_some() && (blinks || !on) {
        erase(cx);
    } else if drawn_at.is_none() && on {
        let window = grid::window(cx);
        let column = usize::from(cx.get(work::COLUMN)).min(window.columns() - 1);
        let cell = (window, column, cx.get(work::ROW).into());
        cx.state.console.cursor.drawn_at = Some(cell);
        invert(cx, cell);
    }
    cx.set(work::BLINK_COUNTDOWN, cx.get(work::BLINK_PERIOD));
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
