//! `--save-snapshot` and `--load-snapshot`.

use std::fs;

use crate::profile::BUSY;
use crate::sandbox::{Sandbox, assert_contains};

const STDIN: &[u8] = b"the quick brown fox jumps over";

#[test]
fn two_halves_of_a_run_make_the_whole() {
    let sandbox = Sandbox::new().with_program("busy.x", BUSY);
    let run = |options: &str| sandbox.x68kit_with_stdin(&format!("run {options} busy.x"), STDIN);
    let whole = run("--stats --trace whole --trace-cycles 6e6..7e6");
    let first = run("--max-cycles 3e6 --save-snapshot s");
    let second = run("--stats --trace second --trace-cycles 6e6..7e6 --load-snapshot s");
    assert_eq!(format!("{}{}", first.ends_with(124), second.ends_with(3)), whole.ends_with(3));
    assert_eq!(second.stderr, whole.stderr);
    assert_eq!(sandbox.text("OUT.TXT"), whole.ends_with(3));
    sandbox.x68kit("trace-diff whole second").ends_with(0);
    run("--load-snapshot s").fails_with(1, "OUT.TXT");
}

#[test]
fn a_file_that_is_no_whole_snapshot_is_refused() {
    let sandbox = Sandbox::new().with_program("p.x", "1: bra.s 1b");
    sandbox.x68kit("run --frames 1 --save-snapshot s p.x").ends_with(0);
    let bytes = fs::read(sandbox.path("s")).unwrap();
    let sandbox = sandbox.with("short", &bytes[..bytes.len() - 9]);
    sandbox.x68kit("run --frames 2 --load-snapshot s p.x").ends_with(0);
    sandbox.x68kit("run --load-snapshot short p.x").fails_with(1, "short: it is damaged");
    sandbox.x68kit("run --load-snapshot p.x p.x").fails_with(1, "it is not a snapshot");
    sandbox.x68kit("run --save-snapshot nowhere/s p.x").fails_with(1, "no such folder");
}

#[test]
fn a_script_goes_on_where_the_snapshot_left_it() {
    let source = "
    1:  iocs 0x00   | _B_KEYINP
        move.w d0,-(sp)
        and.w #0xff,(sp)
        dos 0x02,2
        bra.s 1b";
    let sandbox = Sandbox::new().with_program("p.x", source).with("keys", "5 key a\n15 key b\n");
    let run = |options: &str| sandbox.x68kit(&format!("run --input keys --stats {options} p.x"));
    let whole = run("--frames 30");
    assert_eq!(whole.ends_with(0), "ab");
    // A frame has some 180,000 cycles, so these lie within the frames around the first key's.
    for cycles in [800_000, 980_000, 1_160_000] {
        let first = run(&format!("--max-cycles {cycles} --save-snapshot s"));
        let second = run("--frames 30 --load-snapshot s");
        assert_eq!(format!("{}{}", first.ends_with(124), second.ends_with(0)), "ab");
        assert_eq!(second.stderr, whole.stderr);
    }
}

/// Waits for some frames, and then does `rest`.
fn after_a_while(rest: &str) -> String {
    format!("move.l #100000,d0; 1: subq.l #1,d0; bne.s 1b; {rest}")
}

#[test]
fn a_snapshot_of_other_code_is_refused_unless_it_is_forced() {
    let sandbox = Sandbox::new()
        .with_program("game.x", &after_a_while("exit #1"))
        .with("A.BAT", "game")
        .with("B.BAT", "ECHO other");
    sandbox.x68kit("run --frames 3 --save-snapshot x game.x").ends_with(0);
    sandbox.x68kit("run --frames 3 --save-snapshot bat A.BAT").ends_with(0);
    fs::copy(sandbox.path("game.x"), sandbox.path("copy.x")).unwrap();
    for line in ["x game.x", "x copy.x", "bat A.BAT"] {
        assert_eq!(sandbox.x68kit(&format!("run --load-snapshot {line}")).stderr, "", "{line}");
    }
    let sandbox = sandbox.with_program("game.x", &after_a_while("exit #2"));
    for (line, reason) in [
        ("x game.x", "another build of game.x"),
        ("bat A.BAT", "another build of game.x"),
        ("bat B.BAT", "a snapshot of A.BAT"),
        ("bat mms", "a snapshot of A.BAT"),
        ("x B.BAT", "a snapshot of game.x"),
    ] {
        let refused = sandbox.x68kit(&format!("run --load-snapshot {line}"));
        refused.fails_with(1, reason);
        refused.fails_with(1, "--force-snapshot");
        let forced = sandbox.x68kit(&format!("run --force-snapshot --load-snapshot {line}"));
        assert_eq!((forced.status, &forced.stderr[..]), (1, ""), "{line}");
    }
}

#[test]
fn settings_and_arguments_are_those_of_the_snapshot_or_are_refused() {
    let sandbox = Sandbox::new().with_program("p.x", &after_a_while("exit #7"));
    let options = "--memory 2 --clock 25 --date 1993-04-05 --env a=1";
    sandbox.x68kit(&format!("run {options} --frames 1 --save-snapshot s p.x one")).ends_with(0);
    sandbox.x68kit(&format!("run {options} --load-snapshot s p.x one")).ends_with(7);
    sandbox.x68kit("run --load-snapshot s p.x").ends_with(7);
    for (line, reason) in [
        ("--memory 12 p.x", "with memory '2', not '12'"),
        ("--clock 10 p.x", "with clock '25', not '10'"),
        ("--model xvi p.x", "with model 'pro', not 'xvi'"),
        ("--date 1994-01-01 p.x", "with date '1993-04-05"),
        ("--env a=2 p.x", "with env 'a=1', not 'a=2'"),
        ("p.x two", "with arguments 'one', not 'two'"),
    ] {
        sandbox.x68kit(&format!("run --load-snapshot s {line}")).fails_with(1, reason);
    }
}

#[test]
fn a_machine_that_has_ended_never_replaces_one_that_can_run() {
    for (rest, status) in [("illegal", 125), ("exit #3", 3), ("dos 0x08", 124)] {
        let sandbox = Sandbox::new().with_program("p.x", &after_a_while(rest));
        sandbox.x68kit("run --save-snapshot s p.x").ends_with(status);
        sandbox.x68kit("run --frames 3 --save-snapshot s p.x").ends_with(0);
        let good = fs::read(sandbox.path("s")).unwrap();
        let ended = sandbox.x68kit("run --load-snapshot s --save-snapshot s p.x");
        ended.fails_with(status, "the program has ended");
        assert!(fs::read(sandbox.path("s")).unwrap() == good, "{rest}");
    }
}

/// The samples are the release's, whose `mms` had other bytes and whose archives saw the folder.
#[test]
fn the_releases_snapshots_of_a_built_in_and_of_an_archive_load() {
    let sandbox = Sandbox::new()
        .with("mms.snapshot", include_bytes!("../samples/mms-0.1.0.snapshot"))
        .with("game.snapshot", include_bytes!("../samples/archive-0.1.0.snapshot"))
        .with("GAME.LZH", include_bytes!("../samples/saves-version-1.lzh"));
    let resumed = sandbox.x68kit("run --load-snapshot mms.snapshot mms");
    assert_contains(resumed.ends_with(0), "510/351/024");
    assert_eq!(resumed.stderr, "");
    sandbox.x68kit("run --load-snapshot mms.snapshot pacman").fails_with(1, "of mms.x");
    sandbox.x68kit("run --load-snapshot mms.snapshot --memory 2 mms").fails_with(1, "memory '1'");
    let game = sandbox.x68kit("run --load-snapshot game.snapshot GAME.LZH");
    assert_eq!(game.ends_with(0), "new game\r\n");
}
