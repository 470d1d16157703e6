//! No output destroys a file that the user needs.

use std::fs;

use crate::run::{CAT, FOREVER, HELLO};
use crate::sandbox::{Sandbox, assert_contains};

const OPTIONS: [&str; 6] =
    ["--trace", "--profile", "--screenshot", "--wav", "--animation", "--save-snapshot"];

/// The command must be refused for `reason`, and leave `file` as it was.
#[track_caller]
fn assert_spares(sandbox: &Sandbox, line: &str, file: &str, reason: &str) {
    let before = fs::read(sandbox.path(file)).unwrap();
    sandbox.shell(line).fails_with(1, reason);
    assert!(fs::read(sandbox.path(file)).unwrap() == before, "`{line}` changed {file}");
}

#[test]
fn a_run_spares_its_inputs_and_files_of_other_kinds() {
    let sandbox = Sandbox::new()
        .with_program("p.x", CAT)
        .with_program("tool", HELLO)
        .with("keys.txt", "1 key a")
        .with("notes.txt", "text")
        .with("main.s", "rts")
        .with("case.toml", "program = 'p.x'")
        .with("game.lzh", "an archive");
    sandbox.shell("ln -s p.x link").ends_with(0);
    for option in OPTIONS {
        for (file, rest, reason) in [
            ("p.x", "./p.x", "this command reads it"),
            ("link", "p.x", "this command reads it"),
            ("keys.txt", "--input keys.txt p.x", "this command reads it"),
            ("notes.txt", "p.x NOTES.TXT", "this command reads it"),
            ("notes.txt", "p.x < notes.txt", "this command reads it"),
            ("notes.txt", "p.x >> notes.txt", "stdout goes there too"),
            ("tool", "p.x", "it is a program"),
            ("main.s", "p.x", "it is a source file"),
            ("case.toml", "p.x", "it is a test case"),
            ("game.lzh", "p.x", "it is an archive"),
        ] {
            assert_spares(&sandbox, &format!("x68kit run {option} {file} {rest}"), file, reason);
        }
    }
    assert_spares(&sandbox, "x68kit run --wav notes.txt p.x", "notes.txt", "is not a WAV file");
    assert_spares(&sandbox, "x68kit convert --strip link p.x", "p.x", "this command reads it");
    if cfg!(feature = "window") {
        let line = "x68kit play --input keys.txt --record keys.txt p.x";
        assert_spares(&sandbox, line, "keys.txt", "this command reads it");
    }
}

#[test]
fn an_output_replaces_its_own_kind_unless_that_is_write_protected() {
    for option in OPTIONS {
        let sandbox = Sandbox::new().with_program("p.x", FOREVER);
        let line = format!("x68kit run --frames 1 {option} out p.x");
        sandbox.shell(&format!("{line}; {line}; chmod 444 out")).ends_with(0);
        assert_spares(&sandbox, &line, "out", "write-protected");
    }
}

#[test]
fn two_outputs_cannot_share_a_file_but_may_share_a_device() {
    let sandbox = Sandbox::new().with_program("p.x", HELLO);
    sandbox.x68kit("run --screenshot a --wav ./a p.x").fails_with(1, "--screenshot goes there too");
    sandbox.x68kit("run --trace a.folded --profile a p.x").fails_with(1, "--trace goes there too");
    sandbox.x68kit("run --trace /dev/null --profile /dev/null p.x").ends_with(0);
    sandbox.shell("echo first > log; x68kit run --profile /dev/stdout p.x >> log").ends_with(0);
    assert_contains(&sandbox.text("log"), "first\nhello\r\n# x68kit profile");
}

#[test]
fn a_name_cannot_promise_another_format() {
    let sandbox = Sandbox::new().with_program("p.x", HELLO);
    sandbox.x68kit("run --screenshot s.JPG p.x").fails_with(1, "the output is a PNG file");
    sandbox.x68kit("run --animation s.gif p.x").fails_with(1, "the output is a PNG file");
    sandbox.x68kit("run --wav s.mp3 p.x").fails_with(1, "the output is a WAV file");
}

#[test]
fn a_test_run_spares_its_cases_and_their_files() {
    let sandbox = Sandbox::new()
        .with_program("p.x", CAT)
        .with("a.toml", "program = 'p.x'\nstdin.file = 'in.xml'")
        .with("b.toml", "program = 'p.x'")
        .with("in.xml", "<given/>");
    assert_spares(&sandbox, "x68kit test --junit *.toml", "a.toml", "it is a test case");
    assert_spares(&sandbox, "x68kit test --junit in.xml", "in.xml", "this command reads it");
    assert_spares(&sandbox, "x68kit test a.toml --trace in.xml", "in.xml", "this command reads it");
}

#[test]
fn a_report_never_outlives_a_run_that_failed() {
    let sandbox = Sandbox::new().with_program("p.x", HELLO).with("a.toml", "program = 'p.x'");
    for (arguments, reason) in [("nosuch.toml", "cannot search"), ("--trace p.x", "reads it")] {
        sandbox.x68kit("test --junit r.xml").ends_with(0);
        sandbox.x68kit(&format!("test --junit r.xml {arguments}")).ends_with(1);
        assert_contains(&sandbox.text("r.xml"), r#"errors="1""#);
        assert_contains(&sandbox.text("r.xml"), reason);
    }
}

#[test]
fn a_full_disk_leaves_the_older_file() {
    let sandbox = Sandbox::new().with_program("p.x", FOREVER).with("out", "older");
    for option in ["--trace", "--profile", "--save-snapshot"] {
        let line = format!("ulimit -f 0; x68kit run --frames 2 {option} out p.x");
        assert_spares(&sandbox, &line, "out", "too large");
    }
}

#[test]
fn a_build_spares_sources_and_on_a_full_disk_the_older_program() {
    let sandbox = Sandbox::new();
    sandbox.shell("x68kit new g; x68kit build g -o /dev/null").ends_with(0);
    assert!(!std::path::Path::new("/dev/null.elf").exists());
    assert_spares(&sandbox, "x68kit build g -o g/src/main.rs", "g/src/main.rs", "a source file");
    let sandbox = sandbox.with_program("o.x", HELLO);
    assert_spares(&sandbox, "ln -s /dev/full o.elf; x68kit build g -o o.x", "o.x", "No space");
}

#[test]
fn a_full_stream_is_a_failure_and_no_panic() {
    let sandbox = Sandbox::new().with_program("p.x", HELLO).with("a.toml", "program = 'p.x'");
    for line in ["run --stats p.x 2>", "new g 2>", "--help >", "test >"] {
        sandbox.shell(&format!("x68kit {line}/dev/full")).ends_with(1);
    }
}
