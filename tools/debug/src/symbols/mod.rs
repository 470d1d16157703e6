//! Names and source lines for the guest's addresses, across all programs in memory.

mod debug_file;
mod dwarf;

use std::borrow::Cow;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use x68kit_formats::{Executable, Placement, Section, Symbol, Symbols, printable, sjis};
use x68kit_hardware::ROM_START;
use x68kit_human68k::LoadedProgram;
use x68kit_machine::{Address, Machine};

use debug_file::{DebugFile, DebugFileError};
use dwarf::REGISTER_COUNT;
pub(crate) use dwarf::{Activation, SourceLine};

/// An address for people: `main+$1c`, or for want of a symbol `A.X+$1c`.
pub(crate) struct SymbolicAddress<'a> {
    /// The symbol or the file. `None` outside every program.
    pub(crate) name: Option<Cow<'a, str>>,
    pub(crate) offset: u32,
    address: Address,
}

impl fmt::Display for SymbolicAddress<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.name, self.offset) {
            (Some(name), 0) => f.pad(name),
            (Some(name), offset) => f.pad(&format!("{name}+${offset:x}")),
            (None, _) if self.address >= ROM_START => f.pad("(ROM)"),
            (None, _) => f.pad("(no program)"),
        }
    }
}

pub(crate) fn file_name(program: &LoadedProgram) -> String {
    sjis::decode(program.path.name().unwrap_or_default())
}

/// A program in the form that gdb reads.
pub(crate) struct ProgramElf {
    pub(crate) elf: Vec<u8>,
    /// The address that its text was linked for.
    pub(crate) base: u32,
    /// Where its text is.
    pub(crate) load: u32,
}

/// A program in memory, with the best symbols that there are for it.
struct Module {
    name: String,
    load: Address,
    size: u32,
    /// The address that `symbols` give for `load`.
    base: u32,
    symbols: Arc<Symbols>,
    debug_file: Option<Arc<DebugFile>>,
}

impl Module {
    fn new(program: &LoadedProgram, debug_file: Option<&Arc<DebugFile>>) -> Self {
        let linked = debug_file.map(|file| &file.executable);
        Self {
            name: printable::name(file_name(program)).into(),
            load: program.load.masked(),
            size: program.size,
            base: linked.map_or(program.base, |linked| linked.base),
            symbols: linked.map_or(program.symbols.clone(), |linked| linked.symbols.clone().into()),
            debug_file: debug_file.cloned(),
        }
    }

    /// What `address` was linked as, if it lies in this program.
    fn linked(&self, address: Address) -> Option<u32> {
        let offset = address.masked().0.wrapping_sub(self.load.0);
        (offset < self.size).then(|| self.base.wrapping_add(offset))
    }

    /// An ELF of the program as it lies in memory, for one that came without.
    fn rebuild_elf(&self, machine: &Machine) -> Option<Vec<u8>> {
        let image = machine.ram().bytes(self.load, self.size).ok()?;
        let start_of = |sections: &[Section]| {
            let first = self.symbols.iter().find(|symbol| sections.contains(&symbol.section));
            first.map_or(self.size, |first| first.address.wrapping_sub(self.base).min(self.size))
        };
        let bss = start_of(&[Section::Bss, Section::Stack]);
        let (text, data) =
            image[..bss as usize].split_at(start_of(&[Section::Data]).min(bss) as usize);
        let executable = Executable {
            base: self.base,
            entry: self.base,
            placement: Placement::Fixed,
            text: text.into(),
            data: data.into(),
            bss_size: self.size - bss,
            relocations: Vec::new(),
            symbols: (*self.symbols).clone(),
        };
        executable.to_elf().ok()
    }
}

#[derive(Default)]
pub(crate) struct SymbolMap {
    /// What `modules` were made from; `None` if they have to be made again.
    programs: Option<Vec<LoadedProgram>>,
    modules: Vec<Module>,
    unread_file: Option<PathBuf>,
    debug_file: Option<Arc<DebugFile>>,
    problem: Option<String>,
}

impl SymbolMap {
    pub(crate) fn set_debug_file(&mut self, path: PathBuf) {
        self.unread_file = Some(path);
    }

    /// Reads the debug file, unless that has been done.
    pub(crate) fn read_debug_file(&mut self, machine: &Machine) {
        let Some(path) = self.unread_file.take() else { return };
        let programs = machine.firmware().programs();
        let file = DebugFile::read(&path).and_then(|file| {
            // A batch file has yet to load its programs.
            let fits = programs.is_empty()
                || programs.iter().any(|program| file.describes(program, machine.ram()));
            fits.then_some(file).ok_or(DebugFileError::Stale)
        });
        match file {
            Ok(file) => (self.debug_file, self.programs) = (Some(file.into()), None),
            Err(error) => {
                self.problem = Some(format!("no source lines from {}: {error}", path.display()));
            }
        }
    }

    /// Why the debug file is not used. It is told once.
    pub(crate) fn take_problem(&mut self) -> Option<String> {
        self.problem.take()
    }

    /// Catches up with the programs in memory, and returns whether they have changed.
    pub(crate) fn refresh(&mut self, machine: &Machine) -> bool {
        let programs = machine.firmware().programs();
        if self.programs.as_deref() == Some(programs) {
            return false;
        }
        let module = |program| {
            let file = self.debug_file.as_ref().filter(|it| it.describes(program, machine.ram()));
            Module::new(program, file)
        };
        self.modules = programs.iter().map(module).collect();
        self.programs = Some(programs.to_vec());
        true
    }

    /// Whether no program is in memory.
    pub(crate) fn is_empty(&self) -> bool {
        self.modules.is_empty()
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Symbol> {
        self.modules.iter().flat_map(|module| module.symbols.iter())
    }

    /// Where a symbol of the program that was loaded last is in memory.
    pub(crate) fn address_of(&self, name: &str) -> Option<Address> {
        let module = self.modules.last()?;
        let symbol = module.symbols.iter().find(|symbol| symbol.name == name)?;
        Some(module.load + symbol.address.wrapping_sub(module.base))
    }

    /// The last label at or before `address` in its program, and the distance from it.
    pub(crate) fn symbol_at(&self, address: Address) -> Option<(&Symbol, u32)> {
        self.find(address).and_then(|(module, linked)| module.symbols.containing(linked))
    }

    pub(crate) fn place(&self, address: Address) -> SymbolicAddress<'_> {
        let in_symbol =
            self.symbol_at(address).map(|(symbol, offset)| (symbol.demangled(), offset));
        let in_file = || {
            let (module, linked) = self.find(address)?;
            Some((Cow::from(&module.name), linked.wrapping_sub(module.base)))
        };
        let (name, offset) = in_symbol.or_else(in_file).unzip();
        SymbolicAddress { name, offset: offset.unwrap_or(0), address: address.masked() }
    }

    /// `symbol+$offset at file:line`, as far as those are known.
    pub(crate) fn locate(&self, address: Address) -> String {
        let place = self.place(address);
        self.source_at(address).map_or(place.to_string(), |line| format!("{place} at {line}"))
    }

    pub(crate) fn source_at(&self, address: Address) -> Option<&SourceLine> {
        let (module, linked) = self.find(address)?;
        module.debug_file.as_ref()?.dwarf.line_at(linked)
    }

    /// Whether `address` lies in a program, and no symbol says that it is among its variables.
    pub(crate) fn is_code(&self, address: Address) -> bool {
        self.find(address).is_some()
            && self.symbol_at(address).is_none_or(|(symbol, _)| symbol.section == Section::Text)
    }

    /// The caller of the function at `pc`, if call frame information says.
    pub(crate) fn unwind(
        &self,
        pc: Address,
        registers: &[u32; REGISTER_COUNT],
        read_long: impl Fn(u32) -> Option<u32>,
    ) -> Option<Activation> {
        let (module, linked) = self.find(pc)?;
        module.debug_file.as_ref()?.dwarf.unwind(linked, registers, read_long)
    }

    /// The program that was loaded last.
    pub(crate) fn program_elf(&self, machine: &Machine) -> Option<ProgramElf> {
        let module = self.modules.last()?;
        let built = module.debug_file.as_ref().map(|file| file.bytes.clone());
        let elf = built.or_else(|| module.rebuild_elf(machine))?;
        Some(ProgramElf { elf, base: module.base, load: module.load.0 })
    }

    fn find(&self, address: Address) -> Option<(&Module, u32)> {
        self.modules.iter().rev().find_map(|module| Some((module, module.linked(address)?)))
    }
}
