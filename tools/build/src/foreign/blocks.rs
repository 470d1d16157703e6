//! The assembly that rustc leaves at the top of the IR: the blocks of `global_asm!`, the bodies of
//! naked functions, and the files that `x68kit_sdk::link!` names. `runtime/core.rs` marks the blocks.

use std::fmt::Write;
use std::path::PathBuf;

/// Stops LLVM's parser, and must not reach the assembler.
const END: &str = ".end";
const BLOCK_MARK: &str = "| global_asm";
/// Followed by the package's folder, the file and its flags, with tabs between.
const LINK_MARK: &str = "| link\t";

/// A file that a crate wants in the link.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct LinkedFile {
    /// That of the crate's package.
    pub(crate) folder: PathBuf,
    /// From `folder`.
    pub(crate) path: PathBuf,
    pub(crate) flags: Vec<String>,
}

#[derive(Default)]
pub(crate) struct ModuleAssembly {
    /// For the assembler.
    pub(crate) text: String,
    pub(crate) files: Vec<LinkedFile>,
}

impl ModuleAssembly {
    pub(crate) fn new(lines: &str) -> Self {
        let mut this = Self::default();
        for (number, line) in lines.lines().enumerate() {
            let _ = match line.strip_prefix(LINK_MARK) {
                Some(fields) => {
                    this.add_file(fields);
                    Ok(())
                }
                None if line == END => Ok(()),
                // Each block starts in a section of its own, for the linker to drop if it is unused.
                None if line == BLOCK_MARK => {
                    writeln!(this.text, "\t.section .text.global_asm.{number},\"ax\"\n\t.balign 2")
                }
                None => writeln!(this.text, "{}", line.trim_start_matches('\u{feff}')),
            };
        }
        this
    }

    fn add_file(&mut self, fields: &str) {
        let mut fields = fields.split('\t');
        let mut path = || PathBuf::from(fields.next().unwrap_or_default());
        let (folder, path) = (path(), path());
        let file = LinkedFile { folder, path, flags: fields.map(String::from).collect() };
        if !self.files.contains(&file) {
            self.files.push(file);
        }
    }
}
