//! Host code. A block is lowered to the [`ir`], assembled for the host, and linked to the others.

mod aarch64;
mod assembler;
mod code_memory;
mod ir;
mod lower;
mod x86_64;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::block::Block;
use crate::cache::Cache;
use crate::context::{Code, Context, EntryPoint};
use crate::exits::Exits;
use crate::threaded::{Outside, Threaded};
use crate::{Settings, Target};
use assembler::{Assembler, Environment, Host, Link, Routines};
use code_memory::CodeMemory;
use lower::Lowered;

/// Both back ends are compiled everywhere, so that any host's checks cover them.
const HOST: Host = if cfg!(target_arch = "aarch64") { aarch64::HOST } else { x86_64::HOST };
/// More host code than an instruction takes on average.
const BYTES_PER_INSTRUCTION: usize = 128;
/// Room for the routines, and for the last block.
const EXTRA_BYTES: usize = 1 << 16;
/// The farthest that every host can jump.
const MAX_CODE_BYTES: usize = 1 << 27;
const BLOCK_ALIGNMENT: Code = 16;

pub(crate) struct Native {
    memory: CodeMemory,
    routines: Routines,
    is_baseline: bool,
    /// Where the next block goes.
    next: Code,
    /// The jumps to each entry, with the block that each is in.
    links: FxHashMap<EntryPoint, Vec<(Code, Link)>>,
    dropped: FxHashSet<Code>,
    /// These two are kept only for their allocations.
    lowered: Lowered,
    assembler: Assembler,
}

/// What a call-out needs besides the context.
struct Runtime<'a, 'b> {
    threaded: &'a Threaded,
    outside: &'a mut Outside<'b>,
}

impl Native {
    /// Gives `None` if threaded code is wanted, or is all that this host allows.
    pub(crate) fn new(settings: &Settings) -> Option<Self> {
        if settings.target == Target::Threaded || !settings.target.is_available() {
            return None;
        }
        let size = settings.cache_instructions.saturating_mul(BYTES_PER_INSTRUCTION);
        let size = size.saturating_add(EXTRA_BYTES).min(MAX_CODE_BYTES);
        let mut assembler = Assembler::default();
        let routines = (HOST.routines)(&mut assembler, (call_out as *const ()).expose_provenance());
        let memory = CodeMemory::new(size, assembler.finish(&HOST))
            .inspect_err(|error| log::warn!("the host gives no executable memory: {error}"))
            .ok()?;
        Some(Self {
            memory,
            routines,
            is_baseline: settings.target == Target::NativeBaseline || (HOST.is_baseline)(),
            next: assembler.here().next_multiple_of(BLOCK_ALIGNMENT),
            links: FxHashMap::default(),
            dropped: FxHashSet::default(),
            lowered: Lowered::default(),
            assembler,
        })
    }

    /// Gives `None` if there is no room.
    pub(crate) fn translate(
        &mut self,
        block: &Block,
        exits: &mut Exits,
        call_outs: &mut Threaded,
        cache: &Cache,
    ) -> Option<Code> {
        let Self { routines, is_baseline, next: code, .. } = *self;
        let Self { lowered, assembler, .. } = self;
        lowered.lower(block, HOST.held_slots, is_baseline, exits, call_outs);
        let (window, supervisor) = (block.window.clone(), block.entry.supervisor);
        let environment = Environment { routines, window, supervisor, is_baseline };
        assembler.restart(code, lowered.labels);
        lowered.ops().for_each(|op| (HOST.encode)(assembler, &environment, op));

        let entry = |link: &Link| EntryPoint { pc: link.target, supervisor };
        let links = assembler.link(&HOST, |link| cache.get(entry(link)));
        let bytes = assembler.finish(&HOST);
        let end = code as usize + bytes.len();
        if end > self.memory.len() {
            return None;
        }
        self.memory.write(code as usize, bytes);
        self.next = (end as Code).next_multiple_of(BLOCK_ALIGNMENT);
        for link in links {
            self.links.entry(entry(&link)).or_default().push((code, link));
        }
        self.redirect(block.entry, Some(code));
        Some(code)
    }

    /// Makes the jumps to a block stop instead.
    pub(crate) fn unlink(&mut self, entry: EntryPoint, code: Code) {
        self.dropped.insert(code);
        self.redirect(entry, None);
    }

    fn redirect(&mut self, entry: EntryPoint, code: Option<Code>) {
        let Some(links) = self.links.get_mut(&entry) else { return };
        links.retain(|(owner, _)| !self.dropped.contains(owner));
        for (_, link) in links {
            let field = (HOST.aim)(link.field, link.at, code.unwrap_or(link.stop));
            self.memory.write(link.at as usize, &field.to_le_bytes());
        }
    }

    /// Runs the block at `code`, and those that it leads to. Gives the number of the stop.
    #[inline]
    #[expect(unsafe_code, reason = "generated code has to be called")]
    pub(crate) fn run(
        &self,
        code: Code,
        context: &mut Context,
        outside: &mut Outside<'_>,
        threaded: &Threaded,
    ) -> u32 {
        type Enter = unsafe extern "C" fn(*mut Context, usize) -> u32;
        let base = self.memory.address();
        (context.ram_base, context.code_base) =
            (outside.ram.as_mut_ptr().expose_provenance(), base);
        let mut runtime = Runtime { threaded, outside };
        context.runtime = (&raw mut runtime).expose_provenance();
        // SAFETY: the routine has this signature, and the engine keeps only code of this memory.
        // Blocks touch nothing but the context, and guest memory and its marks where a guard has
        // passed. Guards hold the window of the memory that the engine is for.
        unsafe {
            let enter = std::mem::transmute::<usize, Enter>(base + self.routines.enter as usize);
            enter(context, base + code as usize)
        }
    }
}

/// Runs one instruction as threaded code, and gives its stop or zero.
#[expect(unsafe_code, reason = "generated code calls it")]
unsafe extern "C" fn call_out(context: *mut Context, op: Code) -> u32 {
    // SAFETY: both are those of the `Native::run` that is waiting for the generated code.
    let (context, runtime) = unsafe {
        let runtime = std::ptr::with_exposed_provenance_mut::<Runtime<'_, '_>>((*context).runtime);
        (&mut *context, &mut *runtime)
    };
    runtime.threaded.run(op, context, runtime.outside)
}
