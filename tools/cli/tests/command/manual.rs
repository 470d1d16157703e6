//! The commands that the manual shows. `tutorial` and `gdb` follow their own pages.

use std::fs;
use std::path::Path;

use crate::sandbox::{Sandbox, assert_contains};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// The arguments of each use of the command in a page's code blocks.
fn commands(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let lines = text.split("```").skip(1).step_by(2).flat_map(str::lines);
    let lines = lines.map(|line| line.strip_prefix("$ ").unwrap_or(line));
    let shown = lines.flat_map(|line| line.split(" #").next().unwrap().split(" && "));
    let shown = shown.filter_map(|command| {
        command.strip_prefix("x68kit ").or_else(|| command.strip_prefix("cargo run --release -- "))
    });
    shown.map(|arguments| arguments.trim().to_owned()).collect()
}

#[test]
fn the_readmes_commands_work_in_their_order() {
    let exits = ".word 0xFF00";
    let sandbox = Sandbox::new().with_program("HAS060.X", exits).with_program("game.x", exits);
    let mut shown = commands(&Path::new(ROOT).join("README.md"));
    // These wait for a person.
    shown.retain(|arguments| !arguments.starts_with("play") && !arguments.contains("--gdb"));
    assert!(shown.len() > 5, "{shown:?}");
    for arguments in shown {
        sandbox.x68kit(&arguments).ends_with(0);
    }
}

#[test]
fn every_page_shows_only_options_that_exist() {
    let sandbox = Sandbox::new();
    let files = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|it| it.unwrap().path());
    let pages = files.filter(|path| path.extension().is_some_and(|it| it == "md"));
    let shown: Vec<_> = pages.flat_map(|page| commands(&page)).collect();
    assert!(shown.len() > 20, "{shown:?}");
    for arguments in shown {
        let mut words = arguments.split_whitespace();
        let help = sandbox.x68kit(&format!("{} --help", words.next().unwrap()));
        for option in words.filter(|word| word.starts_with('-')) {
            assert_contains(help.ends_with(0), &format!(" {option}"));
        }
    }
}
