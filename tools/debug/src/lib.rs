//! Trace, profile, gdb and rewind for x68kit.
