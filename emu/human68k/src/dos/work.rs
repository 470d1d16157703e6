//! Human68k's own memory, which programs read directly.

use x68kit_m68k::Address;

/// How many DOS calls are under way, as a word.
pub(crate) const NESTING: Address = Address(0x1C08);
/// The number of the outermost of them, as a byte.
pub(crate) const CALL_NUMBER: Address = Address(0x1C0A);
/// Where the outermost DOS call has saved its caller's registers.
pub(crate) const CALLER_FRAME: Address = Address(0x1C5C);
