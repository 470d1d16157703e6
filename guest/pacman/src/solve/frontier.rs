//! Many games that advance a tick together, for the exact search and the beam search.
//!
//! L, R and J never look at the player, so one copy of them serves all the games. A state is only
//! what differs, packed into words: the player, the count of dots, each chaser, and a bit a cell.

use alloc::vec;
use alloc::vec::Vec;
use core::mem::swap;

use super::trail::{Trace, Trail};
use crate::{Cell, Direction, Game, Kind, Maze, Monster, Move};

const PLAYER: usize = 0;
const DOTS_LEFT: usize = 1;
const CHASERS: usize = 2;

/// Estimated cycles.
const WORK_PER_PATROL: u32 = 700;
const WORK_PER_CHASER: u32 = 1200;
const WORK_PER_STATE: u32 = 2500;
const WORK_PER_WORD: u32 = 20;

/// The cells that still have a dot.
#[derive(Clone, Copy)]
pub(super) struct DotSet<'a>(&'a [u16]);

impl DotSet<'_> {
    /// The word and the bit that stand for `cell`.
    #[inline]
    fn locate(cell: Cell) -> (usize, u16) {
        (usize::from(cell.0 / 16), 1 << (cell.0 % 16))
    }

    #[inline]
    pub(super) fn contains(self, cell: Cell) -> bool {
        let (word, bit) = Self::locate(cell);
        self.0[word] & bit != 0
    }
}

/// A move that the player survives.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) to: Cell,
    pub(super) action: Move,
    pub(super) eats: bool,
}

/// A state in the middle of a tick: its chasers have moved, its player has not.
pub(super) struct Parent<'a> {
    pub(super) player: Cell,
    pub(super) dots_left: u16,
    pub(super) chasers: &'a [u16],
    pub(super) dots: DotSet<'a>,
    /// The time after a step.
    pub(super) time: u32,
    pub(super) steps: Steps,
}

/// The moves that a player survives.
pub(super) struct Steps {
    steps: [Step; Move::ALL.len()],
    count: u8,
}

impl Steps {
    #[inline]
    fn push(&mut self, step: Step) {
        self.steps[usize::from(self.count)] = step;
        self.count += 1;
    }

    #[inline]
    pub(super) fn as_slice(&self) -> &[Step] {
        &self.steps[..usize::from(self.count)]
    }
}

/// The states of one tick.
#[derive(Default)]
struct Layer {
    words: Vec<u16>,
    traces: Vec<Trace>,
}

pub(super) struct Frontier<'m> {
    maze: &'m Maze,
    time: u32,
    patrols: Vec<Monster>,
    /// By cell, the set of directions in which patrols entered it in this tick.
    arrivals: Vec<u8>,
    chaser_kinds: Vec<Kind>,
    words_per_state: usize,
    current: Layer,
    next: Layer,
    trail: Trail,
    /// The first state to have had as few dots left as any.
    leader: Trace,
    fewest_dots_left: u16,
}

impl<'m> Frontier<'m> {
    /// Holds the one state of `game`, which has not ended.
    pub(super) fn new(game: &Game<'m>) -> Self {
        let maze = game.maze();
        let (chasers, patrols): (Vec<Monster>, _) =
            game.monsters().iter().partition(|monster| monster.kind().chases());
        let mut dots = vec![0; maze.cell_count().div_ceil(16)];
        for &dot in maze.dots().iter().filter(|&&dot| game.has_dot(dot)) {
            let (word, bit) = DotSet::locate(dot);
            dots[word] |= bit;
        }
        let mut words = vec![game.player().0, game.dots_left()];
        words.extend(chasers.iter().map(|chaser| chaser.pack(maze)).chain(dots));
        Self {
            maze,
            time: game.time(),
            patrols,
            arrivals: vec![0; maze.cell_count()],
            chaser_kinds: chasers.iter().map(|chaser| chaser.kind()).collect(),
            words_per_state: words.len(),
            current: Layer::default(),
            next: Layer { words, traces: vec![Trace::ROOT] },
            trail: Trail::new(),
            leader: Trace::ROOT,
            fewest_dots_left: game.dots_left(),
        }
    }

    /// Makes room for `states` in each tick at once, which growing would need twice over.
    pub(super) fn reserve(&mut self, states: usize) {
        for layer in [&mut self.current, &mut self.next] {
            layer.words.reserve_exact(states * self.words_per_state);
            layer.traces.reserve_exact(states + 1);
        }
    }

    /// The bytes that a state takes in each of the two layers.
    pub(super) fn bytes_per_state(&self) -> usize {
        self.words_per_state * size_of::<u16>() + size_of::<Trace>()
    }

    /// Estimated cycles for [`Self::begin_tick`].
    pub(super) fn work_per_tick(&self) -> u32 {
        self.patrols.len() as u32 * WORK_PER_PATROL
    }

    /// Estimated cycles for expanding a state and adopting one child.
    pub(super) fn work_per_state(&self) -> u32 {
        WORK_PER_STATE
            + self.chaser_kinds.len() as u32 * WORK_PER_CHASER
            + self.words_per_state as u32 * WORK_PER_WORD
    }

    /// The time of the states being adopted.
    pub(super) fn time(&self) -> u32 {
        self.time
    }

    /// How many states have been adopted in this tick.
    pub(super) fn adopted(&self) -> usize {
        self.next.traces.len()
    }

    /// The fewest dots that any state has had left.
    pub(super) fn fewest_dots_left(&self) -> u16 {
        self.fewest_dots_left
    }

    /// The moves to the first state that had [`Self::fewest_dots_left`].
    pub(super) fn best_moves(&self) -> Vec<Move> {
        self.trail.moves(self.leader)
    }

    /// Whether a maze is cleared, the time is up, or no state is left.
    pub(super) fn is_finished(&self) -> bool {
        self.fewest_dots_left == 0 || self.time == self.maze.time_limit() || self.adopted() == 0
    }

    /// Makes parents of the adopted states, and moves the patrols. Returns how many parents there
    /// are, or `None` if their histories no longer fit in memory.
    pub(super) fn begin_tick(&mut self) -> Option<usize> {
        swap(&mut self.current, &mut self.next);
        self.next.words.clear();
        self.next.traces.clear();
        self.time += 1;
        for patrol in &self.patrols {
            self.arrivals[patrol.cell().index()] = 0;
        }
        let ignored = self.maze.place(self.maze.start());
        for patrol in &mut self.patrols {
            let direction = patrol.step(self.maze, ignored);
            self.arrivals[patrol.cell().index()] |= direction.bit();
        }
        self.current.traces.push(self.leader);
        let fits = self.trail.prune(&mut self.current.traces);
        self.leader = self.current.traces.pop()?;
        fits.then_some(self.current.traces.len())
    }

    /// Moves the chasers of parent `index`, which must happen once a tick, and finds its steps.
    #[inline]
    pub(super) fn expand(&mut self, index: u16) -> Parent<'_> {
        let offset = self.offset(index);
        let (header, rest) =
            self.current.words[offset..][..self.words_per_state].split_at_mut(CHASERS);
        let (chasers, dots) = rest.split_at_mut(self.chaser_kinds.len());
        let (player, dots) = (Cell(header[PLAYER]), DotSet(dots));
        let floor = self.maze.floor(player);

        let mut open = floor.exits;
        let mut arriving = self.arrivals[player.index()];
        for (word, &kind) in chasers.iter_mut().zip(&self.chaser_kinds) {
            let mut chaser = Monster::unpack(kind, *word, self.time > 1);
            let direction = chaser.step(self.maze, floor.place);
            *word = chaser.pack(self.maze);
            if chaser.cell() == player {
                arriving |= direction.bit();
            } else if let Some(side) = floor.neighbours.iter().position(|&n| n == chaser.cell()) {
                open &= !Direction::ALL[side].bit();
            }
        }

        let stay = Step { to: player, action: Move::Stay, eats: false };
        let mut steps = Steps { steps: [stay; Move::ALL.len()], count: 0 };
        for direction in Direction::ALL {
            let to = floor.neighbours[direction as usize];
            let trades_cells = arriving & direction.opposite().bit() != 0;
            if open & direction.bit() != 0 && !trades_cells && self.arrivals[to.index()] == 0 {
                steps.push(Step { to, action: Move::Go(direction), eats: dots.contains(to) });
            }
        }
        if arriving == 0 {
            steps.push(stay);
        }
        Parent { player, dots_left: header[DOTS_LEFT], chasers, dots, time: self.time, steps }
    }

    /// Where the words of state `index` begin.
    #[inline]
    fn offset(&self, index: u16) -> usize {
        // Both factors fit in 16 bits, which the 68000 can multiply.
        usize::from(index) * usize::from(self.words_per_state as u16)
    }

    /// Writes a child of parent `index` behind the adopted states. Returns their words and then its
    /// own. Either [`Self::adopt`] or [`Self::discard`] must follow.
    #[inline]
    pub(super) fn draft(&mut self, index: u16, step: Step) -> (&[u16], &[u16]) {
        let (parent_offset, offset) = (self.offset(index), self.next.words.len());
        self.next
            .words
            .extend_from_slice(&self.current.words[parent_offset..][..self.words_per_state]);
        let (adopted, child) = self.next.words.split_at_mut(offset);
        child[PLAYER] = step.to.0;
        if step.eats {
            let (word, bit) = DotSet::locate(step.to);
            child[CHASERS + self.chaser_kinds.len() + word] &= !bit;
            child[DOTS_LEFT] -= 1;
        }
        (adopted, child)
    }

    /// Keeps the draft, which `step` made of parent `index`.
    #[inline]
    pub(super) fn adopt(&mut self, index: u16, step: Step) {
        let trace = self.trail.extend(self.current.traces[usize::from(index)], step.action);
        self.next.traces.push(trace);
        let dots_left = self.next.words[self.next.words.len() - self.words_per_state + DOTS_LEFT];
        if dots_left < self.fewest_dots_left {
            (self.leader, self.fewest_dots_left) = (trace, dots_left);
        }
    }

    /// Drops the draft.
    #[inline]
    pub(super) fn discard(&mut self) {
        self.next.words.truncate(self.next.words.len() - self.words_per_state);
    }
}

/// Mixes `words` into 32 bits, with one 16-bit multiplication each.
#[inline]
pub(super) fn hash(words: &[u16]) -> u32 {
    words.iter().fold(0, |hash: u32, &word| {
        hash.rotate_left(16).wrapping_add(u32::from(word ^ (hash >> 8) as u16) * 40_503)
    })
}
