//! koriym's depth-first search, which plays the way a careful person would.
//!
//! In a corridor it keeps going. At a junction it saves the game, and tries the exits in order of
//! [`Appeal`]. Monsters count as walls. When it is caught or stuck it goes back to the last saved
//! game and never repeats a choice; when the time runs out it starts again. Those preferences can
//! all be wrong, as on level 1, so the attempts take each [`Style`] in turn.

use alloc::vec;
use alloc::vec::Vec;

use super::search::{Search, Stop, work_per_tick};
use crate::{Cell, Direction, Game, History, Move, Outcome};

/// Estimated cycles for choosing a move.
const WORK_PER_CHOICE: u32 = 2000;

/// An attempt that has played this many ticks for each cell is going in circles.
const TICKS_PER_CELL: usize = 12;

/// The most monsters, over all ticks, that the saved games may hold.
const MAX_SAVED_MONSTERS: usize = 300_000;

/// Why an exit is attractive, best first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Appeal {
    Dot,
    SeldomVisited,
    DotInSight,
    None,
    WayBack,
}

/// Which preferences an attempt has.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    Original,
    /// Without [`Appeal::SeldomVisited`], which wastes time once few dots are left.
    FarSighted,
    /// None: it may even turn back in a corridor.
    Random,
}

/// Makes attempts until the budget is spent or no better score is conceivable.
pub(super) fn run(search: &mut Search) -> Result<(), Stop> {
    for style in [Style::Original, Style::FarSighted, Style::Random].into_iter().cycle() {
        if search.is_unbeatable() {
            break;
        }
        let (game, cells) = (Game::new(search.maze), search.maze.cell_count());
        let (history, visits) = (History::default(), vec![0; cells]);
        Attempt { game, history, visits, untried: Vec::new(), style }.play(search)?;
    }
    search.best.optimal = true;
    Ok(())
}

struct Attempt<'m> {
    game: Game<'m>,
    history: History,
    /// By cell, how often the moves so far enter it.
    visits: Vec<u32>,
    /// For each tick played, the set of directions not yet taken instead.
    untried: Vec<u8>,
    style: Style,
}

impl Attempt<'_> {
    fn play(&mut self, search: &mut Search) -> Result<(), Stop> {
        let monsters = self.game.monsters().len();
        let work = WORK_PER_CHOICE + 2 * work_per_tick(search.maze);
        let ticks = (TICKS_PER_CELL * self.visits.len()).min(MAX_SAVED_MONSTERS / (monsters + 1));
        let mut choices = self.choices();
        for _ in 0..ticks {
            while choices == 0 {
                let Some(saved) = self.untried.pop() else { return search.spend(work) };
                if self.game.score() > search.best.score {
                    search.offer(&self.game);
                }
                self.visits[self.game.player().index()] -= 1;
                self.history.undo(&mut self.game);
                choices = saved;
            }
            let direction = self.choose(choices, search);
            self.untried.push(choices & !direction.bit());
            self.history.play(&mut self.game, Move::Go(direction));
            self.visits[self.game.player().index()] += 1;

            let most_left = search.most_dots_left(self.game.time(), search.best.score + 1);
            let too_late = most_left.is_none_or(|most| u32::from(self.game.dots_left()) > most);
            let spent = search.spend(work);
            choices = match self.game.outcome() {
                Some(Outcome::Caught) if spent.is_ok() => 0,
                None if spent.is_ok() && too_late && self.style == Style::Random => 0,
                None if spent.is_ok() && !too_late => self.choices(),
                _ => {
                    search.offer(&self.game);
                    return spent;
                }
            };
        }
        search.offer(&self.game);
        Ok(())
    }

    /// The exits with no monster in them. With preferences, the way back counts only at a junction,
    /// or as the last resort.
    fn choices(&self) -> u8 {
        let floor = self.game.maze().floor(self.game.player());
        let mut free = floor.exits;
        for monster in self.game.monsters() {
            if let Some(side) = floor.neighbours.iter().position(|&cell| cell == monster.cell()) {
                free &= !Direction::ALL[side].bit();
            }
        }
        let back = match self.game.moves().next_back() {
            Some(Move::Go(heading)) if floor.exit_count <= 2 && self.style != Style::Random => {
                heading.opposite().bit()
            }
            _ => 0,
        };
        if free == back { free } else { free & !back }
    }

    fn choose(&self, choices: u8, search: &mut Search) -> Direction {
        let offered = Direction::ALL.into_iter().filter(|direction| choices & direction.bit() != 0);
        let rank = |&direction: &Direction| (self.appeal(direction), search.random.word());
        offered.min_by_key(rank).expect("there is a choice")
    }

    fn appeal(&self, direction: Direction) -> Appeal {
        let ahead = |&cell: &Cell| self.game.maze().after(cell, Move::Go(direction));
        let next = self.game.maze().neighbour(self.game.player(), direction);
        if self.style == Style::Random {
            Appeal::None
        } else if self.game.moves().next_back() == Some(Move::Go(direction.opposite())) {
            Appeal::WayBack
        } else if self.game.has_dot(next) {
            Appeal::Dot
        } else if self.style == Style::Original && self.visits[next.index()] <= 1 {
            Appeal::SeldomVisited
        } else if core::iter::successors(Some(next), ahead).any(|cell| self.game.has_dot(cell)) {
            Appeal::DotInSight
        } else {
            Appeal::None
        }
    }
}
