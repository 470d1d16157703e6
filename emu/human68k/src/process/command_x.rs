//! The COMMAND.X that programs get when no drive has one, as `system()` and `make` need.

use m68000::addressing_modes::AddressingMode::AbsLong;
use m68000::assembler as asm;
use x68kit_formats::{Executable, sjis};
use x68kit_iocs::call::{Family, Stub};

use crate::drives::{Drive, GuestPath};

/// Starts a shell that a program has loaded.
pub(crate) const START: Stub = Family::CONTINUATION.stub(0xC1);
/// Programs run on their parent's stack until they set up their own, and many never do.
pub(crate) const STACK_SIZE: u32 = 0x1_0000;

pub(crate) const NAME: &[u8] = b"COMMAND.X";
const SUPER_JSR: u16 = 0xFFF6;
/// The room for its copy of the environment, which is also the most that can be copied.
pub(crate) const ENVIRONMENT_SIZE: u32 = 0x8000;

/// Where it claims to be.
pub(crate) fn path() -> GuestPath {
    GuestPath::root(Drive::A).join(NAME)
}

pub(crate) fn has_name(name: &[u8]) -> bool {
    sjis::eq_ignore_case(name, NAME)
}

/// The program as a .X file. All that it does is to call the ROM.
pub(crate) fn file() -> Vec<u8> {
    let code = asm::pea(AbsLong(START.address().0)).into_iter().chain([SUPER_JSR]);
    let text = code.flat_map(u16::to_be_bytes).collect();
    let program =
        Executable { text, bss_size: ENVIRONMENT_SIZE + STACK_SIZE, ..Executable::default() };
    program.to_x().unwrap_or_default()
}
