//! Batch files.

use x68kit_formats::sjis;
use x68kit_machine::{BufferedHost, Ending, Setup};
use x68kit_tests::{Outcome, Run};

use crate::script::program;

/// Exits with the digit that its command line starts with.
const EXIT: &[u8] = b"\x70\x0F\xC0\x2A\x00\x01\x3F\x00\xFF\x4C";
/// Prints its command line.
const SAY: &[u8] = b"\x48\x6A\x00\x01\xFF\x09\xFF\x00";

pub(crate) fn batch(text: &str) -> Run {
    Run::program("T.BAT", sjis::encode(text).unwrap()).file("code.r", EXIT).file("say.r", SAY)
}

/// The lines printed, joined by `/`, by a run in which nothing went wrong.
#[track_caller]
pub(crate) fn lines(outcome: &Outcome) -> String {
    assert_eq!(outcome.notices, [""; 0]);
    outcome.text().lines().collect::<Vec<_>>().join("/")
}

#[test]
fn line_ends_and_byte_order_marks_make_no_difference() {
    let text = "@ECHO OFF\nrem a > b | c\n\n  goto 表\necho no\n:表 \n\tEcho ポ|| say x";
    let utf16: Vec<u8> =
        format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let sjis = |text: &str| sjis::encode(text).unwrap();
    for file in [
        sjis(text),
        sjis(&format!("{}\r\n\x1Aecho no", text.replace('\n', "\r\n"))),
        sjis(&format!("{}\x1A", text.replace('\n', "\r"))),
        format!("\u{FEFF}{text}\n").into_bytes(),
        text.into(),
        text.replace('ポ', "ホ\u{309A}").into(),
        utf16,
    ] {
        assert_eq!(lines(&Run::program("t.bat", file).file("say.r", SAY).run()), "ポ/x");
    }
}

#[test]
fn parameters_and_variables_are_replaced() {
    let text = "set A=one\nset B two\necho %A%%B% %unset% 5%% %1 %2 [%3]\nshift\necho %1\nset A=\nset\necho.\n\
                path a:\\x;%PATH%\npath";
    let expected = "onetwo %unset% 5% p \"q r\" []/\"q r\"/path=A:\\/B=two//path=a:\\x;A:\\";
    assert_eq!(lines(&batch(text).args(["p", "q r"]).run()), expected);
}

#[test]
fn conditions_and_loops_choose_what_runs() {
    let text = "code 3
        for %%n in (2 3 4) do if errorlevel %%n echo level %%n
        for %%n in (2 3 4) do if exitcode %%n echo code %%n
        if exist *.r if not exist none echo exists
        if not exist code.r echo no > made
        if exist made echo no
        for %%f in (*.r d\\*.*) do echo %%f
        :again
        if \"%1\" == \"\" goto end
        if not %1==b echo %1
        shift
        goto again
        :END
        code 0";
    let outcome = batch(text).file("d/e", "").args(["a", "b", "B"]).run();
    assert_eq!(lines(&outcome), "level 2/level 3/code 3/exists/code.r/say.r/e/a/B");
}

#[test]
fn programs_are_found_on_the_path_and_the_last_gives_the_status() {
    let run = batch("path=a:\\none;a:\\bin\ncd work\nother 5\necho done")
        .file("bin/OTHER.R", EXIT)
        .file("work/a", "");
    assert_eq!(run.run().ending, Some(Ending::Exited(5)));
    assert_eq!(batch("exit 6\ncode 1").run().ending, Some(Ending::Exited(6)));
}

#[test]
fn streams_are_redirected_and_piped() {
    let upper =
        program("1:\n _FGETC w 0\n tst.l d0\n bmi 2f\n bclr #5,d0\n _PUTCHAR w d0\n bra 1b\n 2:");
    let text = "say one>out\n>>out say two\nupper <out\nsay three | upper | upper >> old\nsay \"a|b>c\" > nul\nsay '>'";
    let outcome = batch(text).file("upper.x", upper).file("old", "old\x1A").run();
    assert_eq!(lines(&outcome), "ONETWO'>'");
    assert_eq!(outcome.file("old").unwrap(), b"oldTHREE");
    assert_eq!(std::fs::read_dir(outcome.drive.path()).unwrap().count(), 5, "no pipe is left");
}

#[test]
fn a_driver_stays_resident_from_line_to_line() {
    let driver =
        program("_INTVCS w 0x23, handler\n _KEEPPR 0x100, w 0\n handler: moveq #9,d0\n rte");
    let run = batch("driver\nclient")
        .file("driver.x", driver)
        .file("client.x", program("trap #3\n exit d0"));
    assert_eq!(run.run().ending, Some(Ending::Exited(9)));
}

#[test]
fn only_a_called_batch_file_returns() {
    let run = batch("call inner a > out\ntype out\ncommand inner b\ninner c\necho no")
        .file("inner.bat", "echo %0 %1");
    assert_eq!(lines(&run.run()), "inner a/inner b/inner c");
}

#[test]
fn files_are_managed_and_lines_echoed() {
    let text = "md d\ncopy *.t d\ncopy /b a.t+b.t c\nren d\\a.t z\ndel /y *.t\nmd e\nrd e\ntype c d\\z\n\
                echo on\ncd d\n@cd\necho off\npause key\ndir z";
    let outcome = batch(text).file("a.t", "a\n").file("b.t", "b\n").stdin("").run();
    let printed = lines(&outcome);
    assert!(
        printed
            .starts_with("a/b/a/A>cd d/A:\\d/A>echo off/key/z                               2  "),
        "{printed}"
    );
    assert_eq!((outcome.file("a.t"), outcome.file("d/b.t")), (None, Some(b"b\n".to_vec())));
}

#[test]
fn each_mistake_is_named_with_its_line() {
    for (line, message, status) in [
        ("nothing here", "nothing: command not found", 127),
        ("bad", "bad: the file is empty", 126),
        ("goto away", "away: no such label", 1),
        ("say < none", "none: file not found", 1),
        ("say >", "a redirection lacks its file name", 1),
        ("cd none", "none: directory not found", 1),
        ("q:", "q:: no such drive", 1),
        ("for x", "expected FOR %%v IN (items) DO command", 1),
        ("screen 2", "expected SCREEN 0,0 to 0,1 or 1,0 to 1,3", 1),
    ] {
        let outcome = batch(&format!("rem\r\n{line}")).file("bad.x", "").run();
        assert_eq!(outcome.notices, [format!("T.BAT:2: {message}")]);
        assert_eq!(outcome.ending, Some(Ending::Exited(status)), "{line}");
    }
    let refusal = Setup::from_bytes("a.bat", EXIT).boot().err().unwrap().to_string();
    assert!(refusal.ends_with("is not text"), "{refusal}");
}

#[test]
fn a_character_that_shift_jis_lacks_may_be_shown_but_names_no_file() {
    let text = "rem é\r\necho\u{A0}é\r\n\r\necho 完了>メモ\r\necho é > a\r\ndel café";
    let outcome = Run::program("t.bat", text).file("cafe", "kept").run();
    assert_eq!(outcome.notices, [5, 6].map(|line| format!("t.bat:{line}: Shift-JIS has no 'é'")));
    assert_eq!(sjis::decode(&outcome.stdout), "〓\r\n");
    assert_eq!(outcome.file("メモ"), sjis::encode("完了\r\n").ok());
    assert_eq!(outcome.file("cafe").unwrap(), b"kept");
}

#[test]
fn a_file_that_fits_both_encodings_is_shift_jis_and_the_user_is_told() {
    let outcome = batch("type ﾃｷ.SP").file("ﾃｷ.SP", "found").run();
    assert_eq!(outcome.text(), "found");
    assert!(outcome.notices[0].starts_with("T.BAT is read as Shift-JIS, but may be UTF-8"));
    assert_eq!(lines(&Run::program("t.bat", "rem café\necho a").run()), "a");
}

#[test]
fn if_and_for_govern_the_rest_of_their_line() {
    let copier = program("1:\n _FGETC w 0\n tst.l d0\n bmi 2f\n _PUTCHAR w d0\n bra 1b\n 2:");
    let text = "if a==b echo no|| del kept\nif a==b echo no| cat\n\
                for %%n in (1 2 3) do if not %%n==2 echo %%n| cat|| echo z\n\
                echo in| for %%n in (1) do cat";
    let outcome = batch(text).file("cat.x", copier).file("kept", "").stdin("host").run();
    assert_eq!(lines(&outcome), "1/z/3/z/in");
    assert!(outcome.file("kept").is_some());
}

#[test]
fn a_pipe_that_cannot_be_made_ends_its_line() {
    let outcome = batch("temp=a:\\none\necho a| say ran").stdin("host").run();
    assert_eq!(outcome.notices, ["T.BAT:2: the file for a pipe: directory not found"]);
    assert_eq!((outcome.ending, &outcome.stdout[..]), (Some(Ending::Exited(1)), &b""[..]));
}

#[test]
fn goto_finds_the_first_label_of_a_name_and_keeps_the_line_numbers() {
    let outcome = batch("goto B\n:a\necho no\n:b x\nnothing\ngoto c\n:b\necho no\n:c").run();
    assert_eq!(outcome.notices, ["T.BAT:5: nothing: command not found"]);
    assert_eq!(outcome.stdout, b"");
}

#[test]
fn the_first_program_is_found_on_a_path_that_the_user_gives() {
    let run = Run::with_setup(Setup::new("other")).env("path", r"a:\none;a:\bin\").args(["5"]);
    assert_eq!(run.file("bin/OTHER.R", EXIT).run().ending, Some(Ending::Exited(5)));
}

#[test]
fn a_program_that_reads_keys_gets_the_same_from_either_line_end() {
    let keys = "1:\n _KEYSNS\n _GETC\n cmp.b #0x1A,d0\n beq 2f\n _PUTCHAR w d0\n bra 1b\n 2:";
    for typed in ["a\n\nb\n", "a\r\n\r\nb\r\n"] {
        let outcome = Run::program("k.x", program(keys)).stdin(typed).run();
        assert_eq!(outcome.text(), "a\r\n\r\nb\r\n");
    }
}

#[test]
fn a_file_that_is_too_large_is_refused_and_not_cut_short() {
    for (line, status) in [("type big.bat", 1), ("big.bat", 126)] {
        let run = batch(line);
        let file = std::fs::File::create(run.drive().join("big.bat")).unwrap();
        file.set_len((32 << 20) + 1).unwrap();
        let outcome = run.run();
        assert_eq!(outcome.notices, ["T.BAT:1: big.bat: it is larger than 32 MB"]);
        assert_eq!(outcome.ending, Some(Ending::Exited(status)));
    }
}

#[test]
fn endless_batch_files_meet_a_limit() {
    assert_eq!(batch(":a\ngoto a").max_cycles(5_000_000).run().ending, None);
    let outcome = batch("call r").file("r.bat", "call r").run();
    assert_eq!(
        outcome.notices,
        ["r.bat:1: r: more than 16 batch files cannot run inside each other"]
    );
    let outcome = batch("command r").file("r.bat", "command r").run();
    assert_eq!(outcome.notices[1], "r.bat:1: command: too many programs run inside each other");
    let outcome = batch(":a\nnothing\ngoto a").max_cycles(20_000_000).run();
    assert_eq!(outcome.notices.len(), BufferedHost::MAX_NOTICES);
}
