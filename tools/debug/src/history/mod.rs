//! The past of a run: checkpoints, and all that came into the machine from outside.
//!
//! A run is deterministic, so any past moment can be reached by restoring the checkpoint before it
//! and running on with the recorded answers of the host. A moment is a cycle count.

mod checkpoints;
mod journal;
mod pages;
mod tape;
mod timeline;

use x68kit_human68k::drives::SavedFiles;
use x68kit_m68k::{Address, Cycles};
use x68kit_machine::{Event, Machine};

use crate::registers::Registers;
use checkpoints::Checkpoints;
use tape::Tape;
pub(crate) use timeline::Timeline;

/// The memory that history may take unless the user says otherwise, in bytes.
pub const DEFAULT_HISTORY_LIMIT: usize = 256 << 20;

/// The time between checkpoints, which is the most that a step back has to run again.
const INTERVAL: Cycles = Cycles(4_000_000);

/// Something done to the machine between two instructions.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Intervention {
    Input(Event),
    Register { number: usize, value: u32 },
    Poke { address: Address, value: u8 },
}

impl Intervention {
    fn apply(self, machine: &mut Machine) {
        match self {
            Self::Input(event) => machine.input(event),
            Self::Register { number, value } => Registers::set(machine.cpu_mut(), number, value),
            Self::Poke { address, value } => _ = machine.poke(address, value),
        }
    }
}

/// The positions of both tapes.
#[derive(Clone, Copy, Default)]
struct Heads {
    answers: usize,
    interventions: usize,
}

struct History {
    checkpoints: Checkpoints,
    /// A recent moment that is cheaper to return to than a checkpoint, and dearer to keep.
    bookmark: Option<(Machine, Heads)>,
    answers: Tape<u8>,
    interventions: Tape<(Cycles, Intervention)>,
    /// The furthest that the run has come.
    present: Cycles,
    /// When the next checkpoint is to be taken.
    due: Cycles,
    limit: usize,
}

impl History {
    fn new(machine: &Machine, files: Option<&SavedFiles>, limit: usize) -> Self {
        let present = machine.cycles();
        Self {
            checkpoints: Checkpoints::starting_with(machine, files),
            bookmark: None,
            answers: Tape::default(),
            interventions: Tape::default(),
            present,
            due: present + INTERVAL,
            limit,
        }
    }

    fn heads(&self) -> Heads {
        Heads { answers: self.answers.position(), interventions: self.interventions.position() }
    }

    fn wind_to(&mut self, heads: Heads, moment: Cycles) {
        self.answers.wind_to(heads.answers);
        self.interventions.wind_to(heads.interventions);
        self.due = self.checkpoints.nearest(moment).at + INTERVAL;
    }

    /// The next moment after `now` at which the machine must stop for history's sake.
    fn next_stop(&self, now: Cycles) -> Cycles {
        let intervention = self.interventions.ahead().first().map_or(Cycles::NEVER, |&(at, _)| at);
        let present = if now < self.present { self.present } else { Cycles::NEVER };
        self.due.min(intervention).min(present)
    }

    fn repeat_interventions(&mut self, machine: &mut Machine) {
        while let Some(&(at, intervention)) = self.interventions.ahead().first()
            && at <= machine.cycles()
        {
            intervention.apply(machine);
            self.interventions.skip(1);
        }
    }

    /// Takes a checkpoint, unless an earlier pass has left one close by.
    fn checkpoint(&mut self, machine: &Machine, files: Option<&SavedFiles>) {
        let now = machine.cycles();
        if now >= self.checkpoints.nearest(now).at + INTERVAL {
            self.checkpoints.insert(machine, files, self.heads());
            self.keep_within_limit(now);
        }
        self.due = self.checkpoints.nearest(now).at + INTERVAL;
    }

    fn size(&self) -> usize {
        self.checkpoints.size() + self.answers.size() + self.interventions.size()
    }

    /// Thinning only makes old moments slower to reach. The tapes cannot be thinned, so once they
    /// take half of the room, the beginning of the run is given up instead.
    fn keep_within_limit(&mut self, now: Cycles) {
        while self.size() > self.limit {
            let tapes_crowd = self.size() - self.checkpoints.size() > self.limit / 2;
            let freed = (tapes_crowd && self.forget_beginning(now))
                || self.checkpoints.thin(now)
                || self.forget_beginning(now);
            if !freed {
                return;
            }
        }
    }

    /// Returns whether there was a stretch before `now` to forget.
    fn forget_beginning(&mut self, now: Cycles) -> bool {
        let forgotten = self.checkpoints.drop_oldest_before(now);
        let heads = self.checkpoints.oldest().heads;
        self.answers.forget_before(heads.answers);
        self.interventions.forget_before(heads.interventions);
        forgotten
    }

    /// Makes `now` the present.
    fn erase_future(&mut self, now: Cycles) {
        self.checkpoints.drop_after(now);
        self.bookmark = None;
        self.answers.erase_ahead();
        self.interventions.erase_ahead();
        self.present = now;
    }
}
