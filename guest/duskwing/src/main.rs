//! Duskwing, a scrolling shooter. It is the example for the SDK's engine.

#![no_std]
#![no_main]

extern crate alloc;

mod best;
mod bullets;
mod enemy;
mod hud;
mod motion;
mod pilot;
mod scenes;
mod ship;
mod sky;
mod sound;
mod sparks;
mod stage;
mod world;

mod assets {
    x68kit_sdk::include_assets!();
}

use scenes::Game;
use stage::STAGES;
use x68kit_sdk::{InUse, env, eprintln, println};

x68kit_sdk::entry!(main);

const WIDTH: i16 = 384;
const HEIGHT: i16 = 256;
const FAILURE: u8 = 1;
const USAGE_ERROR: u8 = 2;

fn main() -> Result<u8, InUse> {
    let arguments = env::args();
    let stages = match arguments.iter().map(|it| &**it).collect::<alloc::vec::Vec<_>>()[..] {
        [] => {
            let Err(cause) = Game::open()?.run() else { return Ok(0) };
            eprintln!("duskwing: the best score is not saved: {cause}");
            return Ok(FAILURE);
        }
        ["demo"] => 0..STAGES.len(),
        ["demo", "1"] => 0..1,
        ["demo", "2"] => 1..2,
        ["demo", "3"] => 2..3,
        _ => {
            eprintln!("usage: duskwing [demo [1|2|3]]");
            return Ok(USAGE_ERROR);
        }
    };
    let record = Game::open()?.demonstrate(stages);
    println!("stages cleared: {}", record.stages);
    println!("late frames: {}", record.late_frames);
    println!("sprites left out: {}", record.left_out);
    eprintln!("score {}, ships lost {}, frames {}", record.score, record.ships_lost, record.frames);
    Ok(0)
}
