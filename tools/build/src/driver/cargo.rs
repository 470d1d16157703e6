//! Has cargo compile a program to one module of LLVM IR.

use std::fs;
use std::path::Path;

use super::package::Package;
use super::sysroot::{Sysroot, TARGET};
use super::tools::Tools;
use crate::error::{AtPath, BuildError, Built};
use crate::{Options, Profile, Target};

/// What the translator depends on, whatever the project or the user's configuration says.
const FIXED_SETTINGS: [&str; 7] = [
    "lto=\"fat\"",
    "codegen-units=1",
    "incremental=false",
    "debug=\"line-tables-only\"",
    "split-debuginfo=\"off\"",
    "strip=false",
    "trim-paths=\"all\"",
];

/// Makes `#[test]` work without `std`.
const TEST_FLAGS: [&str; 3] = [
    "-Zcrate-attr=feature(custom_test_frameworks)",
    "-Zcrate-attr=test_runner(x68kit_sdk::runtime::run_tests)",
    "-Zcrate-attr=reexport_test_harness_main=\"x68kit_test_main\"",
];

/// The settings that are the project's to choose. They are repeated on the command line, so that
/// the user's configuration, which outranks `Cargo.toml`, cannot change the program.
fn project_settings(package: &Package, profile: Profile, name: &str) -> Built<Vec<String>> {
    let path = package.workspace.join("Cargo.toml");
    let manifest: toml::Table = fs::read_to_string(&path).at(&path)?.parse().unwrap_or_default();
    let is_debug = profile == Profile::Debug;
    let chosen = |key: &str| manifest.get("profile")?.get(name)?.get(key).cloned();
    let defaults: [(_, toml::Value); 3] = [
        ("opt-level", if is_debug { 0 } else { 3 }.into()),
        ("debug-assertions", is_debug.into()),
        ("overflow-checks", chosen("debug-assertions").unwrap_or(is_debug.into())),
    ];
    Ok(defaults.map(|(key, default)| format!("{key}={}", chosen(key).unwrap_or(default))).into())
}

pub(crate) fn emit_ir(
    tools: &Tools,
    sysroot: &Sysroot,
    package: &Package,
    (target, options): (&Target, &Options),
    file: &Path,
) -> Built<String> {
    let is_test = !matches!(target, Target::Binary(_) | Target::Example(_));
    let (base, test) = match options.profile {
        Profile::Release => ("release", "bench"),
        Profile::Debug => ("dev", "test"),
    };
    // `cargo rustc` builds the tests when it is given one of the profiles meant for them.
    let profile = if is_test { test } else { base };

    let mut cargo = tools.rust("cargo");
    cargo.current_dir(package.folder());
    cargo.args(["rustc", "-Ztrim-paths", "--target", TARGET, "--profile", profile]);
    cargo.arg("--target-dir").arg(&package.target_folder);
    match target {
        Target::Binary(name) | Target::BinaryTests(name) => cargo.args(["--bin", name]),
        Target::Example(name) | Target::ExampleTests(name) => cargo.args(["--example", name]),
        Target::IntegrationTests(name) => cargo.args(["--test", name]),
        Target::LibraryTests(_) => cargo.arg("--lib"),
    };
    cargo.args(&options.cargo_arguments);
    let settings = project_settings(package, options.profile, base)?;
    for setting in settings.iter().map(String::as_str).chain(FIXED_SETTINGS) {
        cargo.arg("--config").arg(format!("profile.{profile}.{setting}"));
    }
    let flags = [
        "-Zunstable-options",
        &format!("--sysroot={}", sysroot.path.display()),
        "-Cpanic=abort",
        "-Zpanic-abort-tests",
        "-Csymbol-mangling-version=v0",
        "-Zfewer-names=yes",
        "-Cno-vectorize-loops",
        "-Cno-vectorize-slp",
    ];
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));

    // rustc insists on linking, so it gets a linker that does nothing. As the executable never
    // appears, cargo runs this last step each time, and the IR is never stale.
    cargo.arg("--").arg(format!("--emit=llvm-ir={}", file.display()));
    cargo.arg(format!("-Clinker={}", tools.m68k("gcc"))).arg("-Clink-arg=--version");
    cargo.args(TEST_FLAGS.iter().filter(|_| is_test));
    if !cargo.status().at(Path::new("cargo"))?.success() {
        return Err(BuildError::Cargo(package.name().into()));
    }
    fs::read_to_string(file).at(file)
}
