//! An embeddable X68000 that needs no ROM.
