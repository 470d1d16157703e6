//! Runs the commands that the manual shows, page by page and in their order.
//!
//! Programs that are not ours have stand-ins, but Sharp's system software has none. `gdb` follows the sessions with a debugger, which need
//! answers, and `tutorial` that page's code.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use x68kit_tests::{assemble, pack, repository};

use crate::display::Display;
use crate::sandbox::{Finished, Sandbox, assert_contains};

/// The uses of the command in a page's shell blocks.
fn commands(page: &str) -> Vec<String> {
    let blocks = page.split("```").skip(1).step_by(2);
    let lines = blocks.filter(|it| it.starts_with("sh\n") || it.starts_with("console\n"));
    let lines = lines.flat_map(str::lines).map(|line| line.strip_prefix("$ ").unwrap_or(line));
    lines
        .map(|line| line.split(" #").next().unwrap().replace("cargo run --release --", "x68kit"))
        .filter(|line| line.starts_with("x68kit ") || line.starts_with("cd "))
        .filter(|line| {
            !["--gdb", "--serial ", "bug-hunt", "HUMAN302", "IPLROM"]
                .iter()
                .any(|it| line.contains(it))
        })
        .collect()
}

fn stand_ins() -> Sandbox {
    let tool = assemble("exit");
    let disk = pack::xdf(&[(b"GAME.X", &tool)]);
    let boots = x68kit_tests::disk::floppy("", &[]);
    let sandbox = Sandbox::new()
        .with_program("game.x", "1: dos 0x0b; bra 1b")
        .with("GAME.LZH", pack::lzh(&[(b"GAME.X", &tool)]))
        .with("TOOLS.LZH", pack::lzh(&[(b"bin/wc.x", &tool), (b"bin/cat.x", &tool)]))
        .with("DISKS.ZIP", pack::zip(&[(b"1.XDF", &disk), (b"2.XDF", &disk)]))
        .with("GAME.XDF", &boots)
        .with("GAME.ZIP", pack::zip(&[(b"1.XDF", &boots), (b"2.XDF", &disk)]))
        .with("include/doscall.mac", "")
        .with("START.BAT", "HAS060");
    let tools = ["HAS060.X", "PNGEX.X", "OLD.X"];
    tools.iter().fold(sandbox, |sandbox, name| sandbox.with(name, &tool))
}

/// Runs `play` until its window can be told to quit.
fn play(sandbox: &Sandbox, display: &Display, arguments: &str) -> Finished {
    let mut window = display.open(sandbox.command(arguments));
    while window.try_wait().unwrap().is_none() {
        display.xdotool("search --onlyvisible --name x68kit windowfocus key alt+q");
        sleep(Duration::from_millis(50));
    }
    window.wait_with_output().unwrap().into()
}

#[test]
fn every_command_works_as_it_is_shown() {
    let display = Display::new();
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|it| it.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|it| it == "md"));
    let mut count = 0;
    for page in pages.chain([repository().join("README.md")]) {
        let mut sandbox = stand_ins();
        for line in commands(&fs::read_to_string(&page).unwrap()) {
            println!("{}: {line}", page.display());
            if let Some(folder) = line.strip_prefix("cd ") {
                sandbox.enter(folder.trim_end());
                continue;
            }
            let finished = match line.strip_prefix("x68kit ") {
                Some(arguments) if arguments.starts_with("play") => {
                    play(&sandbox, &display, arguments)
                }
                _ => sandbox.shell(&line),
            };
            finished.ends_with(0);
            count += 1;
        }
    }
    assert!(count > 20, "only {count} commands were found");
}

#[test]
fn the_help_of_every_command_has_examples() {
    let sandbox = Sandbox::new();
    let help = sandbox.x68kit("--help");
    let listed = help.ends_with(0).lines().skip_while(|&line| line != "Commands:").skip(1);
    let names: Vec<_> = listed.map_while(|line| line.split_whitespace().next()).collect();
    assert!(names.contains(&"run") && names.contains(&"man"), "{names:?}");
    for name in names.iter().filter(|&&name| name != "help") {
        assert_contains(sandbox.x68kit(&format!("{name} --help")).ends_with(0), "Example");
    }
}
