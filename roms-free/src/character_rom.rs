//! The character ROM.

/// What the machine has from $F00000 to $FBFFFF.
pub static CHARACTER_ROM: &[u8; 0xC_0000] = &[0; _];
