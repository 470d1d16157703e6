//! Run, build, test and debug Sharp X68000 programs, with no ROM.

fn main() {}
