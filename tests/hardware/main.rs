//! Each chip and each screen mode, driven at register level by guests of our own.

mod board;
mod bus;
mod clock;
mod crtc;
mod dmac;
mod graphics;
mod guest;
mod input;
mod logging;
mod mfp;
mod mixing;
mod pads;
mod ports;
mod sprites;
mod text;
mod timing;
