//! The `x68kit` command, run as a user would.

mod build;
#[cfg(unix)]
mod full_disk;
mod crash;
mod gdb;
mod harness;
mod inspect;
mod pipelines;
#[cfg(all(feature = "window", target_os = "linux"))]
mod play;
mod profile;
mod run;
mod sandbox;
mod tutorial;
mod wav;
mod snapshot;
mod trace;
