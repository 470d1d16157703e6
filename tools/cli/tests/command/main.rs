//! The `x68kit` command, run as a user would.

mod harness;
mod inspect;
mod output_files;
mod pipelines;
#[cfg(all(feature = "window", target_os = "linux"))]
mod play;
mod run;
mod sandbox;
mod tutorial;
