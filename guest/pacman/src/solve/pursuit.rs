//! The monsters of many games that advance a tick together.
//!
//! L, R and J never look at the player, so one copy of these patrols serves all the games. Each game
//! has only its chasers, V and H, in a word each.

use alloc::vec;
use alloc::vec::Vec;

use crate::{Cell, Direction, Game, Kind, Maze, Monster, Move, Place};

/// Estimated cycles.
const WORK_PER_PATROL: u32 = 1800;
const WORK_PER_CHASER: u32 = 800;

/// No chaser's word.
const UNKNOWN: u16 = u16::MAX;

pub(super) struct Pursuit<'m> {
    maze: &'m Maze,
    time: u32,
    patrols: Vec<Monster>,
    /// By cell, the set of moves from it on which a patrol catches the player in this tick.
    fatal: Vec<u8>,
    chaser_kinds: Vec<Kind>,
    /// By a chaser's word, its next one, once that is known not to depend on the player.
    onward: Vec<u16>,
}

impl<'m> Pursuit<'m> {
    /// The monsters of `game`, and the words of its chasers.
    pub(super) fn new(game: &Game<'m>) -> (Self, Vec<u16>) {
        let maze = game.maze();
        let (chasers, patrols): (Vec<Monster>, _) =
            game.monsters().iter().partition(|monster| monster.kind().chases());
        let pursuit = Self {
            maze,
            time: game.time(),
            patrols,
            fatal: vec![0; maze.cell_count()],
            chaser_kinds: chasers.iter().map(|chaser| chaser.kind()).collect(),
            onward: vec![UNKNOWN; Direction::ALL.len() * maze.cell_count()],
        };
        (pursuit, chasers.iter().map(|chaser| chaser.pack(maze)).collect())
    }

    /// The time once the current tick is played.
    pub(super) fn time(&self) -> u32 {
        self.time
    }

    pub(super) fn chasers(&self) -> usize {
        self.chaser_kinds.len()
    }

    /// Estimated cycles for [`Self::begin_tick`].
    pub(super) fn work_per_tick(&self) -> u32 {
        self.patrols.len() as u32 * WORK_PER_PATROL
    }

    /// Estimated cycles for [`Self::chase`].
    pub(super) fn work_per_state(&self) -> u32 {
        self.chasers() as u32 * WORK_PER_CHASER
    }

    /// Moves the patrols.
    pub(super) fn begin_tick(&mut self) {
        self.time += 1;
        for patrol in &self.patrols {
            self.fatal[patrol.cell().index()] = 0;
            for neighbour in self.maze.floor(patrol.cell()).neighbours {
                self.fatal[neighbour.index()] = 0;
            }
        }
        let ignored = self.maze.place(self.maze.start());
        for patrol in &mut self.patrols {
            let (heading, cell) = (patrol.step(self.maze, ignored), patrol.cell());
            self.fatal[cell.index()] |= Move::Stay.bit() | heading.opposite().bit();
            for (side, neighbour) in
                Direction::ALL.into_iter().zip(self.maze.floor(cell).neighbours)
            {
                if neighbour != cell {
                    self.fatal[neighbour.index()] |= side.opposite().bit();
                }
            }
        }
    }

    /// Moves the chasers of one game from `before` to `after`, and returns the set of moves that its
    /// `player` survives.
    #[inline]
    pub(super) fn chase(&mut self, player: Cell, before: &[u16], after: &mut [u16]) -> u8 {
        let floor = self.maze.floor(player);
        let mut fatal = self.fatal[player.index()];
        // Cells are numbered in reading order, so neighbours are at most a row apart.
        let (lowest, span) = (player.0.wrapping_sub(self.maze.width()), 2 * self.maze.width());
        for (chaser, (&was, word)) in before.iter().zip(after).enumerate() {
            *word = self.onward[usize::from(was)];
            if *word == UNKNOWN {
                *word = self.decide(chaser, was, floor.place);
            }
            let cell = Monster::packed_cell(*word);
            if cell.0.wrapping_sub(lowest) <= span {
                let barred = if cell == player { Monster::packed_cell(was) } else { cell };
                let [down, left, up, right] = floor.neighbours.map(|n| u8::from(n == barred));
                fatal |= down | left << 1 | up << 2 | right << 3 | u8::from(cell == player) << 4;
            }
        }
        (floor.exits | Move::Stay.bit()) & !fatal
    }

    #[inline(never)]
    fn decide(&mut self, chaser: usize, word: u16, player: Place) -> u16 {
        let has_moved = self.time > 1;
        let mut monster = Monster::unpack(self.chaser_kinds[chaser], word, has_moved);
        let has_choice = self.maze.floor(monster.cell()).is_junction();
        monster.step(self.maze, player);
        let next = monster.pack(self.maze);
        if has_moved && !has_choice {
            self.onward[usize::from(word)] = next;
        }
        next
    }
}

/// Mixes `words` into 32 bits, with one 16-bit multiplication each.
#[inline]
pub(super) fn hash(words: &[u16]) -> u32 {
    words.iter().fold(0, |hash: u32, &word| {
        hash.rotate_left(16).wrapping_add(u32::from(word ^ (hash >> 8) as u16) * 40_503)
    })
}
