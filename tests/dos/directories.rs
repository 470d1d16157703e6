//! Directories, drives, searches and the calls that split names.

use x68kit_tests::Run;

use crate::script::{passes, passes_with, program};

/// Prints the names that the pattern in its command line finds, each followed by a space.
const LIST: &str = r#"
    addq.l #1,a2
    _FILES buffer, a2, w 0x30
    1: tst.l d0
    bmi 2f
    _PRINT buffer+30
    _PRINT " "
    _NFILES buffer
    bra 1b
    2:
    "#;

#[test]
fn directories_are_made_entered_and_removed() {
    passes(
        r#"
        _MKDIR "a" => 0
        _MKDIR "A" => -20
        _MKDIR "a\b" => 0
        _CHDIR "a\c" => -3
        _CHDIR "a\b\" => 0
        _CURDIR w 0, buffer => 0
        buffer => "a\b\0"
        _RMDIR "\A\B" => -16
        _CHDIR "..\.." => 0
        _CURDIR w 1, buffer
        buffer => "\0"
        _CURDIR w 2, buffer => -15
        _RMDIR "a" => -21
        _RMDIR "a\b" => 0
        _RMDIR "a\b" => -2
        "#,
    );
}

#[test]
fn wildcards_match_stem_and_extension_apart() {
    let list = program(LIST);
    for (pattern, expected) in [
        ("*.*", "a a.c ab.C d longer_than_8.c x.tar.gz ア.c ヂ.c "),
        ("*", "a d "),
        ("A*.c", "a.c ab.C "),
        ("a?.?", "a a.c ab.C "),
        ("????????.c", "a.c ab.C longer_than_8.c ア.c ヂ.c "),
        ("*.gz", "x.tar.gz "),
        ("ア*.*", "ア.c "),
        ("d/*.*", ". .. e "),
        ("AB.c", "ab.C "),
        ("z*", ""),
    ] {
        let names = ["a", "a.c", "ab.C", "d/e", "longer_than_8.c", "x.tar.gz", "ア.c", "ヂ.c"];
        let run =
            names.iter().fold(Run::program("l.x", list.clone()), |run, name| run.file(name, ""));
        assert_eq!(run.args([pattern]).run().text(), expected, "{pattern}");
    }
}

#[test]
fn searches_run_side_by_side_and_outlast_deletions() {
    let script = r#"
        _FILES buffer, "no\*.*", w 0x20 => -3
        _FILES buffer, "no\", w 0x30 => -3
        _FILES buffer, "d\", w 0x30 => -2
        _FILES buffer, "d\", w 0x120 => 0
        _FILES buffer, "d", w 0x20 => -2
        _FILES buffer, "*.*", w 0x20 => 0
        b (buffer+21) => 0x20
        (buffer+26) => 3
        _DELETE buffer+30 => 0
        _FILES buffer+0x80000101, "d\*.*", w 0x20 => 0
        buffer+0x101+30 => "e\0"
        buffer+0x101+53 => "A:\d\\0"
        _NFILES buffer+0x101 => -2
        _NFILES buffer => 0
        buffer+30 => "b\0"
        _NFILES buffer => -2
        w (buffer+8) => 0xffff
        _NFILES buffer => -18
        _FILES buffer, "b", w 0x20 => 0
        _NFILES buffer => -18
        _FILES buffer, "?\*.*", w 0x30 => 0
        _DELETE "d\e"
        _NFILES buffer => 0
        buffer+30 => "..\0"
        _NFILES buffer => -2
        "#;
    passes_with(script, |run| run.file("a", "123").file("b", "").file("d/e", ""));
}

#[test]
fn a_large_directory_is_listed_whole_and_in_order() {
    let names: Vec<_> = (0..1500).map(|number| format!("{number:04}")).collect();
    let run =
        names.iter().rev().fold(Run::program("l.x", program(LIST)), |run, name| run.file(name, ""));
    assert_eq!(run.args(["*.*"]).run().text(), names.join(" ") + " ");
}

#[test]
fn names_are_split_without_looking_at_the_drive() {
    passes(
        r#"
        _NAMECK "b:one/../two/Name.tar.gz", buffer => 0
        buffer => "B:\two\\0"
        buffer+67 => "Name.tar\0"
        buffer+86 => ".gz\0"
        _NAMECK "a*.*", buffer => 10
        buffer+67 => "a?????????????????\0.???\0"
        _NAMECK "a\", buffer => 0xff
        _NAMECK "a|b", buffer => -13
        _NAMECK "c:a", buffer => -15
        _NAMECK "f.", buffer => 0
        buffer+86 => ".\0"
        _NAMECK ".f", buffer => 8
        buffer+67 => "\0"
        buffer+86 => ".f\0"
        _NAMESTS "\\s*\a?.c", buffer => 0
        buffer => "\x01\0\\s*\\0"
        _NAMESTS "b:\d\LongFileName.c", buffer => 0
        buffer => "\0\x01\d\\0"
        buffer+67 => "LongFilec  Name\0"
        "#,
    );
}

#[test]
fn each_drive_has_its_own_directory_and_state() {
    let script = r#"
        _CHDIR "b:d" => 0
        _CURDRV => 0
        _OPEN "b:e", w 0 => 5
        _CHGDRV w 2 => 2
        _CHGDRV w 1 => 26
        _CURDRV => 1
        _OPEN "e", w 0 => 6
        _CREATE "f", w 0x20 => -19
        _DRVCTRL w 1 => 2
        _DRVCTRL w 0 => 10
        _DRVCTRL w 3 => -15
        _GETDPB w 2, buffer => 0
        buffer => "\x01\x01\0\0"
        buffer+30 => "\d\0"
        _DSKFRE w 1, buffer
        move.w buffer+4,d1
        mulu buffer,d1
        lsl.l #8,d1
        lsl.l #2,d1
        d0 => d1
        w (buffer+6) => 1024
        _DRVXCHG w 1, w 2 => 0
        _OPEN "a:\d\e", w 0 => 7
        _FFLUSH_SET w 0 => 1
        _FFLUSH_SET w -1 => 0
        _FFLUSH => 0
        "#;
    let other = Run::program("unused.r", [0]).file("d/e", "");
    passes_with(script, |run| run.setup(|setup| setup.read_only_drive('B', other.drive())));
}

#[test]
fn a_directory_becomes_a_drive_and_a_drive_a_directory() {
    let script = r#"
        _ASSIGN w 0, "a:", buffer => 0x40
        _ASSIGN w 0, "v:", buffer => -15
        _ASSIGN w 1, "v:", "none", w 0x50 => -3
        _ASSIGN w 1, "v:", "d", w 0x50 => 0
        _ASSIGN w 0, "v:", buffer => 0x50
        buffer => "A:\d\0"
        _OPEN "v:\e", w 0 => 5
        _OPEN "v:\..\d\e", w 0 => -13
        _ASSIGN w 4, "v:" => 0
        _OPEN "v:\e", w 0 => -15
        _ASSIGN w 1, "b:", "d", w 0x60 => 0
        _OPEN "d\f", w 0 => 6
        _OPEN "d\e", w 0 => -2
        _ASSIGN w 4, "b:" => 0
        _OPEN "d\e", w 0 => 7
        "#;
    let other = Run::program("unused.r", [0]).file("f", "");
    passes_with(script, |run| run.file("d/e", "").setup(|setup| setup.drive('B', other.drive())));
}

#[test]
fn a_search_that_is_crowded_out_says_so() {
    let source = r#"
        _FILES buffer, "*.*", w 0x20
        move.w #1024,d7
        1:
        _FILES buffer+64, "*.*", w 0x20
        dbra d7,1b
        _NFILES buffer"#;
    let run = x68kit_tests::Run::program("a.x", crate::script::program(source));
    let outcome = run.file("a", "").file("b", "").run();
    assert_eq!(
        outcome.notices,
        ["_NFILES ends a search early: too many others have been left unfinished"]
    );
}
