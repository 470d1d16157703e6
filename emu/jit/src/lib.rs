//! Translates hot 68000 code to host code or threaded code, with the interpreter's results to the
//! cycle.
//!
//! A [`Jit`] is an [`Accelerator`](x68kit_m68k::Accelerator). Translated code does only what is
//! plain: it works on registers and memories, and stops *before* any instruction that would fault,
//! reach an I/O register, change translated code or end too late. The interpreter does the rest, so
//! the guest cannot tell what was translated, or when. `docs/jit.md` gives the design.
//!
//! This crate is internal to x68kit, and its interface may change in any release.
//!
//! ```
//! use x68kit_jit::{Jit, Settings};
//! use x68kit_m68k::{Address, Cpu, Cycles, EmptyBus, Ram};
//!
//! let mut ram = Ram::new(0x1_0000);
//! ram.write_bytes(Address(0x400), &[0x52, 0x80, 0x60, 0xFC])?; // addq.l #1,d0; bra.s *-2
//! let mut cpu = Cpu::new();
//! cpu.jump(Address(0x400));
//! cpu.run_with(&mut Jit::new(Settings::EAGER), &mut ram, &mut EmptyBus, Cycles(18_000));
//! assert_eq!(cpu.d(0), 1000);
//! # Ok::<(), x68kit_m68k::BusError>(())
//! ```

#![expect(clippy::similar_names, reason = "a step and a stop are the words for them")]
#![cfg_attr(not(feature = "native"), allow(dead_code, reason = "only host code needs some plans"))]

mod block;
mod cache;
mod clock;
mod context;
mod engine;
mod exits;
mod heat;
mod jit;
mod lazy_flags;
#[cfg(feature = "native")]
mod native;
mod settings;
mod threaded;

pub use jit::{Jit, Statistics};
pub use settings::{Settings, Target};
