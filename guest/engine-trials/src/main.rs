//! Puts the engine on trial, for the cases in `tests/engine`.
//!
//! `cost` and `music` measure. Each scene is drawn by the engine, or pixel by pixel on the bitmap as
//! the reference, and the two must give one picture.

#![no_std]
#![no_main]

extern crate alloc;

mod canvas;
mod cost;
mod scenes;
mod timing;

mod assets {
    x68kit_sdk::include_assets!();
}

use alloc::vec::Vec;

use x68kit_sdk::screen::Resolution;
use x68kit_sdk::{InUse, env};

x68kit_sdk::entry!(main);

fn main() -> Result<(), InUse> {
    let arguments = env::args();
    let resolution = |name| match name {
        "256" => Resolution::Square256,
        "384" => Resolution::Wide384,
        "512" => Resolution::Square512,
        "15kHz" => Resolution::Television256,
        _ => panic!("the screen is 256, 384, 512 or 15kHz"),
    };
    match arguments.iter().map(|it| &**it).collect::<Vec<_>>()[..] {
        ["cost"] => cost::sprites(),
        ["music"] => cost::music(),
        ["blank"] => timing::blank(),
        ["channels"] => timing::channels(),
        [scene, screen] => scenes::show(scene, resolution(screen)),
        [scene, screen, "reference"] => scenes::paint(scene, resolution(screen)),
        _ => panic!(
            "usage: engine-trials cost | music | blank | channels | SCENE SCREEN [reference]"
        ),
    }
}
