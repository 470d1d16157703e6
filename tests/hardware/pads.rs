//! The kinds of pad, read as their drivers do.

use x68kit_machine::{Buttons, Event, InputEvent, Lever};
use x68kit_tests::Run;

use crate::guest::guest;

/// `high` and `low` set pin 8, and keep what the port then reads.
fn pad(kind: &str, buttons: Buttons, source: &str) -> Run {
    let source = format!(
        "   .macro high; move.b #9,0xe9a007; move.b (a1),(a2)+; .endm
            .macro low; move.b #8,0xe9a007; move.b (a1),(a2)+; .endm
            ori #0x700,sr; await_blanking; await_blanking; await_blanking
            lea 0xe9a001,a1; lea log,a2; {source}; move.l a2,a3; lea log,a2
         8: report_at b, (a2)+; cmpa.l a3,a2; bne.s 8b; bra.s 9f
         log: .space 32
         9:"
    );
    guest(&source).set("pad1", kind).input(1, InputEvent::Joystick { port: 0, buttons })
}

#[test]
fn a_standard_pad_sends_start_and_select_as_opposite_directions() {
    let read = |buttons| pad("standard", buttons, "low").run().longs();
    assert_eq!(read(Buttons::START | Buttons::C), [0xF3]);
    assert_eq!(read(Buttons::SELECT | Buttons::B), [0xBC]);
}

#[test]
fn a_six_button_pad_shows_its_further_buttons_on_the_third_pulse_since_it_rested() {
    let held = Buttons::UP | Buttons::C | Buttons::X | Buttons::START;
    let source = "high; await_blanking; low; high; low; high; low; high; low; high
                  low; high; await_blanking; low; high";
    let [low, high] = [0xB2, 0xBE];
    assert_eq!(
        pad("six-button", held, source).run().longs(),
        [high, low, high, low, high, 0xB0, 0xBB, 0xBF, high, low, high, low, high]
    );
}

#[test]
fn a_cyber_stick_sends_twelve_nibbles_by_handshake() {
    let source = "   move.b #9,0xe9a007; move.b #8,0xe9a007
                     .rept 6; .irp level,0,0x20
                  1: moveq #0x60,d0; and.b (a1),d0; cmp.b #\\level,d0; bne.s 1b
                     moveq #15,d0; and.b (a1),d0; move.b d0,(a2)+
                     .endr; .endr";
    let lever = |lever, position| Event::Lever { port: 0, lever, position };
    let run = pad("cyber-stick", Buttons::A | Buttons::Z | Buttons::DOWN, source)
        .input(1, lever(Lever::X, -0x6E))
        .input(1, lever(Lever::Throttle, 0x45));
    assert_eq!(run.run().longs(), [7, 0xB, 0xF, 1, 0xC, 8, 0xF, 2, 5, 0, 7, 0xF]);
}

#[test]
fn in_digital_mode_pin_8_chooses_between_its_stick_and_its_throttle() {
    let run = pad("cyber-stick-digital", Buttons::LEFT | Buttons::Y, "low; high")
        .input(1, Event::Lever { port: 0, lever: Lever::Throttle, position: 127 });
    assert_eq!(run.run().longs(), [0xFB, 0xDD]);
}
