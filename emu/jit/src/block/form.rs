//! Block formation: which path to follow from an entry, and what to leave to the interpreter.

use std::ops::Range;

use x68kit_m68k::decode::Operation;
use x68kit_m68k::{AccessKind, Address, Bus, Cpu, Flow, Instruction, Ram, Subcycles};

use super::{Block, Effects, FlagSet, Landing, Location, Reference, Step, cycles};
use crate::cache::Cache;
use crate::clock::{MAX_CHARGE, Ticks};
use crate::context::EntryPoint;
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

struct Former<'a> {
    sources: &'a Sources<'a>,
    block: Block,
    max_instructions: usize,
    /// Host code gains by following calls, and by leaving flags unsaved.
    is_native: bool,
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
        let calls = Vec::new();
        let mut former =
            Former { sources, block, max_instructions, is_native, calls, written: 0, laps: 1 };
        let mut next = Some(former.translatable(entry.pc)?);
        while let Some(step) = next {
            next = former.add(step);
        }
        let mut block = former.block;
        block.plan_charges();
        block.plan_flags();
        Some(block)
    }
}

impl Former<'_> {
    /// Adds a step to the path, and gives the next.
    fn add(&mut self, mut step: Step) -> Option<Step> {
        self.depend_on(self.dependencies(&step));
        let onward = self.choose_way(&mut step);
        self.written |= step.effects.registers_written;
        let has_room = self.block.steps.len() + 1 < self.max_instructions;
        let onward = onward.filter(|_| has_room);
        let next = onward.and_then(|address| self.translatable(address));
        self.block.ends_declined = onward.is_some() && next.is_none() && !step.takes_jump;
        if step.is_computed_jump() && next.is_none() {
            step.target = None;
        }
        if let Some(target) = step.target {
            // `jsr` fetches its target's first word before it pushes.
            if step.instruction.operation == Operation::JumpToSubroutine {
                self.depend_on(target.0..target.0 + 2);
            }
            if self.is_native && (!step.takes_jump || next.is_none()) {
                step.landing = self.landing(target);
            }
        }
        self.block.steps.push(step);
        next
    }

    /// Decides which way the path goes from `step`, and gives where, unless it ends there.
    fn choose_way(&mut self, step: &mut Step) -> Option<Address> {
        let (flow, end) = (step.instruction.flow(), step.instruction.end());
        step.takes_jump = flow != Flow::Next;
        let target = match flow {
            Flow::Next | Flow::Trap => return Some(end).filter(|&end| !self.is_merge(end)),
            Flow::Branch(target) | Flow::Jump(Some(target)) | Flow::Call(Some(target)) => target,
            Flow::Jump(None) => return None,
            Flow::Call(None) => self.guess_callee(step.source.reference()?)?,
            Flow::Return => self.calls.pop()?,
        };
        step.target = Some(target);
        let closes_loop = target == step.instruction.address || self.contains(target);
        match flow {
            Flow::Branch(_) | Flow::Jump(_) if closes_loop => {
                self.unrolls(target).then_some(target)
            }
            Flow::Branch(_) if matches!(step.instruction.operation, Operation::Branch(_)) => {
                (step.takes_jump, step.is_left_often) = (false, self.sources.heat.is_warm(target));
                Some(end).filter(|&end| !self.is_merge(end))
            }
            Flow::Jump(_) => Some(target).filter(|&target| !self.is_merge(target)),
            Flow::Call(_) if self.is_native && !closes_loop => {
                self.calls.push(end);
                Some(target)
            }
            Flow::Return => Some(target),
            _ => None,
        }
    }

    fn contains(&self, address: Address) -> bool {
        self.block.steps.iter().any(|step| step.instruction.address == address)
    }

    /// Whether to go on in the block that starts at `address`, rather than make a copy of it.
    fn is_merge(&self, address: Address) -> bool {
        let entry = EntryPoint { pc: address, ..self.block.entry };
        self.laps == 1 && self.calls.is_empty() && self.sources.cache.get(entry).is_some()
    }

    /// Whether to copy the loop once more. The copies share their guards and one payment.
    fn unrolls(&mut self, target: Address) -> bool {
        let length = self.block.steps.len() + 1;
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
        (self.is_native && callee.index.is_none() && self.can_fetch(target)).then_some(target)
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

    /// The instruction at `address`, unless it is one for the interpreter, is sure to fault or to
    /// reach an I/O register, or keeps being patched.
    fn translatable(&self, address: Address) -> Option<Step> {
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
        let can_leave = match instruction.flow() {
            Flow::Branch(target) => self.can_fetch(target) && self.can_fetch(instruction.end()),
            Flow::Jump(target) | Flow::Call(target) => target.is_none_or(|to| self.can_fetch(to)),
            Flow::Return => true,
            Flow::Next | Flow::Trap => self.can_fetch(instruction.end()),
        };
        let step = Step {
            instruction,
            source,
            destination,
            effects,
            time,
            is_irregular,
            target: None,
            takes_jump: false,
            is_left_often: false,
            landing: None,
            charge: None,
            credit: Ticks::ZERO,
            live_flags: FlagSet::ALL,
        };
        let longest = time.fixed + time.variable + cycles::COUNT_EXPIRED;
        let is_affordable = longest.length(self.block.ram_cycle) <= MAX_CHARGE;
        let is_steady = !self.sources.cache.is_self_modified(self.dependencies(&step));
        (can_leave && is_affordable && is_steady).then_some(step)
    }

    /// The words that must not change under an instruction: its own, and if it writes, those that
    /// the CPU may have prefetched by then. What follows a one-word jump is never used, and is
    /// often a variable.
    fn dependencies(&self, Step { instruction, effects, .. }: &Step) -> Range<u32> {
        let is_last_word = |word| {
            Instruction::decode(instruction.end(), &[word])
                .is_some_and(|next| matches!(next.flow(), Flow::Jump(_) | Flow::Return))
        };
        let ahead = if instruction.flow() != Flow::Next || !effects.writes_memory {
            0
        } else if self.sources.ram.read_u16(instruction.end()).is_ok_and(is_last_word) {
            2
        } else {
            PREFETCH
        };
        instruction.address.0..instruction.end().0 + ahead
    }
}
