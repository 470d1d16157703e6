//! The built-in games against their libraries built natively, and against independent checkers.

mod mms;
mod pacman;

use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;

use x68kit_tests::Run;

/// The built-in `name`, with cycles enough for any test here.
fn built_in<'a>(name: &str, arguments: impl IntoIterator<Item = &'a str>) -> Run {
    let program = x68kit_roms::guest(name).expect("a built-in");
    Run::program(&format!("{name}.x"), program).args(arguments).max_cycles(5_000_000_000)
}

/// What Python prints for `arguments` and `stdin`, in the folder of the checkers.
fn python(folder: &Path, arguments: &[&str], stdin: &str) -> String {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(stdin.as_bytes()).unwrap();
    input.rewind().unwrap();
    let mut command = Command::new("python3");
    let output = command.arg("-B").args(arguments).current_dir(folder).stdin(input).output();
    let output = output.expect("python3 runs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn lines(text: &str) -> Vec<&str> {
    text.lines().collect()
}
