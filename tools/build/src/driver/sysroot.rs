//! `core` and `alloc` for the 68000, built once into the user's cache and shared by every guest.
//!
//! rustc is run directly, since cargo's `-Zbuild-std` would build them again for each project, and
//! needs the network.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::tools::{Tools, output};
use super::wrapper;
use crate::error::{AtPath, BuildError, Built};
use crate::files::{lock_folder, write};
use crate::fingerprint;
use crate::ir::STANDARD_LIBRARY_PATH;

pub(crate) const TARGET: &str = "m68k-human68k";
const TARGET_SPECIFICATION: &str = include_str!("../../runtime/target.json");
const TEST_CRATE: &str = include_str!("../../runtime/test.rs");
const CORE_FACADE: &str = include_str!("../../runtime/core.rs");

const FLAGS: [&str; 10] = [
    "-Zunstable-options",
    "--edition=2024",
    "--crate-type=rlib",
    "--cap-lints=allow",
    "-Copt-level=3",
    "-Ccodegen-units=1",
    "-Cdebuginfo=line-tables-only",
    "-Csymbol-mangling-version=v0",
    "-Cno-vectorize-loops",
    "-Cno-vectorize-slp",
];

/// Name, source and further flags, in order of dependence.
const CRATES: [(&str, &str, &[&str]); 3] = [
    ("core", "core/src/lib.rs", &[]),
    (
        "compiler_builtins",
        "compiler-builtins/compiler-builtins/src/lib.rs",
        // What its build script would choose. It takes no part in LTO, so its IR is kept.
        &[
            "--emit=link,llvm-ir",
            "--cfg=feature=\"compiler-builtins\"",
            "--cfg=feature=\"mem\"",
            "--cfg=feature=\"unstable-intrinsics\"",
            "--cfg=optimizations_enabled",
            "--cfg=f16_enabled",
            "--cfg=f128_enabled",
        ],
    ),
    ("alloc", "alloc/src/lib.rs", &[]),
];

pub(crate) struct Sysroot {
    pub(crate) path: PathBuf,
}

impl Sysroot {
    pub(crate) fn prepare(tools: &Tools) -> Built<Self> {
        // Cargo cannot see the wrapper's flags, but compiles again when the sysroot's path changes.
        let flags = (FLAGS, CRATES, wrapper::UNOPTIMISED);
        let key = fingerprint(&(
            &tools.rust_version,
            TARGET_SPECIFICATION,
            TEST_CRATE,
            CORE_FACADE,
            flags,
        ));
        let sysroot = Self { path: cache_folder()?.join(format!("sysroot-{key:016x}")) };
        let stamp = sysroot.path.join("complete");
        if !stamp.exists() {
            let source = tools.rust_source()?;
            let _lock = lock_folder(&sysroot.path)?;
            if !stamp.exists() {
                let _ = writeln!(
                    io::stderr(),
                    "   Compiling core and alloc for the 68000, once for all guests"
                );
                sysroot.build(tools, &source)?;
                write(&stamp, "")?;
            }
        }
        Ok(sysroot)
    }

    fn libraries(&self) -> PathBuf {
        self.path.join("lib/rustlib").join(TARGET).join("lib")
    }

    /// The flag that puts `runtime/core.rs` in the place of `core`.
    pub(crate) fn core_facade(&self) -> String {
        format!("--extern=core={}", self.libraries().join("libx68kit_core.rlib").display())
    }

    pub(crate) fn builtins_ir(&self) -> Built<String> {
        let path = self.libraries().join("compiler_builtins.ll");
        fs::read_to_string(&path).at(&path)
    }

    fn build(&self, tools: &Tools, source: &Path) -> Built<()> {
        let libraries = self.libraries();
        write(&libraries.with_file_name("target.json"), TARGET_SPECIFICATION)?;
        write(&self.path.join("test.rs"), TEST_CRATE)?;
        let compile = |name: &str, root: &Path, file: &str, flags: &[&str]| {
            let mut rustc = tools.rust("rustc");
            rustc.env("RUSTC_BOOTSTRAP", "1");
            rustc.args(FLAGS).args(flags).args(["--target", TARGET, "--crate-name", name]);
            rustc.arg("--sysroot").arg(&self.path).arg("--out-dir").arg(&libraries);
            rustc.arg(format!("--remap-path-prefix={}={STANDARD_LIBRARY_PATH}", root.display()));
            output(rustc.current_dir(root).arg(root.join(file))).map(drop)
        };
        for (name, file, flags) in CRATES {
            compile(name, source, file, &[flags, &["-Zforce-unstable-if-unmarked"]].concat())?;
        }
        write(&self.path.join("core.rs"), CORE_FACADE)?;
        compile("x68kit_core", &self.path, "core.rs", &[])?;
        compile("test", &self.path, "test.rs", &[])
    }
}

fn cache_folder() -> Built<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let user_cache = || {
        let system = variable("XDG_CACHE_HOME").or_else(|| variable("LOCALAPPDATA"));
        Some(system.or_else(|| Some(env::home_dir()?.join(".cache")))?.join("x68kit"))
    };
    let folder = variable("X68KIT_CACHE").or_else(user_cache).ok_or_else(|| {
        BuildError::Project("there is no home folder to cache `core` in: set X68KIT_CACHE".into())
    })?;
    std::path::absolute(&folder).at(&folder)
}
