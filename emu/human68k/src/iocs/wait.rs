//! Calls that wait. A blocked call starts again from the top, so its start is remembered here.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use x68kit_m68k::Cycles;

use super::work;
use crate::call::prelude::*;

/// How things stood when a call began to wait.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Start {
    pub(super) time: Cycles,
    pub(super) mouse: [i16; 2],
    frame: u64,
}

/// By stack pointer, since an interrupt handler may wait while its program does.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Waiting(BTreeMap<u32, Start>);

/// Blocks the running call until `result` gives one.
pub(super) fn until<T>(
    cx: &mut Context,
    result: impl FnOnce(&Context, Start) -> Option<T>,
) -> Outcome<T> {
    let key = cx.guest.stack_pointer().0;
    let start = cx.os.iocs.waiting.0.remove(&key).unwrap_or_else(|| Start {
        time: cx.guest.cpu.cycles(),
        mouse: cx.get_array(work::MOUSE_POSITION),
        frame: cx.guest.hardware.frame_count(),
    });
    result(cx, start).ok_or_else(|| {
        cx.os.iocs.waiting.0.insert(key, start);
        Failure::Blocked
    })
}

/// Blocks the running call until vertical blanking next begins.
pub(super) fn for_blanking(cx: &mut Context) -> Outcome<()> {
    until(cx, |cx, start| (cx.guest.hardware.frame_count() != start.frame).then_some(()))
}
