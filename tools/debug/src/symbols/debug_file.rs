//! The ELF that was built along with a program.

use std::io;
use std::path::Path;

use x68kit_formats::{Executable, ExecutableError, Format};
use x68kit_human68k::LoadedProgram;
use x68kit_m68k::Ram;

use super::dwarf::{Dwarf, DwarfError};

/// Why a debug file cannot be used.
#[derive(Debug, thiserror::Error)]
pub(super) enum DebugFileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Program(#[from] ExecutableError),
    #[error(transparent)]
    Dwarf(#[from] DwarfError),
    #[error("it was built from other code than the program's")]
    Stale,
}

pub(super) struct DebugFile {
    pub(super) bytes: Vec<u8>,
    pub(super) executable: Executable,
    pub(super) dwarf: Dwarf,
}

impl DebugFile {
    pub(super) fn read(path: &Path) -> Result<Self, DebugFileError> {
        #[cfg(not(target_family = "wasm"))]
        let bytes = x68kit_host::file::read(path, Executable::FILE_MEGABYTES)?;
        // There are no files there, which this reports.
        #[cfg(target_family = "wasm")]
        let bytes = std::fs::read(path)?;
        let executable = Executable::parse(&bytes, Format::Elf)?;
        Ok(Self { dwarf: Dwarf::parse(&bytes)?, executable, bytes })
    }

    /// Whether `program` was built from this file. One that has overwritten its own code is still
    /// known by its symbols.
    pub(super) fn describes(&self, program: &LoadedProgram, ram: &Ram) -> bool {
        let Executable { text, symbols, .. } = &self.executable;
        let has_same_code = || {
            let image = self.executable.image_at(program.load.0);
            ram.bytes(program.load, text.len() as u32) == Ok(&image[..text.len()])
        };
        self.executable.memory_size() == program.size
            && (!symbols.is_empty() && *symbols == *program.symbols || has_same_code())
    }
}
