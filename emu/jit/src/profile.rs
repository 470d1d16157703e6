//! Hotness counters: where the interpreter jumps from, where to, and how often.

use x68kit_m68k::{Address, Cpu, Jump};

const WORDS: usize = 1 << 23;
const RECENT_JUMPS: usize = 1 << 10;

/// A path that runs this many times less often than hot code is not compiled with it.
const COLD_PATH_RATIO: i16 = 128;

/// Entering and leaving compiled code costs about as much as interpreting this many instructions.
const ENTRY_COST: i64 = 8;
/// How often an entry is passed over once its runs have proved too short.
const SHORT_RUN_BACKOFF: i16 = 500;

/// One word of guest memory.
#[derive(Clone, Copy)]
struct WordCounters {
    /// Counts arrivals up to the threshold. It is set back to put off the next look.
    heat: i16,
    /// Counts jumps away from here.
    departures: u8,
    /// The instructions that compiled code has lately run from here, less the cost of entering it.
    credit: i8,
}

pub(crate) struct Hotness {
    threshold: i16,
    /// The latest jump from each address, as far as they do not collide.
    recent: [Jump; RECENT_JUMPS],
    /// The host backs only the pages for code that runs.
    counters: [WordCounters; WORDS],
}

#[inline]
fn word_number(address: Address) -> usize {
    address.masked().0 as usize / 2
}

impl Hotness {
    #[expect(unsafe_code, reason = "a value this large cannot pass through the stack")]
    pub(crate) fn new(threshold: i16) -> Box<Self> {
        // SAFETY: every field is made of integers alone, so zero is valid.
        let mut profile: Box<Self> = unsafe { Box::new_zeroed().assume_init() };
        profile.threshold = threshold;
        profile
    }

    /// Notes the CPU's arrival at its next instruction, and gives whether that is hot.
    #[inline]
    pub(crate) fn count_arrival(&mut self, cpu: &Cpu) -> bool {
        if let Some(jump) = cpu.recent_jumps().next() {
            let origin = word_number(jump.from);
            self.counters[origin].departures = self.counters[origin].departures.saturating_add(1);
            self.recent[origin % RECENT_JUMPS] = jump;
        }
        let counters = &mut self.counters[word_number(cpu.pc())];
        let is_hot = counters.heat >= self.threshold;
        counters.heat += i16::from(!is_hot);
        is_hot
    }

    /// Makes `address` hot only after this many more arrivals. With no threshold, all stays hot.
    pub(crate) fn back_off(&mut self, address: Address, arrivals: i16) {
        if self.threshold > 0 {
            self.counters[word_number(address)].heat = self.threshold - arrivals;
        }
    }

    /// Notes a run of compiled code. Entries that keep stopping at once, as in a loop that writes
    /// to a device, are left to the interpreter for a while.
    #[inline]
    pub(crate) fn note_run(&mut self, address: Address, instructions: u64) {
        let counters = &mut self.counters[word_number(address)];
        let credit = i64::from(counters.credit) + instructions as i64 - ENTRY_COST;
        counters.credit = credit.clamp(i8::MIN.into(), i8::MAX.into()) as i8;
        if counters.credit == i8::MIN {
            self.back_off(address, SHORT_RUN_BACKOFF);
        }
    }

    /// Whether the instruction at `address` jumps more than rarely, or must be assumed to.
    pub(crate) fn has_jumped(&self, address: Address) -> bool {
        let departures = i16::from(self.counters[word_number(address)].departures);
        self.threshold == 0 || departures > self.threshold / COLD_PATH_RATIO
    }

    /// Where the instruction at `address` last jumped to.
    pub(crate) fn last_target(&self, address: Address) -> Option<Address> {
        let jump = self.recent[word_number(address) % RECENT_JUMPS];
        (jump.from == address).then_some(jump.to)
    }
}
