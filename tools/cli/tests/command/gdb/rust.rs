//! Rust guests by source line: the guide's bug hunt, and a solver.

use std::fs;

use x68kit_tests::repository;

use super::{assert_in_order, debug};
use crate::crash::backtrace;
use crate::profile::{cycles_in_stats, rows};
use crate::sandbox::{Sandbox, assert_contains};

/// A sandbox with `name.x` and `name.elf`, built from that guest.
fn built(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let mut build = sandbox.command(&format!("build --quiet -o {name}.x"));
    let output = build.arg(repository().join("guest").join(name)).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    sandbox
}

/// The gdb command that lets it find the guests' sources.
fn directory() -> String {
    format!("directory {}", repository().join("guest").display())
}

/// The number of the first line of a guest's source that has `text`.
fn line_of(file: &str, text: &str) -> usize {
    let source = fs::read_to_string(repository().join("guest").join(file)).unwrap();
    1 + source.lines().position(|line| line.contains(text)).expect(text)
}

/// `text` without the addresses, which move whenever the compiler or the SDK changes.
fn without_addresses(text: &str) -> String {
    let is_address = |word: &&str| word.starts_with("0x") && word.len() > "0xffff".len();
    let words = text.split_whitespace().filter(|word| !is_address(word) && *word != "in");
    words.collect::<Vec<_>>().join(" ")
}

#[test]
fn the_bug_hunt_goes_as_the_guide_says() {
    let guide = fs::read_to_string(repository().join("docs/debugging.md")).unwrap();
    let blocks = guide.split("```gdb\n").skip(1).map(|block| block.split("```").next().unwrap());
    let (commands, answers): (Vec<_>, Vec<_>) =
        blocks.flat_map(str::lines).partition(|line| line.starts_with("(gdb) "));
    assert!(commands.contains(&"(gdb) reverse-continue"));
    let script = format!("{}\n{}", directory(), commands.join("\n").replace("(gdb) ", ""));
    let sandbox = built("bug-hunt");
    let (transcript, run) = debug(&sandbox, "bug-hunt.x", &script);
    let answers: Vec<_> = answers.into_iter().map(without_addresses).collect();
    let answers: Vec<_> = answers.iter().map(String::as_str).collect();
    assert_in_order(&without_addresses(&transcript), &answers);
    assert_eq!(run.stdout, b"walking\ndone\n");

    let crashed = sandbox.x68kit("run bug-hunt.x");
    crashed.fails_with(125, "address error");
    let frames = backtrace(&crashed.stderr);
    let file = "bug-hunt/src/main.rs";
    for (frame, (function, text)) in
        [("bug_hunt::finish+", "(walker.report)"), ("bug_hunt::main+", "finish(walker)")]
            .iter()
            .enumerate()
    {
        assert!(frames[frame].starts_with(function), "{frames:?}");
        assert!(
            frames[frame].ends_with(&format!(" at {file}:{}", line_of(file, text))),
            "{frames:?}"
        );
    }
}

#[test]
fn mms_is_stepped_traced_and_profiled_by_source_line() {
    const SOLVE: &str = "mms.x solve --secret 510/351/024";
    let sandbox = built("mms");
    let file = "mms/src/solver.rs";
    let text = "self.knowledge.after(&turn)";
    let line = line_of(file, text);
    let script = format!(
        "{}
        break solver.rs:{line}
        continue
        delete
        backtrace
        set $line = $pc
        next
        print $pc != $line
        reverse-next
        print $pc == $line
        continue",
        directory()
    );
    let (transcript, run) = debug(&sandbox, SOLVE, &script);
    assert!(!transcript.contains("Internal error"), "{transcript}");
    let stop = format!("::learn () at {file}:{line}");
    let expected = [
        &stop,
        text,
        "#0 ",
        &stop,
        "#1 ",
        "mms::main",
        "$1 = 1",
        text,
        "$2 = 1",
        "exited normally",
    ];
    assert_in_order(&transcript, &expected);
    assert_eq!(run.ends_with(0), sandbox.x68kit(&format!("run {SOLVE}")).ends_with(0));

    let finished = sandbox
        .x68kit(&format!("run --stats --profile p --trace t.jsonl --trace-symbol solver {SOLVE}"));
    assert_contains(&sandbox.text("t.jsonl"), &format!(r#""file":"{file}","line":{line},"#));
    let table = sandbox.text("p");
    let lines = rows(&table, 2);
    assert!(lines[&*format!("{file}:{line}")][0] > 0);
    assert_eq!(lines.values().map(|row| row[0]).sum::<u64>(), cycles_in_stats(&finished.stderr));
}

#[test]
fn a_panic_has_the_users_line_and_a_backtrace_and_stops_gdb() {
    let source = "#![no_std] #![no_main] x68kit_sdk::entry!(main);
        use x68kit_sdk::screen::{Index4, Resolution, Screen};
        #[inline(never)] fn flip(screen: &mut Screen<Index4>) {
            screen.bitmap.select_page(core::hint::black_box(9));
        }
        fn main() -> u8 {
            if x68kit_sdk::env::args().is_empty() {
                flip(&mut Screen::open(Resolution::Square256).unwrap());
            }
            101
        }";
    let sandbox = Sandbox::new();
    sandbox.x68kit("new game").ends_with(0);
    let sandbox = sandbox.with("game/src/main.rs", source);
    sandbox.x68kit("build game -o game.x").ends_with(0);
    let run = sandbox.x68kit("run game.x");
    run.ends_with(101);
    let expected = ["panicked at src/main.rs:4:", "game::flip+", "src/main.rs:8"];
    assert_in_order(&run.stderr, &expected);
    assert_eq!(sandbox.x68kit("run game.x calm").stderr, "");

    let (transcript, run) = debug(&sandbox, "game.x", "continue\nbacktrace\ncontinue");
    assert_in_order(&transcript, &["SIGABRT", "game::flip", "main.rs:8", "exited with code 0145"]);
    assert_eq!(run.stderr.matches("panicked at").count(), 1, "{}", run.stderr);
}
