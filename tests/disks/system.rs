//! A program on the Human68k of a system disk. Sharp's cannot be here, so boot code of our own makes
//! the requests that it would.

use std::path::PathBuf;

use x68kit_formats::Timestamp;
use x68kit_formats::saves::{Changes, SavedContents, SavedFile};
use x68kit_machine::Ending;
use x68kit_tests::{Outcome, Run, disk};

use crate::parse;

/// `request` calls the driver with a command, a mode, a pointer and a parameter, and puts the result.
const KERNEL: &str = r#"
    .macro request command, mode=0, pointer=0, parameter=0
    move.b #\command,2(a5); move.b #\mode,13(a5); move.l #\pointer,14(a5); move.l #\parameter,18(a5)
    bsr call
    .endm
    .macro name directory, file
    lea 8f(pc),a0; bsr fill; bra 7f
    8: .asciz "\directory"; .asciz "\file"; .even
    7:
    .endm
    bra start
    call: move.l #0x31000,22(a5); jsr 0xFC0100; jsr 0xFC0106; put 18(a5); rts
    fill: lea 0x32002,a1; 1: move.b (a0)+,(a1)+; bne 1b
    lea 0x32043,a1; 1: move.b (a0)+,(a1)+; bne 1b; rts
    start: lea 0x30000,a5
"#;
const NAME: &str = "0x32000";

fn file(name: &str, contents: &[u8]) -> (Vec<Vec<u8>>, Option<SavedFile>) {
    let (path, contents) = (vec![name.into()], SavedContents::Written(contents.into()));
    (path.clone(), Some(SavedFile { path, attributes: 0x20, modified: Timestamp(0), contents }))
}

fn on_kernel(source: &str, prepare: impl FnOnce(Run) -> Run) -> Outcome {
    let mut disk = parse("a.xdf", disk::floppy(&format!("{KERNEL}{source}"), &[])).remove(0);
    let files = [file("HUMAN.SYS", b"HU"), file("CONFIG.SYS", b"FILES=9\r\n\x1Arest")].into();
    disk.apply_files(&Changes { files, ..Changes::default() }).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("system.xdf");
    std::fs::write(&path, disk.to_file().0).unwrap();
    prepare(Run::new("exit").setup(|setup| setup.system(path))).run()
}

#[test]
fn the_copy_of_the_disk_has_our_lines_around_its_own_and_cannot_be_written() {
    let outcome = on_kernel("", |run| run);
    let disk = &outcome.machine.hardware().floppies()[0];
    let config = String::from_utf8(disk.read_file(&["CONFIG.SYS".into()]).unwrap()).unwrap();
    let lines: Vec<_> = config.split_whitespace().collect();
    assert_eq!(lines, [r"SHELL=\X68KIT.R", "LASTDRIVE=Z:", "FILES=9", r"DEVICE=\X68KIT.SYS"]);
    assert!(disk.is_protected);
}

#[test]
fn the_driver_reads_writes_and_lists_the_files_of_a_folder() {
    let source = format!(
        r#"name "\tSUB\t", "OLD     TXT"; request 0x4A,0,{NAME}; put 0x31040
           request 0x4E,2,0,-3; request 0x4C,0,0x10000,99; request 0x4B
           name "\t", "NEW        "; request 0x49,0x20,{NAME},1; request 0x4D,0,0x10000,3; request 0x4B
           name "\t", "???????????"; request 0x47,0x30,{NAME},0x33000; put 0x3301E
           request 0x48,0,0,0x33000; put 0x3301E; request 0x48,0,0,0x33000"#
    );
    let outcome = on_kernel(&source, |run| run.file("sub/old.txt", "abcdefg"));
    let [new, sub] = [*b"NEW\0", *b"sub\0"].map(u32::from_be_bytes);
    assert_eq!(disk::findings(&outcome), [0, 7, 4, 3, 0, 0, 3, 0, 0, new, 0, sub, -18_i32 as u32]);
    assert_eq!(outcome.file("NEW").unwrap(), b"efg");
}

#[test]
fn no_name_leads_the_driver_out_of_its_drive() {
    let source = format!(
        r#"name "\t..\t", "ESCAPED    "; request 0x49,0x20,{NAME},1
           name "\t", "../ESCAP   "; request 0x49,0x20,{NAME},1
           name "\t..\t", "???????????"; request 0x47,0x30,{NAME},0x33000"#
    );
    let findings = disk::findings(&on_kernel(&source, |run| run));
    assert!(findings.len() == 3 && findings.iter().all(|it| it.cast_signed() < 0), "{findings:?}");
}

#[test]
fn the_host_s_streams_are_files_and_the_program_s_code_ends_the_run() {
    let source = format!(
        r#"name "\t", "$STDIN$    "; request 0x4A,0,{NAME}; request 0x4C,0,0x10000,99
           name "\t", "$STDERR$   "; request 0x4A,0,{NAME}; request 0x4D,0,0x10001,2
           moveq #33,d1; iocs 0x20; moveq #42,d0; jsr 0xFC0118"#
    );
    let outcome = on_kernel(&source, |run| run.stdin("abc"));
    let streams = (&outcome.stdout[..], &outcome.stderr[..]);
    assert_eq!((outcome.ending, streams), (Some(Ending::Exited(42)), (&b""[..], &b"bc"[..])));
}

#[test]
#[ignore = "needs the image of a real system disk in X68KIT_SYSTEM"]
fn a_real_human68k_gives_a_program_its_drives_arguments_streams_and_status() {
    let system = PathBuf::from(std::env::var_os("X68KIT_SYSTEM").expect("a path"));
    let source = r#"
        pea 1(a2); dos 0x09,4
        clr.w -(sp); push_string "IN.TXT"; dos 0x3D,6
        pea 2; pea buffer; move.w d0,-(sp); dos 0x3F,10
        pea 2; pea buffer+2; clr.w -(sp); dos 0x3F,10
        pea 4; pea buffer; move.w #2,-(sp); dos 0x40,10
        exit #7
        .bss; buffer: .space 4"#;
    let run = Run::new(source).setup(|setup| setup.system(system)).file("in.txt", "ab");
    let outcome = run.args(["one", "two"]).stdin("cd").run();
    let streams = (&outcome.stdout[..], &outcome.stderr[..]);
    assert_eq!(
        (outcome.ending, streams),
        (Some(Ending::Exited(7)), (&b"one two"[..], &b"abcd"[..]))
    );
}
