//! What a guest saves on an archive, on a disk or in SRAM is kept, and the original is not written.

use std::fs;
use std::io::{Read, Write};
use std::process::Child;

use x68kit_tests::{assemble, pack};

use crate::sandbox::{Sandbox, assert_contains};

/// Shows its save, and then adds its argument to it.
pub(crate) const GAME: &[u8] = b"IF EXIST SAVE.DAT TYPE SAVE.DAT\r\nECHO level%1>>SAVE.DAT\r\n";

/// Prints the byte at `$ED0100` as a digit, and adds one to it.
const COUNT_IN_SRAM: &str = "
    supervisor
    moveq #48,d1; add.b 0xed0100,d1
    move.b #0x31,0xe8e00d; addq.b #1,0xed0100; clr.b 0xe8e00d
    move.w d1,-(sp); dos 0x02,2";

fn with_game() -> Sandbox {
    Sandbox::new().with("GAME.ZIP", pack::zip(&[(b"START.BAT", GAME)]))
}

fn with_batch(batch: &str) -> Sandbox {
    Sandbox::new().with("GAME.ZIP", pack::zip(&[(b"START.BAT", batch.as_bytes())]))
}

/// Returns once the guest has printed something.
fn started(sandbox: &Sandbox, arguments: &str) -> Child {
    let mut child = sandbox.command(arguments).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    child
}

fn kill(mut child: Child) {
    child.kill().and_then(|()| child.wait()).unwrap();
}

/// What a new run finds in a file of `GAME.ZIP`.
fn saved(sandbox: &Sandbox, name: &str) -> String {
    fs::write(sandbox.path("SHOW.BAT"), format!("TYPE B:\\{name}")).unwrap();
    sandbox.x68kit("run --read-only B=GAME.ZIP SHOW.BAT").ends_with(0).into()
}

fn backup_named_in(message: &str) -> String {
    let path = message.split_whitespace().find(|word| word.contains("backups"));
    shlex::try_quote(path.unwrap_or_else(|| panic!("{message}"))).unwrap().into()
}

#[test]
fn a_save_is_there_in_the_next_run_wherever_its_medium_has_moved() {
    let files: pack::Files = &[(b"START.BAT", GAME)];
    let nested = pack::zip(&[(b"DISK.DIM", &pack::dim(files))]);
    for (name, bytes) in [
        ("a.zip", pack::zip(files)),
        ("a.lzh", pack::lzh(files)),
        ("a.xdf", pack::xdf(files)),
        ("b.zip", nested),
    ] {
        let sandbox = Sandbox::new().with(name, &bytes).with(&format!("moved/x{name}"), &bytes);
        let first = sandbox.x68kit(&format!("run {name}"));
        assert_eq!(first.ends_with(0), "");
        assert_contains(&first.stderr, &format!("changes to {name}"));
        assert_contains(&first.stderr, sandbox.data().to_str().unwrap());
        assert_eq!(sandbox.x68kit(&format!("run moved/x{name}")).ends_with(0), "level\r\n");
        assert!(fs::read(sandbox.path(name)).unwrap() == bytes, "{name} was written");
        sandbox.x68kit(&format!("saves reset {name}")).ends_with(0);
        assert_eq!(sandbox.x68kit(&format!("run {name}")).ends_with(0), "");
    }
}

#[test]
fn every_kind_of_change_is_kept_and_a_new_program_does_not_hide_the_old() {
    let edit = "MD B:\\New\r\nREN B:\\OLD.TXT Moved.txt\r\nDEL B:\\GONE.TXT\r\n\
                ECHO new>B:\\New\\a.txt\r\nCOPY B:\\GAME.X B:\\COPY.X\r\n";
    let game = assemble("exit #7");
    let files: pack::Files = &[(b"OLD.TXT", b"old"), (b"GONE.TXT", b"gone"), (b"GAME.X", &game)];
    let sandbox = Sandbox::new()
        .with("GAME.ZIP", pack::zip(files))
        .with("EDIT.BAT", format!("{edit}LIST"))
        .with("LIST.BAT", "DIR B:\\\r\nDIR B:\\NEW\r\nTYPE B:\\MOVED.TXT");
    let edited = sandbox.x68kit("run --drive B=GAME.ZIP EDIT.BAT");
    let listed = sandbox.x68kit("run --drive B=GAME.ZIP LIST.BAT");
    assert!(edited.ends_with(0).ends_with(listed.ends_with(0)), "{edited:?}\n{listed:?}");
    assert!(listed.ends_with(0).ends_with("old") && !listed.ends_with(0).contains("GONE"));
    assert_eq!(listed.stderr, "");
    sandbox.x68kit("run GAME.ZIP").ends_with(7);
    sandbox.x68kit("run GAME.ZIP/COPY.X").ends_with(7);
}

#[test]
fn sram_is_one_for_all_programs_and_gives_each_runs_own_memory_size() {
    let size =
        "supervisor; move.l 0xed0008,d0; report d0; move.b #0x31,0xe8e00d; not.b 0xed0030; exit";
    let count = format!("{COUNT_IN_SRAM}; exit");
    let sandbox =
        Sandbox::new().with_program("a.x", &count).with_program("b.x", &format!("nop; {count}"));
    let outputs = ["a.x", "b.x", "--no-saves a.x", "a.x"]
        .map(|it| sandbox.x68kit(&format!("run {it}")).stdout);
    assert_eq!(outputs.concat(), b"0102");

    let sandbox = sandbox.with_program("size.x", size);
    assert_eq!(sandbox.x68kit("run size.x").stdout, [0, 0xC0, 0, 0]);
    assert_eq!(sandbox.x68kit("run --memory 2 size.x").stdout, [0, 0x20, 0, 0]);
    sandbox.x68kit("saves export sram out").ends_with(0);
    let image = fs::read(sandbox.path("out/SRAM.DAT")).unwrap();
    assert_eq!((image.len(), &image[2..8], image[0x100]), (0x4000, &b"68000W"[..], 3));
    sandbox.x68kit("saves reset sram").ends_with(0);
    assert_eq!(sandbox.x68kit("run a.x").stdout, b"0");
}

#[test]
fn a_kill_loses_nothing_whether_the_guest_runs_or_waits_for_input() {
    for rest in ["1: bra.s 1b", "dos 0x08"] {
        let program = assemble(&format!("{COUNT_IN_SRAM}; {rest}"));
        let files: pack::Files = &[(b"START.BAT", b"ECHO x>SAVE.DAT\r\nP.X"), (b"P.X", &program)];
        let sandbox = Sandbox::new()
            .with("GAME.ZIP", pack::zip(files))
            .with_program("count.x", &format!("{COUNT_IN_SRAM}; exit"));
        kill(started(&sandbox, "run GAME.ZIP"));
        assert_eq!(saved(&sandbox, "SAVE.DAT"), "x\r\n", "{rest}");
        assert_eq!(sandbox.x68kit("run count.x").stdout, b"1", "{rest}");
    }
}

#[test]
fn a_guest_that_is_stopped_in_the_middle_of_saving_keeps_its_last_save() {
    let rewrite = |rest| {
        assemble(&format!(
            r#"move.w #0x20,-(sp); push_string "SAVE.DAT"; dos 0x3c,6; move.w d0,d7
               pea 3; push_string "new"; move.w d7,-(sp); dos 0x40,10; {rest}"#
        ))
    };
    let (stalls, crashes, ends) = (rewrite("1: bra.s 1b"), rewrite("illegal"), rewrite("exit"));
    let files: pack::Files = &[
        (b"START.BAT", GAME),
        (b"STALLS.X", &stalls),
        (b"CRASHES.X", &crashes),
        (b"ENDS.X", &ends),
    ];
    let sandbox = Sandbox::new().with("GAME.ZIP", pack::zip(files));
    sandbox.x68kit("run GAME.ZIP").ends_with(0);
    for (program, status, expected) in
        [("STALLS", 0, "level\r\n"), ("CRASHES", 125, "level\r\n"), ("ENDS", 0, "new")]
    {
        let line = format!("run --frames 5 --start-in Z: GAME.ZIP/{program}");
        sandbox.x68kit(&line).ends_with(status);
        assert_eq!(saved(&sandbox, "SAVE.DAT"), expected, "{program}");
    }
}

#[test]
fn two_runs_at_once_keep_each_others_files_and_back_up_what_one_replaces() {
    let sandbox = with_batch("ECHO ready\r\nPAUSE\r\nECHO %1>SLOT%1.DAT\r\nECHO %1>LAST.DAT\r\n");
    let runs = ["1", "2"].map(|slot| started(&sandbox, &format!("run GAME.ZIP {slot}")));
    let [_, second] = runs.map(|mut run| {
        run.stdin.take().unwrap().write_all(b"\r").unwrap();
        String::from_utf8(run.wait_with_output().unwrap().stderr).unwrap()
    });
    let files = ["SLOT1.DAT", "SLOT2.DAT", "LAST.DAT"].map(|name| saved(&sandbox, name));
    assert_eq!(files, ["1\r\n", "2\r\n", "2\r\n"]);
    sandbox.x68kit(&format!("saves import {}", backup_named_in(&second))).ends_with(0);
    assert_eq!(saved(&sandbox, "LAST.DAT"), "1\r\n");
}

#[test]
fn many_runs_that_write_together_lose_no_file() {
    let sandbox = with_batch("IF NOT EXIST D\\*.* MD D\r\nECHO %1>D\\%1.DAT\r\n");
    let runs: Vec<_> =
        (0..8).map(|n| sandbox.command(&format!("run GAME.ZIP {n}")).spawn().unwrap()).collect();
    for run in runs {
        assert!(run.wait_with_output().unwrap().status.success());
    }
    for n in 0..8 {
        assert_eq!(saved(&sandbox, &format!("D\\{n}.DAT")), format!("{n}\r\n"));
    }
}

#[test]
fn an_older_snapshot_takes_no_save_away() {
    let wait = assemble("move.l #100000,d0; 1: subq.l #1,d0; bne.s 1b; exit");
    let files: pack::Files = &[(b"START.BAT", &[b"WAIT\r\n", GAME].concat()), (b"WAIT.X", &wait)];
    let sandbox = Sandbox::new().with("GAME.ZIP", pack::zip(files));
    sandbox.x68kit("run --frames 2 --save-snapshot early GAME.ZIP 1").ends_with(0);
    sandbox.x68kit("run GAME.ZIP 9").ends_with(0);
    sandbox.x68kit("run --frames 4 --load-snapshot early GAME.ZIP 1").ends_with(0);
    assert_eq!(saved(&sandbox, "SAVE.DAT"), "level9\r\n");

    // The resumed guest sees the drive of its own time, and saves over the later game.
    let resumed = sandbox.x68kit("run --load-snapshot early GAME.ZIP 1");
    assert_eq!(resumed.ends_with(0), "");
    assert_eq!(saved(&sandbox, "SAVE.DAT"), "level1\r\n");
    assert_contains(sandbox.x68kit("saves").ends_with(0), "Backups");
    sandbox.x68kit(&format!("saves import {}", backup_named_in(&resumed.stderr))).ends_with(0);
    assert_eq!(saved(&sandbox, "SAVE.DAT"), "level9\r\n");
}

#[test]
fn cases_replays_and_runs_without_saves_start_clean_and_keep_nothing() {
    let sandbox = with_game()
        .with(
            "case.toml",
            "program = 'GAME.ZIP'\nargs = ['2']\nstart_in = 'Z:'\nexpect.stdout = ''",
        )
        .with("recording", "x68kit-input 1\ndate 1993-04-05\n")
        .with("keys", "1 key A");
    sandbox.x68kit("run GAME.ZIP 1").ends_with(0);
    sandbox.x68kit("test case.toml").ends_with(0);
    assert_eq!(sandbox.x68kit("run --no-saves GAME.ZIP 3").ends_with(0), "");
    let replay = sandbox.x68kit("run --input recording GAME.ZIP 4");
    assert_eq!(replay.ends_with(0), "");
    assert_contains(&replay.stderr, "are not kept");
    // A script that names no date is only somebody typing.
    assert_eq!(sandbox.x68kit("run --input keys GAME.ZIP 5").ends_with(0), "level1\r\n");
    assert_eq!(saved(&sandbox, "SAVE.DAT"), "level1\r\nlevel5\r\n");
}

#[test]
fn saves_are_listed_exported_and_imported_and_replace_no_file() {
    let sandbox = with_game();
    assert_contains(sandbox.x68kit("saves").ends_with(0), "Nothing is saved");
    sandbox.x68kit("saves reset GAME.ZIP").fails_with(1, "nothing is saved for GAME.ZIP");
    sandbox.x68kit("run GAME.ZIP 1").ends_with(0);
    let list = sandbox.x68kit("saves list");
    assert_contains(list.ends_with(0), "GAME.ZIP: 1 file, 8 bytes");
    let id = list.ends_with(0).lines().nth(1).unwrap().split_whitespace().next().unwrap();

    sandbox.x68kit(&format!("saves export {id} out")).ends_with(0);
    assert_eq!(sandbox.text("out/SAVE.DAT"), "level1\r\n");
    sandbox.x68kit("saves export game.zip out").fails_with(1, "SAVE.DAT: it exists");
    sandbox.x68kit("saves export GAME.ZIP g.x68save").ends_with(0);
    sandbox.x68kit("saves import --data-dir other g.x68save").ends_with(0);
    assert_eq!(sandbox.x68kit("run --data-dir other GAME.ZIP").ends_with(0), "level1\r\n");
    sandbox.x68kit("saves import GAME.ZIP").fails_with(1, "it is not saved data");
}

#[test]
fn saved_data_that_cannot_be_read_or_written_is_an_error_and_is_left_alone() {
    let sandbox = with_game();
    sandbox
        .x68kit("run --data-dir GAME.ZIP/data GAME.ZIP")
        .fails_with(1, "cannot write the saved data");
    let first = sandbox.x68kit("run GAME.ZIP");
    let file = first.stderr.split_once(" kept in ").unwrap().1.trim_end();
    let later = b"x68kit saves\n\0\0\0\x02";
    fs::write(file, later).unwrap();
    sandbox.x68kit("run GAME.ZIP").fails_with(1, "format version 2");
    sandbox.x68kit("saves").fails_with(1, "format version 2");
    assert_eq!(fs::read(file).unwrap(), later);
    sandbox.x68kit("saves reset GAME.ZIP").ends_with(0);
    sandbox.x68kit("run GAME.ZIP").ends_with(0);
}

/// Before the samples were made, a file on this archive was renamed, one deleted and one written,
/// and SRAM had counted to 1.
#[test]
fn the_sample_of_version_1_still_reads() {
    let sandbox = Sandbox::new()
        .with("GAME.LZH", include_bytes!("../samples/saves-version-1.lzh"))
        .with("old.x68save", include_bytes!("../samples/saves-version-1.x68save"))
        .with("keys", include_bytes!("../samples/recording-version-2.input"))
        .with_program("count.x", &format!("{COUNT_IN_SRAM}; exit"));
    let continued = "moved\r\nlevel 9\r\ndeleted\r\n";
    assert_eq!(sandbox.x68kit("run --input keys GAME.LZH").ends_with(0), continued);
    assert_eq!(sandbox.x68kit("run --input keys count.x").ends_with(0), "1");
    sandbox.x68kit("saves import old.x68save").ends_with(0);
    assert_eq!(sandbox.x68kit("run GAME.LZH").ends_with(0), continued);
}

#[test]
fn a_download_sees_no_host_folder_unless_it_is_used_as_a_tool_or_given_one() {
    let batch = b"IF EXIST A:\\THESIS.DOC ECHO seen\r\nIF EXIST A:\\OWN.DAT ECHO own\r\n";
    let files: pack::Files = &[(b"START.BAT", batch)];
    let sandbox = Sandbox::new()
        .with("GAME.ZIP", pack::zip(files))
        .with("DISKS.ZIP", pack::zip(&[(b"1.XDF", &pack::xdf(files))]))
        .with("BOOT.XDF", pack::xdf(&[(b"AUTOEXEC.BAT", b"IF EXIST Z:\\THESIS.DOC ECHO seen")]))
        .with("THESIS.DOC", "mine");
    for (arguments, expected) in [
        ("GAME.ZIP", ""),
        ("DISKS.ZIP", ""),
        ("DISKS.ZIP/1.XDF", ""),
        ("BOOT.XDF", ""),
        ("--drive A=. GAME.ZIP", "seen\r\n"),
        ("GAME.ZIP notes", "seen\r\n"),
        ("GAME.ZIP/START.BAT", "seen\r\n"),
    ] {
        assert_eq!(
            sandbox.x68kit(&format!("run {arguments}")).ends_with(0),
            expected,
            "{arguments}"
        );
    }
}

#[test]
fn what_a_download_writes_to_a_is_saved_with_it() {
    let sandbox = with_batch("IF EXIST A:\\OWN.DAT ECHO own\r\nECHO x>A:\\OWN.DAT\r\n");
    assert_eq!(sandbox.x68kit("run GAME.ZIP").ends_with(0), "");
    assert_eq!(sandbox.x68kit("run GAME.ZIP").ends_with(0), "own\r\n");
    assert!(!sandbox.path("OWN.DAT").exists());
    sandbox.x68kit("saves reset GAME.ZIP").ends_with(0);
    assert_eq!(sandbox.x68kit("run GAME.ZIP").ends_with(0), "");
}
