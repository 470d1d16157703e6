//! Human68k 3.02: the `$FFnn` calls, a group to a file, and the structures behind them.
//!
//! What programs read directly is kept in guest memory and nowhere else: the memory chain, the
//! PSPs, the environment, the vectors. What belongs to the host's files is kept in [`State`], and
//! mirrored into the work area.

#![expect(clippy::needless_pass_by_value, reason = "calls are handed their arguments by value")]

mod clock;
mod common;
mod error;
mod io;
mod memory;
mod process;
pub(crate) mod shell;
mod storage;
mod system;
pub(crate) mod threads;
pub(crate) mod work;

use serde::{Deserialize, Serialize};

pub(crate) use error::DosError;
pub(crate) use io::connect;
pub(crate) use io::driver;
pub use process::LoadedProgram;

use crate::boot::{BootConfig, LoadError};
use crate::call::{Call, Context, missing_calls};

pub(crate) const TABLES: &[&[Call]] = &[
    clock::CALLS,
    common::CALLS,
    io::console::CALLS,
    io::control::CALLS,
    io::function_keys::CALLS,
    io::lines::CALLS,
    io::locks::CALLS,
    io::screen::CALLS,
    io::transfer::CALLS,
    io::handles::CALLS,
    memory::CALLS,
    process::environment::CALLS,
    process::exec::CALLS,
    process::exit::CALLS,
    process::psp::CALLS,
    storage::directories::CALLS,
    storage::drives::CALLS,
    storage::fields::CALLS,
    storage::files::CALLS,
    storage::search::CALLS,
    system::CALLS,
    threads::CALLS,
    MISSING,
];

const MISSING: &[Call] = missing_calls![
    /// There is no kana-kanji converter to show a window for.
    0x18 HENDSP;
    /// There is no kana-kanji converter.
    0x22 KNJCTRL;
    /// The system has no 68000 code to patch.
    0xAB OS_PATCH;
    /// Host drives have no sectors.
    0xF3 DISKRED;
    /// Host drives have no sectors.
    0xF4 DISKWRT;
];

/// What DOS keeps outside guest memory.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) programs: Vec<LoadedProgram>,
    handles: io::Handles,
    deliveries: io::driver::Deliveries,
    keys: io::Keys,
    screen: io::screen::Screen,
    common: common::Areas,
    drives: storage::DriveMap,
    shells: Vec<shell::Shell>,
    searches: storage::search::Searches,
}

/// Sets up the work areas, and starts the shell and the first program.
pub(crate) fn boot(cx: &mut Context, config: &BootConfig) -> Result<(), LoadError> {
    work::install(cx)?;
    threads::boot(cx)?;
    storage::boot(cx, &config.directory)?;
    shell::boot(cx, config)
}

/// The numbers that version 2 gave to the calls that version 3 has at `$80` to `$AF`.
const OLD_NUMBERS: std::ops::RangeInclusive<u8> = 0x50..=0x7F;
const RENUMBERED_BY: u8 = 0x30;

/// The version 3 number of a call. Programs use both numberings.
pub(crate) fn current_number(number: u8) -> u8 {
    if OLD_NUMBERS.contains(&number) { number + RENUMBERED_BY } else { number }
}

/// The version 2 number of a call, if it differs.
pub(crate) fn old_number(number: u8) -> Option<u8> {
    number.checked_sub(RENUMBERED_BY).filter(|old| OLD_NUMBERS.contains(old))
}
