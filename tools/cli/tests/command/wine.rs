//! What is particular to Windows. `tests/hosts/run windows` runs these on the Windows build, in Wine.

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::thread;
use std::time::Duration;

use tempfile::TempDir;
use x68kit_tests::{assemble, pack};

use crate::display::Display;
use crate::run::{CAT, FOREVER, HELLO};
use crate::sandbox::{Sandbox, assert_contains};
use crate::saves::GAME;

const READY: &str = r#"push_string "ready\r\n"; dos 0x09,4"#;

fn prefix() -> PathBuf {
    std::env::var_os("WINEPREFIX").expect("tests/hosts/run sets WINEPREFIX").into()
}

/// A new folder in `parent`, and its name.
fn folder_in(parent: &Path) -> (TempDir, String) {
    fs::create_dir_all(parent).unwrap();
    let folder = tempfile::Builder::new().prefix("t").tempdir_in(parent).unwrap();
    let name = folder.path().file_name().unwrap().to_str().unwrap().into();
    (folder, name)
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// A run in a console, which Wine shows on a pseudo-terminal.
struct Console(Child);

impl Console {
    /// Returns once the guest is ready.
    fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        let line = format!(
            "exec timeout 60 script -qec 'stty rows 25 cols 80; exec x68kit {arguments}' /dev/null"
        );
        let mut command = sandbox.shell_command(&line);
        let mut this = Self(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
        this.wait_for("ready");
        this
    }

    fn wait_for(&mut self, text: &str) {
        let (mut shown, mut byte) = (Vec::new(), [0]);
        while !shown.ends_with(text.as_bytes()) {
            let read = self.0.stdout.as_mut().unwrap().read_exact(&mut byte);
            assert!(read.is_ok(), "no {text:?} in {:?}", String::from_utf8_lossy(&shown));
            shown.extend(byte);
        }
    }

    fn press(&mut self, keys: &str) {
        self.0.stdin.as_mut().unwrap().write_all(keys.as_bytes()).unwrap();
    }

    fn status(mut self) -> Option<i32> {
        let _keyboard = self.0.stdin.take();
        self.0.wait().unwrap().code()
    }
}

/// Has asked for a key, and so holds the console, when it says that it is ready.
fn key_reader(rest: &str) -> String {
    format!("dos 0x0b; {READY}; {rest}")
}

/// Makes the file KEYS, and writes the keys up to Return to it.
const KEEP_KEYS: &str = r#"
    move.w #0x20,-(sp); push_string "KEYS"; dos 0x3c,6; move.w d0,d7
1:  dos 0x07; move.w d0,d6; move.w d7,-(sp); move.w d0,-(sp); dos 0x1d,4
    cmp.b #13,d6; bne 1b
    push_string "\x8a\xae\x97\xb9\r\n"; dos 0x09,4; exit #7"#;

#[test]
#[ignore = "needs Wine"]
fn a_console_passes_keys_and_japanese_text_both_ways() {
    let sandbox = Sandbox::new().with_program("p.x", &key_reader(KEEP_KEYS));
    let mut console = Console::start(&sandbox, "run p.x");
    console.press("aZ 表ｱ\t\x7F\x01\r");
    console.wait_for("完");
    assert_eq!(console.status(), Some(7));
    assert_eq!(fs::read(sandbox.path("KEYS")).unwrap(), b"aZ \x95\x5C\xB1\t\x08\x01\r");
}

/// On a pseudo-terminal, Wine makes Ctrl-C an event in every mode.
#[test]
#[ignore = "needs Wine"]
fn in_a_window_the_console_passes_control_keys() {
    let display = Display::new();
    let sandbox = Sandbox::new().with_program("p.x", &key_reader(KEEP_KEYS));
    let mut console =
        display.open(sandbox.shell_command("exec timeout 60 wineconsole x68kit.exe run p.x"));
    while !sandbox.path("KEYS").exists() {
        assert_eq!(console.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(50));
    }
    assert!(display.xdotool("search --sync --onlyvisible --class conhost windowfocus --sync"));
    assert!(display.xdotool("key ctrl+c ctrl+z Up Escape ctrl+space Return"));
    assert_eq!(console.wait().unwrap().code(), Some(7));
    assert_eq!(fs::read(sandbox.path("KEYS")).unwrap(), b"\x03\x1A\x01\x1B\0\r");
}

#[test]
#[ignore = "needs Wine"]
fn ctrl_c_ends_a_guest_that_does_not_read_it_and_the_files_are_completed() {
    for source in [format!("{READY}; {FOREVER}"), key_reader(FOREVER)] {
        let sandbox = Sandbox::new().with_program("p.x", &source);
        let mut console = Console::start(&sandbox, "run --save-snapshot s p.x");
        console.press("\x03");
        assert_eq!(console.status(), Some(130));
        sandbox.x68kit("run --load-snapshot s --frames 1 p.x").ends_with(0);
    }
}

#[test]
#[ignore = "needs Wine"]
fn a_redirected_file_is_always_ready() {
    let count_misses = "moveq #0,d7
    1:  dos 0x0b; tst.l d0; bne 2f; addq.l #1,d7; bra 1b
    2:  dos 0x07; cmp.b #'!',d0; bne 1b; exit d7";
    let sandbox =
        Sandbox::new().with_program("p.x", count_misses).with("in", "a".repeat(70_000) + "!");
    sandbox.shell("x68kit run p.x < in").ends_with(0);
}

#[test]
#[ignore = "needs Wine"]
fn drive_letters_and_network_shares_are_paths_of_the_host() {
    let batch = "MD B:SUB\r\nECHO text>B:SUB\\A\r\nREN B:SUB\\A B\r\nCOPY B:SUB\\* B:\\\r\n\
                 DEL B:SUB\\B\r\nRD B:SUB\r\nB:PROTECT\r\n";
    let protect = assemble(r#"move.w #0x21,-(sp); push_string "B:B"; dos 0x43,6; exit"#);
    let roots = [
        ("drive_c", r"C:"),
        ("drive_c", r"\\?\C:"),
        ("dosdevices/unc/host/share", r"\\host\share"),
    ];
    for (parent, root) in roots {
        let (folder, name) = folder_in(&prefix().join(parent));
        fs::write(folder.path().join("作業.BAT"), batch).unwrap();
        fs::write(folder.path().join("PROTECT.X"), &protect).unwrap();
        let finished = Sandbox::new()
            .x68kit(&format!(r"run --drive 'B={root}\{name}\' '{root}\{name}\作業.BAT'"));
        assert_eq!((finished.status, &*finished.stderr), (0, ""), "{root}");
        assert_eq!(names_in(folder.path()), ["B", "PROTECT.X", "作業.BAT"]);
        assert!(folder.path().join("B").metadata().unwrap().permissions().readonly());
    }
}

#[test]
#[ignore = "needs Wine"]
fn a_path_with_backslashes_leads_through_archives() {
    let inner = pack::lzh(&[(b"BIN/P.X", &assemble(HELLO))]);
    let sandbox = Sandbox::new().with("in/A.ZIP", pack::zip(&[(b"SUB/B.LZH", &inner)]));
    assert_eq!(sandbox.x68kit(r"run '.\in\a.zip\SUB\B.LZH\BIN\P.X'").ends_with(0), "hello\r\n");
}

#[test]
#[ignore = "needs Wine"]
fn a_guest_reaches_no_device_no_stream_and_nothing_outside() {
    let names = [
        "COM1",
        "lpt2.txt",
        "CONOUT$",
        "own.txt.",
        "own.txt ",
        "own.txt:more",
        "own.txt::$DATA",
        r"..\secret",
        r".. \secret",
        r"...\secret",
        r"C:\secret",
        r"Z:\secret",
        r"\\.\COM2",
        r"\\?\C:\secret",
        r"\\host\share\secret",
    ];
    let write = |name| {
        format!(
            "move.w #0x20,-(sp); push_string {name:?}; dos 0x3c,6
                 move.w d0,-(sp); move.w #'!',-(sp); dos 0x1d,4; dos 0x1f\n"
        )
    };
    let source = names.map(|name| write(name.replace('\\', "/"))).concat() + "exit";
    let mut sandbox = Sandbox::new()
        .with("secret", "secret")
        .with("drive/own.txt", "own")
        .with_program("p.x", &source);
    sandbox.enter("drive");
    assert_eq!(sandbox.x68kit("run ../p.x").ends_with(0), "");
    let kept = ["[COM1]", "[CONOUT$]", "[lpt2].txt", "own.txt"];
    assert_eq!(names_in(&sandbox.path("")), kept);
    assert_eq!(kept.map(|name| sandbox.text(name)), ["!"; 4]);
    assert_eq!(sandbox.text("../secret"), "secret");
    assert!(!prefix().join("drive_c/secret").exists());
}

#[test]
#[ignore = "needs Wine"]
fn an_output_may_be_a_device_but_no_file_in_use_under_any_spelling() {
    let sandbox = Sandbox::new().with_program("p.x", CAT).with("notes.txt", "text");
    sandbox.x68kit("run --trace NUL --wav nul p.x").ends_with(0);
    assert_contains(
        sandbox.x68kit("run --profile /dev/stdout p.x").ends_with(0),
        "# x68kit profile",
    );
    for (rest, reason) in [
        ("P.X. p.x", "this command reads it"),
        ("notes.txt p.x < notes.txt", "cannot write notes.txt"),
        ("notes.txt p.x >> notes.txt", "cannot write notes.txt"),
        ("new --profile NEW p.x", "--trace goes there too"),
    ] {
        sandbox.shell(&format!("wine cmd /c 'x68kit run --trace {rest}'")).fails_with(1, reason);
    }
    assert_eq!(names_in(&sandbox.path("")), ["notes.txt", "p.x"]);
    assert_eq!(sandbox.text("notes.txt"), "text");
}

#[test]
#[ignore = "needs Wine"]
fn wildcards_are_expanded_unless_they_are_a_guests() {
    let case = "program = 'a.x'\nfiles.'com1.txt' = 'x'\nexpect.files.'A:\\COM1.TXT' = 'x'";
    let echo = "pea 1(a2); dos 0x09,4; exit";
    let sandbox =
        Sandbox::new().with_program("a.x", echo).with("1.toml", case).with("2.toml", case);
    assert_contains(sandbox.x68kit("test *.toml").ends_with(0), "2 passed");
    sandbox.x68kit("pack *.x -o all.zip").ends_with(0);
    assert_eq!(sandbox.x68kit("run all.zip/a.x *.toml").ends_with(0), "*.toml");
}

#[test]
#[ignore = "needs Wine"]
fn saves_are_kept_in_the_roaming_folder() {
    let sandbox = Sandbox::new().with("GAME.ZIP", pack::zip(&[(b"START.BAT", GAME)]));
    sandbox.x68kit("run GAME.ZIP 1").ends_with(0);
    assert_eq!(sandbox.x68kit("run GAME.ZIP 2").ends_with(0), "level1\r\n");
    assert_contains(sandbox.x68kit("saves list").ends_with(0), r"\AppData\Roaming\x68kit\saves");
    sandbox.x68kit("saves export GAME.ZIP out").ends_with(0);
    assert_eq!(sandbox.text("out/SAVE.DAT"), "level1\r\nlevel2\r\n");
    sandbox.x68kit("saves reset GAME.ZIP").ends_with(0);
    assert_eq!(sandbox.x68kit("run GAME.ZIP 3").ends_with(0), "");
}
