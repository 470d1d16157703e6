//! Sets of dots, and the runs that they form.

use alloc::vec;
use alloc::vec::Vec;

use crate::{Cell, Game, Maze};

/// The cells that still have a dot, a bit for each.
#[derive(Clone, Copy)]
pub(super) struct DotSet<'a>(pub(super) &'a [u16]);

impl DotSet<'_> {
    /// The words of the set that `game` has left.
    pub(super) fn words_of(game: &Game) -> Vec<u16> {
        let mut words = vec![0; game.maze().cell_count().div_ceil(16)];
        for &dot in game.maze().dots().iter().filter(|&&dot| game.has_dot(dot)) {
            let (word, bit) = Self::locate(dot);
            words[word] |= bit;
        }
        words
    }

    /// The word and the bit that stand for `cell`.
    #[inline]
    fn locate(cell: Cell) -> (usize, u16) {
        (usize::from(cell.0 / 16), 1 << (cell.0 % 16))
    }

    #[inline]
    pub(super) fn remove(words: &mut [u16], dot: Cell) {
        let (word, bit) = Self::locate(dot);
        words[word] &= !bit;
    }

    #[inline]
    pub(super) fn contains(self, cell: Cell) -> bool {
        let (word, bit) = Self::locate(cell);
        self.0[word] & bit != 0
    }

    /// A dot next to `cell` in the same [`Run`].
    #[inline]
    pub(super) fn next_in_run(self, maze: &Maze, cell: Cell) -> Option<Cell> {
        let in_corridor = |cell| !maze.floor(cell).is_junction();
        let mut neighbours = maze.floor(cell).neighbours.iter().copied();
        in_corridor(cell)
            .then(|| neighbours.find(|&n| n != cell && self.contains(n) && in_corridor(n)))?
    }
}

/// The first and the last of an unbroken row of dots in a corridor. A dot on a junction is a run by
/// itself. A run can only be entered at an end, so routes are planned by runs and not by dots.
pub(super) type Run = [Cell; 2];

/// The runs that `game` has left, each beginning at the end that comes first in `order`, and in that
/// order.
pub(super) fn runs(game: &Game, order: impl Iterator<Item = Cell>) -> Vec<Run> {
    let (maze, mut words) = (game.maze(), DotSet::words_of(game));
    let mut runs = Vec::new();
    for dot in order {
        if !DotSet(&words).contains(dot) {
            continue;
        }
        DotSet::remove(&mut words, dot);
        let mut follow = || {
            let mut end = dot;
            while let Some(next) = DotSet(&words).next_in_run(maze, end) {
                DotSet::remove(&mut words, next);
                end = next;
            }
            end
        };
        let last = follow();
        runs.push([follow(), last]);
    }
    runs
}
