//! Has cargo compile a program to one module of LLVM IR.

use std::fs;
use std::path::Path;

use super::package::Package;
use super::sysroot::{Sysroot, TARGET};
use super::tools::Tools;
use super::{profile, wrapper};
use crate::error::{AtPath, BuildError, Built};
use crate::files::write;
use crate::{Options, Target};

/// Makes `#[test]` work without `std`.
const TEST_FLAGS: [&str; 3] = [
    "-Zcrate-attr=feature(custom_test_frameworks)",
    "-Zcrate-attr=test_runner(x68kit_sdk::runtime::run_tests)",
    "-Zcrate-attr=reexport_test_harness_main=\"x68kit_test_main\"",
];

pub(crate) fn emit_ir(
    tools: &Tools,
    sysroot: &Sysroot,
    package: &Package,
    (target, options): (&Target, &Options),
    folder: &Path,
) -> Built<String> {
    let is_test = !matches!(target, Target::Binary(_) | Target::Example(_));
    let [base, test] = profile::names(options.profile);
    // `cargo rustc` builds the tests when it is given one of the profiles meant for them.
    let name = if is_test { test } else { base };

    let mut cargo = tools.rust("cargo");
    cargo.current_dir(package.folder());
    wrapper::install(&mut cargo, &tools.rust_path("rustc"), folder)?;
    cargo.args(["rustc", "--target", TARGET, "--profile", name]);
    cargo.arg("--target-dir").arg(&package.target_folder);
    match target {
        Target::Binary(name) | Target::BinaryTests(name) => cargo.args(["--bin", name]),
        Target::Example(name) | Target::ExampleTests(name) => cargo.args(["--example", name]),
        Target::IntegrationTests(name) => cargo.args(["--test", name]),
        Target::LibraryTests(_) => cargo.arg("--lib"),
    };
    cargo.args(options.features.iter().map(|list| format!("--features={list}")));
    cargo.args(options.no_default_features.then_some("--no-default-features"));
    cargo.args(&options.cargo_arguments);
    for setting in profile::settings(tools, package, options.profile, name)? {
        cargo.arg("--config").arg(setting);
    }
    let flags = [
        "-Zunstable-options",
        &format!("--sysroot={}", sysroot.path.display()),
        &sysroot.core_facade(),
        "-Cpanic=abort",
        "-Zpanic-abort-tests",
        "-Csymbol-mangling-version=v0",
        "-Zfewer-names=yes",
        "-Cno-vectorize-loops",
        "-Cno-vectorize-slp",
        // rustc insists on linking, so it gets a linker that does nothing.
        &format!("-Clinker={}", tools.m68k("gcc")),
        "-Clink-arg=--version",
    ];
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));

    // As the executable never appears, cargo runs this last step each time: the IR is never stale.
    cargo.args(["--", wrapper::EMIT_IR]);
    cargo.args(TEST_FLAGS.iter().filter(|_| is_test));
    let [ir, failure] = [wrapper::IR_FILE, wrapper::FAILURE_FILE].map(|name| folder.join(name));
    write(&failure, "")?;
    if cargo.status().at(Path::new("cargo"))?.success() {
        return fs::read_to_string(&ir).at(&ir);
    }
    let dependency = fs::read_to_string(&failure).at(&failure)?;
    if dependency.is_empty() {
        return Err(BuildError::Cargo(package.name().into()));
    }
    Err(BuildError::Dependency(dependency))
}
