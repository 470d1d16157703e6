//! An embeddable Sharp X68000 that needs no ROM.
//!
//! A [`Setup`] names a program, its arguments and its drives, and boots a [`Machine`]. The machine
//! is plain data, and reaches the world only through the [`Host`] that each run is given.
//!
//! Without the default features `host` and `jit` it touches no file or clock, and builds for
//! WebAssembly. Programs and drives then come from [`Setup::from_bytes`],
//! [`Setup::from_files`] and [`Setup::drive_from_bytes`].
//!
//! ```
#![doc = include_str!("../examples/embed.rs")]
//! ```

mod buffered_host;
pub mod config;
mod ending;
mod firmware;
mod machine;
mod origin;
mod setup;
mod step;
mod tier;

pub use buffered_host::BufferedHost;
pub use config::Config;
pub use ending::Ending;
#[doc(hidden)]
pub use firmware::FirmwareState;
pub use machine::Machine;
#[doc(hidden)]
pub use origin::{Mismatch, Origin, ProgramId};
#[cfg(feature = "host")]
pub use setup::Sharing;
pub use setup::{BootError, Booted, Setup};
#[doc(hidden)]
pub use step::{Probes, Step};
pub use tier::Tier;
pub use x68kit_formats::saves::Saves;
pub use x68kit_formats::{DateTime, Disk};
pub use x68kit_hardware::{
    Buttons, Event, Frame, InputEvent, Lever, MouseButton, PadKind, Peripheral, SAMPLE_RATE,
    Sample, SentByte,
};
pub use x68kit_human68k::{Crash, Host, InputSource, OutputError, StdinRead, Stream, drives};
pub use x68kit_m68k::{Address, Cycles};
