//! Free stand-ins for the X68000's ROMs, and the built-in guests.

mod character_rom;
mod guests;

pub use character_rom::{CHARACTER_ROM, Font};
pub use guests::{GUESTS, guest};
