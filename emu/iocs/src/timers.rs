//! Timer C's interrupt, and the four periodic jobs that it counts down in the work area.
//!
//! Programs put routines of their own into that table, and some replace the interrupt's handler and
//! call ours through it.

use crate::call::{Family, Stub, detour, stub};
use crate::mouse::tick as poll_mouse;
use crate::prelude::*;
use crate::work::{self, Timer};
use crate::{console, time};

pub(crate) const INTERRUPTS: &[Call] = calls![
    /// Timer C, a hundred times a second.
    0x45 TICK => tick(), 200;
];
/// The handler of timer C, to which a DOS may add work of its own.
pub const TICK: Stub = Family::EXCEPTION.stub(0x45);

pub(crate) const CONTINUATIONS: &[Call] = calls![
    /// Asks the mouse how it has moved.
    0x11 POLL_MOUSE => poll_mouse(), 60;
    /// Draws or erases the cursor.
    0x12 BLINK_CURSOR => blink_cursor(), 60;
    /// Counts the minutes since the start.
    0x13 COUNT_MINUTE => count_minute(), 60;
];

struct Job {
    timer: Timer,
    /// In hundredths of a second.
    period: u16,
    /// What the table has until a program changes it, and what that does.
    routine: Address,
    work: fn(&mut Context) -> Outcome<()>,
}

const fn routine(number: u8) -> Address {
    Family::CONTINUATION.stub(number).address()
}

const JOBS: [Job; 4] = [
    Job { timer: work::MOUSE_TIMER, period: 1, routine: routine(0x11), work: poll_mouse },
    Job { timer: work::CURSOR_TIMER, period: 50, routine: routine(0x12), work: blink_cursor },
    // The ROM stops the floppy drives' motors here.
    Job { timer: work::MOTOR_TIMER, period: 200, routine: stub::RTS, work: |_| Ok(()) },
    Job {
        timer: work::MINUTE_TIMER,
        period: time::TICKS_A_MINUTE,
        routine: routine(0x13),
        work: count_minute,
    },
];

pub(crate) fn boot(cx: &mut Context) {
    for Job { timer, period, routine, .. } in JOBS {
        cx.set(timer.period, period);
        cx.set(timer.countdown, period);
        cx.set(timer.routine, routine.0);
    }
}

fn tick(cx: &mut Context) -> Outcome<()> {
    let mut hooks = Vec::new();
    for Job { timer, routine, work, .. } in JOBS {
        let left = cx.get(timer.countdown).wrapping_sub(1);
        cx.set(timer.countdown, if left == 0 { cx.get(timer.period) } else { left });
        match Address(cx.get(timer.routine)) {
            _ if left != 0 => {}
            present if present == routine => work(cx)?,
            hook => hooks.push(hook),
        }
    }
    if hooks.is_empty() {
        return Ok(());
    }
    detour::call(cx, &hooks, stub::RTE)?;
    Err(Failure::Diverted)
}

#[expect(clippy::unnecessary_wraps, reason = "it is a job, and others can fail")]
fn blink_cursor(cx: &mut Context) -> Outcome<()> {
    console::blink(cx);
    Ok(())
}

#[expect(clippy::unnecessary_wraps, reason = "it is a job, and others can fail")]
fn count_minute(cx: &mut Context) -> Outcome<()> {
    cx.set(work::MINUTES, cx.get(work::MINUTES).wrapping_add(1));
    Ok(())
}
