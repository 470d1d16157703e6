//! Finds the compilers, and says how to install one that is missing.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use x68kit_host::file;

use crate::error::{AtPath, BuildError, Built};

/// The IR's text changes between releases of Rust, so the translator reads that of one.
const RUST_SERIES: &str = "rustc 1.95.";
const GCC_PREFIXES: [&str; 3] = ["m68k-linux-gnu-", "m68k-elf-", "m68k-xelf-"];
const GCC_REMEDY: &str = if cfg!(windows) {
    "unpack the MinGW archive of https://github.com/yunkya2/elf2x68k, and add its m68k-xelf\\bin to PATH"
} else if cfg!(target_os = "macos") {
    "brew install m68k-elf-gcc"
} else {
    "sudo apt-get install gcc-m68k-linux-gnu"
};

/// Cargo takes a relative path in these from its own current folder, which is not the user's.
const FOLDER_VARIABLES: [&str; 4] =
    ["CARGO_HOME", "CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR", "CARGO_BUILD_BUILD_DIR"];

pub(crate) struct Tools {
    /// The root of the Rust toolchain.
    rust: PathBuf,
    pub(crate) rust_version: String,
    gcc_prefix: String,
    pub(crate) gcc_version: String,
}

impl Tools {
    /// Prefers the Rust that rustup chooses in the project's `folder`, and then any that it has.
    pub(crate) fn find(folder: &Path) -> Built<Self> {
        let rust = |toolchain: Option<&str>| {
            let ask = |question| {
                let mut rustc = Command::new("rustc");
                rustc.current_dir(folder).env("RUSTUP_AUTO_INSTALL", "0");
                output(rustc.args(toolchain.map(|name| format!("+{name}"))).arg(question)).ok()
            };
            let version = ask("--version").filter(|version| version.starts_with(RUST_SERIES))?;
            Some((PathBuf::from(ask("--print=sysroot")?.trim_end()), version))
        };
        let installed = || {
            let mut rustup = Command::new("rustup");
            rustup.env("RUSTUP_AUTO_INSTALL", "0").args(["toolchain", "list"]);
            output(&mut rustup).ok()?.lines().find_map(|line| rust(line.split(' ').next()))
        };
        let (rust, rust_version) =
            rust(None).or_else(installed).ok_or(BuildError::MissingTool {
                what: "Rust 1.95",
                remedy: "rustup toolchain install 1.95.0 --component rust-src".into(),
            })?;

        let chosen = env::var("X68KIT_GCC_PREFIX").ok();
        let candidates = chosen.as_deref().map_or(GCC_PREFIXES.to_vec(), |prefix| vec![prefix]);
        let gcc = candidates.into_iter().find_map(|prefix| {
            let version = output(Command::new(format!("{prefix}gcc")).arg("--version")).ok()?;
            Some((prefix.to_owned(), version))
        });
        let (gcc_prefix, gcc_version) = gcc.ok_or(BuildError::MissingTool {
            what: "GCC for the 68000 (m68k-linux-gnu-gcc, m68k-elf-gcc or m68k-xelf-gcc)",
            remedy: GCC_REMEDY.into(),
        })?;
        Ok(Self { rust, rust_version, gcc_prefix, gcc_version })
    }

    pub(super) fn rust_path(&self, tool: &str) -> PathBuf {
        self.rust.join("bin").join(tool).with_extension(env::consts::EXE_EXTENSION)
    }

    /// `rustc` or `cargo`, free of the settings that would change the output.
    pub(crate) fn rust(&self, tool: &str) -> Command {
        let path = self.rust_path(tool);
        let mut command = Command::new(if path.exists() { &path } else { Path::new(tool) });
        for (name, _) in env::vars_os() {
            if name.to_string_lossy().starts_with("CARGO_PROFILE_") {
                command.env_remove(name);
            }
        }
        for name in FOLDER_VARIABLES {
            let folder = env::var_os(name).and_then(|path| std::path::absolute(path).ok());
            command.envs(folder.map(|folder| (name, folder)));
        }
        command.env_remove("RUSTC_BOOTSTRAP").env("RUSTC", self.rust_path("rustc"));
        command.envs([
            ("RUSTC_WRAPPER", ""),
            ("RUSTC_WORKSPACE_WRAPPER", ""),
            ("CARGO_INCREMENTAL", "0"),
        ]);
        command
    }

    /// The folder with the source of `core`.
    pub(crate) fn rust_source(&self) -> Built<PathBuf> {
        let installed = self.rust.join("lib/rustlib/src/rust/library");
        let folder = env::var_os("X68KIT_RUST_SRC").map_or(installed, PathBuf::from);
        file::canonicalize(folder).ok().filter(|folder| folder.join("core/src/lib.rs").exists()).ok_or(
            BuildError::MissingTool {
                what: "the source of Rust's `core`",
                remedy: format!(
                    "rustup component add rust-src --toolchain {} (or set X68KIT_RUST_SRC to its `library` folder)",
                    self.rust.file_name().unwrap_or_default().display()
                ),
            },
        )
    }

    /// The name of `gcc`, `ld` or another of the 68000 tools.
    pub(crate) fn m68k(&self, tool: &str) -> String {
        format!("{}{tool}", self.gcc_prefix)
    }
}

/// Runs a tool to its end, and gives what it printed.
pub(crate) fn output(command: &mut Command) -> Built<String> {
    let tool = PathBuf::from(command.get_program());
    let result = command.output().at(&tool)?;
    if !result.status.success() {
        let output = String::from_utf8_lossy(&result.stderr).trim_end().to_owned();
        return Err(BuildError::Tool { tool: tool.display().to_string(), output });
    }
    Ok(String::from_utf8_lossy(&result.stdout).into_owned())
}
