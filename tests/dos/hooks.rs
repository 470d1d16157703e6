//! Resident programs that hook the IOCS beneath DOS. The counts of calls are those of Human68k 3.02.

use x68kit_machine::{Ending, InputEvent};
use x68kit_tests::Run;

use crate::batch::batch;
use crate::script::{passes_with, program};

/// A program that puts `handler` into a vector and stays. `old` is the address that was there.
fn resident(vector: u16, handler: &str) -> Vec<u8> {
    program(&format!(
        "_INTVCS w {vector}, hook\n move.l d0,old\n _KEEPPR 0x4000, w 0
        old: .long 0
        hook:\n {handler}"
    ))
}

const B_KEYINP: u16 = 0x100;
const B_PUTC: u16 = 0x120;
const CHAIN: &str = "move.l old,-(sp)\n rts";

/// Turns `a` into `X` on its way to the screen.
fn screen_filter() -> Vec<u8> {
    resident(B_PUTC, &format!("cmp.w #'a',d1\n bne 1f\n moveq #'X',d1\n 1: {CHAIN}"))
}

/// Turns the key `a` into `X`.
fn input_method() -> Vec<u8> {
    resident(
        B_KEYINP,
        "move.l old,a0\n jsr (a0)\n cmp.b #'a',d0\n bne 1f\n move.b #'X',d0\n 1: rts",
    )
}

fn typing(run: Run, codes: &[u8]) -> Run {
    let frames = (5..).step_by(5).zip(codes);
    frames.fold(run, |run, (frame, &code)| {
        let key = |down| InputEvent::Key { code, down };
        run.input(frame, key(true)).input(frame + 2, key(false))
    })
}

#[test]
fn all_console_output_passes_a_hook_on_b_putc_once() {
    let printer = program(
        "moveq #7,d3\n _PRINT \"a表\"\n _PUTCHAR w 'a'\n _INPOUT w 'a'\n _FPUTS \"ea\", w 2
        add.l d3,d0\n exit d0",
    );
    let run = batch("filter\necho banana\necho a> file\nprinter").file("filter.x", screen_filter());
    let outcome = run.file("printer.x", printer).run();
    assert_eq!(outcome.ending, Some(Ending::Exited(9)), "results and registers are kept");
    assert_eq!(outcome.stdout, b"bXnXnX\r\nX\x95\x5CXX");
    assert_eq!(outcome.stderr, b"eX");
    assert_eq!(outcome.machine.screen_text(), "bXnXnX\nX表XXeX");
    assert_eq!(outcome.file("file").unwrap(), b"a\r\n");
}

#[test]
fn the_host_still_gets_what_a_hook_draws_by_itself() {
    let outcome = batch("driver\necho text").file("driver.x", resident(B_PUTC, "rts")).run();
    assert_eq!((outcome.text(), outcome.machine.screen_text()), ("text\r\n".into(), String::new()));
}

#[test]
fn a_hook_may_call_dos_and_may_end_its_process() {
    let printing = resident(B_PUTC, &format!("_PUTCHAR w '.'\n {CHAIN}"));
    assert_eq!(batch("driver\necho a").file("driver.x", printing).run().text(), ".a.\r.\n");
    let ending =
        resident(B_PUTC, &format!("cmp.w #'!',d1\n bne 1f\n _EXIT\n 1: addq.w #1,d1\n {CHAIN}"));
    let run = batch("driver\nsay a!\nsay b").file("driver.x", ending);
    assert_eq!(run.run().text(), "bc");
}

#[test]
fn typed_keys_and_their_echo_pass_the_hooks() {
    const A: u8 = 0x1E;
    const S: u8 = 0x1F;
    const RETURN: u8 = 0x1D;
    let reader = program(
        "_GETC\n _FPUTC w d0, w 2\n move.b #9,buffer\n _GETS buffer\n _FPUTS buffer+2, w 2",
    );
    let run =
        batch("method\nfilter\nreader").file("method.x", input_method()).file("reader.x", reader);
    let upper_s = resident(B_PUTC, &format!("cmp.w #'s',d1\n bne 1f\n moveq #'S',d1\n 1: {CHAIN}"));
    let outcome = typing(run.file("filter.x", upper_s), &[A, S, A, RETURN]).run();
    assert_eq!((outcome.text(), &outcome.stderr[..]), ("SX\r\n".into(), &b"XSX"[..]));
}

#[test]
fn a_hook_supplies_keys_at_once_and_a_redirected_stdin_goes_past_it() {
    let script = r"
        _INTVCS w 0x100, take
        _INTVCS w 0x101, sense
        _KEYSNS => -1
        (counts) => 0x10001
        _INKEY => 'Q'
        (counts) => 0x10001
        _INKEY => 'f'
        w (counts+2) => 1
        done
        counts: .word 0, 0
        sense: addq.w #1,counts
        moveq #0,d0
        tst.w counts+2
        bne 1f
        move.l #0x11151,d0
        1: rts
        take: addq.w #1,counts+2
        move.l #0x1151,d0
        rts";
    passes_with(script, |run| run.stdin("f"));

    let reader = program("_GETC\n exit d0");
    let run = batch("method\nreader").file("method.x", input_method()).file("reader.x", reader);
    assert_eq!(run.stdin("a").run().ending, Some(Ending::Exited(b'a'.into())));
}
