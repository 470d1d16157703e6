//! A cycle-exact MC68000.

mod bus;
mod cpu;
mod flags;
mod ram;
pub mod status;
mod units;
pub mod vector;

pub use bus::{Access, AccessKind, AccessSize, Bus, BusError, EmptyBus, LoggedAccess};
pub use cpu::{Cpu, Exception, Exit, HOST_CALL, ROM_START};
pub use ram::Ram;
pub use units::{Address, Cycles};
