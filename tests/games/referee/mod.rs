//! The games' rules written a second time, as plainly as possible and with none of the games' code.

pub(crate) mod mms;
pub(crate) mod pacman;
