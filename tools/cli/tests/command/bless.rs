//! `x68kit test --bless`: what it refuses to write.

use crate::run::{CAT, HELLO};
use crate::sandbox::{Sandbox, assert_contains};

fn echoing(text: &str, expectation: &str) -> String {
    format!("program = 'cat.x'\nstdin = {text}\nexpect.stdout = {expectation}\n")
}

#[test]
fn an_input_is_never_overwritten() {
    let sandbox = Sandbox::new()
        .with_program("cat.x", CAT)
        .with("in.txt", "given")
        .with("own.toml", echoing("'other'\nfiles.a.file = 'in.txt'", "{ file = './in.txt' }"))
        .with("reads.toml", echoing("{ file = 'in.txt' }", "'given'"))
        .with("writes.toml", echoing("'other'", "{ file = 'in.txt' }"));
    for (cases, reader) in [("own.toml", "own"), ("reads.toml writes.toml", "reads")] {
        let finished = sandbox.x68kit(&format!("test --bless {cases}"));
        assert_contains(finished.ends_with(1), &format!("in.txt is an input of {reader}.toml"));
        assert_eq!(sandbox.text("in.txt"), "given");
    }
}

#[test]
fn a_shared_file_changes_only_if_all_its_cases_agree() {
    let case = |text| echoing(text, "{ file = 'out.txt' }");
    let sandbox = Sandbox::new()
        .with_program("cat.x", CAT)
        .with("out.txt", "old")
        .with("a.toml", case("'new'"))
        .with("b.toml", case("'old'"));
    assert_contains(sandbox.x68kit("test --bless").ends_with(1), "b.toml expects ./out.txt too");
    assert_eq!(sandbox.text("out.txt"), "old");

    let sandbox = sandbox.with("b.toml", case("'new'"));
    sandbox.x68kit("test --bless").ends_with(0);
    assert_eq!(sandbox.text("out.txt"), "new");
}

#[test]
fn a_command_that_is_not_found_is_shown_and_not_blessed() {
    let case = "program = 'go.bat'\n";
    let sandbox = Sandbox::new().with("go.bat", "nosuch\r\n").with("a.toml", case);
    let finished = sandbox.x68kit("test --bless");
    assert_contains(&finished.ends_with(1).to_lowercase(), "nosuch");
    assert_contains(finished.ends_with(1), "not blessed");
    assert_eq!(sandbox.text("a.toml"), case);
}

#[test]
fn a_failure_that_is_blessed_is_shown() {
    let sandbox = Sandbox::new().with_program("p.x", "exit #3").with("a.toml", "program = 'p.x'");
    assert_contains(sandbox.x68kit("test --bless").ends_with(0), "\n    exit status 3\n");
}

#[test]
fn a_comment_in_shift_jis_is_read_past_and_never_lost() {
    let case = b"program = 'p.x' # \x95\x5C\x8E\xA6\r\n";
    let sandbox = Sandbox::new().with_program("p.x", HELLO).with("a.toml", case);
    sandbox.x68kit("test").ends_with(0);
    assert_contains(sandbox.x68kit("test --bless").ends_with(1), "save the case as UTF-8");
    assert_eq!(std::fs::read(sandbox.path("a.toml")).unwrap(), case);

    for text in [&b"'\x8E\xA6'"[..], b"\"\x95\x5C\""] {
        let case = [b"program = 'p.x'\nstdin = ", text].concat();
        let finished = Sandbox::new().with("a.toml", case).x68kit("test");
        assert_contains(finished.ends_with(1), "not UTF-8, outside its comments");
    }
}

#[cfg(unix)]
#[test]
fn nothing_is_written_if_one_file_is_write_protected() {
    let case = echoing("'new'", "{ file = 'out.txt' }") + "expect.status = 3";
    let sandbox =
        Sandbox::new().with_program("cat.x", CAT).with("out.txt", "old").with("a.toml", case);
    let finished = sandbox.shell("chmod 444 a.toml; x68kit test --bless");
    assert_contains(finished.ends_with(1), "write-protected");
    assert_eq!(sandbox.text("out.txt"), "old");
}
