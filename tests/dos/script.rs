//! A shorthand for guests that make DOS calls and check what comes of them.
//!
//! A script is assembly source with two more kinds of line:
//!
//! - `_OPEN "a.txt", w 0` makes a call. An argument is a string, a long, or with `w` a word.
//! - `LEFT => RIGHT` checks a value, and the test fails unless that line is reached and holds.
//!   LEFT is a call, for its result, or an operand; `b` and `w` read a byte or a word. If RIGHT is
//!   a string, LEFT is the address of text that must start with it; `\0` marks its end.
//!
//! An operand is a number or a label unless it names a register or has parentheses. In strings,
//! `\` is itself but for `\0`, `\r`, `\n` and `\xNN`. `buffer` is 1,024 bytes to work in.

use std::collections::BTreeSet;
use std::fmt::Write;

use x68kit_formats::sjis;
use x68kit_machine::Ending;
use x68kit_tests::{Outcome, Run, assemble};

/// Names from `$FF00`, `$FF80`, `$FFAA` and `$FFF0` up, with `-` for a gap.
const NUMBERS: [(u8, &str); 4] = [
    (
        0x00,
        "EXIT GETCHAR PUTCHAR COMINP COMOUT PRNOUT INPOUT INKEY GETC PRINT GETS KEYSNS KFLUSH
        FFLUSH CHGDRV DRVCTRL CONSNS PRNSNS CINSNS COUTSNS - - - FATCHK HENDSP CURDRV GETSS FGETC
        FGETS FPUTC FPUTS ALLCLOSE SUPER FNCKEY KNJCTRL CONCTRL KEYCTRL INTVCS PSPSET GETTIM2
        SETTIM2 NAMESTS GETDATE SETDATE GETTIME SETTIME VERIFY DUP0 VERNUM KEEPPR GETDPB BREAKCK
        DRVXCHG INTVCG DSKFRE NAMECK - MKDIR RMDIR CHDIR CREATE OPEN CLOSE READ WRITE DELETE SEEK
        CHMOD IOCTRL DUP DUP2 CURDIR MALLOC MFREE SETBLOCK EXEC EXIT2 WAIT FILES NFILES
        V2_SETPDB V2_GETPDB V2_SETENV V2_GETENV",
    ),
    (
        0x80,
        "SETPDB GETPDB SETENV GETENV VERIFYG COMMON RENAME FILEDATE MALLOC2 - MAKETMP NEWFILE
        LOCK - - ASSIGN MALLOC3",
    ),
    (0xAA, "FFLUSH_SET OS_PATCH GET_FCB_ADR S_MALLOC S_MFREE S_PROCESS"),
    (
        0xF0,
        "EXITVC CTRLVC ERRJVC DISKRED DISKWRT INDOSFLG SUPER_JSR BUS_ERR OPEN_PR KILL_PR GET_PR
        SUSPEND_PR SLEEP_PR SEND_PR TIME_PR CHANGE_PR",
    ),
];

/// A check writes this to stderr: the line's number, the expected value, and what was found.
const RECORD_SIZE: usize = 128;

/// `shrink` gives back all memory but 256 KB, and `done` ends the script before its subroutines.
const PROLOGUE: &str = "
    .macro shrink
    dos 0x81
    pea 0x40000
    move.l d0,-(sp)
    dos 0x4a,8
    .endm
    .macro done
    exit
    .endm
    .macro send_record line
    move.l #\\line,record
    move.l d0,-(sp)
    pea 128
    pea record
    move.w #2,-(sp)
    dos 0x40,10
    move.l (sp)+,d0
    .endm
    .lcomm record,128
    .lcomm buffer,1024
";

fn call_number(name: &str) -> usize {
    let in_run = |(first, names): &(u8, &str)| {
        Some(usize::from(*first) + names.split_whitespace().position(|known| known == name)?)
    };
    NUMBERS.iter().find_map(in_run).unwrap_or_else(|| panic!("no call is named {name}"))
}

fn string(text: &str) -> Option<Vec<u8>> {
    let text = text.strip_prefix('"')?.strip_suffix('"')?;
    let text =
        sjis::encode(&text.replace("\\0", "\0").replace("\\r", "\r").replace("\\n", "\n")).unwrap();
    let (mut bytes, mut rest) = (Vec::new(), &text[..]);
    while let [first, others @ ..] = rest {
        let escape = rest.strip_prefix(b"\\x").and_then(|digits| digits.get(..2));
        let code =
            escape.and_then(|digits| u8::from_str_radix(str::from_utf8(digits).ok()?, 16).ok());
        bytes.push(code.unwrap_or(*first));
        rest = if code.is_some() { &rest[4..] } else { others };
    }
    Some(bytes)
}

/// The size and the assembler's form of an operand.
fn operand(text: &str) -> (char, String) {
    let (size, text) = match text.split_once(' ') {
        Some(("b", rest)) => ('b', rest),
        Some(("w", rest)) => ('w', rest),
        _ => ('l', text),
    };
    let is_register = matches!(text.as_bytes(), [b'a' | b'd', b'0'..=b'7'] | b"sp" | b"sr");
    (size, if is_register || text.contains('(') { text.to_owned() } else { format!("#{text}") })
}

fn call(text: &str) -> String {
    let (name, arguments) = text.split_once(' ').unwrap_or((text, ""));
    let (mut source, mut pushed) = (String::new(), 0);
    for argument in arguments.rsplit(", ").filter(|argument| !argument.is_empty()) {
        let (size, operand) = operand(argument.trim());
        pushed += if size == 'l' { 4 } else { 2 };
        match string(argument.trim()) {
            Some(bytes) => {
                let bytes = bytes
                    .iter()
                    .map(u8::to_string)
                    .chain(["0".into()])
                    .collect::<Vec<_>>()
                    .join(",");
                writeln!(
                    source,
                    ".pushsection .data\n99: .byte {bytes}\n.even\n.popsection\npea 99b"
                )
            }
            None => writeln!(source, "move.{size} {operand},-(sp)"),
        }
        .unwrap();
    }
    format!("{source}dos {},{pushed}", call_number(name))
}

fn check(number: usize, left: &str, right: &str) -> String {
    let (before, left) =
        left.strip_prefix('_').map_or((String::new(), left), |text| (call(text), "d0"));
    let (size, left) = operand(left);
    let store = if let Some(text) = string(right) {
        let copies = (0..text.len()).map(|offset| format!("move.b (a0)+,record+8+{offset}"));
        let copies = copies.collect::<Vec<_>>().join("\n");
        format!("move.l a0,record\nmove.l {left},a0\n{copies}\nmove.l record,a0")
    } else {
        let offset = 12 - "bw l".find(size).unwrap() - 1;
        format!(
            "clr.l record+8\nmove.{size} {left},record+{offset}\nmove.l {},record+4",
            operand(right).1
        )
    };
    format!("{before}\n{store}\nsend_record {number}")
}

/// A script as a .X file.
pub(crate) fn program(script: &str) -> Vec<u8> {
    let translate = |(number, line): (usize, &str)| match line.trim().split_once(" => ") {
        Some((left, right)) => check(number, left.trim(), right.trim()),
        None => line.trim().strip_prefix('_').map_or(line.to_owned(), call),
    };
    let lines: Vec<_> = script.lines().enumerate().map(translate).collect();
    assemble(&format!("{PROLOGUE}\n{}\ndone", lines.join("\n")))
}

/// Runs a script as `TEST.X` on an empty drive.
#[track_caller]
pub(crate) fn passes(script: &str) -> Outcome {
    passes_with(script, |run| run)
}

/// Runs a script, which must exit with 0, in surroundings that `prepare` sets up.
#[track_caller]
pub(crate) fn passes_with(script: &str, prepare: impl FnOnce(Run) -> Run) -> Outcome {
    let outcome = prepare(Run::program("TEST.X", program(script))).run();
    verify(script, &outcome);
    assert_eq!(outcome.ending, Some(Ending::Exited(0)));
    outcome
}

/// Compares what the checks of `script` have found with what they expect.
#[track_caller]
pub(crate) fn verify(script: &str, outcome: &Outcome) {
    let lines: Vec<_> = script.lines().map(str::trim).collect();
    let mut unreached: BTreeSet<_> =
        (0..lines.len()).filter(|&it| lines[it].contains(" => ")).collect();
    let mut faults = Vec::new();
    for record in outcome.stderr.chunks(RECORD_SIZE) {
        let [number, expected, found] =
            [0, 1, 2].map(|it| i32::from_be_bytes(record.as_chunks().0[it]));
        let line = lines[number as usize];
        unreached.remove(&(number as usize));
        match string(line.split_once(" => ").unwrap().1.trim()) {
            Some(text) if !record[8..].starts_with(&text) => {
                faults.push(format!(
                    "{line}: found \"{}\"",
                    record[8..][..text.len()].escape_ascii()
                ));
            }
            None if found != expected => {
                faults.push(format!("{line}: found {found} (${found:x}), not ${expected:x}"));
            }
            _ => {}
        }
    }
    faults.extend(
        unreached.first().map(|&it| format!("{}: not reached; {:?}", lines[it], outcome.ending)),
    );
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

#[test]
#[should_panic(expected = "_VERNUM => 1: found 909640450")]
fn a_check_that_does_not_hold_fails_its_test() {
    passes("_VERNUM => 1");
}
