//! What boots, from which drive, and what starts it again.

use x68kit_machine::config::Firmware;
use x68kit_machine::{Ending, Setup};
use x68kit_tests::{Run, disk, pack};

use crate::on_floppy;

const BATCH: pack::Files = &[(b"START.BAT", b"ECHO files\r\n")];

/// Puts the last long of the boot sectors in drives 0 and 1.
const WHICH_DISKS: &str = "
    move.w #0x9070,d1
    1: move.l #0x03000001,d2; moveq #1,d3; lea 0x10000,a1; iocs 0x46; put 0x103FC
    add.w #0x100,d1; cmp.w #0x9270,d1; bne 1b";

fn numbered(number: u8, source: Option<&str>) -> Vec<u8> {
    let mut image = source.map_or_else(|| pack::xdf(&[]), |source| disk::floppy(source, &[]));
    image[1023] = number;
    image
}

#[test]
fn boot_code_starts_as_the_ipl_leaves_it() {
    let source = "put sp; moveq #0,d0; move.w sr,d0; clr.b d0; put d0; iocs 0x8E; put d0";
    assert_eq!(on_floppy(source), [0x2000, 0x2000, 0x90]);
}

#[test]
fn a_floppy_with_small_sectors_and_no_file_system_boots() {
    let code = disk::boot_code("bra 1f; .space 900; 1: put #77");
    let sector = |(record, data): (u8, &[u8])| disk::Sector {
        id: [0, 0, record, 1],
        flags: [0; 3],
        data: data.into(),
    };
    let image = disk::d88(&[(1..).zip(code.chunks(256)).map(sector).collect()]);
    assert_eq!(disk::findings(&disk::boot("a.d88", image).run()), [77]);
}

#[test]
fn a_disk_that_could_boot_gives_its_files_to_our_dos_if_that_is_asked_for() {
    let image = disk::floppy("bra .", BATCH);
    let on_dos = disk::boot("a.xdf", image.clone()).setup(|setup| setup.firmware(Firmware::Dos));
    assert_eq!(on_dos.run().text(), "files\r\n");
    assert_eq!(disk::boot("a.xdf", image).args(["1"]).run().text(), "files\r\n");
    let d88 = disk::d88(&disk::tracks(&pack::xdf(BATCH)));
    assert_eq!(disk::boot("a.d88", d88).run().text(), "files\r\n");
}

#[test]
fn an_archive_of_disks_fills_the_drives_in_order_from_the_one_that_boots() {
    let [first, second, tenth] =
        [numbered(1, Some(WHICH_DISKS)), numbered(2, None), numbered(10, None)];
    let disks = |name: &'static [u8], list: Option<&'static [u8]>| {
        let mut files =
            vec![(&b"disk10.xdf"[..], &tenth[..]), (b"disk2.xdf", &second), (name, &first)];
        files.extend(list.map(|list| (&b"all.m3u"[..], list)));
        disk::findings(&disk::boot("a.zip", pack::lzh(&files)).run())
    };
    assert_eq!(disks(b"Disk1.xdf", None), [1, 2]);
    assert_eq!(disks(b"system.xdf", None), [1, 2]);
    assert_eq!(disks(b"disk1.xdf", Some(b"disk1.xdf\ndisk10.xdf\n")), [1, 10]);
}

#[test]
fn a_floppy_that_is_given_a_letter_takes_that_drive() {
    let run = disk::boot("a.xdf", numbered(1, Some(WHICH_DISKS)));
    let run = run.setup(|setup| setup.drive_from_bytes('A', "b.xdf", numbered(2, None)));
    assert_eq!(disk::findings(&run.run()), [2, 1]);
}

#[test]
fn a_reset_boots_again_with_working_chips() {
    for reset in ["moveq #0,d0; trap #10", "move.l 0xFF0004,a0; jmp (a0)"] {
        let source = format!(
            "addq.l #1,0x60000; cmp.l #1,0x60000; bne 1f
             clr.l 0x114; clr.b 0xE88009; {reset}
             1: iocs 0x7F; cmp.w #5,d0; bcs 1b
             moveq #0,d0; trap #15; put d0; put 0x60000"
        );
        let key = x68kit_machine::InputEvent::Key { code: 0x1E, down: true };
        let outcome = disk::boot("a.xdf", disk::floppy(&source, &[])).input(20, key).run();
        assert_eq!(disk::findings(&outcome), [0x1E61, 2]);
    }
}

#[test]
fn under_our_dos_a_reset_ends_the_run() {
    let outcome = Run::new("moveq #0,d0; trap #10; bra .").run();
    assert_eq!(outcome.ending, Some(Ending::Exited(0)));
    assert_eq!(outcome.notices, ["the program has reset the machine, which ends the run"]);
}

#[test]
fn an_exception_goes_to_the_system_s_error_handler_if_it_has_one() {
    let source = "lea 1f(pc),a0; move.l a0,0xB8; move.l a6,a5
        here: divu #0,d0
        1: exg a5,a6; put d7; move.l 2(a5),d0; sub.l #here,d0; put d0";
    assert_eq!(on_floppy(source), [5, 4]);
    let ending = disk::boot("a.xdf", disk::floppy("divu #0,d0", &[])).run().ending;
    assert!(matches!(ending, Some(Ending::Crashed(crash)) if crash.vector == 5));
}

#[test]
fn with_no_disk_left_an_unattended_machine_gives_up() {
    let image = disk::floppy("move.w #0x9000,d1; iocs 0x4F; moveq #0,d0; trap #10", &[]);
    let outcome = disk::boot("a.xdf", image).stdin("").run();
    assert_eq!(
        (outcome.ending, outcome.notices),
        (Some(Ending::Exited(126)), vec!["no drive has a disk that boots".into()])
    );
}

#[test]
fn a_disk_with_neither_code_nor_files_is_refused() {
    let error = Setup::from_bytes("a.xdf", vec![0; 1232 << 10]).boot().err().unwrap();
    assert_eq!(error.to_string(), "cannot mount a.xdf: the disk has no Human68k file system");
}

#[test]
fn b_super_works_through_a_system_s_own_handler_of_the_trap() {
    let source = "lea 1f(pc),a0; move.l a0,0xBC; bra 2f
        1: move.l a0,-(sp); move.l 0x604,a0; jsr (a0); move.l (sp)+,a0; rte
        2: lea 0x9000,a0; move.l a0,usp; move.w #0,sr; sub.l a1,a1; trap #15; put d0; put sp";
    assert_eq!(on_floppy(source), [0x2000, 0x9000]);
}
