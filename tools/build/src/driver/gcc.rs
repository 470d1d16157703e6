//! Compiles the translation with GCC, and links it to the runtime.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::Mutex;

use gimli::SectionId;

use super::tools::{Tools, output};
use super::{alignment, assembly, combiner, register_check};
use crate::error::{AtPath, Built};
use crate::files::write;
use crate::foreign::Foreign;
use crate::lower::{USER_MARK, c_name};
use crate::stack::{MAX_UNCHECKED_FRAME, StackSizes};
use crate::translate::Translation;
use crate::{Profile, debug_info, emit, fingerprint};

/// What each C file of the translation is called in the output.
pub(crate) const UNIT_NAME: &str = "guest.c";

const SUPPORT: &str = include_str!("../../runtime/support.c");
const LINKER_SCRIPT: &str = include_str!("../../runtime/link.ld");
const RUNTIME: &str = concat!(
    include_str!("../../runtime/macros.s"),
    include_str!("../../runtime/start.s"),
    include_str!("../../runtime/interrupts.s"),
    include_str!("../../runtime/disk_errors.s"),
    include_str!("../../runtime/arithmetic.s"),
    include_str!("../../runtime/memory.s"),
);

/// For the translation and for users' C alike.
pub(super) const TARGET_FLAGS: &[&str] = &[
    "-m68000",
    // See `alignment`.
    "-mstrict-align",
    "-fno-store-merging",
    "-fno-tree-vectorize",
    "-fno-tree-loop-distribute-patterns",
    "-fdisable-tree-bswap",
    "-dP",
    // The default of 16 bits is too little for a function past 32 KB.
    "-mlong-jump-table-offsets",
    "-ffreestanding",
    "-fomit-frame-pointer",
    // Whatever this GCC's own defaults are.
    "-fno-pic",
    "-fno-stack-protector",
    "-fno-asynchronous-unwind-tables",
    "-fno-ident",
    "-gno-record-gcc-switches",
];

const FLAGS: &[&str] = &[
    "-std=gnu11",
    "-w",
    // The IR's semantics, where C's are stricter.
    "-fno-strict-aliasing",
    "-fwrapv",
    "-fwrapv-pointer",
    "-fno-delete-null-pointer-checks",
    "-fno-isolate-erroneous-paths-dereference",
    "-fno-aggressive-loop-optimizations",
    // The calling convention.
    "-fcall-used-d2",
    // GCC's own default, but not that of elf2x68k's.
    "-fcall-saved-a2",
    "-fno-ipa-icf",
    "-fno-reorder-functions",
    "-fstack-usage",
    // In the other order, the first would raise the level.
    "-gdwarf-4",
    "-g1",
    "-gno-column-info",
    "-ftrack-macro-expansion=0",
];

/// For variables, in the plain DWARF 4 that `debug_info` reads. Without a frame pointer, GCC's
/// variable tracking for the 68000 puts all that is on the stack 16 bytes too low.
pub(super) const DEBUG_FLAGS: [&str; 6] = [
    "-g2",
    "-gstrict-dwarf",
    "-gno-statement-frontiers",
    "-gno-variable-location-views",
    "-fno-omit-frame-pointer",
    "-DX68KIT_FRAME_POINTER",
];

pub(crate) struct Gcc<'a> {
    pub(crate) tools: &'a Tools,
    /// Holds the intermediate files of one program.
    pub(crate) folder: &'a Path,
    pub(crate) profile: Profile,
}

impl Gcc<'_> {
    /// Gives the ELF file.
    pub(crate) fn link(&self, translation: &Translation, foreign: &Foreign) -> Built<Vec<u8>> {
        let level = match self.profile {
            Profile::Debug => [&["-O1"][..], &DEBUG_FLAGS].concat(),
            Profile::Release => vec!["-O2"],
        };
        let support = format!("{}#line 1 \"x68kit/support.c\"\n{SUPPORT}", emit::prelude());
        // The linker drops most of it, and lines for what is gone would claim the program's start.
        let flags = vec!["-O2", "-ffunction-sections", "-g0", "-fasynchronous-unwind-tables"];
        let mut units = vec![self.unit(&support, flags)];
        units.extend(translation.units.iter().map(|source| self.unit(source, level.clone())));
        self.remove_all_but(&units)?;
        self.compile_all(&units)?;

        let mut frames = HashMap::new();
        for unit in &units {
            frames.extend(self.frame_sizes(unit)?);
        }
        let frame_of = |label: &str| frames.get(&c_name("fn", label)).copied().unwrap_or(0);
        let StackSizes { reserve, least, wanted, handlers } = translation.calls.sizes(frame_of);
        let sizes =
            [("RESERVE", reserve), ("LEAST", least), ("WANTED", wanted), ("HANDLERS", handlers)];
        let define = |(name, size): (&str, u32)| {
            format!("\t.equ .LSTACK_{name}, {}\n", size.next_multiple_of(4))
        };
        self.assemble("runtime", &(sizes.map(define).concat() + RUNTIME))?;
        self.assemble("data", &format!("\t.cfi_sections .debug_frame\n{}", translation.data))?;

        write(&self.folder.join("link.ld"), LINKER_SCRIPT)?;
        let mut linker = self.command("ld");
        linker.args(["-T", "link.ld", "-N", "--emit-relocs", "--gc-sections", "-o", "linked.elf"]);
        linker
            .args(["runtime.o", "data.o"])
            .args(units.iter().map(|unit| format!("{}.o", unit.name)));
        output(linker.args(self.foreign_objects(foreign, &translation.linkage)?))?;
        // The debugging sections' relocations are of no more use, and larger than the sections.
        output(self.command("objcopy").args([
            "--remove-relocations=.debug*",
            "linked.elf",
            "program.elf",
        ]))?;
        let path = self.folder.join("program.elf");
        fs::read(&path).at(&path)
    }

    /// Gives the ELF file of [`link`](Self::link), with other DWARF.
    pub(crate) fn replace_debug_sections(
        &self,
        sections: &[(SectionId, Vec<u8>)],
    ) -> Built<Vec<u8>> {
        let removals = debug_info::SECTIONS.map(|id| format!("--remove-section={}", id.name()));
        output(self.command("objcopy").args(removals).arg("program.elf"))?;
        let mut objcopy = self.command("objcopy");
        for (name, contents) in sections.iter().map(|(id, contents)| (id.name(), contents)) {
            write(&self.folder.join(name), contents)?;
            objcopy.arg(format!("--add-section={name}={name}"));
        }
        output(objcopy.arg("program.elf"))?;
        let path = self.folder.join("program.elf");
        fs::read(&path).at(&path)
    }

    pub(super) fn command(&self, tool: &str) -> Command {
        let mut command = Command::new(self.tools.m68k(tool));
        // GCC takes its own folder's name from PWD if that leads to the same place.
        command.current_dir(self.folder).env_remove("PWD");
        command
    }

    fn unit<'s>(&self, source: &'s str, flags: Vec<&'static str>) -> Unit<'s> {
        // Another x68kit may check or adjust GCC's output otherwise, whatever its version number.
        let executable = std::env::current_exe().and_then(fs::metadata).ok();
        let key = fingerprint(&(
            source,
            &flags,
            [TARGET_FLAGS, FLAGS],
            &self.tools.gcc_version,
            executable.map(|file| (file.len(), file.modified().ok())),
        ));
        Unit { name: format!("unit-{key:016x}"), source, flags }
    }

    fn remove_all_but(&self, units: &[Unit]) -> Built<()> {
        for entry in fs::read_dir(self.folder).at(self.folder)?.flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with("unit-") && !units.iter().any(|unit| name.starts_with(&unit.name)) {
                fs::remove_file(entry.path()).at(&entry.path())?;
            }
        }
        Ok(())
    }

    fn compile_all(&self, units: &[Unit]) -> Built<()> {
        let is_stale = |unit: &&Unit| !self.folder.join(&unit.name).with_extension("o").exists();
        let mut stale: Vec<_> = units.iter().filter(is_stale).collect();
        stale.sort_by_key(|unit| unit.source.len());
        let queue = Mutex::new(stale);
        let work = || {
            std::iter::from_fn(|| queue.lock().ok()?.pop()).try_for_each(|unit| self.compile(unit))
        };
        let count = std::thread::available_parallelism().map_or(1, usize::from);
        std::thread::scope(|scope| {
            let workers: Vec<_> = (0..count).map(|_| scope.spawn(work)).collect();
            workers.into_iter().try_for_each(|worker| {
                worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        })
    }

    fn compile(&self, unit: &Unit) -> Built<()> {
        write(&self.folder.join(format!("{}.c", unit.name)), unit.source)?;
        let mut annotated = self.annotated_assembly(unit, &[])?;
        if let Some(flag) = combiner::remedy(&annotated) {
            annotated = self.annotated_assembly(unit, &[flag])?;
            alignment::check(&annotated)?;
        }
        let text = alignment::without_annotations(&annotated);
        register_check::check(&text)?;
        let frames = self.frame_sizes(unit)?;
        let text = assembly::check_large_frames(&text, |label| {
            frames.get(&c_name("fn", label)).copied().filter(|&size| size > MAX_UNCHECKED_FRAME)
        });
        let mut text = assembly::shorten_calls(&text);
        if self.profile == Profile::Release {
            text = assembly::demangle_debug_names(&text);
        }
        if text.contains(USER_MARK) {
            return self.assemble_strictly(&unit.name, &text);
        }
        self.assemble(&unit.name, &text)
    }

    fn annotated_assembly(
        &self,
        Unit { name, flags, .. }: &Unit,
        more_flags: &[String],
    ) -> Built<String> {
        let mut gcc = self.command("gcc");
        gcc.args(TARGET_FLAGS).args(FLAGS).args(flags).args(more_flags);
        gcc.arg(format!("-fdebug-prefix-map={}=.", self.folder.display()));
        output(gcc.arg("-S").arg(format!("{name}.c")))?;
        let path = self.folder.join(format!("{name}.s"));
        // The file's name is a hash of more than the program, and must not reach the output.
        Ok(fs::read_to_string(&path).at(&path)?.replace(&format!("{name}.c"), UNIT_NAME))
    }

    /// For what users wrote. A warning, such as of a value that does not fit, stops the build.
    pub(super) fn assemble_strictly(&self, name: &str, text: &str) -> Built<()> {
        self.assemble_with(name, text, &["--fatal-warnings"])
    }

    fn assemble(&self, name: &str, text: &str) -> Built<()> {
        self.assemble_with(name, text, &[])
    }

    /// The assembler, told that this is a 68000, refuses every later opcode and addressing mode.
    fn assemble_with(&self, name: &str, text: &str, flags: &[&str]) -> Built<()> {
        write(&self.folder.join(format!("{name}.s")), text)?;
        // The object appears at once or not at all, since its presence means that it is up to date.
        let (partial, whole) =
            (self.folder.join(format!("{name}.part")), self.folder.join(format!("{name}.o")));
        let mut assembler = self.command("as");
        assembler.args(["-m68000", "--noexecstack", "-o"]).arg(&partial).arg(format!("{name}.s"));
        output(assembler.args(flags))?;
        fs::rename(partial, &whole).at(&whole)
    }

    /// By C name, from lines such as `file.rs:12:6:name<TAB>bytes<TAB>static`.
    fn frame_sizes(&self, unit: &Unit) -> Built<HashMap<String, u32>> {
        let path = self.folder.join(&unit.name).with_extension("su");
        let size = |line: &str| {
            let mut fields = line.rsplit(':').next()?.split('\t');
            Some((fields.next()?.to_owned(), fields.next()?.parse::<u32>().ok()?))
        };
        Ok(fs::read_to_string(&path).at(&path)?.lines().filter_map(size).collect())
    }
}

struct Unit<'s> {
    /// A hash of all that the object file depends on.
    name: String,
    source: &'s str,
    flags: Vec<&'static str>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn opcodes_and_modes_of_later_processors_are_refused() {
        let (tools, folder) = (Tools::find(Path::new(".")).unwrap(), tempfile::tempdir().unwrap());
        let gcc = Gcc { tools: &tools, folder: folder.path(), profile: Profile::Release };
        gcc.assemble("code", "\text.l %d0\n").unwrap();
        for later in
            ["extb.l %d0", "mulu.l %d1,%d0", "move.l (%a0,%d0.l*4),%d0", "fadd.x %fp0,%fp1"]
        {
            let refusal = gcc.assemble("code", &format!("\t{later}\n")).unwrap_err();
            assert!(refusal.to_string().contains(&later[..6]), "{refusal}");
        }
    }
}
