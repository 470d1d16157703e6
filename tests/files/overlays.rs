//! Archives and floppy images as drives, and as programs.

use std::fs;

use x68kit_machine::Setup;
use x68kit_machine::drives::Protection::Writable;
use x68kit_machine::drives::{Drive, FileSystem};
use x68kit_tests::{Run, assemble, pack};

use crate::drive::{folder, list, mount, path, write};

/// Prints `DATA.TXT` from the current directory.
const PRINT_DATA: &str = r#"
    clr.w -(sp); push_string "DATA.TXT"; dos 0x3d,6
    pea 99; pea buffer; move.w d0,-(sp); dos 0x3f,10
    pea buffer; dos 0x09,4
    exit
buffer: .space 100"#;

#[test]
fn writes_stay_in_the_overlay_and_in_its_snapshots() {
    let original = pack::zip(&[(b"keep", b"kept"), (b"gone", b""), (b"edit", b"before")]);
    let host = folder(&[("a.zip", &original)]);
    let archive = host.path().join("a.zip");
    let drives = &mut mount(&archive, Writable);
    write(drives, "edit", b"after");
    drives.remove_file(&path("gone")).unwrap();
    let saved = drives.save().unwrap();

    let fresh = &mut mount(&archive, Writable);
    assert_eq!(fs::read(&archive).unwrap(), original);
    assert_eq!(list(fresh, ""), ["edit", "gone", "keep"]);
    fresh.restore(&saved).unwrap();
    assert_eq!(list(fresh, ""), ["edit", "keep"]);
    assert_eq!(fresh.read_file(&path("edit")).unwrap(), b"after");
    assert_eq!(fresh.read_file(&path("keep")).unwrap(), b"kept");
}

#[test]
fn a_guest_that_fills_an_overlay_gets_disk_full_until_it_deletes() {
    let host = folder(&[("a.lzh", &pack::lzh(&[(b"A", b"")]))]);
    let run = Run::new(
        r#"
        move.w #0x20,-(sp); push_string "B:BIG"; dos 0x3c,6; move.w d0,d7
        moveq #-1,d6
    1:  addq.l #1,d6
        pea 0x100000; pea _start; move.w d7,-(sp); dos 0x40,10
        tst.l d0; bpl 1b
        report d0; report d6
        move.w d7,-(sp); dos 0x3e,2
        push_string "B:BIG"; dos 0x41,4
        move.w #0x20,-(sp); push_string "B:SMALL"; dos 0x3c,6
        pea 10; pea _start; move.w d0,-(sp); dos 0x40,10; report d0
        exit"#,
    );
    let run = run.setup(|setup| setup.drive('B', host.path().join("a.lzh")));
    assert_eq!(run.max_cycles(10_000_000_000).run().longs(), [-23_i32 as u32, 64, 10]);
}

#[test]
fn free_space_shrinks_by_what_is_written() {
    let host = folder(&[("a.dim", &pack::dim(&[]))]);
    let drives = &mut mount(&host.path().join("a.dim"), Writable);
    write(drives, "new", &[0; 1000]);
    assert_eq!(drives.drive_info(Drive::A).unwrap().free_bytes, (64 << 20) - 1000);
}

#[test]
fn a_volume_with_one_program_runs_it_beside_its_data() {
    let program = assemble(PRINT_DATA);
    let nested: pack::Files = &[(b"game/GAME.X", &program), (b"game/DATA.TXT", b"level 1")];
    let flat: pack::Files = &[(b"GAME.X", &program), (b"DATA.TXT", b"level 1")];
    let floppy = pack::xdf(flat);
    for (name, bytes) in [
        ("a.lzh", pack::lzh(nested)),
        ("a.zip", pack::zip(nested)),
        ("a.dim", pack::dim(flat)),
        ("a.xdf", floppy.clone()),
        ("floppy.zip", pack::zip(&[(b"README", b""), (b"disk/GAME.XDF", &floppy)])),
    ] {
        let host = folder(&[(name, &bytes)]);
        let outcome = Run::with_setup(Setup::new(host.path().join(name))).run();
        assert_eq!(outcome.text(), "level 1", "{name}");
    }
}

#[test]
fn a_boot_disk_trades_letters_with_a() {
    let script = b"ECHO OFF\r\nA:\\BIN\\SHOW.X\r\nZ:\r\nA:\\BIN\\SHOW.X\r\n";
    let files: pack::Files = &[
        (b"AUTOEXEC.BAT", script),
        (b"BIN/SHOW.X", &assemble(PRINT_DATA)),
        (b"DATA.TXT", b"disk,"),
    ];
    let host = folder(&[("boot.lzh", &pack::lzh(files))]);
    let run = Run::with_setup(Setup::new(host.path().join("boot.lzh"))).file("DATA.TXT", "folder");
    assert!(run.run().text().ends_with("disk,folder"));
}

#[test]
fn a_volume_with_several_programs_lists_them_and_runs_the_one_named() {
    let archive = pack::lzh(&[(b"bin/A.X", &assemble(PRINT_DATA)), (b"B.R", b"\xFF\x00")]);
    let host = folder(&[("tools.lzh", &archive)]);
    let archive = host.path().join("tools.lzh");
    let message = Setup::new(&archive).boot().err().unwrap().to_string();
    assert!(
        message.contains("tools.lzh/B.R") && message.contains("tools.lzh/bin/A.X"),
        "{message}"
    );

    let run = Run::with_setup(Setup::new(archive.join("BIN/a"))).file("DATA.TXT", "the user's");
    assert_eq!(run.run().text(), "the user's");
}

#[test]
fn archives_run_and_mount_from_memory() {
    let game = pack::lzh(&[(b"START.BAT", b"TYPE B:\\DIR\\DATA.TXT")]);
    let data = pack::xdf(&[(b"DATA.TXT", b"from bytes")]);
    let setup = Setup::from_bytes("game.lzh", game).drive_from_bytes('B', "data.xdf", data);
    assert_eq!(Run::with_setup(setup).run().text(), "from bytes");
}
