//! A run that is cut short leaves whole files, or none.

use std::fs;
use std::io::Read;
use std::process::{Child, Output};

use rustix::process::{Pid, Signal, kill_process};

use crate::run::{FOREVER, HELLO};
use crate::sandbox::{Sandbox, assert_contains};

const OUTPUTS: &str = "--screenshot last.png --wav all.wav --save-snapshot last.snapshot \
    --trace run.trace --trace-cycles ..9999 --profile run.profile";

/// Sends `signal` once `child` has printed something.
fn interrupt(mut child: Child, signal: Signal) -> Output {
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    kill_process(Pid::from_child(&child), signal).unwrap();
    child.wait_with_output().unwrap()
}

fn with_endless_program() -> Sandbox {
    Sandbox::new().with_program("loop.x", &format!(r#"push_string "up"; dos 0x09,4; {FOREVER}"#))
}

#[test]
fn an_interrupted_run_still_finishes_its_files() {
    let sandbox = with_endless_program();
    let child = sandbox.command(&format!("run --stats {OUTPUTS} loop.x")).spawn().unwrap();
    let output = interrupt(child, Signal::INT);
    assert_eq!(output.status.code(), Some(130));
    assert_contains(&String::from_utf8_lossy(&output.stderr), "cycles=");
    assert!(fs::read(sandbox.path("last.png")).unwrap().ends_with(b"IEND\xAE\x42\x60\x82"));
    assert!(hound::WavReader::open(sandbox.path("all.wav")).unwrap().duration() > 0);
    sandbox.x68kit("run --load-snapshot last.snapshot --frames 1 loop.x").ends_with(0);
}

#[test]
fn a_run_that_is_killed_or_cannot_start_leaves_older_files_alone() {
    let names = ["last.png", "all.wav", "last.snapshot", "run.trace", "run.profile"];
    let sandbox = names.iter().fold(with_endless_program(), |it, name| it.with(name, "older"));
    interrupt(sandbox.command(&format!("run {OUTPUTS} loop.x")).spawn().unwrap(), Signal::KILL);
    sandbox.x68kit(&format!("run {OUTPUTS} --load-snapshot none loop.x")).ends_with(1);
    assert_eq!(names.map(|name| sandbox.text(name)), ["older"; 5]);
    if cfg!(target_os = "linux") {
        assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), names.len() + 1);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_cannot_be_written_does_not_cost_the_others() {
    let sandbox = Sandbox::new().with_program("p.x", HELLO);
    let outputs = OUTPUTS.replace("last.snapshot", "/dev/full");
    sandbox.x68kit(&format!("run {outputs} p.x")).fails_with(1, "/dev/full");
    assert!(sandbox.path("last.png").is_file() && sandbox.path("all.wav").is_file());
}

#[test]
fn a_killed_test_run_leaves_no_green_report() {
    let endless = "program = 'loop.x'\nmax_cycles = 9_000_000_000_000_000\n";
    let sandbox = with_endless_program()
        .with_program("p.x", HELLO)
        .with("1.toml", "program = 'p.x'\n")
        .with("2.toml", endless);
    sandbox.x68kit("test 1.toml --junit r.xml").ends_with(0);
    let scratch = tempfile::tempdir().unwrap();
    let child = sandbox.command("test --junit r.xml").env("TMPDIR", scratch.path()).spawn();
    interrupt(child.unwrap(), Signal::KILL);
    assert_contains(&sandbox.text("r.xml"), "the run has not finished");
}

#[test]
fn interrupted_tests_keep_what_was_blessed_and_remove_their_drives() {
    let endless = "program = 'loop.x'\nmax_cycles = 9_000_000_000_000_000\n";
    let sandbox = with_endless_program()
        .with_program("p.x", HELLO)
        .with("1.toml", "program = 'p.x'\n")
        .with("2.toml", endless)
        .with("3.toml", endless);
    let scratch = tempfile::tempdir().unwrap();
    let child = sandbox.command("test --bless -j 2").env("TMPDIR", scratch.path()).spawn().unwrap();
    assert_eq!(interrupt(child, Signal::TERM).status.code(), Some(143));
    assert_contains(&sandbox.text("1.toml"), "hello");
    assert_eq!(sandbox.text("2.toml"), endless);
    assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 0);
}
