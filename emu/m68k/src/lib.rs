//! A cycle-exact MC68000.
//!
//! A [`Cpu`] is plain data. It runs against a [`Ram`], which it reaches directly, and a [`Bus`] for
//! everything else. Nothing here is generic over the bus: the interpreter is compiled once, and a
//! faster tier (see [`Accelerator`]) shares its memory.
//!
//! References: Motorola's *M68000 User's Manual* and *Programmer's Reference Manual*, and for the
//! order of bus cycles the [SingleStepTests](https://github.com/SingleStepTests/m68000) vectors.
//!
//! ```
//! use x68kit_m68k::{Address, Cpu, Cycles, EmptyBus, Ram};
//!
//! let mut ram = Ram::new(0x1000);
//! ram.write_bytes(Address(0x400), &[0x70, 0x2A, 0x60, 0xFE])?; // moveq #42,d0; bra.s *
//! let mut cpu = Cpu::new();
//! cpu.jump(Address(0x400));
//! cpu.run(&mut ram, &mut EmptyBus, Cycles(100));
//! assert_eq!((cpu.d(0), cpu.cycles()), (42, Cycles(104)));
//! # Ok::<(), x68kit_m68k::BusError>(())
//! ```

mod accelerator;
pub mod alu;
mod bus;
mod cpu;
pub mod decode;
mod disassemble;
mod flags;
mod history;
mod interpreter;
mod ram;
pub mod status;
pub mod timing;
mod units;
pub mod vector;

pub use accelerator::{Accelerator, NextOffer, Retired, Stretch};
pub use bus::{Access, AccessKind, AccessSize, Bus, BusError, EmptyBus, LoggedAccess, Response};
pub use cpu::{Cpu, Exception, Exit, STACK_POINTER};
pub use decode::{Flow, Instruction};
pub use disassemble::{Disassembly, disassemble};
pub use flags::Flags;
pub use history::{JUMP_HISTORY_LEN, Jump};
pub use ram::Ram;
pub use units::{Address, Cycles, Subcycles};
