//! The backend: compiles a region, and places its host code where it can be called.

mod code_memory;
mod compiler;
mod queue;

use x68kit_m68k::Ram;

use crate::clock::PackedClock;
use crate::context::Context;
use crate::region::Region;
use crate::{HOST_IS_SUPPORTED, Settings};
use code_memory::CodeMemory;
use compiler::Compiler;
use queue::Queue;

#[derive(Debug, thiserror::Error)]
pub(crate) enum BackendError {
    #[error("no code can be generated for this host")]
    UnsupportedHost,
    #[error("the host gives no executable memory: {0}")]
    Memory(std::io::Error),
    #[error("a region does not fit in the code cache")]
    CacheTooSmall,
    #[error("the compiler's thread cannot start, or has ended")]
    Thread,
    #[error("Cranelift failed: {0}")]
    Codegen(String),
}

pub(crate) struct Compiled {
    pub(crate) region: Region,
    /// Position-independent host code.
    pub(crate) code: Vec<u8>,
}

type Trampoline = unsafe extern "C" fn(*mut Context, *mut u8, PackedClock, usize) -> PackedClock;

pub(crate) struct Backend {
    queue: Queue,
    memory: CodeMemory,
    /// Calls a region, whose calling convention is Cranelift's own.
    trampoline: Trampoline,
}

#[expect(unsafe_code, reason = "generated code has to be called")]
impl Backend {
    pub(crate) fn new(settings: &Settings) -> Result<Self, BackendError> {
        if !HOST_IS_SUPPORTED {
            return Err(BackendError::UnsupportedHost);
        }
        let mut compiler = Compiler::new(settings.verify)?;
        let mut memory = CodeMemory::new(settings.cache_size)?;
        let address = memory.place(&compiler.trampoline()?)?;
        memory.keep_all();
        // SAFETY: the code there has this signature, and stays for as long as `memory` does.
        let trampoline = unsafe { std::mem::transmute::<usize, Trampoline>(address) };
        Ok(Self { queue: Queue::new(compiler, settings.in_background)?, memory, trampoline })
    }

    pub(crate) fn submit(&mut self, region: Region) {
        self.queue.submit(region);
    }

    /// A submitted region that has been compiled, if there is one. Never waits for another thread.
    pub(crate) fn take_finished(&mut self) -> Result<Option<Compiled>, BackendError> {
        self.queue.take_finished()
    }

    pub(crate) fn has_room_for(&self, code: &[u8]) -> bool {
        self.memory.has_room_for(code)
    }

    /// Makes `code` executable, and gives its address.
    pub(crate) fn place(&mut self, code: &[u8]) -> Result<usize, BackendError> {
        self.memory.place(code)
    }

    /// Takes back the room of all the code that was placed.
    pub(crate) fn reclaim(&mut self) {
        self.memory.reclaim();
    }

    /// Runs the region at `code`, and those that it leads to.
    ///
    /// # Safety
    /// `code` and every entry of `context` came from [`place`](Self::place) since the last
    /// [`reclaim`](Self::reclaim).
    #[inline]
    pub(crate) unsafe fn call(
        &self,
        code: usize,
        context: &mut Context,
        ram: &mut Ram,
        clock: PackedClock,
    ) -> PackedClock {
        // SAFETY: regions touch only the context and 24-bit offsets into the memory and its watch
        // marks, all of which every `Ram` has room for.
        unsafe { (self.trampoline)(context, ram.as_mut_ptr(), clock, code) }
    }
}
