//! Control codes in a program's names and strings reach none of our own output.

use x68kit_formats::{Executable, Section, Symbol};

use crate::sandbox::{Sandbox, assert_contains};

const HOSTILE: &str = "a\x1B[2J\n\"b";

fn with_hostile_program() -> Sandbox {
    let source = r#"push_string "\033]0;title\007"; dos 0x41,4; illegal"#;
    let mut program = Executable::detect_and_parse(b"", &x68kit_tests::assemble(source)).unwrap();
    let symbol = Symbol { name: HOSTILE.into(), address: program.base, section: Section::Text };
    program.symbols = [symbol].into_iter().collect();
    Sandbox::new().with("p.x", program.to_x().unwrap())
}

#[test]
fn listings_traces_and_reports_spell_them_out() {
    let sandbox = with_hostile_program()
        .with("first", format!("1 $000000 {}", HOSTILE.replace('\n', "")))
        .with("second", "2 $000000");
    for arguments in [
        "info p.x",
        "disasm p.x",
        "run p.x",
        "run --trace - p.x",
        "run --trace-calls p.x",
        "run --profile - p.x",
        "trace-diff first second",
    ] {
        let finished = sandbox.x68kit(arguments);
        let said = String::from_utf8(finished.stdout).unwrap() + &finished.stderr;
        assert!(!said.contains(|c: char| c.is_control() && c != '\n'), "{arguments}: {said:?}");
        assert_contains(&said, r"a\u{1b}[2J");
    }
}

#[test]
fn a_json_trace_stays_json() {
    let sandbox = with_hostile_program();
    sandbox.x68kit("run --trace p.jsonl p.x").ends_with(125);
    let trace = sandbox.text("p.jsonl");
    let lines: Vec<serde_json::Value> =
        trace.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines[0]["symbol"], r#"a\u{1b}[2J\n"b"#);
}
