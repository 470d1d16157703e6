//! The keyboard, the joysticks and the mouse, read from their chips.

use x68kit_machine::{Buttons, InputEvent, MouseButton};

use crate::guest::guest;

const A: u8 = 0x1E;
const SHIFT: u8 = 0x70;

fn key(code: u8, down: bool) -> InputEvent {
    InputEvent::Key { code, down }
}

/// Reports each byte from the keyboard for `frames` frames, through the receive interrupt.
fn key_logger(setup: &str, frames: u32) -> String {
    format!(
        "   move.l #received,0x4c*4; lea log,a3; {setup}; move.w #{frames},d6
         1: await_blanking; dbra d6,1b
            lea log,a2
         2: cmpa.l a3,a2; beq 3f; report_at b, (a2)+; bra.s 2b
         received: move.b UDR,(a3)+; rte
         log: .space 256
         3:"
    )
}

#[test]
fn keys_pressed_in_one_frame_all_arrive_in_order() {
    let events = [key(SHIFT, true), key(A, true), key(A, false), key(SHIFT, false)];
    let run = events.into_iter().fold(guest(&key_logger("", 6)), |run, event| run.input(2, event));
    assert_eq!(run.run().longs(), [0x70, 0x1E, 0x9E, 0xF0]);
}

#[test]
fn a_held_key_repeats_at_the_rate_that_the_guest_sets() {
    // The key is down for 55 frames, or 992 ms.
    let presses = |setup| {
        let bytes = guest(&key_logger(setup, 70))
            .input(2, key(A, true))
            .input(57, key(A, false))
            .run()
            .longs();
        bytes.into_iter().filter(|&byte| byte == u32::from(A)).count()
    };
    assert_eq!(presses(""), 2 + (992 - 500) / 50);
    assert_eq!(presses("move.b #0x60,UDR; move.b #0x74,UDR"), 2 + (992 - 200) / 110);
}

#[test]
fn with_interrupts_off_the_keyboard_can_be_polled() {
    let source = "   ori #0x700,sr
                  1: tst.b RSR; bpl.s 1b
                     report_at b, UDR; report_at b, RSR";
    assert_eq!(guest(source).input(2, key(A, true)).run().longs(), [0x1E, 0x01]);
}

#[test]
fn a_joystick_pulls_its_lines_low_unless_it_is_deselected() {
    let source = "await_blanking; await_blanking; await_blanking
                  report_at b, 0xe9a001; report_at b, 0xe9a003
                  move.b #0x09,0xe9a007; report_at b, 0xe9a001; report_at b, 0xe9a003";
    let run = guest(source)
        .input(1, InputEvent::Joystick { port: 0, buttons: Buttons::UP | Buttons::A })
        .input(1, InputEvent::Joystick { port: 1, buttons: Buttons::RIGHT | Buttons::B });
    assert_eq!(run.run().longs(), [0xDE, 0xB7, 0xFF, 0xB7]);
}

#[test]
fn the_mouse_answers_the_scc_with_three_bytes_and_keeps_what_does_not_fit() {
    let source = "   .equ COMMAND, 0xe98001
                     move.l #received,0x54*4; bclr #5,IERB; await_blanking; await_blanking; await_blanking
                     .rept 2
                     moveq #0,d7; move.b #5,COMMAND; move.b #0x60,COMMAND; move.b #5,COMMAND; move.b #0x62,COMMAND
                     await_blanking; report d7
                     .endr
                     exit
                  received: lsl.l #8,d7; move.b COMMAND+2,d7; move.b #0x38,COMMAND; rte";
    let run = guest(source)
        .input(1, InputEvent::MouseMove { dx: 130, dy: -2 })
        .input(1, InputEvent::MouseButton { button: MouseButton::Right, down: true });
    assert_eq!(run.run().longs(), [0x02_7F_FE, 0x02_03_00]);
}

#[test]
fn the_keyboard_too_can_ask_the_mouse_and_the_bytes_take_their_time() {
    let source = "   ori #0x700,sr; await_blanking; await_blanking; await_blanking
                     move.b #0x41,UDR; move.b #0x40,UDR; moveq #1,d1; and.b 0xe98001,d1; report d1
                     .rept 3
                  1: btst #0,0xe98001; beq.s 1b; report_at b, 0xe98003
                     .endr";
    let run = guest(source).input(1, InputEvent::MouseMove { dx: 5, dy: 6 });
    assert_eq!(run.run().longs(), [0, 0, 5, 6]);
}

#[test]
fn keys_need_timer_b_and_wait_while_the_keyboard_is_locked() {
    let keys = |setup| guest(&key_logger(setup, 6)).input(2, key(A, true)).run().longs();
    assert_eq!(keys("clr.b 0xe8801b"), []);
    assert_eq!(keys("move.b #26,0xe88021"), []);
    assert_eq!(keys("move.b #0x48,UDR"), []);
    let unlocked = "move.b #0x48,UDR; .rept 4; await_blanking; .endr; move.b #0x49,UDR";
    assert_eq!(keys(unlocked), [0x1E]);
}

#[test]
fn the_arrows_reach_dos_as_the_control_codes_of_a_standard_system() {
    let arrows = [0x3C, 0x3B, 0x3D, 0x3E]
        .into_iter()
        .flat_map(|code| [true, false].map(|down| key(code, down)));
    let run =
        arrows.fold(guest(".rept 4; dos 0x07; report d0; .endr"), |run, event| run.input(2, event));
    assert_eq!(run.run().longs(), [0x01, 0x13, 0x04, 0x06]);
}

#[test]
fn a_delay_is_not_taken_for_reading_the_joystick() {
    for (source, is_read) in [
        ("tst.b 0xe9a001", false),
        ("lea 0xe9a000,a0; tst.w (a0)", false),
        ("move.b 0xe9a003,d0", false),
        ("move.b 0xe9a001,d0", true),
        ("btst #5,0xe9a001", true),
        ("moveq #0,d1; iocs 0x3b", true),
    ] {
        let machine = guest(source).run().machine;
        assert_eq!(machine.hardware().joystick_read_at().is_some(), is_read, "{source}");
    }
}
