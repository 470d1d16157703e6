//! Runs GCC and the assembler on foreign code.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use x68kit_formats::{ObjectFile, printable};

use super::gcc::{DEBUG_FLAGS, Gcc, TARGET_FLAGS};
use super::tools::output;
use super::{alignment, combiner};
use crate::Profile;
use crate::error::{AtPath, BuildError, Built, Problem};
use crate::files::write;
use crate::foreign::{Contents, Foreign, Linkage, LinkedFile, ModuleAssembly};

const MODULE_ASSEMBLY: &str = "global_asm";

const C_FLAGS: &[&str] = &[
    // Human68k's convention, in which a function may change d2 and a2, and a struct is returned in memory.
    "-fcall-used-d2",
    "-fcall-used-a2",
    "-fpcc-struct-return",
    // See `with_pointer_results`.
    "-fno-optimize-sibling-calls",
    // There is no C library, whose own `limits.h` GCC's would look for.
    "-nostdinc",
    "-iwithprefix",
    "include",
    "-D_LIBC_LIMITS_H_",
    "-gdwarf-4",
    "-g1",
];

/// The flags that `link!` may give. Others could change the CPU or the calling convention.
const USER_FLAGS: [&str; 9] =
    ["-D", "-U", "-I", "-O", "-W", "-w", "-std=", "-finput-charset=", "-fexec-charset="];

fn in_source(source: &str) -> impl Fn(Problem) -> BuildError {
    move |problem| BuildError::Translation { symbol: source.into(), problem }
}

/// GCC for `m68k-linux` expects a function to return a pointer in a0, and Human68k's do so in d0.
/// Its own functions set both, and a0 is free after any call.
fn with_pointer_results(assembly: &str) -> String {
    let mut is_users = false;
    let lines = assembly.lines().flat_map(|line| {
        is_users = line == "#APP" || is_users && line != "#NO_APP";
        let is_call = !is_users && ["\tjsr ", "\tjbsr "].iter().any(|it| line.starts_with(it));
        [line, if is_call { "\n\tmove.l %d0,%a0\n" } else { "\n" }]
    });
    lines.collect()
}

impl Gcc<'_> {
    /// Makes objects of all the foreign code that a program's crates hold or name.
    pub(crate) fn compile_foreign(&self, assembly: &ModuleAssembly) -> Built<Foreign> {
        let (mut foreign, mut human68k) = (Foreign::default(), Vec::new());
        let mut add_elf = |source: &str, name: &str| {
            let (file, is_rusts) = (format!("{name}.o"), name == MODULE_ASSEMBLY);
            let bytes = fs::read(self.folder.join(&file)).at(&self.folder.join(&file))?;
            foreign.add_elf(source, &file, &bytes, is_rusts).map_err(in_source(source))
        };
        if !assembly.text.is_empty() {
            self.assemble_strictly(MODULE_ASSEMBLY, &assembly.text)?;
            add_elf("global_asm!", MODULE_ASSEMBLY)?;
        }
        for (number, file) in assembly.files.iter().enumerate() {
            let (source, name) = (file.path.display().to_string(), format!("foreign-{number}"));
            let path = file.folder.join(&file.path);
            let bytes = fs::read(&path).at(&path)?;
            let refuse = |reason: &str| BuildError::Project(format!("{source}: {reason}"));
            if let Some(flag) = file.flags.iter().find(|it| !is_allowed(it)) {
                let allowed = USER_FLAGS.join(", ");
                return Err(refuse(&format!("`link!` takes {allowed}, but not `{flag}`")));
            }
            match &*file.path.extension().unwrap_or_default().to_ascii_lowercase().to_string_lossy()
            {
                "c" => self.compile_c(file, &bytes, &name)?,
                "s" => self.assemble_file(file, &bytes, &name)?,
                _ if bytes.starts_with(b"\x7fELF") || bytes.starts_with(b"!<arch>") => {
                    return Err(refuse("ELF objects cannot be linked; name the .c or .s file"));
                }
                _ => {
                    let is_archive = ObjectFile::is_archive(&bytes);
                    for object in
                        ObjectFile::parse_all(&bytes).map_err(|it| refuse(&it.to_string()))?
                    {
                        let member = format!("{source}({})", object.name);
                        let source = if is_archive { member } else { source.clone() };
                        human68k.push((source, is_archive, object));
                    }
                    continue;
                }
            }
            add_elf(&source, &name)?;
        }
        foreign.add_human68k(human68k)?;
        Ok(foreign)
    }

    /// GCC, in the package's folder, with no path of the host in what it writes.
    fn gcc_for(&self, file: &LinkedFile) -> Command {
        let mut gcc = self.command("gcc");
        gcc.current_dir(&file.folder);
        let outside = file.path.parent().filter(|folder| folder.is_absolute());
        for folder in outside.into_iter().chain([&*file.folder]) {
            gcc.arg(format!("-ffile-prefix-map={}=.", folder.display()));
        }
        gcc
    }

    /// GNU as takes no byte order mark, no Ctrl-Z, and no last line without an end.
    fn assemble_file(&self, file: &LinkedFile, source: &[u8], name: &str) -> Built<()> {
        let source = source.strip_prefix("\u{feff}".as_bytes()).unwrap_or(source);
        let source = source.strip_suffix(b"\x1a").unwrap_or(source);
        // A file from a build script goes by its name alone, to keep the host's folders out.
        let shown = file
            .path
            .file_name()
            .filter(|_| file.path.is_absolute())
            .map_or(&*file.path, Path::new);
        let shown = shown.to_string_lossy().replace(['"', '\\'], "/");
        let copy = self.folder.join(format!("{name}.s"));
        write(&copy, [format!("# 1 \"{shown}\"\n").as_bytes(), source, b"\n"].concat())?;

        let is_preprocessed = file.path.extension().is_some_and(|extension| extension == "S");
        let mut gcc = self.gcc_for(file);
        gcc.args([
            "-m68000",
            "-Wa,-m68000,--noexecstack,--fatal-warnings",
            "-gdwarf-4",
            "-c",
            "-I",
        ]);
        gcc.arg(Path::new(".").join(file.path.with_file_name(""))).args(&file.flags);
        gcc.arg("-o").arg(self.folder.join(format!("{name}.o")));
        gcc.args(["-x", if is_preprocessed { "assembler-with-cpp" } else { "assembler" }, "-"]);
        gcc.stdin(fs::File::open(&copy).at(&copy)?);
        compiler_output(&mut gcc)?.map(drop).ok_or_else(|| {
            BuildError::Project(format!(
                "{}: GNU as refuses it. If it is written for HAS, assemble it with that, and link \
                 the .o file",
                file.path.display()
            ))
        })
    }

    fn compile_c(&self, file: &LinkedFile, source: &[u8], name: &str) -> Built<()> {
        let refuse =
            |reason: &str| BuildError::Project(format!("{}: {reason}", file.path.display()));
        // The second byte of a kanji may be a backslash, which would join lines or start an escape.
        let names_charset = file.flags.iter().any(|flag| flag.starts_with("-finput-charset="));
        if !names_charset && str::from_utf8(source).is_err() {
            return Err(refuse(
                "it is not UTF-8. For Shift-JIS, give `link!` \"-finput-charset=cp932\"",
            ));
        }
        let compile = |more_flags: &[String]| {
            let mut gcc = self.gcc_for(file);
            gcc.args(TARGET_FLAGS).args(C_FLAGS);
            match self.profile {
                Profile::Debug => gcc.arg("-Og").args(DEBUG_FLAGS),
                Profile::Release => gcc.arg("-O2"),
            };
            gcc.args(&file.flags).args(more_flags).args(["-xc", "-S", "-o", "-"]);
            compiler_output(gcc.arg(Path::new(".").join(&file.path)))?
                .ok_or_else(|| refuse("GCC refuses it"))
        };
        let mut annotated = compile(&[])?;
        if let Some(flag) = combiner::remedy(&annotated) {
            annotated = compile(&[flag, "-w".into()])?;
            if let Some(function) = alignment::suspects(&annotated).first() {
                return Err(refuse(&format!(
                    "in `{function}`, GCC moves words where the address may be odd. Give the type \
                     `__attribute__((aligned(2)))`, or copy it with `memcpy`"
                )));
            }
        }
        self.assemble_strictly(
            name,
            &with_pointer_results(&alignment::without_annotations(&annotated)),
        )
    }

    /// Gives the files of the objects that the program reaches, with their symbols as it has them.
    pub(super) fn foreign_objects(
        &self,
        foreign: &Foreign,
        linkage: &Linkage,
    ) -> Built<Vec<String>> {
        let renamed = linkage.renamed.iter().map(|(old, new)| [old, " ", new, "\n"].concat());
        write(&self.folder.join("renamed"), renamed.collect::<String>())?;
        let prepare = |(&index, local_labels): (&usize, &BTreeSet<String>)| {
            let (object, name) = (&foreign.objects[index], format!("linked-{index}"));
            let file = match &object.contents {
                Contents::Elf(file) => file.clone(),
                Contents::Human68k(file) => {
                    let text =
                        foreign.human68k_assembly(file).map_err(in_source(&object.source))?;
                    self.assemble_strictly(&name, &text)?;
                    format!("{name}.o")
                }
            };
            let mut objcopy = self.command("objcopy");
            objcopy.args(local_labels.iter().map(|label| format!("--globalize-symbol={label}")));
            output(objcopy.args(["--redefine-syms=renamed", &file, &format!("{name}.o")]))?;
            Ok(format!("{name}.o"))
        };
        linkage.objects.iter().map(prepare).collect()
    }
}

/// Passes on GCC's warnings and errors. Gives what it wrote, unless it failed.
fn compiler_output(gcc: &mut Command) -> Built<Option<String>> {
    let result = gcc.output().at(Path::new("gcc"))?;
    let messages = String::from_utf8_lossy(&result.stderr);
    for line in messages.lines().filter(|line| !line.contains("note: disable pass")) {
        let _ = writeln!(io::stderr(), "{}", printable::text(line));
    }
    Ok(result.status.success().then(|| String::from_utf8_lossy(&result.stdout).into_owned()))
}

/// `-Wa,` and its kin pass any flag on.
fn is_allowed(flag: &str) -> bool {
    let passes_on = flag.starts_with("-W") && flag.contains(',');
    !passes_on && USER_FLAGS.iter().any(|allowed| flag.starts_with(allowed))
}
