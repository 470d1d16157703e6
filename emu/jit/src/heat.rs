//! How often the interpreter arrives where, which decides what is worth translating and entering.

use x68kit_m68k::{Address, Cpu};

const PLACES: usize = 1 << 15;
/// Entering and leaving translated code costs about as much as interpreting this many instructions.
const ENTRY_COST: i16 = 3;
/// The most instructions that good runs can put by for poor ones.
const MAX_CREDIT: i16 = 64;
/// How often an address is passed over once it has proved not worth entering.
const BACKOFF: i16 = 500;

#[derive(Clone, Copy)]
enum Part {
    /// It climbs to the threshold with each arrival. From there on it is the credit of the block.
    Count,
    /// One more than the most bytes that the interpreter has gone straight on from there.
    Reach,
}

/// What is known of each address. Those that are 64 KB apart share it, which can only cost time.
pub(crate) struct Heat {
    threshold: i16,
    places: Box<[[i16; 2]; PLACES]>,
    /// Where the interpreter last took over.
    start: Address,
}

impl Heat {
    pub(crate) fn new(threshold: i16) -> Self {
        let places = vec![[0; 2]; PLACES].try_into().expect("the lengths are equal");
        Self { threshold: threshold.clamp(0, i16::MAX / 2), places, start: Address(0) }
    }

    #[inline]
    fn get(&self, address: Address, part: Part) -> i16 {
        self.places[address.0 as usize / 2 % PLACES][part as usize]
    }

    #[inline]
    fn part(&mut self, address: Address, part: Part) -> &mut i16 {
        &mut self.places[address.0 as usize / 2 % PLACES][part as usize]
    }

    #[inline]
    fn count(&mut self, address: Address) -> &mut i16 {
        self.part(address, Part::Count)
    }

    /// Notes the CPU's arrival at its next instruction, and gives whether that is hot.
    #[inline]
    pub(crate) fn arrive(&mut self, cpu: &Cpu) -> bool {
        let (pc, threshold) = (cpu.pc(), self.threshold);
        let start = std::mem::replace(&mut self.start, pc);
        let last_jump = cpu.recent_jumps().next().filter(|jump| jump.to == pc);
        let distance = last_jump.map_or(pc, |jump| jump.from) - start;
        if start != pc || last_jump.is_some() {
            let reach = self.part(start, Part::Reach);
            *reach =
                (*reach).max(i16::try_from(distance).map_or(0, |bytes| bytes.saturating_add(1)));
        }
        let count = self.count(pc);
        let is_hot = *count >= threshold;
        *count += i16::from(!is_hot);
        is_hot
    }

    /// Notes that the interpreter takes over from translated code.
    #[inline]
    pub(crate) fn resume_at(&mut self, address: Address) {
        self.start = address;
    }

    /// The last instruction that is known to have run in the straight code from `address`. With no
    /// threshold, nothing is known, and all is taken to run.
    pub(crate) fn reach(&self, address: Address) -> Address {
        match self.threshold {
            0 => Address(u32::MAX),
            _ => address + (self.get(address, Part::Reach) - 1).max(0) as u32,
        }
    }

    /// Whether everything is hot from the start.
    pub(crate) fn is_eager(&self) -> bool {
        self.threshold == 0
    }

    /// Whether the address is reached more than rarely.
    pub(crate) fn is_warm(&self, address: Address) -> bool {
        self.get(address, Part::Count) >= self.threshold / 4
    }

    /// Whether the address is being passed over.
    #[inline]
    pub(crate) fn is_backed_off(&self, address: Address) -> bool {
        self.get(address, Part::Count) < 0
    }

    /// With no threshold, all stays hot.
    pub(crate) fn back_off(&mut self, address: Address) {
        if self.threshold > 0 {
            *self.count(address) = -BACKOFF;
        }
    }

    /// Starts counting again, for code that has changed.
    pub(crate) fn forget(&mut self, address: Address) {
        *self.count(address) = 0;
    }

    pub(crate) fn note_translation(&mut self, address: Address) {
        *self.count(address) = self.threshold + MAX_CREDIT;
    }

    /// Backs off from a block that keeps stopping at once, as in a loop that writes to a chip.
    #[inline]
    pub(crate) fn note_run(&mut self, address: Address, instructions: u64) {
        let gain = instructions.min(MAX_CREDIT as u64) as i16 - ENTRY_COST;
        let credit = (*self.count(address) - self.threshold + gain).min(MAX_CREDIT);
        *self.count(address) = self.threshold + credit.max(0);
        if credit < 0 {
            self.back_off(address);
        }
    }
}
