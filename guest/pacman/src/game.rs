//! The referee: one game, tick by tick.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt::{self, Display};

use crate::{Cell, Maze, Monster, Move};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The last dot is eaten.
    Clear,
    /// A monster met the player, or traded cells with them.
    Caught,
    /// The time limit is reached.
    Timeout,
    /// A move string held a step into a wall, or a character that is no move.
    Illegal,
}

/// What undoing a tick needs, apart from the monsters.
#[derive(Clone, Copy)]
struct Tick {
    step: Move,
    from: Cell,
    ate: bool,
}

/// A game in a maze. It displays as `outcome=caught dots=2/28 time=3 score=2`.
#[derive(Clone)]
pub struct Game<'m> {
    maze: &'m Maze,
    player: Cell,
    monsters: Vec<Monster>,
    /// By cell.
    dots: Vec<bool>,
    dots_left: u16,
    outcome: Option<Outcome>,
    ticks: Vec<Tick>,
}

impl<'m> Game<'m> {
    /// The game at time 0.
    pub fn new(maze: &'m Maze) -> Self {
        let mut dots = vec![false; maze.cell_count()];
        for dot in maze.dots() {
            dots[dot.index()] = true;
        }
        Self {
            maze,
            player: maze.start(),
            monsters: maze.monsters().to_vec(),
            dots,
            dots_left: maze.dots().len() as u16,
            outcome: None,
            ticks: Vec::new(),
        }
    }

    /// Plays a string over `hjkl.` until it runs out or the game ends.
    pub fn replay(maze: &'m Maze, keys: &str) -> Self {
        let mut game = Self::new(maze);
        for key in keys.chars() {
            game.play_key(key);
        }
        game
    }

    /// Plays one character of a move string. One that cannot be played ends the game, and gives
    /// false.
    pub fn play_key(&mut self, key: char) -> bool {
        let played = Move::from_key(key).is_some_and(|step| self.play(step));
        if !played {
            self.outcome.get_or_insert(Outcome::Illegal);
        }
        played
    }

    /// Plays a tick. Returns false, and changes nothing, at a wall or after the end.
    pub fn play(&mut self, step: Move) -> bool {
        let from = self.player;
        let (None, Some(to)) = (self.outcome, self.maze.after(from, step)) else { return false };

        let (seen_at, mut caught) = (self.maze.place(from), false);
        for monster in &mut self.monsters {
            let was = monster.cell();
            monster.step(self.maze, seen_at);
            caught |= monster.cell() == to || (monster.cell() == from && was == to);
        }
        let ate = !caught && core::mem::take(&mut self.dots[to.index()]);
        self.dots_left -= u16::from(ate);
        self.player = to;
        self.ticks.push(Tick { step, from, ate });
        self.outcome = if caught {
            Some(Outcome::Caught)
        } else if self.dots_left == 0 {
            Some(Outcome::Clear)
        } else {
            (self.time() == self.maze.time_limit()).then_some(Outcome::Timeout)
        };
        true
    }

    /// Takes back the last tick, before which the monsters were `monsters`.
    pub(crate) fn retract(&mut self, monsters: &[Monster]) -> Option<Move> {
        let Tick { step, from, ate } = self.ticks.pop()?;
        self.dots[self.player.index()] |= ate;
        self.dots_left += u16::from(ate);
        self.player = from;
        self.outcome = None;
        self.monsters.copy_from_slice(monsters);
        Some(step)
    }

    /// The maze being played.
    pub fn maze(&self) -> &'m Maze {
        self.maze
    }

    /// Where the player stands.
    pub fn player(&self) -> Cell {
        self.player
    }

    /// The monsters, in the order of [`Maze::monsters`].
    pub fn monsters(&self) -> &[Monster] {
        &self.monsters
    }

    /// Whether `cell` still has a dot.
    #[inline]
    pub fn has_dot(&self, cell: Cell) -> bool {
        self.dots[cell.index()]
    }

    /// How many dots are still there.
    pub fn dots_left(&self) -> u16 {
        self.dots_left
    }

    /// The ticks played.
    pub fn time(&self) -> u32 {
        self.ticks.len() as u32
    }

    /// How the game ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// A point for each dot, and for clearing the maze a point for each tick to spare.
    pub fn score(&self) -> u32 {
        let bonus = if self.dots_left == 0 { self.maze.time_limit() - self.time() } else { 0 };
        self.dots_eaten() + bonus
    }

    /// The moves played.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> {
        self.ticks.iter().map(|tick| tick.step)
    }

    /// The moves played, as a string that [`Self::replay`] takes.
    pub fn keys(&self) -> String {
        self.moves().map(Move::key).collect()
    }

    fn dots_eaten(&self) -> u32 {
        self.maze.dots().len() as u32 - u32::from(self.dots_left)
    }
}

impl Display for Game<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let outcome = match self.outcome {
            None => "stopped",
            Some(Outcome::Clear) => "clear",
            Some(Outcome::Caught) => "caught",
            Some(Outcome::Timeout) => "timeout",
            Some(Outcome::Illegal) => "illegal",
        };
        let (eaten, dots) = (self.dots_eaten(), self.maze.dots().len());
        write!(
            f,
            "outcome={outcome} dots={eaten}/{dots} time={} score={}",
            self.time(),
            self.score()
        )
    }
}
