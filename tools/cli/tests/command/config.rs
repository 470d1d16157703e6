//! One configuration, spelt alike in flags, cases and scripts.

use x68kit_tests::pack;

use crate::sandbox::{Sandbox, assert_contains};

/// Waits for a tenth of a second, and prints the memory's size and the date as numbers.
const MACHINE: &str = "
    supervisor
    move.l 0xed0008,d0; report d0
    dos 0x2a; report d0
1:  iocs 0x7f; cmp.l #10,d0; bcs.s 1b
    exit";

fn cycles(text: &str, after: &str) -> u64 {
    let digits = text.split_once(after).unwrap_or_else(|| panic!("{text}")).1;
    digits.split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn flags_cases_and_scripts_make_the_same_machine() {
    let sandbox = Sandbox::new().with_program("p.x", MACHINE);
    let flags = sandbox
        .x68kit("run --stats --timing no-wait --clock 16.67 --memory 2M --date 1993-04-05 p.x");
    assert_eq!(flags.stdout[..4], [0, 0x20, 0, 0]);
    let expected = cycles(&flags.stderr, "cycles=");
    assert!((1_600_000..1_700_000).contains(&expected), "{expected}");

    let mut sandbox = sandbox.with("out", &flags.stdout);
    for keys in [
        "clock = 16.67\nmemory = 2\ndate = 1993-04-05\nmax_cycles = 5e7\ntiming = 'no-wait'",
        "clock = '16.67 MHz'\nmemory = '2M'\ndate = 1993-04-05T00:00:00\nmax-cycles = '5e7'\ntiming = 'No-Wait'",
        "model = 'xvi'\nmemory = 2\ndate = '1993-04-05'\ntiming = 'no-wait'",
        "stdin = ''\ninput = \"clock 16.67\\nmemory 2\\ndate 1993-04-05\"",
    ] {
        let case = format!("program = 'p.x'\nexpect.stdout.file = 'out'\n{keys}");
        sandbox = sandbox.with("case.toml", case);
        assert_eq!(cycles(sandbox.x68kit("test").ends_with(0), "toml ("), expected, "{keys}");
    }

    let sandbox = sandbox.with("keys", "model xvi\nmemory 4\ndate 1993-04-05");
    assert_eq!(sandbox.x68kit("run --input keys --memory 2 p.x").stdout, flags.stdout);
}

#[test]
fn runs_and_cases_have_the_pro_s_timing_and_an_old_recording_has_none() {
    let sandbox = Sandbox::new()
        .with_program("p.x", "move.w #9999,d0; dbra d0,.; exit")
        .with("case.toml", "program = 'p.x'\nexpect.status = 0")
        .with("old", "x68kit-input 1\ndate 1990-01-01");
    let run = |options: &str| {
        cycles(&sandbox.x68kit(&format!("run --stats {options}p.x")).stderr, "cycles=")
    };
    let [default, pro, xvi, none, old] =
        ["", "--model pro ", "--model xvi --clock 10 ", "--timing no-wait ", "--input old "]
            .map(run);
    assert_eq!([pro, cycles(sandbox.x68kit("test").ends_with(0), "toml (")], [default; 2]);
    assert!(old == none && none + 2000 < xvi && xvi + 500 < pro, "{old} {none} {xvi} {pro}");
}

#[test]
fn a_wrong_value_is_named_wherever_it_stands() {
    let sandbox = Sandbox::new()
        .with("case.toml", "program = 'mms'\nmemory = 13")
        .with("keys", "\nmemory 13");
    let cause = "the memory is from 1 to 12 MB, not 13";
    sandbox.x68kit("run --memory 13 mms").fails_with(2, cause);
    sandbox.x68kit("run --input keys mms").fails_with(2, &format!("line 2: {cause}"));
    assert_contains(sandbox.x68kit("test").ends_with(1), &format!("memory = 13: {cause}"));
}

#[test]
fn a_case_has_more_drives_and_never_changes_their_originals() {
    let batch =
        "COPY C:\\C.TXT B:\\OLD.TXT\r\nCOPY B:\\SUB\\B.TXT D:\\NEW.TXT\r\nECHO x>C:\\C.TXT\r\n";
    let case = r#"
        program = 'B:GO.BAT'
        drive = { B = "data", D = "disk.zip" }
        read_only = "C=fixed"
        start_in = 'B:\SUB'
        [expect]
        status = 1
        files = { 'B:OLD.TXT' = "c", 'D:\new.txt' = "b", 'C:C.TXT' = "c", 'D:D.TXT' = "d" }"#;
    let sandbox = Sandbox::new()
        .with("case.toml", case)
        .with("data/GO.BAT", batch)
        .with("data/OLD.TXT", "old")
        .with("data/SUB/B.TXT", "b")
        .with("fixed/C.TXT", "c")
        .with("disk.zip", pack::zip(&[(b"D.TXT", b"d")]));
    assert_contains(sandbox.x68kit("test").ends_with(0), "1 passed");
    assert_eq!(sandbox.text("data/OLD.TXT"), "old");
}
