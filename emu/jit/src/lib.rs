//! Compiles hot 68000 code to host code, with the interpreter's results to the cycle.
//!
//! A [`Jit`] is an [`Accelerator`](x68kit_m68k::Accelerator). Compiled code does only what is plain:
//! it works on registers and main memory, and stops *before* any instruction that would fault,
//! reach a device, change compiled code or start too late. The interpreter does the rest, so the
//! guest cannot tell what was compiled, or when.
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

mod backend;
mod cache;
mod clock;
mod context;
mod jit;
mod jump_record;
mod profile;
mod region;
mod settings;
mod stored_flags;
mod translate;

pub use jit::{Jit, Statistics};
pub use settings::Settings;

/// Whether code is compiled for this host. On any other, a [`Jit`] leaves all to the interpreter.
pub const HOST_IS_SUPPORTED: bool =
    cfg!(all(any(target_arch = "x86_64", target_arch = "aarch64"), target_endian = "little"));
