//! Puts a program into memory and makes a process of it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use x68kit_formats::Symbols;

use crate::call::prelude::*;
use crate::drives::GuestPath;

/// A program that is in memory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LoadedProgram {
    /// Its file.
    pub path: GuestPath,
    /// Where its text starts.
    pub load: Address,
    /// The size of its text, data and bss.
    pub size: u32,
    /// The address that its text was linked for. A symbol is at `address - base + load`.
    pub base: u32,
    /// Its symbols, as linked.
    pub symbols: Arc<Symbols>,
    /// The header of the memory block that holds it.
    pub block: Address,
}
