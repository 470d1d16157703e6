//! The `x68kit` command, run as a user would.

mod harness;
mod run;
mod sandbox;
