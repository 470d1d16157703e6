//! The jump history, for crash reports.
//!
//! Only jumps are recorded, which is cheap enough to do always, even in compiled code. The
//! instructions between them are found by decoding when somebody asks.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::decode::Instruction;
use crate::{Address, Ram};

/// A transfer of control, by an instruction, an exception or the host.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Jump {
    /// An address within the last instruction that ran.
    pub from: Address,
    /// Where execution went on.
    pub to: Address,
}

/// How many jumps the CPU remembers.
pub const JUMP_HISTORY_LEN: usize = 64;
const REPORTED_INSTRUCTIONS: usize = 32;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Vec<Jump>", into = "Vec<Jump>")]
pub(crate) struct History {
    ring: [Jump; JUMP_HISTORY_LEN],
    /// How many jumps have been recorded; only differences between two readings mean anything.
    count: usize,
}

impl History {
    pub(crate) fn new() -> Self {
        // A run that starts outside memory holds no instructions.
        let nowhere = Jump { from: Address(u32::MAX), to: Address(u32::MAX) };
        Self { ring: [nowhere; JUMP_HISTORY_LEN], count: 0 }
    }

    #[inline]
    pub(crate) fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub(crate) fn record(&mut self, jump: Jump) {
        self.ring[self.count % JUMP_HISTORY_LEN] = jump;
        self.count = self.count.wrapping_add(1);
    }

    /// Records several jumps, oldest first.
    #[inline]
    pub(crate) fn record_all(&mut self, jumps: &[Jump]) {
        if let Some(latest) = jumps.last_chunk() {
            self.ring = *latest;
            self.count = (self.count | (JUMP_HISTORY_LEN - 1)).wrapping_add(1);
        } else {
            for &jump in jumps {
                self.record(jump);
            }
        }
    }

    /// The jump `age` places back, where 1 is the latest.
    #[inline]
    pub(crate) fn back(&self, age: usize) -> Jump {
        self.ring[self.count.wrapping_sub(age) % JUMP_HISTORY_LEN]
    }

    /// Records the latest `period` jumps `times` more times.
    pub(crate) fn repeat(&mut self, period: usize, times: u64) {
        for _ in 0..(period as u64 * times).min(JUMP_HISTORY_LEN.next_multiple_of(period) as u64) {
            self.record(self.back(period));
        }
    }

    #[inline]
    pub(crate) fn newest_first(&self) -> impl DoubleEndedIterator<Item = Jump> {
        (1..=JUMP_HISTORY_LEN).map(|age| self.back(age))
    }

    /// The last instructions in main memory before the one at `pc`, oldest first.
    pub(crate) fn instructions(&self, ram: &Ram, pc: Address) -> Vec<Address> {
        let mut found = VecDeque::new();
        let mut last = pc - 2;
        for jump in self.newest_first() {
            let wanted = REPORTED_INSTRUCTIONS - found.len();
            for address in run_between(ram, jump.to.masked(), last.masked(), wanted).iter().rev() {
                found.push_front(*address);
            }
            if found.len() == REPORTED_INSTRUCTIONS {
                break;
            }
            last = jump.from;
        }
        found.into()
    }
}

/// The last `wanted` instructions of the straight run from `first` to `last`.
fn run_between(ram: &Ram, first: Address, last: Address, wanted: usize) -> VecDeque<Address> {
    let mut run = VecDeque::new();
    let mut address = first;
    while address <= last && address.0 < ram.len() && !address.is_odd() {
        run.push_back(address);
        if run.len() > wanted {
            run.pop_front();
        }
        address = Instruction::read(ram, address).map_or(address + 2, |found| found.end());
    }
    run
}

impl PartialEq for History {
    fn eq(&self, other: &Self) -> bool {
        self.newest_first().eq(other.newest_first())
    }
}

impl Eq for History {}

impl From<Vec<Jump>> for History {
    fn from(jumps: Vec<Jump>) -> Self {
        let mut history = Self::new();
        for jump in jumps {
            history.record(jump);
        }
        history
    }
}

impl From<History> for Vec<Jump> {
    fn from(history: History) -> Self {
        history.newest_first().rev().collect()
    }
}
