//! The positions that a beam has met: where the player stands, and which dots are left.
//!
//! Most states of a beam differ from others only in the time or in the chasers. They share a
//! position, so its plan is made once, and a step that was taken before only follows a link.

use alloc::vec;
use alloc::vec::Vec;
use core::mem::take;

use games_common::Random;

use super::dots::DotSet;
use super::guide::{Guide, Outlook, Step};
use crate::{Cell, Direction, Game, Maze, Move};

/// What a position takes besides its dots and the heap memory of its plan, on a 68000.
const BYTES_PER_POSITION: usize = 100;

/// Estimated cycles.
const WORK_PER_LINK: u32 = 1250;
const WORK_PER_POSITION: u32 = 5000;
const WORK_PER_WORD: u32 = 17;
const WORK_TO_FORGET: u32 = 280;

/// No position's index.
const NONE: u16 = u16::MAX;

/// Where a move leads.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    /// A hash of the cell and the dots. A chance match only loses a state, because the referee
    /// replays the result.
    pub(super) key: u32,
    pub(super) cell: Cell,
    /// What the move adds to the estimate, with noise. Until there is a link it is a guess.
    pub(super) change: i16,
    link: u16,
}

#[derive(Clone, Copy)]
pub(super) struct Position {
    /// By [`Move::index`].
    pub(super) exits: [Exit; Move::ALL.len()],
    pub(super) outlook: Outlook,
    pub(super) dots_left: u16,
    /// Brings the size to 64 bytes, so that indexing is a shift and not a multiplication.
    _padding: u32,
}

impl Position {
    /// The exit that leads to the position itself.
    #[inline]
    pub(super) fn here(&self) -> &Exit {
        &self.exits[Move::Stay.index()]
    }
}

pub(super) struct Positions<'m, G: Guide> {
    maze: &'m Maze,
    guide: G,
    capacity: usize,
    list: Vec<Position>,
    plans: Vec<G::Plan>,
    /// The set of dots of each position in turn.
    dots: Vec<u16>,
    words_per_set: u16,
    /// A hash table of indices into `list`.
    slots: Vec<u16>,
    /// By cell, a random number for its dot. With its halves swapped it stands for the player.
    cell_keys: Vec<u32>,
    /// The bits of a key that are added to an estimate.
    noise: u16,
    work: u32,
}

impl<'m, G: Guide> Positions<'m, G> {
    /// The most positions that fit in `bytes`.
    pub(super) fn most(maze: &Maze, guide: &G, bytes: usize) -> usize {
        let each = BYTES_PER_POSITION + maze.cell_count() / 8 + guide.bytes_per_plan();
        (bytes / each).min(usize::from(NONE / 2))
    }

    /// Holds the position of `start`, at index 0.
    pub(super) fn new(
        start: &Game<'m>,
        (guide, plan): (G, G::Plan),
        capacity: usize,
        noise: u16,
        random: &mut Random,
    ) -> Self {
        let (maze, mut dots) = (start.maze(), DotSet::words_of(start));
        let words_per_set = dots.len() as u16;
        dots.reserve_exact(capacity * dots.len());
        let mut positions = Self {
            maze,
            guide,
            capacity,
            list: Vec::with_capacity(capacity),
            plans: Vec::with_capacity(capacity),
            dots,
            words_per_set,
            slots: vec![NONE; (2 * capacity).next_power_of_two()],
            cell_keys: (0..maze.cell_count()).map(|_| random.long()).collect(),
            noise,
            work: 0,
        };
        let key = positions.cell_keys[start.player().index()].rotate_left(16);
        let here = Exit { key, cell: start.player(), change: 0, link: 0 };
        positions.push(here, start.dots_left(), plan);
        positions
    }

    #[inline]
    pub(super) fn get(&self, index: u16) -> &Position {
        &self.list[usize::from(index)]
    }

    /// The position that the move with index `step` leads to.
    #[inline]
    pub(super) fn follow(&mut self, index: u16, step: usize) -> u16 {
        match self.get(index).exits[step].link {
            NONE => self.link(index, step),
            link => link,
        }
    }

    /// The estimated cycles spent since the last call.
    pub(super) fn take_work(&mut self) -> u32 {
        take(&mut self.work) + self.guide.take_work()
    }

    #[inline(never)]
    fn link(&mut self, index: u16, step: usize) -> u16 {
        let parent = self.get(index);
        let (exit, estimate) = (parent.exits[step], parent.outlook.estimate);
        let (slot, noise) = (self.slot_of(exit.key), self.noise_of(exit.key));
        // A known position is made again if this way to it brings a better plan.
        let guess = estimate + i32::from(exit.change - noise);
        if self.slots[slot] == NONE || self.get(self.slots[slot]).outlook.estimate > guess {
            self.slots[slot] = self.list.len() as u16;
            self.extend(index, exit);
        }
        let link = self.slots[slot];
        let change = (self.get(link).outlook.estimate - estimate).clamp(-0x4000, 0x4000);
        let exit = &mut self.list[usize::from(index)].exits[step];
        (exit.link, exit.change) = (link, change as i16 + noise);
        self.work += WORK_PER_LINK;
        link
    }

    /// Adds the position behind `exit` of position `index`.
    fn extend(&mut self, index: u16, exit: Exit) {
        let (words, offset) = (usize::from(self.words_per_set), self.dots.len());
        let parents = usize::from(index) * words;
        self.dots.extend_from_within(parents..parents + words);
        let (parent, dots) = (&self.list[usize::from(index)], &mut self.dots[offset..]);
        let eats = DotSet(dots).contains(exit.cell);
        DotSet::remove(dots, exit.cell);
        let step = Step { from: parent.here().cell, to: exit.cell, eats };
        let plan = self.guide.advance(&self.plans[usize::from(index)], step, DotSet(dots));
        self.push(exit, parent.dots_left - u16::from(eats), plan);
        self.work += WORK_PER_POSITION + u32::from(self.words_per_set) * WORK_PER_WORD;
    }

    /// Adds the position that `here` leads to, whose dots are the last set.
    fn push(&mut self, here: Exit, dots_left: u16, plan: G::Plan) {
        let dots = DotSet(&self.dots[self.dots.len() - usize::from(self.words_per_set)..]);
        let (from, link) = (here.cell, self.list.len() as u16);
        let dots_key = here.key ^ self.cell_keys[from.index()].rotate_left(16);
        let mut exits = [Exit { change: self.noise_of(here.key), link, ..here }; Move::ALL.len()];
        for (exit, &to) in exits.iter_mut().zip(&self.maze.floor(from).neighbours) {
            if to != from {
                let (eats, cell_key) = (dots.contains(to), self.cell_keys[to.index()]);
                let key = dots_key ^ cell_key.rotate_left(16) ^ if eats { cell_key } else { 0 };
                let change = self.guide.guess(&plan, Step { from, to, eats }) + self.noise_of(key);
                *exit = Exit { key, cell: to, change, link: NONE };
            }
        }
        let outlook = self.guide.outlook(&plan, dots_left);
        self.list.push(Position { exits, outlook, dots_left, _padding: 0 });
        self.plans.push(plan);
    }

    #[inline]
    fn noise_of(&self, key: u32) -> i16 {
        ((key >> 16) as u16 & self.noise) as i16
    }

    /// The slot that holds `key`, or the empty one where it belongs.
    #[inline]
    fn slot_of(&self, key: u32) -> usize {
        let last_slot = self.slots.len() - 1;
        let mut slot = key as usize & last_slot;
        while self.slots[slot] != NONE && self.get(self.slots[slot]).here().key != key {
            slot = (slot + 1) & last_slot;
        }
        slot
    }

    /// Unless there is room for `more`, forgets all but the `living`, and renumbers those.
    pub(super) fn make_room(&mut self, more: usize, living: &mut [u16]) {
        if self.list.len() + more <= self.capacity {
            return;
        }
        self.work += self.list.len() as u32 * WORK_TO_FORGET;
        let mut forward = vec![NONE; self.list.len()];
        for &index in &*living {
            forward[usize::from(index)] = 0;
        }
        self.slots.fill(NONE);
        let (words, mut kept) = (usize::from(self.words_per_set), 0);
        for (index, link) in forward.iter_mut().enumerate().filter(|(_, link)| **link != NONE) {
            *link = kept as u16;
            let mut position = self.list[index];
            for exit in &mut position.exits[..Direction::ALL.len()] {
                exit.link = NONE;
            }
            position.exits[Move::Stay.index()].link = *link;
            self.list[kept] = position;
            self.plans.swap(kept, index);
            self.dots.copy_within(index * words..(index + 1) * words, kept * words);
            let slot = self.slot_of(position.here().key);
            self.slots[slot] = *link;
            kept += 1;
        }
        self.list.truncate(kept);
        self.plans.truncate(kept);
        self.dots.truncate(kept * words);
        self.work += kept as u32 * (WORK_PER_POSITION + words as u32 * WORK_PER_WORD);
        for index in living {
            *index = forward[usize::from(*index)];
        }
    }
}
