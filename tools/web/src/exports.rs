//! The functions that JavaScript calls. They hand out addresses, and never follow one.
#![expect(unsafe_code, reason = "an export needs `no_mangle`; no other symbol starts with x68kit_")]

use std::cell::RefCell;

use serde_json::json;
use x68kit_formats::printable;

use crate::bytes::{BUFFERS, attach};
use crate::player::Player;
use crate::speaker::Speaker;

thread_local! {
    static PLAYER: RefCell<Player> = RefCell::default();
    static SPEAKER: RefCell<Speaker> = RefCell::default();
}

/// Forgets all buffers, before those of a request are added.
#[unsafe(no_mangle)]
extern "C" fn x68kit_clear() {
    BUFFERS.take();
}

/// Adds a buffer for the page to fill, and gives its number.
#[unsafe(no_mangle)]
extern "C" fn x68kit_add(length: usize) -> usize {
    attach(vec![0; length])
}

#[unsafe(no_mangle)]
extern "C" fn x68kit_address(buffer: usize) -> *mut u8 {
    BUFFERS.with_borrow_mut(|buffers| buffers[buffer].as_mut_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn x68kit_length(buffer: usize) -> usize {
    BUFFERS.with_borrow(|buffers| buffers[buffer].len())
}

/// Serves the request whose JSON is in the last buffer, at `now` milliseconds. Gives the number of
/// the buffer that has the reply. If this traps, the first buffer may have a panic's message.
#[unsafe(no_mangle)]
extern "C" fn x68kit_request(now: f64) -> usize {
    std::panic::set_hook(Box::new(|panic| BUFFERS.set(vec![panic.to_string().into_bytes()])));
    let text = BUFFERS.with_borrow_mut(Vec::pop).unwrap_or_default();
    let request = serde_json::from_slice(&text);
    BUFFERS.set(vec![Vec::new()]);
    let now = std::time::Duration::from_secs_f64(now / 1000.0);
    let reply = PLAYER.with_borrow_mut(|player| {
        let outcome = request.map_err(Into::into).and_then(|request| player.serve(request, now));
        let must_save = player.has_unwritten_saves();
        match outcome.map_err(|error| printable::text(&format!("{error:#}"))) {
            Ok(value) => json!({ "value": value, "mustSave": must_save }),
            Err(error) => json!({ "error": error, "mustSave": must_save }),
        }
    });
    attach(reply.to_string().into_bytes())
}

/// Plays the last buffer. See [`Speaker::push`].
#[unsafe(no_mangle)]
extern "C" fn x68kit_play(follows_on: bool, device_period: f64) -> u32 {
    let samples = BUFFERS.with_borrow_mut(Vec::pop).unwrap_or_default();
    let period = std::time::Duration::from_secs_f64(device_period);
    SPEAKER.with_borrow_mut(|speaker| speaker.push(&samples, follows_on, period))
}

/// See [`Speaker::pull`].
#[unsafe(no_mangle)]
extern "C" fn x68kit_listen(count: usize, rate: u32) -> *const f32 {
    SPEAKER.with_borrow_mut(|speaker| speaker.pull(count, rate).as_ptr())
}
