//! The keyboard, the joysticks and the mouse.

use x68kit_machine::{Buttons, InputEvent, MouseButton};

use crate::{finish, guest, kept, results, text_pixel};

fn key(code: u8, down: bool) -> InputEvent {
    InputEvent::Key { code, down }
}

fn left_button(down: bool) -> InputEvent {
    InputEvent::MouseButton { button: MouseButton::Left, down }
}

#[test]
fn keys_arrive_with_their_characters_and_show_as_held() {
    let run =
        guest("ask 1\n ask 0\n ask 0\n ask 0\n ask 2\n ask 4, 3\n sleep 20\n ask 1\n ask 4, 3")
            .input(1, key(0x1E, true))
            .input(2, key(0x70, true))
            .input(3, key(0x1F, true))
            .input(6, key(0x1E, false))
            .input(6, key(0x70, false));
    assert_eq!(kept(run), [0, 0x1E61, 0x7000, 0x1F53, 1, 0xC0, 0x1_F000, 0x80]);
}

#[test]
fn the_ring_holds_64_keys_and_lock_keys_toggle() {
    let body = "call 5, 0x5d\n call 5, 0xdd\n ask 2
                .rept 70\n call 5, 0x1e\n .endr
                peek 0x812\n ask 0\n ask 0
                call 3, 0\n ask 1\n ask 2";
    assert_eq!(results(body), [0x0880, 64, 0x5D00, 0x1E41, 0, 0]);
}

#[test]
fn stdin_stands_in_for_the_keyboard() {
    let run = guest("ask 1\n .rept 5\n ask 0\n .endr\n ask 1").stdin("A\r\n\x1B[A\n\x1B");
    assert_eq!(kept(run), [0x1_1E41, 0x1E41, 0x1D0D, 0x3C00, 0x1D0D, 0x011B, 0]);
}

#[test]
fn joysticks_read_low_where_pressed() {
    let run = guest("sleep 5\n ask 0x3b, 0\n ask 0x3b, 1")
        .input(1, InputEvent::Joystick { port: 1, buttons: Buttons::UP | Buttons::A });
    assert_eq!(kept(run), [0xFF, 0xDE]);
}

#[test]
fn the_pointer_follows_the_mouse_within_its_limits() {
    let body = "call 0x70\n call 0x77, 0x000a000a, 0x00640064\n ask 0x76, 0x00050032
                call 0x76, 0x00320032\n sleep 5\n ask 0x75\n ask 0x74\n ask 0x74";
    let run =
        guest(body).input(1, InputEvent::MouseMove { dx: 7, dy: -60 }).input(1, left_button(true));
    assert_eq!(kept(run), [-1, 0x0039_000A, 0x07C4_FF00, 0xFF00]);
}

#[test]
fn a_hook_on_the_scc_or_in_the_work_area_sees_each_packet_and_the_pointer_still_moves() {
    let on_vector = "move.l 0x150,old; move.l #byte,0x150; bra.s 1f
                     byte: addq.l #1,calls; move.l old,-(sp); rts";
    let in_work_area = |hook| {
        format!(
            "move.l {hook},old; move.l #packet,{hook}; bra.s 1f
             packet: addq.l #3,calls; move.b 1(a1),d0; add.b d0,motion+3; move.l old,-(sp); rts"
        )
    };
    for (hook, motion) in
        [(on_vector.into(), 0), (in_work_area("0x934"), 7), (in_work_area("0x938"), 7)]
    {
        let body = format!(
            "supervisor; call 0x70; {hook}
             old: .long 0; calls: .long 0; motion: .long 0
          1: move.l #0x1234,a0; sleep 21; keep a0, motion, calls; ask 0x75"
        );
        let kept = kept(guest(&body).input(2, InputEvent::MouseMove { dx: 7, dy: 9 }));
        assert_eq!(kept, [0x1234, motion, 30, 0x0007_0009], "{hook}");
    }
}

#[test]
fn a_routine_that_takes_the_packets_has_the_pointer_to_itself() {
    let body = "call 0x70; call 0x36, mine, 1; sleep 9; ask 0x75; keep seen; call 0x36, 0; bra.s 1f
                mine: move.b 2(a1),d0; add.b d0,seen+3; rts
                seen: .long 0
             1:";
    assert_eq!(kept(guest(body).input(2, InputEvent::MouseMove { dx: 7, dy: 9 })), [0, 9]);
}

#[test]
fn the_pointer_covers_the_screen_and_gives_it_back() {
    let draw = "draw 0xd7, 3, 0, 0, 64, 64, 0xffff
                .pushsection .data
         shape: .word 1, 2, 0x3fff\n .fill 15, 2, 0xffff\n .word 0x8000\n .fill 15, 2, 0
                .popsection
                lea shape,a1\n call 0x7a, 5\n call 0x7b, 5\n call 0x71\n call 0x76, 0x00090008";
    let pixels = |body: &str| {
        let machine = finish(guest(body)).machine;
        [8, 9, 10].map(|x| text_pixel(&machine, x, 6) & 0xC)
    };
    assert_eq!(pixels(draw), [12, 4, 8]);
    assert_eq!(pixels(&format!("{draw}\n call 0x76, 0x00200020")), [8, 8, 8]);
    assert_eq!(pixels(&format!("{draw}\n call 0x72")), [8, 8, 8]);
}

#[test]
fn waiting_for_a_button_ends_with_a_press_a_drag_or_the_limit() {
    let run = guest("ask 0x79, 0, 100\n ask 0x79, 0, 0\n ask 0x78, 0, 0")
        .input(10, left_button(true))
        .input(20, InputEvent::MouseMove { dx: 9, dy: 0 });
    assert!(matches!(kept(run)[..], [-1, 3500..5000, 0]));
}

#[test]
fn the_kana_lock_and_ctrl_change_what_a_key_types() {
    let body = "call 5, 0x37\n ask 0\n call 5, 0x71\n call 5, 0x1e\n call 0\n ask 0\n call 3, 1
                call 5, 0x1e\n ask 0\n call 5, 0x70\n call 5, 0x04\n call 0\n ask 0";
    assert_eq!(results(body), [0x3700, 0x1E01, 0x1EC1, 0x04A7]);
}

#[test]
fn kana_become_full_width_and_take_their_voicing_marks() {
    let body = "ask 0xa2, 0xb1\n ask 0xa2, 0x100b1\n ask 0xa2, 0x41
                .irp number, 0xa4, 0xa5
                data .word, 0x82a9, 0, 0\n movea.l a1,a2\n addq.l #2,a1\n ask \\number\n keep (a2)
                .endr";
    let expected = [0x82A0, 0x8341, 0x8260, 0, 0x82AA_0000, 2, 0x82A9_814B];
    assert_eq!(results(body), expected.map(u32::cast_signed));
}

/// Drivers draw and erase the pointer themselves, from the same places as the ROM.
#[test]
fn the_pointer_s_shape_and_background_are_in_the_work_area() {
    let body = "draw 0xd7, 3, 16, 6, 8, 1, 0xffff
                data .word, 1, 2\n .pushsection .data\n .fill 32, 2, 0\n .popsection
                move.l a1,d6\n call 0x7a, 5\n call 0x7b, 5\n call 0x76, 0x00090008\n call 0x71
                lea 0xaa4,a1\n call 0x84\n sub.l d6,d0\n keep d0
                .irp at, 0xa7a, 0xad6, 0xb30\n lea \\at,a1\n ask 0x84\n .endr";
    assert_eq!(results(body), [4, 0xE6_0000, 0x1_0002, 0xFF00]);
}

#[test]
fn the_pointer_s_shapes_take_turns() {
    let body =
        "data .word, 0, 1, 2, -1\n call 0x7c\n sleep 4\n .rept 4\n peek 0xac0\n sleep 8\n .endr";
    assert_eq!(results(body), [0, 1, 2, 0]);
}

#[test]
fn the_pointer_s_limits_must_have_room_and_lie_within_the_text_planes() {
    let body = ".irp corner, 0x50009, 0x90005, 0x3ff03f0, 0x40003ef, 0x3ff03ef
                ask 0x77, 0x50005, \\corner\n .endr";
    assert_eq!(results(body), [-1, -1, -1, -1, 0]);
}
