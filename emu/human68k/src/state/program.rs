//! What debuggers need to know of a program in memory.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use x68kit_formats::Symbols;
use x68kit_m68k::Address;

use crate::drives::GuestPath;

/// A program that has been loaded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LoadedProgram {
    /// Its file.
    pub path: GuestPath,
    /// The CRC-32 of that file, which a snapshot of version 1 lacks.
    pub checksum: Option<u32>,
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
