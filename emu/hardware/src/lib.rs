//! The X68000's memory map, scheduler and chips.
