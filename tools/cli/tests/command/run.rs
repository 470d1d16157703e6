//! `x68kit run`: streams, limits and exit statuses.

use std::io::Read;

use crate::sandbox::Sandbox;

pub(crate) const HELLO: &str = r#"push_string "hello\r\n"; dos 0x09,4; exit"#;
pub(crate) const FOREVER: &str = "1: addq.l #1,d0; bra 1b";
/// Copies handle 0 to handle 1.
pub(crate) const CAT: &str = "
    lea -256(sp),sp; move.l sp,a0
1:  pea 256; move.l a0,-(sp); clr.w -(sp); dos 0x3f,10
    tst.l d0; ble 2f
    move.l d0,-(sp); move.l a0,-(sp); move.w #1,-(sp); dos 0x40,10
    bra 1b
2:  exit";
/// Prints three keys from the emulated keyboard.
pub(crate) const THREE_KEYS: &str = "
    moveq #2,d7
1:  dos 0x08; move.w d0,-(sp); dos 0x02,2; dbra d7,1b
    exit";
const CHATTY: &str = r#"1: push_string "line\r\n"; dos 0x09,4; bra 1b"#;

#[test]
fn piped_bytes_pass_unchanged_unless_utf8_is_asked_for() {
    let sandbox = Sandbox::new().with_program("cat.x", CAT);
    let text = b"\x95\x5C\x1b[2J\r\n";
    assert_eq!(sandbox.x68kit_with_stdin("run cat.x", text).stdout, text);
    assert_eq!(sandbox.x68kit_with_stdin("run --utf8 cat.x", text).ends_with(0), "表\x1b[2J\r\n");
}

#[test]
fn everything_after_the_program_is_the_guests() {
    let echo = "pea 1(a2); dos 0x09,4; exit #3";
    let finished = Sandbox::new().with_program("echo.x", echo).x68kit("run echo.x --stats -h x");
    assert_eq!((finished.ends_with(3), &*finished.stderr), ("--stats -h x", ""));
}

#[test]
fn stats_end_stderr_and_repeat_exactly() {
    let sandbox = Sandbox::new().with_program("hello.x", HELLO);
    let [first, second] = [(); 2].map(|()| sandbox.x68kit("run --stats hello.x").stderr);
    assert!(first.starts_with("cycles=") && first.contains(" instructions="), "{first}");
    assert_eq!(first, second);
}

#[test]
fn each_way_of_failing_has_its_status_and_its_reason() {
    let whole = x68kit_tests::assemble(HELLO);
    let sandbox = Sandbox::new()
        .with_program("loop.x", FOREVER)
        .with_program("crash.x", "illegal")
        .with_program("keys.x", THREE_KEYS)
        .with("short.x", &whole[..70])
        .with("dos.x", [&b"MZ"[..], &[0; 100]].concat())
        .with("bad.input", "10 key A\n20 hop\n");
    for (arguments, status, reason) in [
        ("--max-cycles 1e5 loop.x", 124, "gave up after"),
        ("crash.x", 125, "llegal instruction"),
        ("short.x", 126, "cannot load short.x"),
        ("dos.x", 126, "cannot load dos.x"),
        ("nothing.x", 127, "no such program"),
        ("--memory 13 loop.x", 2, "from 1 to 12 MB"),
        ("--drive B=nowhere loop.x", 2, "nowhere"),
        ("--input bad.input keys.x", 2, "bad.input: line 2"),
        ("--screenshot no/last.png loop.x", 1, "no such folder"),
    ] {
        sandbox.x68kit(&format!("run {arguments}")).fails_with(status, reason);
    }
}

#[test]
fn a_script_types_at_the_keyboard() {
    let sandbox = Sandbox::new()
        .with_program("keys.x", THREE_KEYS)
        .with("in.txt", "\u{FEFF}5 TYPE \"aB!\" \r\n");
    assert_eq!(sandbox.x68kit("run --input in.txt keys.x").ends_with(0), "aB!");
}

#[test]
fn a_frame_limit_is_success_and_leaves_pictures() {
    let sandbox = Sandbox::new().with_program("loop.x", FOREVER);
    sandbox.x68kit("run --frames 3 --screenshot last.png --animation all.png loop.x").ends_with(0);
    for name in ["last.png", "all.png"] {
        assert!(std::fs::read(sandbox.path(name)).unwrap().starts_with(b"\x89PNG"), "{name}");
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let sandbox = Sandbox::new().with_program("chatty.x", CHATTY);
    let mut child = sandbox.command("run --max-cycles 1e10 chatty.x").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 6]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(141), vec![]));
}

#[test]
fn rust_log_shows_more_than_warnings() {
    let sandbox = Sandbox::new().with_program("p.x", "supervisor; move.w #0,0xe80028; reset; exit");
    let stderr = |filter| {
        let output = sandbox.command("run p.x").env("RUST_LOG", filter).output().unwrap();
        String::from_utf8(output.stderr).unwrap()
    };
    assert_eq!(stderr(""), "");
    crate::sandbox::assert_contains(&stderr("debug"), "[DEBUG x68kit_hardware");
}

#[test]
fn a_built_in_says_when_it_runs_in_place_of_the_users_own_program() {
    let sandbox = Sandbox::new().with_program("mms.x", "exit #7");
    sandbox.x68kit("run --frames 1 mms").fails_with(0, "write ./mms.x");
    sandbox.x68kit("run ./mms.x").ends_with(7);
}

#[test]
fn a_current_folder_that_human68k_cannot_reach_is_not_swapped_for_the_root() {
    let deep = ["0123456789abcdef"; 4].join("/");
    let mut sandbox =
        Sandbox::new().with("A.TMP", "").with(&format!("{deep}/CLEAN.BAT"), "DEL A.TMP");
    let root = sandbox.path("A.TMP");
    sandbox.enter(&deep);
    sandbox.x68kit("run --drive A=../../../.. CLEAN.BAT").fails_with(2, "too deep");
    assert!(root.exists());
    sandbox.x68kit("run --drive A=../../../.. --start-in A: CLEAN.BAT").ends_with(0);
}
