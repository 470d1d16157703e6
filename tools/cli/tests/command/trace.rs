//! `--trace`, `--trace-calls` and `trace-diff`.

use std::fs;

use serde_json::{Value, json};
use x68kit_tests::repository;

use crate::sandbox::{Sandbox, assert_contains};

const PROGRAM: &str = r#"
    moveq #2,d1
again: bsr.s store
    dbra d1,again
    push_string "hi"
    dos 0x09,4
    iocs 0x7f
    exit
store: move.w d1,cell
    rts
    .data
cell: .word 7"#;

fn sandbox() -> Sandbox {
    Sandbox::new().with_program("p.x", PROGRAM)
}

fn trace(sandbox: &Sandbox, options: &str) -> Vec<String> {
    sandbox.x68kit(&format!("run --date 1990-01-01 --trace t {options} p.x")).ends_with(0);
    sandbox.text("t").lines().map(|line| line.split("  # ").next().unwrap().to_owned()).collect()
}

/// The cycle, the address, the symbol, and then the rest word by word.
fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

#[test]
fn each_instruction_has_a_line_with_what_it_changed() {
    let sandbox = sandbox();
    let finished = sandbox.x68kit("run --timing no-wait --stats --trace t p.x");
    assert_eq!(finished.ends_with(0), "hi");
    let text = sandbox.text("t");
    let lines: Vec<_> = text.lines().map(words).collect();
    assert_contains(&finished.stderr, &format!("instructions={}\n", lines.len()));
    assert_eq!(lines[0][2..8], ["_start", "7202", "moveq", "#2,d1", ";", "d1=00000002"]);
    assert!(text.lines().next().unwrap().ends_with("# x68kit trace, version 1"));
    assert_eq!(lines[3][2..5], ["store+$6", "4e75", "rts"]);
    let cycles = |line: usize| lines[line][0].parse::<u64>().unwrap();
    assert_eq!([1, 2, 3, 4].map(|line| cycles(line) - cycles(line - 1)), [4, 18, 16, 16]);
    assert_contains(&text, "ff09           DOS _PRINT");
    assert_contains(&text, "4e4f           IOCS _ONTIME");
}

#[test]
fn a_limited_trace_has_the_same_lines_as_the_whole() {
    let sandbox = sandbox();
    let whole = trace(&sandbox, "");
    let in_store: Vec<_> = whole.iter().filter(|it| words(it)[2].starts_with("store")).collect();
    assert_eq!(in_store.len(), 6);
    assert_eq!(trace(&sandbox, "--trace-symbol store").iter().collect::<Vec<_>>(), in_store);

    let range = format!("--trace-address '{}..{}'", words(&whole[2])[1], words(&whole[3])[1]);
    assert_eq!(trace(&sandbox, &range), [2, 6, 10].map(|line| whole[line].clone()));

    let range = format!("--trace-cycles {}..{}", words(&whole[4])[0], words(&whole[9])[0]);
    assert_eq!(trace(&sandbox, &range), whole[4..9]);
}

#[test]
fn a_json_trace_has_the_memory_accesses() {
    let lines = trace(&sandbox(), "--trace-format jsonl");
    let lines: Vec<Value> = lines.iter().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((&lines[0]["version"], &lines[0]["registers"]["d1"]), (&json!(1), &json!(2)));
    let store = &lines[2];
    let word = |n: usize| store["words"][n].as_u64().unwrap();
    assert_eq!(store["symbol"], "store");
    assert_eq!(store["memory"], json!([{"write": word(1) << 16 | word(2), "size": 2, "value": 2}]));
}

#[test]
fn calls_are_shown_with_their_arguments_and_callers() {
    let finished = sandbox().x68kit("run --trace-calls p.x");
    assert_eq!(finished.ends_with(0), "hi");
    let lines: Vec<_> = finished.stderr.lines().collect();
    assert_eq!(lines.len(), 3, "{lines:?}");
    for (line, parts) in lines.iter().zip([
        ["DOS _PRINT(", "\"hi\")", "at again+$c"],
        ["IOCS _ONTIME()", " = ", "at again+$14"],
        ["DOS _EXIT2(", "=0)", "at again+$1a"],
    ]) {
        for part in parts {
            assert_contains(line, part);
        }
    }
}

#[test]
fn a_trace_that_cannot_be_made_is_refused_with_the_reason() {
    let sandbox = sandbox();
    sandbox.x68kit("run --trace t --trace-symbol shop p.x").fails_with(1, "no symbol `shop`");
    sandbox.x68kit("run --trace nowhere/t p.x").fails_with(1, "cannot write nowhere/t");
    if cfg!(target_os = "linux") {
        sandbox.x68kit("run --trace /dev/full p.x").fails_with(1, "cannot write the trace");
    }
    sandbox.x68kit("run --trace-cycles 1..5 p.x").fails_with(2, "--trace <FILE>");
}

#[test]
fn trace_diff_shows_the_first_difference_with_its_context() {
    let sandbox = sandbox().with_program("q.x", &PROGRAM.replace("move.w d1,", "move.w d0,"));
    for (name, program) in [("a", "p.x"), ("b", "p.x"), ("c", "q.x")] {
        sandbox.x68kit(&format!("run --date 1990-01-01 --trace {name} {program}")).ends_with(0);
    }
    assert_contains(sandbox.x68kit("trace-diff a b").ends_with(0), "agree");
    let finished = sandbox.x68kit("trace-diff -C 1 a c");
    let lines: Vec<_> = finished.ends_with(1).lines().collect();
    assert_eq!(lines[..3], ["--- a", "+++ c", "@@ line 3 differs in: instruction, registers"]);
    let [a, c] = ["a", "c"].map(|name| sandbox.text(name));
    let [a, c] = [&a, &c].map(|text| text.lines().collect::<Vec<_>>());
    let expected = [(' ', a[1]), ('-', a[2]), ('-', a[3]), ('+', c[2]), ('+', c[3])];
    assert_eq!(lines[3..], expected.map(|(sign, line)| format!("{sign}{line}")));
}

#[test]
fn trace_diff_reads_the_samples_and_names_what_it_cannot() {
    let sample = |name| fs::read_to_string(repository().join("tests/debug/samples").join(name));
    let [text, json] = ["version-1.trace", "version-1.jsonl"].map(|name| sample(name).unwrap());
    let sandbox = Sandbox::new()
        .with("text", &text)
        .with("json", &json)
        .with("short", text.split_inclusive('\n').take(3).collect::<String>())
        .with("slower", json.replace(r#"{"cycle":"#, r#"{"cycle":1"#))
        .with("later", text.replace("version 1", "version 2"))
        .with("prose", "no trace\n");
    let diff = |arguments: &str| sandbox.x68kit(&format!("trace-diff {arguments}"));
    assert_contains(diff("text short").ends_with(1), "@@ line 4: the second trace has ended");
    assert_contains(diff("json slower").ends_with(1), "@@ line 1 differs in: cycle\n");
    diff("--ignore-cycles json slower").ends_with(0);
    diff("text json").fails_with(2, "one trace is text and the other is JSON Lines");
    diff("text later").fails_with(2, "cannot read later: it has format version 2");
    diff("prose prose").fails_with(2, "cannot read prose: line 1 is not a line of a trace");
    diff("text missing").fails_with(2, "cannot read missing");
}

#[test]
fn a_failed_case_prints_a_command_that_traces_it() {
    let case = "program = 'p.x'\n[expect]\nstdout = 'ho'\n";
    let sandbox = sandbox().with("a case.toml", case).with("b.toml", case);
    let failed = sandbox.x68kit("test 'a case.toml'");
    let (_, command) = failed.ends_with(1).split_once("to trace it: x68kit ").unwrap();
    sandbox.x68kit(command.lines().next().unwrap()).ends_with(1);
    assert_contains(&sandbox.text("case.trace"), "DOS _PRINT");
    sandbox.x68kit("test . --trace t").fails_with(1, "follows one case, but 2 are named");
}
