//! Everything in an X68000 that is neither the CPU nor main memory.
//!
//! [`Hardware`] is the CPU's [`Bus`](x68kit_m68k::Bus). It is plain data with no clock of its own:
//! each access says what time it is. `map.rs` has the table of its chips and their [`Region`]s, and
//! `device.rs` the trait that each chip implements.
//!
//! Chips do not tick. What a chip shows (a timer's count, the position of the beam) is a function
//! of the time, and only what has a consequence (an interrupt, a raster copy) goes on the
//! scheduler. The picture is drawn the same way: just before something visible changes, the lines
//! that the beam has passed are drawn as they were. So a console program pays for a few hundred
//! events a second, and nothing the guest can see depends on whether it is drawn.
//!
//! What a chip ignores, and each bus error, is logged at the `debug` level.

mod board;
mod bus;
mod chips;
mod clock;
mod device;
mod disk_set;
mod disks;
mod hardware;
mod input;
mod map;
mod memory;
mod peripheral;
mod render;
mod scheduler;
mod sound;
mod timing;
mod unsaved;
mod video;
mod wiring;

pub use chips::disk_bus::{DiskBus, Phase};
pub use chips::rom::{HOST_CALL, IPL_BYTES, ROM_BASE, ROM_START};
pub use chips::scc::{LineFormat, Parity};
pub use clock::CLOCK_HZ;
pub use disks::FLOPPY_DRIVES;
pub use hardware::{Config, Hardware};
pub use input::{Buttons, Event, InputEvent, Lever, MouseButton, PadKind};
pub use map::Region;
pub use peripheral::{Peripheral, SentByte};
pub use render::Frame;
pub use sound::{SAMPLE_RATE, Sample};
pub use timing::Timing;
pub use video::{CELL_HEIGHT, ConsoleEdit, TEXT_PLANE_BYTES, TextWindow};
