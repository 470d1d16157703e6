//! The IOCS, which is the X68000's BIOS, as host code.
//!
//! The guest sees a real system: vectors in low memory that it may hook, a work area that it may
//! read, and a ROM behind them. Each routine in that ROM is a stub that stops the CPU with a host
//! call, which the machine hands to [`Iocs::serve`]. A DOS above it uses the frame in [`call`] for
//! its own calls, and passes the rest to [`run`].
//!
//! The calls work the emulated chips through their registers, as the ROM does, and keep their state
//! in the work area at `$800`. So a program can mix them freely with direct access to either.
//!
//! # References
//!
//! - The numbers and names of the calls: `misc/include/iocscall.mac` of `XEiJ`.
//! - The work area: `misc/include/bioswork.equ` of the same.
//! - Behaviour is that of IPL ROM 1.3; `docs/iocs.md` lists where it differs.

mod alarm;
pub mod call;
mod charset;
mod console;
mod disk;
mod dma;
mod firmware;
mod font;
mod geometry;
mod graphics;
mod interrupts;
mod ipl;
mod kana;
mod keyboard;
mod keymap;
mod mouse;
mod palette;
mod ports;
mod prelude;
mod printer;
mod registers;
pub mod rom;
mod scc;
mod screen;
mod screen_text;
mod serial;
mod sound;
mod sprites;
mod state;
mod system;
mod text_figures;
mod text_planes;
mod time;
mod timers;
mod unimplemented;
mod wait;
mod work;

pub use console::{Unclaimed, clear_row, position, print, resize, set_rows};
pub use firmware::{Iocs, boot, caller, declaration, is_hooked, run};
pub use keyboard::{b_sftsns, clear_keys, peek_key, take_key};
pub use prelude::Context;
pub use printer::snsprn;
pub use screen::{crtmod, g_clr_on};
pub use screen_text::screen_text;
pub use serial::{inp232c, lof232c, osns232c};
pub use state::{BootOptions, Relay, State};
pub use timers::TICK;
