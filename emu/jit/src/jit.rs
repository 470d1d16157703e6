//! The tiering policy: at each jump, whether to interpret, to compile or to run compiled code.

use x68kit_m68k::{Accelerator, Address, Cpu, Ram, Subcycles};

use crate::Settings;
use crate::backend::{Backend, BackendError, Compiled};
use crate::cache::Cache;
use crate::clock::{self, PackedClock};
use crate::context::EntryPoint;
use crate::profile::Hotness;
use crate::region::Region;

/// The most regions that wait for the compiler. With a short queue, the hottest code gets in first.
const MAX_QUEUED: usize = 4;
/// The arrivals between two looks at the queue.
const POLL_INTERVAL: i16 = 32;
/// The arrivals before another try at code that could not be compiled, or has been overwritten.
const RETRY_INTERVAL: i16 = 10_000;
/// The arrivals before an address inside one region gets another of its own. The interpreter
/// passes such addresses after each event, which alone is no reason to compile them again.
const RECOMPILE_INTERVAL: i16 = 30_000;
/// With less time left than this, hardly any region could start.
const MIN_RUN: Subcycles = Subcycles(64 * Subcycles::PER_CYCLE);

/// What a [`Jit`] has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    /// The regions compiled.
    pub regions: u64,
    /// How often compiled code was entered.
    pub runs: u64,
    /// The guest instructions that it ran.
    pub instructions_run: u64,
    /// How often the cache was emptied to make room.
    pub flushes: u64,
}

/// The compiling tier. It holds no guest state, so it may be dropped or replaced between runs.
pub struct Jit {
    profile: Box<Hotness>,
    settings: Settings,
    lifecycle: Lifecycle,
    statistics: Statistics,
}

enum Lifecycle {
    /// Nothing has been hot yet, so a short program pays for no compiler.
    Cold,
    Running(Box<Engine>),
    Failed(BackendError),
}

struct Engine {
    backend: Backend,
    cache: Cache,
    /// The length of a bus cycle, which is folded into all of its code.
    ram_cycle: Subcycles,
    queued: Vec<EntryPoint>,
}

impl Accelerator for Jit {
    #[inline]
    fn run(&mut self, cpu: &mut Cpu, ram: &mut Ram, ram_cycle: Subcycles, limit: Subcycles) {
        if self.profile.count_arrival(cpu) {
            self.run_hot(cpu, ram, ram_cycle, limit);
        }
    }
}

impl Jit {
    /// A tier that has compiled nothing.
    pub fn new(settings: Settings) -> Self {
        let profile = Hotness::new(settings.threshold.max(0));
        Self { profile, settings, lifecycle: Lifecycle::Cold, statistics: Statistics::default() }
    }

    /// What it has done so far.
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }

    /// Why it has given up and left everything to the interpreter, if it has.
    pub fn failure(&self) -> Option<&dyn std::error::Error> {
        match &self.lifecycle {
            Lifecycle::Failed(error) => Some(error),
            _ => None,
        }
    }

    #[inline(never)]
    fn run_hot(&mut self, cpu: &mut Cpu, ram: &mut Ram, ram_cycle: Subcycles, limit: Subcycles) {
        if let Err(error) = self.try_to_run(cpu, ram, ram_cycle, limit) {
            log::warn!("continuing without the JIT: {error}");
            self.lifecycle = Lifecycle::Failed(error);
        }
    }

    fn try_to_run(
        &mut self,
        cpu: &mut Cpu,
        ram: &mut Ram,
        ram_cycle: Subcycles,
        limit: Subcycles,
    ) -> Result<(), BackendError> {
        let Self { profile, settings, lifecycle, statistics } = self;
        let needs_engine = match lifecycle {
            Lifecycle::Cold => true,
            Lifecycle::Running(engine) => engine.ram_cycle != ram_cycle,
            Lifecycle::Failed(_) => false,
        };
        if needs_engine {
            let (backend, cache) = (Backend::new(settings)?, Cache::new(ram));
            *lifecycle = Lifecycle::Running(Box::new(Engine {
                backend,
                cache,
                ram_cycle,
                queued: Vec::new(),
            }));
        }
        let entry = EntryPoint { pc: cpu.pc(), supervisor: cpu.is_supervisor() };
        let engine = match lifecycle {
            Lifecycle::Running(engine) if entry.pc == entry.pc.masked() && !entry.pc.is_odd() => {
                engine
            }
            _ => {
                profile.back_off(entry.pc, RETRY_INTERVAL);
                return Ok(());
            }
        };
        engine.cache.invalidate_stale(ram, |dropped| profile.back_off(dropped.pc, RETRY_INTERVAL));
        if !engine.cache.has(entry) {
            engine.request(entry, ram, profile, settings);
        }
        while !engine.queued.is_empty()
            && let Some(compiled) = engine.backend.take_finished()?
        {
            engine.install(compiled, ram, profile, statistics)?;
        }

        // The last of the time is held back, so that the interpreter runs the instruction after a stop.
        let time = (limit - cpu.time() - Subcycles(1)).min(clock::MAX_RUN);
        if time >= MIN_RUN && engine.cache.has(entry) && prefetch_matches_memory(cpu, ram) {
            let instructions = engine.enter(entry, cpu, ram, time);
            statistics.runs += 1;
            statistics.instructions_run += instructions;
            profile.note_run(entry.pc, instructions);
            if engine.cache.context().stopped_unlinked() && profile.count_arrival(cpu) {
                engine.request(EntryPoint { pc: cpu.pc(), ..entry }, ram, profile, settings);
            }
        }
        Ok(())
    }
}

/// A program that has just overwritten its next instruction still runs the old one.
#[inline]
fn prefetch_matches_memory(cpu: &Cpu, ram: &Ram) -> bool {
    let queue = cpu.prefetch().map(|[first, second]| u32::from(first) << 16 | u32::from(second));
    queue.is_some_and(|queue| ram.read_u32(cpu.pc()) == Ok(queue))
}

impl Engine {
    /// Hands the code at `entry` to the compiler, if that has room.
    #[cold]
    fn request(
        &mut self,
        entry: EntryPoint,
        ram: &Ram,
        profile: &mut Hotness,
        settings: &Settings,
    ) {
        if self.queued.len() >= MAX_QUEUED || self.queued.contains(&entry) {
            return profile.back_off(entry.pc, POLL_INTERVAL);
        }
        let Some(region) =
            Region::explore(entry, ram, self.ram_cycle, profile, &self.cache, settings)
        else {
            return profile.back_off(entry.pc, RETRY_INTERVAL);
        };
        self.queued.push(entry);
        for pc in region.addresses() {
            if !self.starts_region(pc) {
                profile.back_off(pc, RECOMPILE_INTERVAL);
            }
        }
        self.backend.submit(region);
    }

    fn starts_region(&self, pc: Address) -> bool {
        [false, true].into_iter().any(|supervisor| {
            let entry = EntryPoint { pc, supervisor };
            self.cache.has(entry) || self.queued.contains(&entry)
        })
    }

    #[cold]
    fn install(
        &mut self,
        Compiled { region, code }: Compiled,
        ram: &mut Ram,
        profile: &mut Hotness,
        statistics: &mut Statistics,
    ) -> Result<(), BackendError> {
        let entry = region.entry;
        self.queued.retain(|queued| *queued != entry);
        statistics.regions += 1;
        log::trace!("compiled {} instructions from {}", region.nodes.len(), entry.pc);
        if !region.is_current(ram) {
            profile.back_off(entry.pc, RETRY_INTERVAL);
            return Ok(());
        }
        if !self.backend.has_room_for(&code) {
            statistics.flushes += 1;
            log::debug!("the code cache is full, and is flushed");
            self.cache.clear(ram, |dropped| profile.back_off(dropped.pc, RETRY_INTERVAL));
            self.backend.reclaim();
        }
        self.cache.insert(entry, region.source, self.backend.place(&code)?, ram);
        profile.back_off(entry.pc, 0);
        Ok(())
    }

    /// Runs compiled code for at most `time`, and gives the number of instructions.
    #[inline]
    #[expect(unsafe_code, reason = "this is where compiled code is called")]
    fn enter(&mut self, entry: EntryPoint, cpu: &mut Cpu, ram: &mut Ram, time: Subcycles) -> u64 {
        let context = self.cache.context();
        context.load(cpu);
        let (code, clock) = (context.entries[entry.index()], PackedClock::with_time_left(time));
        // SAFETY: the caller has found `entry` in the cache, which is emptied before the backend
        // reclaims any code, and has had the cache follow the changes to `ram`.
        let clock = unsafe { self.backend.call(code, context, ram, clock) };
        if clock.instructions() > 0 {
            context.write_back(cpu, ram, time - clock.time_left(), clock);
        }
        clock.instructions()
    }
}

impl Drop for Jit {
    fn drop(&mut self) {
        log::debug!("{:?}", self.statistics);
    }
}
