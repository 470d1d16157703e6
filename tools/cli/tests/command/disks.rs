//! Disks that boot: their saves, sets of them, snapshots, and a ROM of the user's.

use std::fs;

use x68kit_formats::{Executable, Format};
use x68kit_tests::{assemble, disk, pack};

use crate::sandbox::{Sandbox, assert_contains};

/// `sector CALL, DRIVE` reads or writes the sector at which `DIR/SAVE.DAT` lies.
const SECTOR: &str = "
    .macro sector call, drive=0
    move.w #0x9070+\\drive*256,d1; move.l #0x03000104,d2; moveq #1,d3; lea 0x10000,a1; iocs \\call
    .endm
    .macro show
    moveq #0,d1; move.b 0x10000,d1; iocs 0x20
    .endm\n";

/// Prints its save, adds one to it, and prints it again after ten frames.
fn game() -> Vec<u8> {
    let source = "sector 0x46; show; addq.b #1,0x10000; sector 0x45; clr.b 0x10000
        1: iocs 0x7F; cmp.w #18,d0; bcs 1b
        sector 0x46; show";
    disk::floppy(&format!("{SECTOR}{source}"), &[(b"SAVE.DAT", b"1")])
}

#[test]
fn written_sectors_are_kept_and_both_systems_see_what_the_other_has_saved() {
    let sandbox = Sandbox::new()
        .with("game.xdf", game())
        .with("type.bat", "TYPE B:\\DIR\\SAVE.DAT")
        .with("save.bat", "ECHO 7>B:\\DIR\\SAVE.DAT");
    let run = |arguments: &str| sandbox.x68kit(&format!("run {arguments}")).ends_with(0).to_owned();
    assert_eq!([run("game.xdf"), run("game.xdf"), run("--no-saves game.xdf")], ["12", "23", "12"]);
    assert_eq!(run("--drive B=game.xdf type.bat"), "3");
    run("--drive B=game.xdf save.bat");
    assert_eq!(run("game.xdf"), "78");
    assert_eq!(run("--drive B=game.xdf type.bat"), "8\r\n");
    assert!(fs::read(sandbox.path("game.xdf")).unwrap() == game());

    sandbox.x68kit("saves export game.xdf out").ends_with(0);
    assert_eq!(sandbox.text("out/DIR/SAVE.DAT"), "8\r\n");
    assert_eq!(run("--no-saves out/game.xdf"), "89");
    sandbox.x68kit("saves reset game.xdf").ends_with(0);
    assert_eq!(run("game.xdf"), "12");
}

#[test]
fn a_snapshot_has_the_disk_as_it_was_and_not_its_image() {
    let sandbox = Sandbox::new().with("game.xdf", game()).with("other.xdf", pack::xdf(&[]));
    let save = "run --drive B=other.xdf --frames 3 --save-snapshot s.snapshot game.xdf";
    assert_eq!(sandbox.x68kit(save).ends_with(0), "1");
    assert_eq!(sandbox.x68kit("run game.xdf").ends_with(0), "23");
    let resumed = sandbox.x68kit("run --drive B=other.xdf --load-snapshot s.snapshot game.xdf");
    assert_eq!(resumed.ends_with(0), "2");
    let lacking = sandbox.x68kit("run --load-snapshot s.snapshot game.xdf");
    assert_contains(&lacking.stderr, "the disk other.xdf, which this run lacks");
}

#[test]
fn the_sectors_of_two_runs_are_never_mixed() {
    let source = "1: iocs 0x7F; cmp.w #18,d0; bcs 1b
        moveq #0,d0; trap #15; moveq #0,d2; move.b d0,d2; swap d2; or.l #0x03000001,d2
        move.w #0x9070,d1; moveq #1,d3; lea 0x2000,a1; iocs 0x45";
    let sandbox = Sandbox::new().with("game.xdf", disk::floppy(source, &[]));
    sandbox.x68kit("run --frames 3 --save-snapshot s.snapshot game.xdf").ends_with(0);
    sandbox.x68kit_with_stdin("run game.xdf", b"1").ends_with(0);
    let second = sandbox.x68kit_with_stdin("run --load-snapshot s.snapshot game.xdf", b"2");
    assert_contains(&second.stderr, "game.xdf had another save, which is now in");
    sandbox.x68kit("saves export game.xdf out").ends_with(0);
    let image = fs::read(sandbox.path("out/game.xdf")).unwrap();
    let is_written = |cylinder: u8| image[usize::from(cylinder) << 14] == 0x60;
    assert_eq!([b'1', b'2'].map(is_written), [false, true]);
}

#[test]
fn a_script_changes_the_disks_of_a_list() {
    let source = "moveq #1,d7
        1: move.w #0x9100,d1; moveq #8,d2; iocs 0x4E; tst.b d0; bpl 1b
        sector 0x46,1; btst #30,d0; bne 1b
        show; dbra d7,1b";
    let data = |digit: &'static [u8]| pack::xdf(&[(b"SAVE.DAT", digit)]);
    let sandbox = Sandbox::new()
        .with("1.xdf", disk::floppy(&format!("{SECTOR}{source}"), &[]))
        .with("disk 2.xdf", data(b"2"))
        .with("more.zip", pack::zip(&[(b"3.xdf", &data(b"3"))]))
        .with(
            "set.m3u",
            "\u{FEFF}#EXTM3U\r\n1.xdf\r\n\r\n\"disk 2.xdf\" \r\nmore.zip\\3.xdf|Last\r\n",
        )
        .with("lost.m3u", "1.xdf\n9.xdf")
        .with("latin.m3u", b"# caf\xE9\ncaf\xE9.xdf")
        .with("good.txt", "5 disk 1 3")
        .with("bad.txt", "5 disk 1 4");
    assert_eq!(sandbox.x68kit("run --input good.txt set.m3u").ends_with(0), "23");
    sandbox
        .x68kit("run --input bad.txt set.m3u")
        .fails_with(2, "disk 4 at frame 5, and the run has 3");
    sandbox.x68kit("run lost.m3u").fails_with(126, "9.xdf");
    sandbox.x68kit("run latin.m3u").fails_with(126, "line 2 is not UTF-8");
}

#[test]
fn a_script_can_press_the_reset_button() {
    let source = "moveq #98,d1; iocs 0x20; 1: stop #0x2000; bra 1b";
    let sandbox = Sandbox::new().with("a.xdf", disk::floppy(source, &[])).with("in.txt", "5 reset");
    assert_eq!(sandbox.x68kit("run --frames 10 --input in.txt a.xdf").ends_with(0), "bb");
}

#[test]
fn info_says_whether_a_disk_boots() {
    let sandbox = Sandbox::new().with("game.xdf", game()).with("blank.xdf", vec![0; 1232 << 10]);
    let game = sandbox.x68kit("info game.xdf");
    assert_contains(game.ends_with(0), "tracks: 154 with 8 sectors of 1024 bytes\nboots: yes\n");
    assert_contains(
        sandbox.x68kit("info blank.xdf").ends_with(0),
        "boots: no, since it has no boot code",
    );
}

#[test]
fn a_rom_of_the_user_s_runs_and_enters_no_snapshot() {
    let source = ".long 0x2000, 0xFF0008
        move.w #20000,d0; 1: tst.l 0xFE0000; dbra d0,1b
        cmp.l #0x5A5A5A5A,0xFE0000; bne .
        move.b #0,0xE8E00F; move.b #15,0xE8E00F; move.b #15,0xE8E00F; bra .";
    let mut random = fastrand::Rng::with_seed(1);
    let mut rom: Vec<_> = (0..0x2_0000).map(|_| random.u8(..)).collect();
    let code = Executable::parse(&assemble(source), Format::X).unwrap().text;
    rom[0x1_0000..][..code.len()].copy_from_slice(&code);
    rom[..4].fill(0x5A);
    let other = [&[0], &rom[1..]].concat();
    let sandbox = Sandbox::new().with("a.rom", &rom).with("b.rom", other).with("game.xdf", game());

    let save =
        sandbox.x68kit("run --rom a.rom --max-cycles 9999 --save-snapshot s.snapshot game.xdf");
    assert_eq!(save.status, 124);
    assert!(fs::metadata(sandbox.path("s.snapshot")).unwrap().len() < rom.len() as u64);
    sandbox
        .x68kit("run --rom a.rom --max-cycles 1e7 --load-snapshot s.snapshot game.xdf")
        .ends_with(0);
    let with_other = sandbox.x68kit("run --rom b.rom --load-snapshot s.snapshot game.xdf");
    assert_contains(&with_other.stderr, "it was taken with rom");
    sandbox
        .x68kit("run --rom game.xdf game.xdf")
        .fails_with(2, "is no IPL ROM: it has 1261568 bytes");
    sandbox.x68kit("run --rom a.rom mms").fails_with(2, "a ROM can only boot a disk");
    sandbox
        .x68kit("run --system game.xdf mms")
        .fails_with(2, "no system disk: it has no HUMAN.SYS");
}

#[test]
fn a_test_case_can_boot_a_disk_and_keeps_nothing() {
    let case = "program = 'game.xdf'\n[expect]\nstdout = '12'\n";
    let sandbox = Sandbox::new().with("game.xdf", game()).with("a.toml", case);
    for _ in 0..2 {
        assert_eq!(sandbox.x68kit("test a.toml").status, 0);
    }
}
