//! When and how much to compile.

/// The policy of a [`Jit`](crate::Jit). It affects speed and memory, never results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// How often an address is jumped to before it is compiled. With 0 there is no profile to go
    /// by, so every branch is assumed to go both ways.
    pub threshold: i16,
    /// Whether a second thread compiles while the interpreter goes on.
    pub in_background: bool,
    /// The most guest instructions in one host function.
    pub max_region_instructions: usize,
    /// The most host code, in bytes. When there is no more room, all of it is dropped.
    pub cache_size: usize,
    /// Whether Cranelift checks the code that it is given, which is slow.
    pub verify: bool,
}

impl Settings {
    /// Compiles what is hot, in the background.
    pub const ADAPTIVE: Self = Self {
        // Compiling an instruction takes about as long as interpreting it this often.
        threshold: 8000,
        in_background: true,
        max_region_instructions: 160,
        cache_size: 32 << 20,
        verify: false,
    };

    /// Compiles everything before it first runs. This is for testing the compiler.
    pub const EAGER: Self =
        Self { threshold: 0, in_background: false, max_region_instructions: 64, ..Self::ADAPTIVE };
}
