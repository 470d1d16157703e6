//! The `x68kit` command, run as a user would.

mod build;
mod crash;
#[cfg(unix)]
mod full_disk;
mod gdb;
mod harness;
mod inspect;
mod manual;
mod pipelines;
#[cfg(all(feature = "window", target_os = "linux"))]
mod play;
mod profile;
mod run;
mod sandbox;
mod snapshot;
mod tiers;
mod trace;
mod tutorial;
mod wav;
