//! Block formation: which path to follow from an entry, and what to leave to the interpreter.

use std::ops::Range;

use x68kit_m68k::decode::Operation;
use x68kit_m68k::{AccessKind, Address, Bus, Cpu, Flow, Instruction, Ram, Subcycles};

use super::{Block, Effects, FlagSet, Landing, Location, Reference, Step, cycles};
use crate::cache::Cache;
use crate::clock::{MAX_CHARGE, Ticks};
use crate::context::EntryPoint;
use crate::exits::Edge;
use crate::heat::Heat;

/// No range of [`Block::source`] is longer.
pub(crate) const MAX_SOURCE_BYTES: u32 = 256;
/// A loop is unrolled to at most this many instructions and copies.
const MAX_UNROLLED_INSTRUCTIONS: usize = 20;
const MAX_UNROLL_FACTOR: usize = 4;
/// How far to look past a jump for an instruction that replaces the flags.
const MAX_LANDING_INSTRUCTIONS: usize = 4;
/// The CPU reads this many bytes ahead.
const PREFETCH: u32 = 4;

/// What a block is formed from.
pub(crate) struct Sources<'a> {
    /// It is at the entry.
    pub(crate) cpu: &'a Cpu,
    pub(crate) ram: &'a Ram,
    pub(crate) bus: &'a dyn Bus,
    pub(crate) ram_cycle: Subcycles,
    pub(crate) heat: &'a Heat,
    pub(crate) cache: &'a Cache,
}

/// How the path goes on from a step.
struct Way {
    target: Option<Address>,
    takes_jump: bool,
    /// `None` if it ends there.
    onward: Option<Address>,
}

struct Former<'a> {
    sources: &'a Sources<'a>,
    block: Block,
    max_instructions: usize,
    /// Only host code leaves flags unsaved.
    is_native: bool,
    /// Copying subroutines pays only in host code, and in a loop.
    follows_calls: bool,
    /// How far the straight code that the path is in has been seen to run.
    reach: Address,
    /// The return addresses of the calls that have been followed, innermost last.
    calls: Vec<Address>,
    /// The registers that the path may have changed.
    written: u16,
    /// The copies that the path has of a loop at the entry.
    laps: usize,
}

impl Block {
    /// Gives `None` if not even the first instruction can be translated.
    pub(crate) fn form(
        sources: &Sources<'_>,
        max_instructions: usize,
        is_native: bool,
    ) -> Option<Self> {
        let Sources { cpu, ram, ram_cycle, .. } = *sources;
        let entry = EntryPoint { pc: cpu.pc(), supervisor: cpu.is_supervisor() };
        let block = Self {
            entry,
            window: ram.accessible(entry.supervisor),
            ram_cycle,
            steps: Vec::with_capacity(max_instructions),
            ends_declined: false,
            source: Vec::new(),
        };
        let is_looping = cpu.recent_jumps().filter(|jump| jump.to == entry.pc).nth(1).is_some();
        let mut former = Former {
            sources,
            block,
            max_instructions,
            is_native,
            follows_calls: is_native && (is_looping || sources.heat.is_eager()),
            reach: sources.heat.reach(entry.pc),
            calls: Vec::new(),
            written: 0,
            laps: 1,
        };
        former.add(entry.pc)?;
        while former.go_on() {}
        let mut block = former.block;
        block.plan_charges();
        block.plan_flags();
        Some(block)
    }
}

impl Former<'_> {
    /// Completes the last step, and gives whether another has been added.
    fn go_on(&mut self) -> bool {
        let last = self.block.steps.len() - 1;
        let Way { target, takes_jump, onward } = self.choose_way(last);
        self.written |= self.block.steps[last].effects.registers_written;
        let onward = onward.filter(|_| last + 1 < self.max_instructions);
        let goes_on = onward.and_then(|address| self.add(address)).is_some();
        self.block.ends_declined = onward.is_some() && !goes_on && !takes_jump;

        let step = &self.block.steps[last];
        let target = target.filter(|_| goes_on || !step.is_computed_jump());
        let mut landing = None;
        if let Some(target) = target {
            // `jsr` fetches its target's first word before it pushes.
            if step.instruction.operation == Operation::JumpToSubroutine {
                self.depend_on(target.0..target.0 + 2);
            }
            if takes_jump && goes_on {
                self.reach = self.sources.heat.reach(target);
            } else if self.is_native {
                landing = self.landing(target);
            }
        }
        let step = &mut self.block.steps[last];
        (step.target, step.takes_jump, step.landing) = (target, takes_jump, landing);
        step.is_left_often = target.is_some_and(|target| self.sources.heat.is_warm(target));
        goes_on
    }

    /// Decides which way the path goes from a step.
    fn choose_way(&mut self, number: usize) -> Way {
        let Step { instruction, flow, source, .. } = self.block.steps[number];
        let straight_on = |this: &Self| Some(instruction.end()).filter(|&end| !this.is_merge(end));
        let target = match flow {
            Flow::Next | Flow::Trap => {
                return Way { target: None, takes_jump: false, onward: straight_on(self) };
            }
            Flow::Branch(target) | Flow::Jump(Some(target)) | Flow::Call(Some(target)) => {
                Some(target)
            }
            Flow::Jump(None) => None,
            Flow::Call(None) => source.reference().and_then(|callee| self.guess_callee(callee)),
            Flow::Return => self.calls.pop(),
        };
        let Some(to) = target else { return Way { target, takes_jump: true, onward: None } };
        let closes_loop = self.block.steps.iter().any(|step| step.instruction.address == to);
        let is_plain_branch = matches!(instruction.operation, Operation::Branch(_));
        let goes_on = match flow {
            Flow::Branch(_) | Flow::Jump(_) if closes_loop => self.unrolls(to),
            Flow::Branch(_) if is_plain_branch && instruction.address < self.reach => {
                return Way { target, takes_jump: false, onward: straight_on(self) };
            }
            Flow::Branch(_) | Flow::Jump(_) => !self.is_merge(to),
            Flow::Call(_) if self.follows_calls && !closes_loop => {
                self.calls.push(instruction.end());
                true
            }
            _ => flow == Flow::Return,
        };
        Way { target, takes_jump: true, onward: target.filter(|_| goes_on) }
    }

    /// Whether to go on in the block that starts at `address`, rather than make a copy of it.
    fn is_merge(&self, address: Address) -> bool {
        let entry = EntryPoint { pc: address, ..self.block.entry };
        self.laps == 1 && self.calls.is_empty() && self.sources.cache.get(entry).is_some()
    }

    /// Whether to copy the loop once more. The copies share their guards and one payment.
    fn unrolls(&mut self, target: Address) -> bool {
        let length = self.block.steps.len();
        self.laps += 1;
        target == self.block.entry.pc
            && self.laps <= MAX_UNROLL_FACTOR
            && length + length / (self.laps - 1)
                <= MAX_UNROLLED_INSTRUCTIONS.min(self.max_instructions)
    }

    /// Where a call through a register would go now, if the path has not changed that register.
    fn guess_callee(&self, callee: Reference) -> Option<Address> {
        let base = callee.base.filter(|base| self.written >> base & 1 == 0)?;
        let target = Address(self.sources.cpu.registers()[usize::from(base)]) + callee.displacement;
        (self.follows_calls && callee.index.is_none() && self.can_fetch(target)).then_some(target)
    }

    fn landing(&mut self, target: Address) -> Option<Landing> {
        let mut landing = Landing { flags_replaced_at: target, registers_written: 0 };
        for _ in 0..MAX_LANDING_INSTRUCTIONS {
            let instruction = self.read(landing.flags_replaced_at)?;
            let effects = Effects::of(&instruction);
            if effects.discards_flags() {
                self.depend_on(target.0..instruction.end().0);
                return Some(landing);
            } else if effects.touches_flags || instruction.flow() != Flow::Next {
                break;
            }
            landing.flags_replaced_at = instruction.end();
            landing.registers_written |= effects.registers_written;
        }
        None
    }

    fn depend_on(&mut self, range: Range<u32>) {
        let mut touching = self
            .block
            .source
            .iter_mut()
            .filter(|it| it.start <= range.end && range.start <= it.end);
        let union = |known: &Range<u32>| known.start.min(range.start)..known.end.max(range.end);
        match touching.find(|known| union(known).len() <= MAX_SOURCE_BYTES as usize) {
            Some(known) => *known = union(known),
            None => self.block.source.push(range),
        }
    }

    fn is_in_window(&self, address: Address, bytes: u32) -> bool {
        let window = &self.block.window;
        let is_aligned = bytes == 1 || !address.is_odd();
        is_aligned && window.contains(&address.0) && address.0 + bytes <= window.end
    }

    fn can_fetch(&self, address: Address) -> bool {
        self.is_in_window(address, PREFETCH)
    }

    /// The instruction at `address`, unless it keeps being patched.
    fn read(&self, address: Address) -> Option<Instruction> {
        let Sources { ram, cache, .. } = self.sources;
        let instruction = self.can_fetch(address).then(|| Instruction::read(ram, address))??;
        (!cache.is_self_modified(address.0..instruction.end().0)).then_some(instruction)
    }

    /// Adds the instruction at `address`, unless it is one for the interpreter, is sure to fault or
    /// to reach an I/O register, or keeps being patched.
    fn add(&mut self, address: Address) -> Option<()> {
        let instruction = self.read(address)?;
        let (time, effects) = (cycles::of(&instruction)?, Effects::of(&instruction));
        let (source, destination) = Location::pair(&instruction)?;
        let mut is_irregular = self.sources.cache.is_irregular(address);
        for operand in [source, destination].into_iter().filter(|_| effects.accesses_operands) {
            let Some(fixed) = operand.reference().and_then(Reference::fixed_address) else {
                continue;
            };
            let bytes = instruction.size.bytes();
            if !self.is_in_window(fixed.masked(), bytes) {
                self.sources.bus.memory_wait(fixed.masked(), bytes, AccessKind::Read)?;
                is_irregular = true;
            }
        }
        let flow = instruction.flow();
        let can_leave = match flow {
            Flow::Branch(target) => self.can_fetch(target) && self.can_fetch(instruction.end()),
            Flow::Jump(target) | Flow::Call(target) => target.is_none_or(|to| self.can_fetch(to)),
            Flow::Return => true,
            Flow::Next | Flow::Trap => self.can_fetch(instruction.end()),
        };
        let longest = time.fixed + time.variable + cycles::COUNT_EXPIRED;
        let needed = self.dependencies(&instruction, effects);
        if !can_leave
            || longest.length(self.block.ram_cycle) > MAX_CHARGE
            || self.sources.cache.is_self_modified(needed.clone())
        {
            return None;
        }
        self.depend_on(needed);
        self.block.steps.push(Step {
            instruction,
            flow,
            source,
            destination,
            effects,
            time,
            is_irregular,
            target: None,
            takes_jump: false,
            is_left_often: false,
            landing: None,
            earlier_edge: Edge::NONE,
            edge: Edge::NONE,
            charge: None,
            credit: Ticks::ZERO,
            live_flags: FlagSet::ALL,
        });
        Some(())
    }

    /// The words that must not change under an instruction: its own, and if it writes, those that
    /// the CPU may have prefetched by then. What follows a one-word jump is never used, and is
    /// often a variable.
    fn dependencies(&self, instruction: &Instruction, effects: Effects) -> Range<u32> {
        let is_last_word = |word| {
            Instruction::decode(instruction.end(), &[word])
                .is_some_and(|next| matches!(next.flow(), Flow::Jump(_) | Flow::Return))
        };
        let ahead = if !effects.writes_memory || instruction.flow() != Flow::Next {
            0
        } else if self.sources.ram.read_u16(instruction.end()).is_ok_and(is_last_word) {
            2
        } else {
            PREFETCH
        };
        instruction.address.0..instruction.end().0 + ahead
    }
}
