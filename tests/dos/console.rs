//! Keys, line input, Ctrl-C and the screen.

use x68kit_machine::drives::FileSystem;
use x68kit_machine::{
    BufferedHost, Cycles, Ending, Host, InputEvent, InputSource, OutputError, StdinRead, Stream,
};
use x68kit_tests::Run;

use crate::script::{passes, passes_with, program};

const CTRL: u8 = 0x71;
const A: u8 = 0x1E;
const B: u8 = 0x2E;
const C: u8 = 0x2C;
const U: u8 = 0x17;
const BACKSPACE: u8 = 0x0F;
const RETURN: u8 = 0x1D;
const LEFT: u8 = 0x3B;
const UP: u8 = 0x3C;
const RIGHT: u8 = 0x3D;
const F1: u8 = 0x63;

/// Presses each chord, slowly enough for a script to print its checks, and too briefly to repeat.
fn typing(mut run: Run, chords: &[&[u8]]) -> Run {
    for (index, chord) in (1..).zip(chords) {
        for (frame, down) in [(40 * index, true), (40 * index + 15, false)] {
            run = chord
                .iter()
                .fold(run, |run, &code| run.input(frame, InputEvent::Key { code, down }));
        }
    }
    run
}

#[test]
fn a_line_is_edited_echoed_and_kept_within_its_buffer() {
    let script = r#"
        move.b #2,buffer
        _KFLUSH w 0x0a, buffer => 2
        buffer => "\x02\x02bc\0"
        "#;
    let keys: &[&[u8]] = &[&[A], &[CTRL, U], &[B], &[A], &[BACKSPACE], &[C], &[A], &[RETURN]];
    let outcome = passes_with(script, |run| typing(run, keys));
    assert_eq!(outcome.text(), "a\x08 \x08ba\x08 \x08c\r\n");
}

#[test]
fn arrows_move_within_the_line_and_recall_the_last() {
    let script = "move.b #9,buffer\n _GETS buffer\n _GETS buffer";
    let keys: &[&[u8]] =
        &[&[RIGHT], &[A], &[C], &[LEFT], &[B], &[RETURN], &[UP], &[LEFT], &[BACKSPACE], &[RETURN]];
    let screen = passes_with(script, |run| typing(run, keys)).machine.screen_text();
    assert_eq!(screen.lines().take(2).collect::<Vec<_>>(), ["abc", "ac"]);
}

#[test]
fn a_cooked_read_gives_a_line_in_parts_and_a_raw_one_a_key() {
    let script = r#"
        _READ w 0, buffer, 3 => 3
        _READ w 0, buffer+3, 9 => 1
        buffer => "ab\r\n\0"
        _IOCTRL w 1, w 0, w 0x20
        _READ w 0, buffer, 9 => 1
        buffer => "\rb"
        "#;
    passes_with(script, |run| typing(run, &[&[A], &[B], &[RETURN], &[RETURN]]));
}

#[test]
fn keys_are_polled_awaited_and_expanded() {
    let script = r#"
        _KEYSNS => 0
        _INPOUT w 0xff => 0
        _KEYCTRL w 1 => 0
        _FNCKEY w 0x101, "\xfelabel  xy" => 0
        _FNCKEY w 0, buffer => 0
        buffer+8 => "xy\0"
        _GETCHAR => 0x61
        _INKEY => 3
        _GETC => 0x78
        _KEYSNS => -1
        _INPOUT w 0xfe => 0x79
        _KEYCTRL w 1 => 0x79
        _KEYCTRL w 0 => 0x79
        _BREAKCK w 2 => 2
        _GETC => 3
        _KEYCTRL w 2 => 2
        "#;
    let outcome = passes_with(script, |run| typing(run, &[&[A], &[CTRL, C], &[F1], &[CTRL, C]]));
    assert_eq!(outcome.text(), "a");
}

#[test]
fn ctrl_c_ends_a_program_that_reads_or_prints() {
    for script in [
        "_GETC",
        "move.b #9,buffer\n _GETS buffer",
        "1:\n _PRINT \"\"\n _KEYSNS\n bra 1b",
        "1:\n _PRINT \"\"\n bra 1b",
    ] {
        let outcome = typing(Run::program("a.x", program(script)), &[&[CTRL, C]]).run();
        assert_eq!(
            (outcome.ending, &outcome.stdout[..]),
            (Some(Ending::Exited(130)), &b"^C\r\n"[..]),
            "{script}"
        );
    }
}

#[test]
fn ctrl_c_goes_to_the_programs_handler() {
    let script = "
        _INTVCS w 0xfff1, handler
        _GETC
        exit #1
        handler: supervisor
        d0 => 0x6800
        ";
    passes_with(script, |run| typing(run, &[&[CTRL, C]]));
}

#[test]
fn piped_input_is_data_and_its_end_stops_a_program_that_needs_more() {
    let script = r#"
        move.b #9,buffer
        _KFLUSH w 8 => 3
        _GETS buffer => 2
        _GETSS buffer => 4
        buffer+2 => "last\0"
        _GETCHAR => 0x1a
        _GETCHAR
        "#;
    let outcome = Run::program("a.x", program(script)).stdin("\x03ab\nlast").run();
    crate::script::verify(script, &outcome);
    assert_eq!((outcome.ending, outcome.stdout), (Some(Ending::Starved), Vec::new()));
}

#[test]
fn conctrl_reaches_the_iocs_and_remembers_its_modes() {
    let outcome = passes(
        r#"
        _CONCTRL w 16, w 5 => 0
        _CONCTRL w 16, w -1 => 5
        moveq #-1,d1
        iocs 0x10
        d0 => 12
        _CONCTRL w 16, w 0 => 5
        _CONCTRL w 15, w 0, w 32 => -1
        _CONCTRL w 14, w 3 => 0
        _CONCTRL w 14, w -1 => 3
        _CONCTRL w 15, w 0, w 32 => 0
        _CONCTRL w 3, w 4, w 9
        _CONCTRL w 1, "hi"
        _CONCTRL w 8, w 2
        _CONCTRL w 0, w 0x21
        _CONCTRL w 3, w -1, w -1 => 0x90009
        _CONCTRL w 2, w 1 => 3
        _CONCTRL w 2, w -1 => 1
        _CONCTRL w 19 => -1
        "#,
    );
    let screen = outcome.machine.screen_text();
    assert!(screen.lines().nth(9).unwrap().starts_with("    hi  !"), "{screen}");
}

/// A person at a terminal, who types one burst of keys each time that the guest waits.
struct Terminal(BufferedHost, Vec<&'static [u8]>);

impl Host for Terminal {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), OutputError> {
        self.0.write(stream, bytes)
    }

    fn is_terminal(&self, stream: Stream) -> bool {
        stream == Stream::Stderr
    }

    fn input_source(&self) -> InputSource {
        InputSource::Terminal
    }

    fn read_stdin(&mut self, wait: bool) -> StdinRead {
        if wait { StdinRead::Bytes(self.1.remove(0).to_vec()) } else { StdinRead::NotYet }
    }

    fn notice(&mut self, text: &str) {
        self.0.notice(text);
    }

    fn files(&mut self) -> &mut dyn FileSystem {
        self.0.files()
    }
}

#[test]
fn a_terminal_edits_beside_a_redirected_stdout_until_ctrl_d() {
    let copy =
        "1:\n _READ w 0, buffer, 99\n move.l d0,d1\n _WRITE w 1, buffer, d1\n tst.l d1\n bne 1b";
    let (mut machine, host, _drive) = Run::program("cat.x", program(copy)).boot();
    let mut host = Terminal(host, vec![b"a\x95", b"\x5Cc\x1B[D", b"\x08b\r", b"\x1B[C", b"\x04"]);
    assert_eq!(machine.run(&mut host, Cycles(1_000_000)), Some(Ending::Exited(0)));
    assert_eq!(host.0.stdout(), b"abc\r\n");
    assert!(host.0.stderr().starts_with(b"a\x95\x5Cc\x08"), "the echo goes to the terminal");
    assert!(host.1.is_empty(), "the right arrow is not Ctrl-D");
}
