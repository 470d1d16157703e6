//! The tiering policy: at each offer, whether to interpret, to translate or to run a translation.

use x68kit_m68k::{Accelerator, Cpu, NextOffer, Ram, Stretch, Subcycles};

use crate::Settings;
use crate::block::cycles;
use crate::clock;
use crate::context::{Code, EntryPoint};
use crate::engine::{Assumptions, Engine};
use crate::exits::Cause;
use crate::heat::Heat;

/// With less time left than this, hardly any block could start.
const MIN_RUN: Subcycles = Subcycles(48 * Subcycles::PER_CYCLE);
/// An instruction that has stopped a block this often is translated again, for any operands.
const MAX_IRREGULAR_STOPS: u8 = 4;

/// What a [`Jit`] has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    /// The blocks translated.
    pub blocks: u64,
    /// How many of them became host code.
    pub native_blocks: u64,
    /// How often translated code was entered.
    pub runs: u64,
    /// The guest instructions that it ran.
    pub instructions_run: u64,
    /// How often the cache was emptied to make room.
    pub flushes: u64,
}

/// The translating tier. It holds no guest state, so it may be dropped or replaced between runs.
pub struct Jit {
    settings: Settings,
    heat: Heat,
    /// Made when something first is hot.
    engine: Option<Engine>,
    statistics: Statistics,
}

impl Accelerator for Jit {
    #[inline]
    fn run(&mut self, cpu: &mut Cpu, mut stretch: Stretch<'_>) -> NextOffer {
        if self.heat.arrive(cpu) {
            self.run_hot(cpu, &mut stretch)
        } else if self.heat.is_backed_off(cpu.pc()) {
            NextOffer::AfterInstruction
        } else {
            NextOffer::AfterJump
        }
    }
}

impl Jit {
    /// A tier that has translated nothing.
    pub fn new(settings: Settings) -> Self {
        let heat = Heat::new(settings.threshold);
        Self { settings, heat, engine: None, statistics: Statistics::default() }
    }

    /// What it has done so far.
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }

    #[inline(never)]
    fn run_hot(&mut self, cpu: &mut Cpu, stretch: &mut Stretch<'_>) -> NextOffer {
        // A branch that leaves its block may take longer than was paid for. One subcycle more is
        // held back, so that the interpreter runs the instruction after a stop.
        let reserve = cycles::BRANCH_EXCESS.length(stretch.ram_cycle) + Subcycles(1);
        let time = (stretch.limit - cpu.time() - reserve).min(clock::MAX_RUN);
        if time < MIN_RUN || !prefetch_matches_memory(cpu, stretch.ram) {
            return NextOffer::AfterJump;
        }
        let entry = EntryPoint { pc: cpu.pc(), supervisor: cpu.is_supervisor() };
        let Some((engine, code)) = self.code_for(entry, cpu, stretch) else {
            self.heat.back_off(entry.pc);
            return NextOffer::AfterInstruction;
        };
        let before = cpu.instructions();
        let stop = engine.run(code, cpu, stretch, time);
        let cause = stop.cause;
        if let Cause::Irregular { block, times } = &mut stop.cause {
            *times = times.saturating_add(1);
            if *times == MAX_IRREGULAR_STOPS {
                let block = EntryPoint { pc: *block, ..entry };
                engine.cache.note_irregular(cpu.pc());
                engine.invalidate(block, stretch.ram);
            }
        }
        let instructions = cpu.instructions() - before;
        self.heat.resume_at(cpu.pc());
        self.statistics.runs += 1;
        self.statistics.instructions_run += instructions;
        match cause {
            Cause::Late => NextOffer::AfterJump,
            Cause::Unlinked => NextOffer::Now,
            Cause::Declined | Cause::Irregular { .. } => {
                self.heat.note_run(entry.pc, instructions);
                NextOffer::AfterInstruction
            }
        }
    }

    /// The translation that starts at `entry`, made now if need be. Drops all that is stale first.
    #[inline]
    fn code_for(
        &mut self,
        entry: EntryPoint,
        cpu: &Cpu,
        stretch: &mut Stretch<'_>,
    ) -> Option<(&mut Engine, Code)> {
        let Self { settings, heat, engine, statistics } = self;
        let is_stale = |it: &mut Engine| it.is_full() || it.assumptions != Assumptions::of(stretch);
        if let Some(stale) = engine.take_if(is_stale) {
            statistics.flushes += u64::from(stale.is_full());
            stale.cache.unwatch_all(stretch.ram);
        }
        let engine = engine.get_or_insert_with(|| Engine::new(settings, stretch));
        if let Some(written) = stretch.ram.take_overwritten() {
            for stale in engine.cache.note_write(written) {
                engine.invalidate(stale, stretch.ram);
                heat.forget(stale.pc);
            }
        }
        let code = engine.find(entry).or_else(|| {
            let code = engine.translate(cpu, stretch, heat, settings)?;
            heat.note_translation(entry.pc);
            statistics.blocks += 1;
            statistics.native_blocks += u64::from(engine.is_native());
            Some(code)
        })?;
        Some((engine, code))
    }
}

/// A program that has just overwritten its next instruction still runs the old one.
#[inline]
fn prefetch_matches_memory(cpu: &Cpu, ram: &Ram) -> bool {
    let queue = cpu.prefetch().map(|[first, second]| u32::from(first) << 16 | u32::from(second));
    queue.is_some_and(|queue| ram.read_u32(cpu.pc()) == Ok(queue))
}

impl Drop for Jit {
    fn drop(&mut self) {
        log::debug!("{:?}", self.statistics);
    }
}
