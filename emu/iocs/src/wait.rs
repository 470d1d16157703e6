//! Calls that wait. A blocked call starts again from the top, so its start is remembered here.

use crate::prelude::*;
use crate::state::WaitStart;
use crate::work;

/// Blocks the running call until `result` gives one.
pub(crate) fn until<T>(
    cx: &mut Context,
    result: impl FnOnce(&Context, WaitStart) -> Option<T>,
) -> Outcome<T> {
    let key = cx.guest.stack_pointer().0;
    let start = cx.state.waiting.0.remove(&key).unwrap_or_else(|| WaitStart {
        time: cx.guest.cpu.cycles(),
        mouse: cx.get_array(work::MOUSE_POSITION),
        frame: cx.guest.hardware.frame_count(),
    });
    result(cx, start).ok_or_else(|| {
        cx.state.waiting.0.insert(key, start);
        Failure::Blocked
    })
}

/// Blocks the running call until vertical blanking next begins.
pub(crate) fn for_blanking(cx: &mut Context) -> Outcome<()> {
    until(cx, |cx, start| (cx.guest.hardware.frame_count() != start.frame).then_some(()))
}
