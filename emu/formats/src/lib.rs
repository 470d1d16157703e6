//! Executable, archive and disk image formats of the X68000.
