//! The `x68kit` command, run as a user would.

mod bless;
mod build;
mod build_setups;
#[cfg(unix)]
mod c_programs;
mod config;
mod crash;
mod disks;
#[cfg(all(feature = "window", target_os = "linux"))]
mod display;
mod frames;
mod gdb;
mod guest_text;
mod harness;
mod help;
mod inspect;
#[cfg(unix)]
mod interrupts;
mod isolation;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(all(feature = "window", target_os = "linux"))]
mod manual;
#[cfg(target_os = "linux")]
mod outputs;
mod pack;
mod peripherals;
mod pipelines;
#[cfg(all(feature = "window", target_os = "linux"))]
mod play;
mod profile;
mod run;
mod sandbox;
mod saves;
mod snapshot;
mod tiers;
mod trace;
mod tutorial;
mod wav;
#[cfg(all(feature = "window", target_os = "linux"))]
mod wine;
