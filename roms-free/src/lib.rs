//! Free stand-ins for the X68000's ROMs, and the built-in guests.
