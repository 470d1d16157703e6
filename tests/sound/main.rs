//! The sound chips and their calls, measured in what guests of our own play.

mod adpcm;
mod fm;
mod games;
mod listen;
mod timers;
