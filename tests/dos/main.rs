//! Human68k, called by small assembly guests. [`script`] explains their shorthand.

mod batch;
mod boot;
mod console;
mod critical;
mod directories;
mod exec;
mod file_commands;
mod files;
mod handles;
mod hooks;
mod memory;
mod script;
mod system;
mod threads;
