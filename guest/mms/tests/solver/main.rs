//! The rules and the solvers, run natively.

mod book;
mod contradictions;
mod notation;
mod strategies;

use mms::{Grid, Palette, Rules};

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

fn rules_for(grid: &Grid) -> Rules {
    Rules { level: grid.level(), palette: Palette::Six }
}
