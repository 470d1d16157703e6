//! How the CPU's instructions are carried out, which the guest cannot tell.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use x68kit_jit::{Jit, Settings, Target};
use x68kit_m68k::{Bus, Cpu, Cycles, Exit, Ram};

/// A way to run 68000 code. All give the same results, to the cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tier {
    /// No host code is made. Hot code is decoded once, into threaded code.
    Interpreter,
    /// Hot code is compiled to host code.
    Jit,
    /// All code is compiled before it first runs. This is for testing the compiler.
    EagerJit,
    /// One bus cycle at a time. This is what the others are held to.
    Reference,
}

impl Tier {
    /// Whether it works here. Compiling needs the feature `jit`, and an x86-64 or 64-bit Arm host.
    pub fn is_available(self) -> bool {
        self.settings().is_none_or(|settings| settings.target.is_available())
    }

    fn settings(self) -> Option<Settings> {
        match self {
            Self::Interpreter => Some(Settings::THREADED),
            Self::Jit => Some(Settings::ADAPTIVE),
            Self::EagerJit => Some(Settings::EAGER),
            Self::Reference => None,
        }
    }
}

/// The fastest that is available.
impl Default for Tier {
    fn default() -> Self {
        if Target::Native.is_available() { Self::Jit } else { Self::Interpreter }
    }
}

/// A tier, with the code that it has translated. This is no part of a machine's state: all engines
/// are equal, and a clone starts with no code.
#[derive(Default)]
pub(crate) struct Engine {
    tier: Tier,
    /// Made at the first run. The mutex is never locked; it only keeps a machine `Sync`.
    jit: Option<Mutex<Jit>>,
}

impl Engine {
    pub(crate) fn new(tier: Tier) -> Self {
        Self { tier: if tier.is_available() { tier } else { Tier::Interpreter }, jit: None }
    }

    pub(crate) fn tier(&self) -> Tier {
        self.tier
    }

    pub(crate) fn run(
        &mut self,
        cpu: &mut Cpu,
        ram: &mut Ram,
        bus: &mut dyn Bus,
        until: Cycles,
    ) -> Exit {
        let Some(settings) = self.tier.settings() else { return cpu.run(ram, bus, until) };
        let jit = self.jit.get_or_insert_with(|| Mutex::new(Jit::new(settings)));
        cpu.run_with(jit.get_mut().unwrap_or_else(PoisonError::into_inner), ram, bus, until)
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
