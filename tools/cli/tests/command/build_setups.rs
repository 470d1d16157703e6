//! `build` and `test` under the toolchains, folders and settings of cargo that users have.

use std::fs;

use crate::sandbox::{Finished, Sandbox, assert_contains};

fn project(folder: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.x68kit(&format!("new '{folder}'")).ends_with(0);
    sandbox
}

fn with_manifest(sandbox: Sandbox, more: &str) -> Sandbox {
    let manifest = sandbox.text("hello/Cargo.toml") + more;
    sandbox.with("hello/Cargo.toml", manifest)
}

#[test]
fn neither_the_folder_nor_cargos_configuration_changes_the_program() {
    let plain = project("hello");
    plain.x68kit("build hello -o hello.x").ends_with(0);

    let configuration = r#"
        [unstable]
        build-std = ["core", "alloc"]
        [profile.release]
        opt-level = 1
        [profile.release.package.x68kit-sdk]
        opt-level = "z"
        debug-assertions = true
        [profile.release.package.hello]
        opt-level = 0
    "#;
    let odd = project("a, b=c/hello").with("a, b=c/.cargo/config.toml", configuration);
    let mut build = odd.command("build 'a, b=c/hello' -o hello.x");
    Finished::from(build.env("CARGO_TARGET_DIR", "built, here").output().unwrap()).ends_with(0);
    assert!(odd.path("built, here/x68kit").is_dir());
    for name in ["hello.x", "hello.elf"] {
        let [first, second] = [&plain, &odd].map(|it| fs::read(it.path(name)).unwrap());
        assert!(first == second, "{name} differs");
    }

    // This reaches build scripts too, which changes the hashes in symbols, but no code.
    let for_all = "[profile.release.package.'*']\nopt-level = 1\ndebug-assertions = true";
    let cycles = |sandbox: &Sandbox| {
        let stats = sandbox.x68kit("run --stats --date 2000-01-01 hello").stderr;
        stats.split_whitespace().find(|word| word.starts_with("cycles=")).unwrap().to_owned()
    };
    assert_eq!(cycles(&plain), cycles(&plain.with(".cargo/config.toml", for_all)));
}

#[test]
fn build_scripts_see_a_stable_rust() {
    let script = r##"
        use std::{env::var, process::Command};
        fn probe(source: &str) -> bool {
            let file = var("OUT_DIR").unwrap() + "/probe.rs";
            std::fs::write(&file, source).unwrap();
            let mut rustc = Command::new(var("RUSTC_WRAPPER").unwrap());
            rustc.args([&var("RUSTC").unwrap(), &file, "--target", &var("TARGET").unwrap()]);
            rustc.args(["--crate-type=lib", "--emit=metadata", "--out-dir", &var("OUT_DIR").unwrap()]);
            rustc.args(var("CARGO_ENCODED_RUSTFLAGS").unwrap().split('\x1f')).status().unwrap().success()
        }
        fn main() {
            assert!(var("RUSTC_BOOTSTRAP").is_err());
            assert!(probe("#![no_std]") && !probe("#![no_std] #![feature(never_type)]"));
        }
    "##;
    project("hello").with("hello/build.rs", script).x68kit("run hello").ends_with(0);
}

/// Rustup is played by scripts: its default is a newer Rust, and ours goes by another name.
#[cfg(unix)]
#[test]
fn rust_is_found_under_any_name_and_the_remedy_names_it() {
    let sandbox = project("hello");
    assert_contains(&sandbox.text("hello/Cargo.toml"), "rust-version = \"1.95\"");
    let root =
        sandbox.shell(&format!("cd '{}'; rustc --print sysroot", env!("CARGO_MANIFEST_DIR")));
    let rustc = format!(
        "#!/bin/sh\n[ \"$1\" = +1.95 ] || {{ echo rustc 1.97.0; exit; }}\n\
         [ \"$2\" = --version ] && exec '{0}/bin/rustc' --version\necho \"${{0%/*}}/1.95\"",
        root.ends_with(0).trim_end()
    );
    let sandbox = sandbox
        .with("bin/rustc", rustc)
        .with("bin/rustup", "#!/bin/sh\necho 'stable (default)'; echo 1.95");
    let link = format!("chmod +x bin/*; ln -s '{}' bin/1.95", root.ends_with(0).trim_end());
    sandbox.shell(&link).ends_with(0);
    let run = "PATH=$PWD/bin:$PATH x68kit run hello";
    assert_eq!(sandbox.shell(run).ends_with(0), "Hello, world!\n");
    let without_source = sandbox.shell(&format!("X68KIT_CACHE=cache X68KIT_RUST_SRC=none {run}"));
    assert_contains(&without_source.stderr, "rustup component add rust-src --toolchain 1.95 ");
}

#[test]
fn a_test_that_requires_a_feature_runs_only_with_it() {
    let more = r#"
        [features]
        all = ["extra"]
        extra = []
        [[test]]
        name = "extra"
        required-features = ["extra"]
    "#;
    let test = "#![no_std] extern crate x68kit_sdk; #[test] fn optional() {}";
    let sandbox = with_manifest(project("hello"), more).with("hello/tests/extra.rs", test);
    assert_contains(sandbox.x68kit("test hello").ends_with(0), "1 passed");
    assert_contains(sandbox.x68kit("test hello --features all").ends_with(0), "2 passed");
}

#[test]
fn a_dependency_that_needs_std_is_named() {
    let sandbox =
        with_manifest(project("hello"), "[dev-dependencies]\nnative.path = \"../native\"")
            .with("native/Cargo.toml", "[package]\nname = \"native\"\nedition = \"2024\"")
            .with("native/src/lib.rs", "");
    let finished = sandbox.x68kit("test hello");
    assert_contains(
        finished.ends_with(1),
        "the dependency `native` does not compile for the 68000",
    );
}

#[test]
fn cargo_works_in_a_fresh_clone_without_x68kit() {
    let sandbox = project("hello");
    assert!(!sandbox.text("hello/.gitignore").contains(".x68kit"));
    let tested =
        sandbox.shell("cd hello && cargo metadata --format-version 1 >/dev/null && cargo test");
    assert_contains(tested.ends_with(0), "1 passed");
}

#[test]
fn a_program_shares_its_sdk_with_a_library() {
    let sandbox = project("hello");
    sandbox.x68kit("new engine").ends_with(0);
    let manifest = sandbox.text("hello/Cargo.toml");
    let main = "#![no_std] #![no_main] x68kit_sdk::entry!(engine::greet);";
    let sandbox = sandbox
        .with("hello/Cargo.toml", manifest + "[dependencies.engine]\npath = '../engine'")
        .with("hello/src/main.rs", main)
        .with("engine/src/lib.rs", "#![no_std] pub fn greet() { x68kit_sdk::println!(\"hi\") }");
    assert_eq!(sandbox.x68kit("run hello").ends_with(0), "hi\n");
}

#[test]
fn a_project_of_the_first_release_still_builds_and_tests() {
    let manifest = r#"
        package = { name = "old", version = "0.1.0", edition = "2024" }
        dependencies.x68kit-sdk = { path = ".x68kit/sdk" }
        workspace.exclude = [".x68kit"]
    "#;
    let main = "#![no_std] #![no_main] x68kit_sdk::entry!(main); fn main() {} #[test] fn runs() {}";
    let sandbox = Sandbox::new()
        .with("old/Cargo.toml", manifest)
        .with("old/src/main.rs", main)
        .with("old/.x68kit/sdk/src/process.rs", "");
    assert_contains(sandbox.x68kit("test old").ends_with(0), "1 passed");
}
