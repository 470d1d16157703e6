//! Machines with the IOCS alone, and with no firmware at all.

use x68kit_formats::Executable;
use x68kit_machine::config::Firmware;
use x68kit_machine::{Address, Ending, Machine, Setup};
use x68kit_tests::{Run, assemble};

const POWER_OFF: &str = "move.b #0,0xE8E00F; move.b #15,0xE8E00F; move.b #15,0xE8E00F; bra .";

fn on_iocs(source: &str) -> Run {
    Run::new(source).setup(|setup| setup.firmware(Firmware::Iocs))
}

fn long(machine: &Machine, address: u32) -> u32 {
    u32::from_be_bytes([0, 1, 2, 3].map(|it| machine.peek(Address(address + it)).unwrap()))
}

#[test]
fn the_iocs_alone_serves_its_calls_and_its_timer() {
    let source = format!(
        "here: move.l #here,0x8000; move.l sp,0x8004; move.w sr,0x800A
        moveq #0,d0; trap #15; move.b d0,text
        lea text,a1; moveq #0x21,d0; trap #15
        1: moveq #0x7F,d0; trap #15; cmp.w #3,d0; bcs 1b
        {POWER_OFF}
        text: .asciz \"?k\""
    );
    let outcome = on_iocs(&source).stdin("o").run();
    assert_eq!((outcome.text(), outcome.machine.screen_text()), ("ok".into(), "ok".into()));
    let [start, stack, sr] = [0x8000, 0x8004, 0x8008].map(|it| long(&outcome.machine, it));
    assert_eq!((start, stack, sr & 0xFF00), (0x2000, 0x2000, 0x2000));
    assert_eq!(long(&outcome.machine, 0x1800), 0, "DOS has no vectors");
}

#[test]
fn without_dos_a_dos_call_is_an_exception() {
    let Some(Ending::Crashed(crash)) = on_iocs("nop; .word 0xFF00").run().ending else {
        panic!("no crash")
    };
    assert_eq!((crash.vector, crash.pc), (11, Address(0x2002)));
}

#[test]
fn with_no_firmware_the_program_is_the_rom() {
    let source = format!(
        ".long 0x1000, 0xFF0008
        move.l sp,0x8000; lea handler(pc),a0; move.l a0,0xBC; trap #15
        handler: move.l 2(sp),0x8004; {POWER_OFF}"
    );
    let rom = Executable::detect_and_parse(b"a.x", &assemble(&source)).unwrap().text;
    let outcome = Run::program("rom.bin", rom).setup(|it| it.firmware(Firmware::None)).run();
    assert_eq!(outcome.ending, Some(Ending::Exited(0)));
    let [stack, trapped_at, vector] = [0x8000, 0x8004, 0x400].map(|it| long(&outcome.machine, it));
    assert_eq!((stack, trapped_at >> 8, vector), (0x1000, 0xFF00, 0));
}

#[test]
fn what_needs_more_firmware_is_refused() {
    for (setup, firmware, cause) in [
        (
            Setup::from_bytes("a.r", [0; 2]).arguments(["a"]),
            Firmware::Iocs,
            "only the firmware `dos`",
        ),
        (Setup::from_bytes("a.bat", "ECHO"), Firmware::Iocs, "not an X68000 program"),
        (
            Setup::from_bytes("a.r", vec![0; 1 << 20]).memory_megabytes(1),
            Firmware::Iocs,
            "memory is free",
        ),
        (Setup::from_bytes("a.bin", vec![0; 0x1_0001]), Firmware::None, "8 bytes to 64 KB"),
    ] {
        let refusal = setup.firmware(firmware).boot().err().unwrap().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
