//! How the CPU's instructions are carried out, which the guest cannot tell.

use std::fmt;
#[cfg(feature = "jit")]
use std::sync::{Mutex, PoisonError};

#[cfg(feature = "jit")]
use x68kit_jit::{Jit, Settings};
use x68kit_m68k::{Bus, Cpu, Cycles, Exit, Ram};

/// A way to run 68000 code. All give the same results, to the cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tier {
    /// One instruction at a time.
    Interpreter,
    /// Hot code is compiled to host code, on a second thread.
    Jit,
    /// All code is compiled before it first runs. This is slow, and is for testing the compiler.
    EagerJit,
}

impl Tier {
    /// Whether it works here. Compiling needs the feature `jit`, and an x86-64 or 64-bit Arm host.
    pub fn is_available(self) -> bool {
        #[cfg(feature = "jit")]
        let can_compile = x68kit_jit::HOST_IS_SUPPORTED;
        #[cfg(not(feature = "jit"))]
        let can_compile = false;
        can_compile || self == Self::Interpreter
    }
}

/// The fastest that is available.
impl Default for Tier {
    fn default() -> Self {
        if Self::Jit.is_available() { Self::Jit } else { Self::Interpreter }
    }
}

/// A tier, with the code that it has compiled. This is no part of a machine's state: all engines
/// are equal, and a clone starts with no code.
#[derive(Default)]
pub(crate) struct Engine {
    tier: Tier,
    /// Made at the first run. The mutex is never locked; it only keeps a machine `Sync`.
    #[cfg(feature = "jit")]
    jit: Option<Mutex<Jit>>,
}

impl Engine {
    pub(crate) fn new(tier: Tier) -> Self {
        Self {
            tier: if tier.is_available() { tier } else { Tier::Interpreter },
            #[cfg(feature = "jit")]
            jit: None,
        }
    }

    pub(crate) fn tier(&self) -> Tier {
        self.tier
    }

    #[cfg_attr(not(feature = "jit"), expect(clippy::unused_self, reason = "there is no choice"))]
    pub(crate) fn run(
        &mut self,
        cpu: &mut Cpu,
        ram: &mut Ram,
        bus: &mut dyn Bus,
        until: Cycles,
    ) -> Exit {
        #[cfg(feature = "jit")]
        if self.tier != Tier::Interpreter {
            let settings =
                if self.tier == Tier::Jit { Settings::ADAPTIVE } else { Settings::EAGER };
            let jit = self.jit.get_or_insert_with(|| Mutex::new(Jit::new(settings)));
            let jit = jit.get_mut().unwrap_or_else(PoisonError::into_inner);
            return cpu.run_with(jit, ram, bus, until);
        }
        cpu.run(ram, bus, until)
    }
}

impl Clone for Engine {
    fn clone(&self) -> Self {
        Self::new(self.tier)
    }
}

impl PartialEq for Engine {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tier.fmt(formatter)
    }
}
