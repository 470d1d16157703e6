//! Stands between cargo and rustc, as `RUSTC_WRAPPER`.
//!
//! A target of one's own is an unstable feature of rustc. Only here is that unlocked, so cargo,
//! build scripts and procedural macros all see the stable Rust that the user has.

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use super::sysroot::TARGET;
use crate::error::{AtPath, Built};

/// Holds the path of rustc, which cargo gives a wrapper as its first argument.
const RUSTC_VARIABLE: &str = "X68KIT_WRAPPED_RUSTC";
/// Holds the folder for [`IR_FILE`] and [`FAILURE_FILE`].
const FOLDER_VARIABLE: &str = "X68KIT_WORK_FOLDER";
pub(super) const IR_FILE: &str = "program.ll";
/// Names the dependency that did not compile.
pub(super) const FAILURE_FILE: &str = "failed-dependency";
/// To standard output, since rustc would split a path at its commas.
pub(super) const EMIT_IR: &str = "--emit=llvm-ir=-";

/// In place of `opt-level=0`, at which rustc omits the lifetimes that let stack slots be shared.
/// These optimise no more than that level does.
pub(super) const UNOPTIMISED: [&str; 4] =
    ["-Copt-level=1", "-Zmir-opt-level=1", "-Cno-prepopulate-passes", "-Cpasses=always-inline"];

/// Has `cargo` run rustc through this program.
pub(super) fn install(cargo: &mut Command, rustc: &Path, folder: &Path) -> Built<()> {
    cargo.env("RUSTC_WRAPPER", env::current_exe().at(Path::new("x68kit"))?);
    cargo.env(RUSTC_VARIABLE, rustc).env(FOLDER_VARIABLE, folder);
    Ok(())
}

/// If a build's cargo started this process in place of rustc, runs rustc and gives its status. A
/// program that builds guests must call this first of all.
pub fn run_as_rustc_wrapper() -> Option<ExitCode> {
    let mut arguments = env::args_os().skip(1);
    let rustc = env::var_os(RUSTC_VARIABLE).filter(|it| arguments.next().as_ref() == Some(it))?;
    Some(run(Path::new(&rustc), &arguments.collect::<Vec<_>>()).unwrap_or_else(|error| {
        let _ = writeln!(io::stderr(), "x68kit: {error}");
        ExitCode::FAILURE
    }))
}

fn run(rustc: &Path, arguments: &[OsString]) -> Built<ExitCode> {
    let folder = PathBuf::from(env::var_os(FOLDER_VARIABLE).unwrap_or_default());
    let has = |wanted: &str| arguments.iter().any(|argument| argument == wanted);
    let is_for_guest = has(TARGET) || has(&format!("--target={TARGET}"));
    // Otherwise cargo, or a build script, is finding out what the compiler can do.
    let package = env::var("CARGO_CRATE_NAME").and_then(|_| env::var("CARGO_PKG_NAME")).ok();

    let mut command = Command::new(rustc);
    command.args(arguments);
    if is_for_guest {
        command.env("RUSTC_BOOTSTRAP", "1");
        match &package {
            Some(name) => command.args(optimisation(arguments)).args(remapping(name, arguments)?),
            None => command.arg("-Zallow-features="),
        };
    }
    if has(EMIT_IR) {
        let path = folder.join(IR_FILE);
        command.stdout(File::create(&path).at(&path)?);
    }
    let status = command.status().at(rustc)?;
    let is_dependency = is_for_guest && env::var_os("CARGO_PRIMARY_PACKAGE").is_none();
    if let Some(name) = package.filter(|_| is_dependency && !status.success()) {
        crate::files::write(&folder.join(FAILURE_FILE), name)?;
    }
    Ok(status.code().map_or(ExitCode::FAILURE, |code| ExitCode::from(code as u8)))
}

/// Cargo leaves out a setting that is rustc's default, and those depend on the level.
fn optimisation(arguments: &[OsString]) -> Vec<&'static str> {
    let sets = |key: &str| arguments.iter().any(|it| it.to_string_lossy().starts_with(key));
    if sets("opt-level=") {
        return Vec::new();
    }
    let assertions = (!sets("debug-assertions=")).then_some("-Cdebug-assertions=on");
    UNOPTIMISED.into_iter().chain(assertions).collect()
}

/// Keeps the host's folders out of panics and debugging information. Cargo names a file of the
/// workspace from its root, and any other in full. Of two prefixes that match, the later counts.
fn remapping(package: &str, arguments: &[OsString]) -> Built<Vec<OsString>> {
    let folder = |variable| env::var_os(variable).map(PathBuf::from);
    let name = format!("{package}-{}", env::var("CARGO_PKG_VERSION").unwrap_or_default());
    let is_source = |path: &Path| path.extension().is_some_and(|ending| ending == "rs");
    let outside = folder("CARGO_MANIFEST_DIR").filter(|root| {
        arguments.iter().map(Path::new).any(|path| is_source(path) && path.starts_with(root))
    });
    let here = env::current_dir().at(Path::new("."))?;
    let prefixes = [
        (folder("CARGO_MANIFEST_DIR"), name.clone()),
        (Some(here), if outside.is_some() { name.clone() } else { ".".into() }),
        (folder("OUT_DIR"), format!("{name}/out")),
    ];
    let flag = |(from, to): (Option<PathBuf>, String)| {
        Some(
            ["--remap-path-prefix=".as_ref(), from?.as_os_str(), "=".as_ref(), to.as_ref()]
                .into_iter()
                .collect(),
        )
    };
    Ok(prefixes.into_iter().filter_map(flag).collect())
}
