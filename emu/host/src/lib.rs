//! The computer that x68kit runs on: its files and folders, its clock, and the user's saved data.
//!
//! No other crate of the emulator touches any of these, so all of them build for a browser.
//!
//! This crate is internal to x68kit. The supported library is `x68kit-machine`.

pub mod file;
mod folder;
mod mount;
pub mod reserved;
pub mod saves;

use std::time::SystemTime;

use x68kit_formats::DateTime;

pub use mount::{OnHost, is_volume, mount, read_volume};

/// What the wall clock reads.
pub fn now() -> DateTime {
    DateTime::from_system_time(SystemTime::now())
}
