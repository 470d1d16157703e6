//! When and how much to translate, and into what.

/// What 68000 code is translated into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// A list of handlers with their operands. It runs on any host.
    Threaded,
    /// Host code, or threaded code where that is not [available](Self::is_available).
    Native,
    /// Host code that uses no optional instruction, as on an old processor.
    NativeBaseline,
}

impl Target {
    /// Whether it works here. Host code needs the feature `native`, and x86-64 or AArch64.
    pub const fn is_available(self) -> bool {
        matches!(self, Self::Threaded)
            || cfg!(all(
                feature = "native",
                any(target_arch = "x86_64", target_arch = "aarch64"),
                target_endian = "little"
            ))
    }
}

/// The policy of a [`Jit`](crate::Jit). It affects speed and memory, never results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// What to translate into.
    pub target: Target,
    /// How often the interpreter arrives at an address before it is translated.
    pub threshold: i16,
    /// The most guest instructions in one block.
    pub max_block_instructions: usize,
    /// The most guest instructions in all blocks. When there is no more room, all are dropped.
    pub cache_instructions: usize,
}

impl Settings {
    /// Compiles what is hot.
    pub const ADAPTIVE: Self = Self {
        target: Target::Native,
        // Translating an instruction takes about as long as interpreting it this often.
        threshold: 48,
        max_block_instructions: 40,
        cache_instructions: 200_000,
    };

    /// The same without host code.
    pub const THREADED: Self = Self { target: Target::Threaded, ..Self::ADAPTIVE };

    /// Compiles everything before it first runs. This is for testing the compiler.
    pub const EAGER: Self = Self { threshold: 0, ..Self::ADAPTIVE };
}
