//! The CPU against values worked out from Motorola's manuals. None of this needs the vectors.

mod bench;
mod exceptions;
mod instructions;
mod interrupts;
mod waiting;
