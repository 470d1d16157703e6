//! Builds `no_std` Rust into checked Human68k programs.
//!
//! LLVM's own back end for the 68000 miscompiles, so it never runs. rustc optimises the whole
//! program into one module of IR, this crate translates that to C, and GCC emits the instructions.
//! `docs/compiler.md` describes each step.

mod debug_info;
mod driver;
mod emit;
mod error;
mod files;
mod foreign;
mod ir;
mod lower;
mod program;
mod project;
mod stack;
mod translate;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use x68kit_formats::{Executable, Format, RelocationSize};
use x68kit_host::file;

use driver::gcc::Gcc;
use driver::package::{Package, manifest_for};
use driver::sysroot::Sysroot;
use driver::tools::Tools;
pub use driver::wrapper::run_as_rustc_wrapper;
use error::{AtPath, Built};
pub use error::{BuildError, Problem};
use foreign::{Foreign, ModuleAssembly};
pub use project::new_project;

/// One of cargo's two profiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Profile {
    /// Optimised.
    #[default]
    Release,
    /// With overflow checks, debug assertions, and variables for a debugger.
    Debug,
}

/// One program of a package, by its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// A binary.
    Binary(String),
    /// An example.
    Example(String),
    /// The unit tests in the library.
    LibraryTests(String),
    /// The unit tests in a binary.
    BinaryTests(String),
    /// The unit tests in an example.
    ExampleTests(String),
    /// A file of tests in `tests/`.
    IntegrationTests(String),
}

impl Target {
    /// Its name in `Cargo.toml`.
    pub fn name(&self) -> &str {
        let (Self::Binary(name)
        | Self::Example(name)
        | Self::LibraryTests(name)
        | Self::BinaryTests(name)
        | Self::ExampleTests(name)
        | Self::IntegrationTests(name)) = self;
        name
    }

    /// The program's name, which differs between the targets of one package.
    fn file_stem(&self) -> String {
        match self {
            Self::Binary(name) => name.clone(),
            Self::Example(name) => format!("examples/{name}"),
            Self::LibraryTests(name) => format!("tests/lib/{name}"),
            Self::BinaryTests(name) => format!("tests/bin/{name}"),
            Self::ExampleTests(name) => format!("tests/example/{name}"),
            Self::IntegrationTests(name) => format!("tests/test/{name}"),
        }
    }
}

/// How to build.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Release, unless said otherwise.
    pub profile: Profile,
    /// Lists of the package's features to turn on, as `--features` takes them.
    pub features: Vec<String>,
    /// Whether its default features are off.
    pub no_default_features: bool,
    /// Passed on to cargo: `--locked`, `--quiet` and the like.
    pub cargo_arguments: Vec<String>,
}

/// A built program.
#[derive(Clone, Debug)]
pub struct Guest {
    /// The .X file, with symbols.
    pub executable: Vec<u8>,
    /// The same program as ELF, with DWARF that gives the Rust line of each address.
    pub elf: Vec<u8>,
    /// Where the .X file is, in cargo's target folder. The ELF file is beside it.
    pub path: PathBuf,
}

impl Guest {
    /// Writes the .X file to `path`, and the ELF file beside it.
    pub fn save(&self, path: &Path) -> Built<()> {
        let elf_path = path.with_extension("elf");
        if elf_path == path {
            let problem = format!(
                "{}: the output is a .X file; the ELF file is written beside it",
                path.display()
            );
            return Err(BuildError::Project(problem));
        }
        // The program comes last, so that it is never newer than a build that failed.
        if !file::is_stream(path) {
            files::write(&elf_path, &self.elf)?;
        }
        files::write(path, &self.executable)
    }
}

/// A cargo package, and the tools that build it for the X68000.
pub struct Project {
    tools: Tools,
    package: Package,
    options: Options,
}

impl Project {
    /// Opens the package in or above `folder`.
    pub fn open(folder: &Path, options: Options) -> Built<Self> {
        let manifest = manifest_for(folder)?;
        let tools = Tools::find(&manifest.with_file_name(""))?;
        project::refresh_copies(&manifest)?;
        Ok(Self { package: Package::read(&tools, &manifest)?, tools, options })
    }

    /// The binary that `cargo run` would choose.
    pub fn default_binary(&self) -> Built<Target> {
        self.package.default_binary()
    }

    /// The targets with tests, but for those that require a feature that is off.
    pub fn test_targets(&self) -> Vec<Target> {
        self.package.test_targets(&self.options)
    }

    /// Builds one program. Cargo's progress and errors go to stderr, as cargo shows them.
    pub fn build(&self, target: &Target) -> Built<Guest> {
        let Self { tools, package, options } = self;
        let sysroot = Sysroot::prepare(tools)?;
        let profile_folder = if options.profile == Profile::Debug { "debug" } else { "release" };
        let programs = package.target_folder.join("guests").join(profile_folder);
        let folder = programs.join("work").join(package.name()).join(target.file_stem());
        let _lock = files::lock_folder(&folder)?;
        let folder = file::canonicalize(&folder).at(&folder)?;

        let ir = driver::cargo::emit_ir(tools, &sysroot, package, (target, options), &folder)?;
        let gcc = Gcc { tools, folder: &folder, profile: options.profile };
        let foreign = gcc.compile_foreign(&ModuleAssembly::new(&ir::module_assembly(&ir)?))?;
        let translation = translate::translate(&ir, &sysroot.builtins_ir()?, &foreign)?;
        let mut elf = gcc.link(&translation, &foreign)?;
        if options.profile == Profile::Debug {
            elf = gcc.replace_debug_sections(&debug_info::rewrite(
                &elf,
                &ir,
                &translation.subjects,
            )?)?;
        }
        let path = programs.join(target.file_stem() + ".x");
        let guest = Guest { executable: convert(&elf)?, elf, path };
        guest.save(&guest.path)?;
        Ok(guest)
    }
}

/// Translates IR and drops the result, for the fuzzer.
#[doc(hidden)]
pub fn check_ir(program: &str, builtins: &str) -> Built<()> {
    translate::translate(program, builtins, &Foreign::default()).map(drop)
}

/// From ELF to .X.
fn convert(elf: &[u8]) -> Built<Vec<u8>> {
    let refuse = |reason: &dyn std::error::Error| BuildError::Refused(reason.to_string());
    let mut executable = Executable::parse(elf, Format::Elf).map_err(|error| refuse(&error))?;
    if let Some(short) = executable.relocations.iter().find(|it| it.size == RelocationSize::Word) {
        let offset = short.offset;
        return Err(BuildError::Refused(format!(
            "the word at ${offset:x} holds an address, and a program may be loaded above 64 KB"
        )));
    }
    let named =
        executable.symbols.iter().filter(|it| !it.name.starts_with(program::CONSTANT_PREFIX));
    executable.symbols = named.cloned().collect();
    executable.to_x().map_err(|error| refuse(&error))
}

/// A hash that is the same in every run.
fn fingerprint(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
