//! Runs a solver natively. It finds what `pacman solve` finds in the guest, and sooner.
//!
//! ```text
//! cargo run --release -p pacman --example solve -- 3 --effort 400 --seeds 5
//! ```

use std::error::Error;
use std::ops::ControlFlow;

use games_common::Arguments;
use pacman::Maze;
use pacman::solve::{Options, solve};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = Arguments::new(std::env::args().skip(1));
    let seeds = arguments.number("--seeds", 1..=1000)?.unwrap_or(1);
    let options = Options::take_from(&mut arguments)?;
    let name = arguments.required_word("MAZE")?;
    arguments.finish()?;
    let maze = match name.parse().ok().and_then(Maze::level) {
        Some(maze) => maze,
        None => Maze::parse(&std::fs::read(name)?)?,
    };
    for seed in (options.seed..).take(seeds as usize) {
        let solution =
            solve(&maze, Options { seed, ..options }, &mut |_| ControlFlow::Continue(()));
        println!("seed={seed} optimal={} {solution}", solution.optimal);
    }
    Ok(())
}
