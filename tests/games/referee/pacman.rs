//! Pac-Man: replays a string of moves.

use std::collections::BTreeMap;

/// A cell, or a step: x and y.
type Vector = (i32, i32);
type Floor = BTreeMap<Vector, char>;

/// Down, left, up, right: the default order, and clockwise on the screen.
const RING: [Vector; 4] = [(0, 1), (-1, 0), (0, -1), (1, 0)];

fn add(cell: Vector, step: Vector) -> Vector {
    (cell.0 + step.0, cell.1 + step.1)
}

struct Monster {
    kind: char,
    cell: Vector,
    /// An index into [`RING`], once it has moved.
    heading: Option<usize>,
    junctions: usize,
}

impl Monster {
    fn step(&mut self, floor: &Floor, player: Vector) {
        let from = self.cell;
        let exits: Vec<_> =
            RING.into_iter().filter(|&it| floor.contains_key(&add(from, it))).collect();
        let mut wishes = Vec::new();
        if let Some(heading) = self.heading.filter(|_| exits.len() > 1) {
            let [left, ahead, right] = [3, 0, 1].map(|turn| RING[(heading + turn) % 4]);
            let (vertical, horizontal) =
                ((0, (player.1 - from.1).signum()), ((player.0 - from.0).signum(), 0));
            wishes = match self.kind {
                _ if exits.len() == 2 => vec![left, ahead, right],
                'V' => vec![vertical, horizontal],
                'H' => vec![horizontal, vertical],
                'L' => vec![left, ahead, right],
                'J' if self.junctions.is_multiple_of(2) => vec![left, ahead, right],
                _ => vec![right, ahead, left],
            };
            self.junctions += usize::from(exits.len() > 2);
        }
        let step = wishes.into_iter().chain(RING).find(|it| exits.contains(it)).expect("an exit");
        self.heading = RING.iter().position(|&it| it == step);
        self.cell = add(from, step);
    }
}

/// The line that `pacman replay` should print, given the text of a maze's file.
pub(crate) fn replay(maze: &str, moves: &str) -> String {
    let limit: usize = maze.lines().next().unwrap().parse().unwrap();
    let rows = (0..).zip(maze.lines().skip(2));
    let cells = rows.flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, c)| ((x, y), c)));
    let mut floor: Floor = cells.filter(|&(_, c)| c != '#').collect();
    let mut player = *floor.iter().find(|&(_, &c)| c == '@').unwrap().0;
    let mut monsters: Vec<_> = (floor.iter().filter(|&(_, &c)| "VHLRJ".contains(c)))
        .map(|(&cell, &kind)| Monster { kind, cell, heading: None, junctions: 0 })
        .collect();
    let total = floor.values().filter(|&&c| c == '.').count();

    let (mut eaten, mut time) = (0, 0);
    let outcome = moves.chars().find_map(|key| {
        let step = "jhkl".find(key).map(|index| RING[index]).or((key == '.').then_some((0, 0)));
        let Some(next) = step.map(|step| add(player, step)).filter(|it| floor.contains_key(it))
        else {
            return Some("illegal");
        };
        let before = std::mem::replace(&mut player, next);
        time += 1;
        for monster in &mut monsters {
            let was = monster.cell;
            monster.step(&floor, before);
            if monster.cell == player || (monster.cell, was) == (before, player) {
                return Some("caught");
            }
        }
        eaten += usize::from(floor.insert(player, ' ') == Some('.'));
        if eaten == total { Some("clear") } else { (time == limit).then_some("timeout") }
    });
    let score = eaten + if eaten == total { limit - time } else { 0 };
    format!(
        "outcome={} dots={eaten}/{total} time={time} score={score}",
        outcome.unwrap_or("stopped")
    )
}
