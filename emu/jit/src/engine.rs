//! All that has been translated for one memory: making it, dropping it and running it.

use x68kit_m68k::{Address, Cpu, Ram, Stretch, Subcycles};

use crate::Settings;
use crate::block::{Block, Sources};
use crate::cache::Cache;
use crate::context::{Code, Context, EntryPoint};
use crate::exits::{Exits, Stop};
use crate::heat::Heat;
#[cfg(feature = "native")]
use crate::native::Native;
use crate::threaded::{Outside, Threaded};

/// What translations have folded in: which memory, its supervisor limit and its speed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Assumptions(u64, Address, Subcycles);

impl Assumptions {
    #[inline]
    pub(crate) fn of(stretch: &Stretch<'_>) -> Self {
        Self(stretch.ram.identity(), stretch.ram.supervisor_limit(), stretch.ram_cycle)
    }
}

pub(crate) struct Engine {
    pub(crate) assumptions: Assumptions,
    pub(crate) cache: Cache,
    context: Box<Context>,
    exits: Exits,
    /// With host code, this holds only the instructions that it calls out for.
    threaded: Threaded,
    #[cfg(feature = "native")]
    native: Option<Native>,
    /// How many more instructions may be translated.
    room: usize,
}

impl Engine {
    pub(crate) fn new(settings: &Settings, stretch: &mut Stretch<'_>) -> Self {
        stretch.ram.take_overwritten();
        Self {
            assumptions: Assumptions::of(stretch),
            cache: Cache::default(),
            context: Context::new(),
            exits: Exits::default(),
            threaded: Threaded::default(),
            #[cfg(feature = "native")]
            native: Native::new(settings),
            room: settings.cache_instructions,
        }
    }

    #[cfg_attr(not(feature = "native"), expect(clippy::unused_self, reason = "it never is"))]
    pub(crate) fn is_native(&self) -> bool {
        #[cfg(feature = "native")]
        return self.native.is_some();
        #[cfg(not(feature = "native"))]
        false
    }

    pub(crate) fn is_full(&self) -> bool {
        self.room == 0
    }

    #[inline]
    pub(crate) fn find(&mut self, entry: EntryPoint) -> Option<Code> {
        let recent = self.context.jump_cache(entry.supervisor);
        recent.get(entry.pc.0).or_else(|| {
            let code = self.cache.get(entry)?;
            recent.insert(entry.pc, code);
            Some(code)
        })
    }

    /// Translates the block at the CPU's next instruction, if there can be one.
    pub(crate) fn translate(
        &mut self,
        cpu: &Cpu,
        stretch: &mut Stretch<'_>,
        heat: &Heat,
        settings: &Settings,
    ) -> Option<Code> {
        let Stretch { ram, bus, ram_cycle, .. } = stretch;
        let sources =
            Sources { cpu, ram, bus: *bus, ram_cycle: *ram_cycle, heat, cache: &self.cache };
        let mut block = Block::form(&sources, settings.max_block_instructions, self.is_native())?;
        block.add_edges(&mut self.exits);
        log::trace!("translating {} instructions from {}", block.steps.len(), block.entry.pc);
        self.room = self.room.saturating_sub(block.steps.len());
        let Some(code) = self.emit(&block) else {
            self.room = 0;
            return None;
        };
        self.context.jump_cache(block.entry.supervisor).insert(block.entry.pc, code);
        self.cache.insert(block.entry, code, block.source, stretch.ram);
        Some(code)
    }

    /// Gives `None` if there is no room.
    #[cfg_attr(not(feature = "native"), expect(clippy::unnecessary_wraps, reason = "there is"))]
    fn emit(&mut self, block: &Block) -> Option<Code> {
        #[cfg(feature = "native")]
        if let Some(native) = &mut self.native {
            return native.translate(block, &mut self.exits, &mut self.threaded, &self.cache);
        }
        Some(self.threaded.translate(block, &mut self.exits))
    }

    pub(crate) fn invalidate(&mut self, entry: EntryPoint, ram: &mut Ram) {
        log::trace!("dropping the block at {}", entry.pc);
        self.context.jump_cache(entry.supervisor).remove(entry.pc);
        #[cfg_attr(not(feature = "native"), expect(unused_variables, reason = "nothing is linked"))]
        let code = self.cache.remove(entry, ram);
        #[cfg(feature = "native")]
        if let (Some(native), Some(code)) = (&mut self.native, code) {
            native.unlink(entry, code);
        }
    }

    /// Runs from `code` for at most `time`, and gives where that ended.
    #[inline]
    pub(crate) fn run(
        &mut self,
        code: Code,
        cpu: &mut Cpu,
        stretch: &mut Stretch<'_>,
        time: Subcycles,
    ) -> &mut Stop {
        self.context.load(cpu, stretch.ram, time);
        let number = self.enter(code, &mut Outside::new(stretch, cpu.time() + time));
        self.exits.finish_run(number, &mut self.context, time, cpu, stretch.ram)
    }

    #[inline]
    fn enter(&mut self, code: Code, outside: &mut Outside<'_>) -> u32 {
        #[cfg(feature = "native")]
        if let Some(native) = &self.native {
            return native.run(code, &mut self.context, outside, &self.threaded);
        }
        self.threaded.run(code, &mut self.context, outside)
    }
}
