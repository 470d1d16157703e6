//! Test cases, pictures and reports for x68kit.
//!
//! This crate is internal to x68kit. The supported library is `x68kit-machine`.

mod animation;
mod bless;
mod case;
mod check;
mod diff;
mod files;
mod observation;
mod parallel;
mod picture;
mod report;
mod scratch;
mod sound;
mod suite;
mod trial;
mod unit_tests;

pub use animation::Animation;
pub use case::{GuestCrate, files_of, find_cases, guest_crate_of};
pub use picture::Picture;
pub use report::{Report, TestName, TestTarget, Verdict, junit_xml};
pub use sound::WAV_FORMAT;
pub use suite::{Suite, Tools};
