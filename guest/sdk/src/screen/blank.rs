//! Waiting for the vertical blank.

use crate::interrupt::mfp::{self, Channel};
use crate::sys::{supervisor, without_interrupts};

/// Waits until the display has finished a frame, which it does 55.46 times a second, or 61.46 at
/// 15 kHz.
///
/// What changes in the 1.7 ms that follow appears whole in the next frame. A handler that runs then
/// takes its share of that time, but even one that outlasts the blank makes this miss no frame.
pub fn wait_for_blank() {
    supervisor(|| {
        if mfp::fires_at_blank() {
            wait_for_edge();
        } else {
            // Other code has the MFP watch for the start of the display, so only the pin can tell.
            while !mfp::is_displaying() {}
            while mfp::is_displaying() {}
        }
    });
}

/// While its channel is enabled but masked, the MFP remembers an edge that the CPU is too busy to see.
fn wait_for_edge() {
    let channel = Channel::VerticalDisplay;
    let (was_enabled, was_unmasked) = (channel.is_enabled(), channel.is_unmasked());
    let set = |enabled, unmasked| {
        without_interrupts(|| {
            channel.set_enabled(enabled);
            channel.set_unmasked(unmasked);
        });
    };
    without_interrupts(|| channel.clear_pending());
    set(true, false);
    while !channel.is_pending() {}
    // If the channel has a handler, that runs now.
    set(was_enabled, was_unmasked);
}
