//! Files by name, and their contents.

use x68kit_machine::Ending;
use x68kit_tests::Run;

use crate::script::{passes, passes_with, program};

#[test]
fn a_file_is_written_sought_cut_and_read() {
    let outcome = passes(
        r#"
        _OPEN "a.txt", w 1 => -2
        _CREATE "a.txt", w 0x20 => 5
        _WRITE w 5, "hello", 5 => 5
        _FPUTC w 0x2c, w 5 => 1
        _FPUTS " world", w 5 => 6
        _SEEK w 5, 1, w 2 => -25
        _SEEK w 5, -13, w 1 => -25
        _SEEK w 5, 0, w 3 => -14
        _SEEK w 5, -3, w 2 => 9
        _WRITE w 5, 0, 0 => 0
        _CLOSE w 5 => 0
        _CLOSE w 5 => -6
        _OPEN "A.TXT", w 3 => -12
        _OPEN "  A.TXT ", w 0x40 => 5
        _WRITE w 5, buffer, 1 => -12
        _FGETC w 5 => 0x68
        _READ w 5, buffer, 0x7fffffff => 8
        buffer => "ello, wo\0"
        _FGETC w 5 => -1
        _READ w 9, buffer, 0 => 0
        _READ w 9, buffer, 1 => -6
        _READ w 96, buffer, 1 => -4
        "#,
    );
    assert_eq!(outcome.file("a.txt").unwrap(), b"hello, wo");
}

#[test]
fn lines_are_read_whatever_ends_them() {
    let script = r#"
        move.b #4,buffer
        _FGETS buffer, w HANDLE => 3
        buffer => "\x04\x03one\0"
        _FGETS buffer, w HANDLE => 0
        _FGETS buffer, w HANDLE => 4
        _FGETS buffer, w HANDLE => 0
        _FGETS buffer, w HANDLE => 4
        buffer+2 => "long\0"
        _FGETS buffer, w HANDLE => 2
        buffer+2 => "er\0"
        _FGETS buffer, w HANDLE => 2
        buffer+2 => "x\x1a\0"
        _FGETS buffer, w HANDLE => 1
        _FGETS buffer, w HANDLE => -1
        buffer => "\x04\xff\0"
        "#;
    let text = "one\r\n\nfull\r\nlonger\r\r\r\r\r\r\r\nx\x1Ay";
    let from_file = format!("_OPEN \"a\", w 0\n{}", script.replace("HANDLE", "5"));
    passes_with(&from_file, |run| run.file("a", text));
    passes_with(&script.replace("HANDLE", "0"), |run| run.stdin(text));
}

#[test]
fn names_are_checked_and_second_bytes_are_not_separators() {
    let script = r#"
        _OPEN "表\ソ.txt", w 0 => 5
        _OPEN "a:/表/./../表/ソ.TXT", w 0 => 6
        _OPEN "表", w 0 => -5
        _OPEN "ない\a", w 0 => -3
        _OPEN "..\a", w 0 => -13
        _OPEN "表\\ソ.txt", w 0 => -3
        _OPEN "表\", w 0 => -13
        _OPEN "表\ソ.txt.", w 0 => -13
        _OPEN "表\ソ.txt\r", w 0 => -13
        _OPEN "a.text", w 0 => -13
        _CHMOD ".", w -1 => -13
        _MKDIR "d\" => -13
        _CREATE "表", w 0x20 => -19
        _DELETE "表" => -19
        _OPEN "Q:a", w 0 => -15
        _OPEN "*.txt", w 0 => -13
        _CREATE "a<b", w 0x20 => -13
        _CREATE "1234567890123456789", w 0x20 => -13
        _CREATE "123456789012345678.abc", w 0x20 => 7
        _CREATE "dot.", w 0x20 => 8
        _OPEN "dot", w 0 => 9
        "#;
    passes_with(script, |run| run.file("表/ソ.txt", ""));
}

#[test]
fn attributes_dates_and_names_can_be_changed() {
    let outcome = passes(
        r#"
        _NEWFILE "a", w 0x20 => 5
        _NEWFILE "A", w 0x20 => -80
        _FILEDATE w 5, 0x8c7a645c => 0
        _FPUTC w 1, w 5
        _CLOSE w 5
        _OPEN "a", w 2
        _FILEDATE w 5, 0 => 0x14210000
        _FILEDATE w 5, 0x1a9fffff => 0
        _CLOSE w 5
        _CHMOD "a", w 0x21 => 0
        _CHMOD "a", w -1 => 0x21
        _DELETE "a" => -19
        _RENAME "a", "b" => -19
        _OPEN "a", w 2 => -19
        _OPEN "a", w 0 => 5
        _FILEDATE w 5, 0 => 0x1a9fffff
        _FILEDATE w 5, 1 => -12
        _CHMOD "a", w 0x20
        _MKDIR "d"
        _RENAME "a", "d" => -22
        _RENAME "a", "d\b" => 0
        _DELETE "a" => -2
        _MKDIR "e"
        _RENAME "e", "d\e" => -19
        _RENAME "e", "f" => 0
        _CREATE "hidden", w 2
        _CHMOD "hidden", w -1 => 2
        _RENAME "hidden", "d\hidden" => -19
        "#,
    );
    assert_eq!(outcome.file("d/b").unwrap(), [1]);
}

#[test]
fn temporary_names_count_up() {
    let script = r#"
        _MAKETMP name, w 0x20 => 5
        name => "d1\t10.$$$\0"
        _MAKETMP "d1\t9", w 0x20 => -80
        done
        name: .asciz "d1\\t?9.$$$"
        .even
        "#;
    passes_with(script, |run| run.file("d1/t09.$$$", "").file("d1/t9", ""));
}

#[test]
fn a_lock_keeps_other_opens_out_of_its_range() {
    let script = r#"
        _OPEN "a", w 2
        _OPEN "A", w 2
        _LOCK w 0, w 5, 2, 2 => 0
        _LOCK w 0, w 6, 3, 2 => -33
        _READ w 6, buffer, 2 => 2
        _WRITE w 6, buffer, 1 => -33
        _READ w 5, buffer, 9 => 6
        _LOCK w 1, w 5, 2, 2 => 0
        _READ w 6, buffer, 9 => 4
        "#;
    passes_with(script, |run| run.file("a", "abcdef"));
}

#[test]
fn sector_runs_tell_files_apart_and_give_their_size() {
    let script = r#"
        _FATCHK "a", buffer+0x80000000, w 1 => -14
        w (buffer) => 0
        _FATCHK "a", buffer+0x80000000, w 2 => -14
        w (buffer) => 1
        (buffer+6) => 0
        _FATCHK "a", buffer+0x80000000, w 10 => -14
        (buffer+6) => 2
        _FATCHK "a", buffer+0x80000000, w 13 => -14
        _FATCHK "a", buffer+0x80000000, w 14 => 14
        w (buffer) => 1
        (buffer+6) => 2
        _FATCHK "d\..\A", buffer+0x80000010, w 14
        (buffer+0x12) => (buffer+2)
        _FATCHK "d", buffer+0x80000010, w 14
        move.l buffer+0x12,d1
        cmp.l buffer+2,d1
        sne d1
        b d1 => 0xff
        _FATCHK "a", buffer => 8
        (buffer+4) => 0x20000
        _FATCHK "d\empty", buffer => 4
        _FATCHK "none", buffer => -2
        "#;
    passes_with(script, |run| run.file("a", [0; 1025]).file("d/empty", ""));
}

#[test]
fn what_was_written_survives_a_crash() {
    let script = "_CREATE \"log\", w 0x20\n _FPUTS \"so far\", w 5\n _READ w 5, 0, 0\n illegal";
    let outcome = Run::program("a.x", program(script)).run();
    assert!(matches!(outcome.ending, Some(Ending::Crashed(_))));
    assert_eq!(outcome.file("log").unwrap(), b"so far");
}

#[test]
fn a_bad_buffer_is_a_bus_error_that_names_the_call() {
    let script = "_OPEN \"a\", w 0\n _READ w 5, 0xeff000, 1";
    let ending = Run::program("a.x", program(script)).file("a", "a").run().ending;
    let Some(Ending::Crashed(crash)) = ending else { panic!("{ending:?}") };
    assert!(crash.to_string().starts_with("bus error writing $eff000 in DOS _READ"), "{crash}");
}
