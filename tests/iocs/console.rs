//! The console: its calls, its codes, and reading it back.

use x68kit_formats::sjis;

use crate::{finish, guest, results, text_pixel};

/// The screen after `text` is printed on a console of 10 columns and 4 rows, a byte at a time.
fn shown(text: &str) -> String {
    let bytes: Vec<_> = sjis::encode(text).unwrap().iter().map(u8::to_string).collect();
    let body = format!(
        "call 0x2e, 0, 0x90003
         data .byte, {}, 0
         moveq #0,d1
     1:  move.b (a1)+,d1
         beq 2f
         iocs 0x20
         bra 1b
     2:",
        bytes.join(",")
    );
    finish(guest(&body)).machine.screen_text()
}

#[test]
fn text_wraps_when_anything_follows_and_scrolls_at_the_bottom() {
    assert_eq!(shown("0123456789\r\nabcdefghijk"), "0123456789\n\nabcdefghij\nk");
    assert_eq!(shown("1\r\n2\r\n3\r\n4\r\n5"), "2\n3\n4\n5");
    assert_eq!(shown("123456789漢字"), "123456789\n漢字");
}

#[test]
fn control_codes_move_the_cursor() {
    assert_eq!(shown("a\nb\x0Bc\x0Cd\te\tf"), "a c d   e\nfb");
    assert_eq!(shown("ab\r\n\x08c\x1Ed"), "db       c");
    assert_eq!(shown("gone\r\ntoo\x1Anew"), "new");
}

#[test]
fn sequences_move_the_cursor() {
    assert_eq!(shown("\x1B[2;3Ha\x1B[9;1Hb\x1B=\x22\x21c"), "\n  ab\n c");
    assert_eq!(shown("\x1B[9B\x1B[99Ca\x1B[9A\x1B[3Db\x1B[Ac"), "\n\n        c\n       b a");
    assert_eq!(shown("ab\x1B[s\r\nc\x1B[ud\x1B[?4h\x1B[12Ze"), "abde\nc");
    assert_eq!(shown("a\x1BMb\x1BEc"), " b\nc");
}

#[test]
fn sequences_erase_insert_and_delete() {
    let edited = |sequence| shown(&format!("abcde\r\nfghij\r\nklmno\x1B[2;3H\x1B[{sequence}"));
    for (sequence, screen) in [
        ("J", "abcde\nfg"),
        ("1J", "\n   ij\nklmno"),
        ("2Jx", "x"),
        ("K", "abcde\nfg\nklmno"),
        ("1K", "abcde\n   ij\nklmno"),
        ("2Kx", "abcde\n  x\nklmno"),
        ("2Lx", "abcde\nx\n\nfghij"),
        ("Mx", "abcde\nxlmno"),
        ("2@", "abcde\nfg  hij\nklmno"),
        ("2P", "abcde\nfgj\nklmno"),
        ("2X", "abcde\nfg  j\nklmno"),
        ("999P\x1B[999@\x1B[999X\x1B[999L\x1B[999M", "abcde"),
    ] {
        assert_eq!(edited(sequence), screen, "after {sequence:?}");
    }
}

#[test]
fn attributes_choose_planes_and_stay_readable() {
    let body = r#"call 0xaf
                  print "\033[41m \033[42m \033[0;7m \033[m \033[36mbold\033[1;7m\212\277""#;
    let machine = finish(guest(body)).machine;
    assert_eq!([0, 8, 16, 24].map(|x| text_pixel(&machine, x, 0)), [1, 2, 3, 0]);
    assert_eq!(machine.screen_text(), "    bold漢");
}

#[test]
fn every_kind_of_character_reads_back_plain_and_bold() {
    let ascii: String = ('!'..='~').collect();
    let text = format!("{ascii}\nｱｲｳｴｵｶﾞﾊﾟ ひらがな、カタカナ。「迷いの森」（北）？！ＡＢ１２→");
    let bytes = sjis::encode(&text.replace('\n', "\r\n")).unwrap();
    let bytes: Vec<_> = bytes.iter().map(u8::to_string).collect();
    for attribute in [3, 7] {
        let body =
            format!("call 0x22, {attribute}\n data .byte, {}, 0\n call 0x21", bytes.join(","));
        assert_eq!(finish(guest(&body)).machine.screen_text(), text);
    }
}

#[test]
fn text_reads_back_from_under_the_pointer_but_not_from_a_hidden_layer() {
    let body = "print \"under\"\n call 0x71\n call 0x76, 0x000c0002";
    assert_eq!(finish(guest(body)).machine.screen_text(), "under");
    assert_eq!(finish(guest(&format!("{body}\n call 0x93, 0"))).machine.screen_text(), "");
}

#[test]
fn calls_give_positions_and_refuse_what_is_out_of_range() {
    let body = "ask 0x23, 5, 6
                  ask 0x23, 96, 0
                  ask 0x20, 0x3021
                  call 0x26, 7
                  call 0x29, 2
                  ask 0x23, -1
                  peek 0x974
                  ask 0x22, 9
                  ask 0x22, 16
                  ask 0x22, -1
                  ask 0x2a, 3
                  call 0x2e, 0x00170013, 0x00100005
                  call 0x2e, -1, -1
                  keep d1, d2";
    let expected = [0, -1, 0x7_0006, 0x5_0006, 5, 3, -1, 9, -1, 0x10_0010, 0x10_0005];
    assert_eq!(results(body), expected);
}

#[test]
fn printing_reaches_stdout_but_moving_the_cursor_does_not() {
    let outcome = finish(guest("print \"a\"\n call 0x23, 4, 0\n call 0x22, 1\n call 0x20, 0x3021"));
    assert_eq!(sjis::decode(&outcome.stdout), "a亜");
    assert_eq!(outcome.machine.screen_text(), "a   亜");
}

#[test]
fn a_message_is_cut_or_padded_and_leaves_the_cursor() {
    let body = r#"print "0123456789"
                  data .asciz, "ab"
                  call 0x2f, 3, 1, 0, 3
                  data .asciz, "c\212\277"
                  call 0x2f, 3, 6, 0, 1
                  print "!""#;
    assert_eq!(finish(guest(body)).machine.screen_text(), "0ab  5c 89!");
}

#[test]
fn the_cursor_blinks_unless_it_is_forbidden() {
    let body = "sleep 10\n peek 0xe00000\n sleep 50\n peek 0xe00000\n sleep 50\n peek 0xe20000
                call 0xaf\n peek 0xe00000\n call 0x1e\n sleep 10\n peek 0xe00000";
    assert_eq!(results(body), [0xFF00, 0, 0xFF00, 0, 0]);
}

#[test]
fn dos_answers_a_request_for_the_cursor_s_position_with_keys() {
    let body = "print \"\\033[3;12H\\033[6n\"\n ask 1
                .rept 8\n clr.w -(sp)\n .word 0xff24\n addq.l #2,sp\n keep d0\n .endr";
    assert_eq!(results(body), b"\0\x1B[3;12R\0".map(i32::from));
}

#[test]
fn sequences_that_the_rom_does_not_know_go_to_a_hook() {
    let body = "move.l #hook,d1\n iocs 0x37\n print \"a\\033[12zb\\033[Cc\"\n keep seen\n ask 0x23, -1, -1
                .lcomm seen, 4\n bra 1f\n hook: move.l (a0),seen\n moveq #-1,d1\n suba.l a1,a1\n rts\n 1:";
    assert_eq!(results(body), [i32::from_be_bytes(*b"[12z"), 0x4_0000]);
}

#[test]
fn the_console_starts_with_31_rows_and_the_function_keys_can_give_up_theirs() {
    let body = "peek 0x972\n print \"\\033[>1h\"\n peek 0x972\n print \"\\033[>1l\"\n peek 0x972";
    assert_eq!(results(body), [30, 31, 30]);
}

#[test]
fn a_place_needs_both_its_row_and_its_column() {
    assert_eq!(shown("ab\x1B[Hc\x1B[2Hd\x1B[2;2He"), "abcd\n e");
}

#[test]
fn glyphs_come_from_the_rom_or_from_the_user() {
    let body = "ask 0x16, 0x889f, 12\n keep d1, d2
                ask 0x16, 0x41, 8\n keep d1, d2
                ask 0x16, 0x3021, 6\n keep d1, d2
                data .fill, 16, 2, 0x1234
                ask 0x0f, 0x8869f
                ask 0x0f, 0x8889f
                data .fill, 76
                call 0x19, 0x82c21
                keep (a1), 32(a1)
                ask 0xa0, 0x889f\n ask 0xa1, 0x3021\n ask 0xa1, 0x2020";
    let addresses = [0xF4_D380, 0x18_0002, 23, 0xF3_AC10, 0x8_0000, 15, 0xC46, 0xC_0001, 11];
    let rest = [0, -1, 0x10_0010, 0x1234_1234, 0x3021, 0x889F, 0xFFFF_81A6_u32 as i32];
    assert_eq!(results(body), [&addresses[..], &rest].concat());
}

#[test]
fn a_driver_that_defines_user_characters_is_led_to_rom_and_not_to_the_vectors() {
    assert_eq!(results("lea 0x99a,a1\n .rept 6\n ask 0x84\n .endr"), [0xF0_0000; 6]);
}
