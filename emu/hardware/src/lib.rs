//! Everything in an X68000 that is neither the CPU nor main memory.
//!
//! [`Hardware`] is the CPU's [`Bus`](x68kit_m68k::Bus). It is plain data with no clock of its own:
//! each access says what time it is.
//!
//! Chips do not tick. What a chip shows (a timer's count, the position of the beam) is a function
//! of the time, and only what has a consequence (an interrupt, a raster copy) goes on the
//! scheduler. The picture is drawn the same way: just before something visible changes, the lines
//! that the beam has passed are drawn as they were. So a console program pays for a few hundred
//! events a second, and nothing the guest can see depends on whether anybody is watching.

mod bus;
mod clock;
mod dmac;
mod events;
mod hardware;
mod input;
mod io_controller;
mod keyboard;
mod map;
mod memory;
mod mfp;
mod mouse;
mod plausible;
mod ppi;
mod render;
mod rtc;
mod scc;
mod scheduler;
mod sound;
mod sram;
mod system_port;
mod unsaved;
mod video;

pub use clock::CLOCK_HZ;
pub use hardware::{Config, Hardware};
pub use input::{Buttons, InputEvent, MouseButton};
pub use map::{HOST_CALL, ROM_BASE, ROM_START};
pub use mouse::MouseReport;
pub use render::Frame;
pub use sound::{SAMPLE_RATE, Sample};
pub use video::{CELL_HEIGHT, ConsoleEdit, TEXT_PLANE_BYTES, TextWindow};
