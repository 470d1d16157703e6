//! The rules, the maze files and the solvers, run natively.

mod files;
mod rules;
mod solvers;

use games_common::Random;
use pacman::Maze;

const LEVEL_1_SOLUTION: &str = "hlllkjllkkhhhkhhkhhhjjjjllkklkllklllj";

fn level(number: usize) -> Maze {
    Maze::level(number).unwrap()
}

/// The maze with these rows.
fn maze(time_limit: u32, rows: &[&str]) -> Maze {
    let text = format!("{time_limit}\n{} {}\n{}", rows[0].len(), rows.len(), rows.join("\n"));
    Maze::parse(text.as_bytes()).unwrap()
}

/// A lattice of corridors with some of its links walled up, and `figures` anywhere on it.
fn random_maze(
    random: &mut Random,
    (width, height): (usize, usize),
    figures: &str,
    time: u32,
) -> Maze {
    let mut rows = vec![vec![b'#'; width]; height];
    let mut junctions = Vec::new();
    for y in (1..height - 1).step_by(2) {
        for x in (1..width - 1).step_by(2) {
            junctions.push((x, y));
            rows[y][x] = b'.';
            // One link, up or left, keeps everything connected.
            let needed = if x == 1 || y == 1 { None } else { Some(random.below(2) == 0) };
            for (is_up, x, y) in [(true, x, y - 1), (false, x - 1, y)] {
                if x > 0 && y > 0 && (needed != Some(!is_up) || random.below(3) > 0) {
                    rows[y][x] = b'.';
                }
            }
        }
    }
    random.shuffle(&mut junctions);
    for (figure, (x, y)) in figures.bytes().zip(junctions) {
        rows[y][x] = figure;
    }
    maze(time, &rows.iter().map(|row| str::from_utf8(row).unwrap()).collect::<Vec<_>>())
}
