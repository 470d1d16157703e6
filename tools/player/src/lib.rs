//! What a window, a web page and a headless run share: driving a machine frame by frame, with input
//! from a script or from a person, at the real machine's speed and with its sound.
//!
//! Nothing here uses files, threads or a clock, so it builds for `wasm32-unknown-unknown`.
//!
//! This crate is internal to x68kit. The supported library is `x68kit-machine`.

mod audio_queue;
mod emulator;
mod floppies;
pub mod input;
pub mod keys;
mod launch;
mod pacing;
mod playback;
mod recording;
mod script;

pub use audio_queue::AudioQueue;
pub use emulator::{Emulator, Progress};
pub use floppies::{drive_for_new_floppy, next_floppy};
pub use launch::Launch;
pub use pacing::{FAST_FORWARD_SPEED, Pacer};
pub use playback::{Limits, Playback, StepResult, Stop};
pub use recording::Recording;
pub use script::{SavesTooLarge, Script, ScriptError};
