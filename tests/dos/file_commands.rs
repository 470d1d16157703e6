//! `COPY`, `DEL`, `REN`, `TYPE` and `DIR`. The questions, the switches and the names that wildcards
//! make are those of COMMAND.X 3.00.

use x68kit_machine::{Ending, InputEvent};
use x68kit_tests::{Outcome, Run};

use crate::batch::{batch, lines};
use crate::script::program;

/// A batch file beside `a.t`, `long.t` and `d/e`.
fn with_files(text: &str) -> Run {
    batch(text).file("a.t", "a\x1A").file("long.t", "long").file("d/e", "e")
}

/// Which of those three are left.
fn left(outcome: &Outcome) -> String {
    let names = ["a.t", "long.t", "d/e"].into_iter().filter(|name| outcome.file(name).is_some());
    names.collect::<Vec<_>>().join(" ")
}

#[test]
fn del_asks_for_a_wildcard_or_a_directory() {
    for (line, stdin, expected) in [
        ("del a.t", "n\n", "long.t d/e"),
        ("del *.t", "n\r\n", "a.t long.t d/e"),
        ("del *.t", "Yes\n", "d/e"),
        ("del *.t -y", "n\n", "d/e"),
        ("del d", "y", "a.t long.t"),
        ("del d\\", "no", "a.t long.t d/e"),
        ("del /q *.t", "n\ny\n", "a.t d/e"),
        ("del /q *.t", "yn", "long.t d/e"),
        ("echo Y| del *.*", "n\n", "d/e"),
    ] {
        let outcome = with_files(line).stdin(stdin).run();
        assert_eq!((lines(&outcome), left(&outcome)), (String::new(), expected.into()), "{line}");
    }
}

#[test]
fn del_takes_its_answer_from_the_keyboard() {
    const X: u8 = 0x2B;
    const Y: u8 = 0x16;
    let key = |code| InputEvent::Key { code, down: true };
    let outcome = with_files("del *.t").input(5, key(X)).input(10, key(Y)).run();
    assert_eq!(lines(&outcome), r"Delete A:\*.t? <Y/N> y");
    assert_eq!(left(&outcome), "d/e");
}

#[test]
fn with_no_answer_del_takes_some_files_but_never_all_and_leaves_stdin_alone() {
    let reader = program("_FGETC w 0\n exit d0");
    let outcome = with_files("del *.t\nread").file("read.x", reader).stdin("name\n").run();
    assert_eq!((left(&outcome), outcome.ending), ("d/e".into(), Some(Ending::Exited(b'n'.into()))));
    for line in ["del *.*", "del .", "del ????.?", "del d", "del /q *.t"] {
        let outcome = with_files(line).stdin("yesterday\n").run();
        assert!(outcome.notices[0].contains("stdin has no Y or N"), "{line}");
        assert_eq!(
            (left(&outcome), outcome.ending),
            ("a.t long.t d/e".into(), Some(Ending::Exited(1)))
        );
    }
}

#[test]
fn a_wildcard_takes_only_what_it_names() {
    let kept = ["thesis.docx", "Makefile", "new.c"];
    let run = batch("del /y *.doc\ndel /y *.docx\ndel /y *_old.c").file("junk.doc", "");
    let outcome = kept.iter().fold(run, |run, name| run.file(name, "")).run();
    assert_eq!(
        outcome.notices,
        ["T.BAT:2: *.docx: bad file name", "T.BAT:3: *_old.c: bad file name"]
    );
    assert!(outcome.file("junk.doc").is_none() && kept.iter().all(|it| outcome.file(it).is_some()));
}

#[test]
fn copy_and_ren_make_their_targets_names() {
    for (line, name, contents) in [
        ("copy *.t *.bak", "long.bak", "long"),
        ("copy *.t x*.b?", "xong.b", "long"),
        ("copy *.t all", "all", "a\x1Along"),
        ("copy /b/v long.t+a.t *.j", "long.j", "longa\x1A"),
        ("copy a.t+long.t d", "d/a.t", "a\x1Along"),
        ("copy d\\e+long.t", "e", "elong"),
        ("copy d", "e", "e"),
        ("copy nul long.t", "long.t", ""),
        ("type nul > long.t", "long.t", ""),
        ("copy /q *.t d", "d/long.t", "long"),
        ("ren *.t *.doc", "long.doc", "long"),
        ("ren l*.t q?z*.*", "qozg.t", "long"),
        ("ren d\\* *.x", "d/e.x", "e"),
        ("ren /q *.t b.t", "b.t", "long"),
    ] {
        let outcome = with_files(line).stdin("n\ny\n").run();
        assert_eq!(lines(&outcome), "", "{line}");
        assert_eq!(outcome.file(name), Some(contents.into()), "{line}");
    }
}

#[test]
fn what_cannot_be_obeyed_is_refused_and_changes_nothing() {
    for (line, message) in [
        ("del /p a.t", "/P: no such switch; this command has /Q /Y"),
        ("del /?", "/?: no such switch; this command has /Q /Y"),
        ("del /q /y *.t", "expected /Q or /Y, and not both"),
        ("rd /s d", "/S: no such switch; this command has none"),
        ("copy /a long.t a.t", "/A: no such switch; this command has /B /Q /V"),
        ("copy a.t+long.t", "a.t: it is both a source and the target"),
        ("copy long.t+a.t A.T", "a.t: it is both a source and the target"),
        ("copy long.t+none a.t", "none: file not found"),
        ("copy con a.t", "con: of the devices, only NUL can be read here"),
        ("ren l*.t a.*", "long.t: cannot rename"),
    ] {
        let outcome = with_files(line).stdin("y\n").run();
        assert_eq!(outcome.notices, [format!("T.BAT:1: {message}")]);
        assert_eq!(outcome.ending, Some(Ending::Exited(1)), "{line}");
        assert_eq!(left(&outcome), "a.t long.t d/e", "{line}");
        assert_eq!(outcome.file("a.t").unwrap(), b"a\x1A", "{line}");
    }
}

#[test]
fn dir_sorts_and_type_pages() {
    let listed = lines(&with_files("dir /w /lr *.t").file("b.t", "bbb").run());
    assert_eq!(listed.split_whitespace().collect::<Vec<_>>(), ["long.t", "b.t", "a.t"]);
    let paged = || batch("type /p text").file("text", "x\n".repeat(31));
    assert_eq!(paged().frames(5).run().stdout.len(), 60);
    assert_eq!(paged().stdin("").run().text().len(), 62);
}

#[test]
fn a_name_that_has_an_alias_is_answered_with_it() {
    let opener = program("_OPEN \"INDEX.HTML\", w 0");
    let run =
        batch("type \"a very long file name.text\"\nopen\ntype other.html").file("open.x", opener);
    let notices = run.file("a very long file name.text", "").file("index.html", "").run().notices;
    let hints: Vec<_> =
        notices.iter().filter_map(|it| it.split_once("; use its alias, ")).collect();
    assert_eq!(
        hints,
        [
            ("Human68k cannot spell a very long file name.text", "a_very_long~SNJFXR.te~"),
            ("Human68k cannot spell INDEX.HTML", "index~9ETQMV.ht~"),
        ]
    );
}
