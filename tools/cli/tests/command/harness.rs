//! `x68kit test`: verdicts, blessing and reports.

use crate::run::{CAT, FOREVER, HELLO, THREE_KEYS};
use crate::sandbox::{Sandbox, assert_contains};

/// Writes the date, as DOS gives it, to OUT.BIN.
const SAVE_DATE: &str = r#"
    dos 0x2a; move.l d0,-(sp)
    move.w #0x20,-(sp); push_string "OUT.BIN"; dos 0x3c,6
    pea 2; pea 6(sp); move.w d0,-(sp); dos 0x40,10
    exit"#;

fn with_case(source: &str, case: &str) -> Sandbox {
    Sandbox::new().with_program("p.x", source).with("case.toml", format!("program = 'p.x'\n{case}"))
}

#[test]
fn the_sample_of_version_1_still_passes() {
    let sample = include_str!("../samples/case-version-1.toml");
    let sandbox = Sandbox::new().with_program("cat.x", CAT).with("case.toml", sample);
    assert_contains(
        sandbox.with("data.bin", [0, 1, 2]).x68kit("test").ends_with(0),
        "1 passed, 0 failed",
    );
}

#[test]
fn each_unmet_expectation_fails_the_case_and_says_how() {
    for (source, case, report) in [
        (HELLO, "expect.stdout = \"bye\\n\"", "-bye\n    +hello"),
        (HELLO, "expect.stderr = 'oops'", "stderr differs"),
        (HELLO, "expect.status = 1", "exit status 0, expected 1"),
        (HELLO, "expect.files.'a.txt' = ''", "the file a.txt was not written"),
        (HELLO, "expect.screen_text = ['bye']", "the screen lacks \"bye\"; it shows:\n    hello"),
        (HELLO, "cycle_budget = 10", "over the budget of 10"),
        (FOREVER, "max_cycles = 9000", "still running after"),
        ("illegal", "", "llegal instruction"),
    ] {
        let finished = with_case(source, case).x68kit("test");
        assert_contains(finished.ends_with(1), report);
        assert_contains(finished.ends_with(1), "x68kit test ./case.toml --trace");
    }
}

#[test]
fn a_case_that_cannot_run_names_the_cause() {
    for (case, report) in [
        ("expect.stdot = ''", "unknown field `stdot`"),
        ("version = 2\nnovelty = 1", "version 1, not 2"),
        ("files.'../x' = ''", "inside the scratch drive"),
        ("stdin = { file = 'gone' }", "gone"),
        ("input = 'soon key A'", "line 1"),
        ("date = 'May'", "May"),
        ("[files]\nstdout = 'WRONG'", "`stdout` stands under [files]; move it under [expect]"),
        ("[env]\ninput = '5 key a'", "`input` stands under [env]; move it above"),
    ] {
        assert_contains(with_case(HELLO, case).x68kit("test").ends_with(1), report);
    }
}

#[test]
fn a_file_may_have_the_name_of_a_key() {
    for case in
        ["[files]\n'stdout' = ''", "args = ['stdin']\n[files]\nstdin = ''", "[files]\ninput = 'a'"]
    {
        with_case(HELLO, case).x68kit("test").ends_with(0);
    }
}

#[test]
fn text_matches_however_unicode_spells_its_signs() {
    with_case(CAT, "stdin = '1〜2 ¥3 —'\nexpect.stdout = '1〜2 ¥3 —'").x68kit("test").ends_with(0);
}

#[test]
fn a_warning_is_shown_even_if_its_case_passes() {
    let sandbox = Sandbox::new().with("go.bat", "nosuch\r\np\r\n").with_program("p.x", HELLO);
    let finished = sandbox.with("case.toml", "program = 'go.bat'").x68kit("test");
    assert_contains(&finished.ends_with(0).to_lowercase(), "nosuch");
}

#[test]
fn finding_no_case_is_a_failure() {
    Sandbox::new().with("Cargo.toml", "").x68kit("test").fails_with(1, "no test case");
    Sandbox::new().x68kit("test typo.toml").fails_with(1, "cannot search typo.toml: No such file");
}

#[test]
fn a_case_is_found_whatever_it_and_its_folder_are_called() {
    let sandbox = ["deny.toml", "target/a.toml", "crate/target/built.toml", ".git/hidden.toml"]
        .into_iter()
        .fold(Sandbox::new(), |sandbox, name| sandbox.with(name, "program = 'missing.x'"))
        .with("clippy.toml", "msrv = '1.95'")
        .with("crate/Cargo.toml", "");
    assert_contains(sandbox.x68kit("test . deny.toml").ends_with(1), "0 passed, 2 failed");
}

#[test]
fn a_filter_chooses_cases_and_has_to_match_one() {
    let sandbox = with_case(HELLO, "").with("broken.toml", "program = 'missing.x'");
    assert_contains(sandbox.x68kit("test -k case").ends_with(0), "1 passed, 0 failed, 1 filtered");
    sandbox.x68kit("test --filter nothing").fails_with(1, "no test matches");
    sandbox.x68kit("test case").fails_with(1, "use --filter");
}

#[test]
fn the_cycle_limit_applies_to_cases_that_set_none() {
    with_case(HELLO, "").x68kit("test --max-cycles 10").ends_with(1);
    with_case(HELLO, "max_cycles = 1_000_000").x68kit("test --max-cycles 10").ends_with(0);
}

#[test]
fn junit_names_are_unique() {
    let sandbox = with_case(HELLO, "").with("case.txt", "program = 'p.x'\nexpect.status = 1");
    sandbox.x68kit("test case.toml case.txt --junit r.xml").ends_with(1);
    for name in ["case", "case (2)"] {
        assert_contains(&sandbox.text("r.xml"), &format!(r#"name="{name}" classname=".""#));
    }
}

#[test]
fn a_case_has_its_own_drive_and_a_fixed_date() {
    let new_year_1990 = (10_u16 << 9 | 1 << 5 | 1).to_be_bytes();
    let case = "expect.files.'out.bin' = { file = 'date.bin' }";
    let sandbox = with_case(SAVE_DATE, case).with("date.bin", new_year_1990);
    sandbox.x68kit("test").ends_with(0);
    assert!(!sandbox.path("OUT.BIN").exists());
}

#[test]
fn a_case_saved_on_windows_means_the_same() {
    let case = "\u{FEFF}program = 'p.x' \r\ninput = '''\r\n1 type \"abc\"\r\n'''\r\nexpect.stdout = 'abc'\r\n";
    Sandbox::new()
        .with_program("p.x", THREE_KEYS)
        .with("CASE.TOML", case)
        .x68kit("test")
        .ends_with(0);
}

#[test]
fn blessing_keeps_comments_and_refuses_a_crash() {
    let sandbox = with_case(HELLO, "[expect]\n# greeting\nstdout = 'old' # kept\nstatus = 4\n");
    assert_contains(sandbox.x68kit("test --bless").ends_with(0), "blessed");
    let blessed = "[expect]\n# greeting\nstdout = \"\"\"\nhello\n\"\"\" # kept\nstatus = 0\n";
    assert_contains(&sandbox.text("case.toml"), blessed);
    assert_contains(sandbox.x68kit("test").ends_with(0), "ok ");

    let sandbox = sandbox.with_program("p.x", "illegal");
    sandbox.x68kit("test --bless").ends_with(1);
    assert_contains(&sandbox.text("case.toml"), blessed);
}

#[test]
fn a_wrong_picture_leaves_three_images() {
    let sandbox = with_case(HELLO, "expect.picture = 'screen.png'");
    sandbox.x68kit("test --bless").ends_with(0);
    sandbox.x68kit("test").ends_with(0);
    let sandbox = sandbox.with_program("p.x", &HELLO.replace("hello", "hallo"));
    assert_contains(sandbox.x68kit("test --artifacts out").ends_with(1), "the picture differs in");
    for role in ["expected", "actual", "difference"] {
        assert!(sandbox.path(&format!("out/case.{role}.png")).is_file(), "{role}");
    }
}

#[test]
fn a_report_gets_its_folder() {
    let sandbox = with_case(HELLO, "");
    sandbox.x68kit("test --junit target/reports/all.xml").ends_with(0);
    assert_contains(&sandbox.text("target/reports/all.xml"), r#"tests="1""#);
}

#[test]
fn guest_text_stays_text_in_junit_xml() {
    let sandbox = with_case(CAT, "stdin = \"<a>&\\u001b[2J\\u0001\"\nexpect.stdout = ''")
        .with("good.toml", "program = 'p.x'");
    let finished = sandbox.x68kit("test --junit report.xml");
    let xml = sandbox.text("report.xml");
    assert_contains(
        &xml,
        r#"<testsuite name="x68kit" tests="2" skipped="0" errors="0" failures="1">"#,
    );
    assert_contains(&xml, r"+&lt;a&gt;&amp;\u{1b}[2J\u{1}");
    assert!(!finished.ends_with(1).contains('\x1b'));
}
