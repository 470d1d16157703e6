//! A module for each chip but those of [`video`](crate::video) and [`sound`](crate::sound).

pub(crate) mod area_set;
pub(crate) mod disk_bus;
pub(crate) mod dmac;
pub(crate) mod fdc;
pub(crate) mod io_controller;
pub(crate) mod keyboard;
pub(crate) mod mfp;
pub(crate) mod midi;
pub(crate) mod mouse;
pub(crate) mod pad;
pub(crate) mod ppi;
pub(crate) mod printer;
pub(crate) mod rom;
pub(crate) mod rtc;
pub(crate) mod sasi;
pub(crate) mod scc;
pub(crate) mod sram;
pub(crate) mod system_port;
