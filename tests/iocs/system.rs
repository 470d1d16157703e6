//! Time, supervisor state, memory, DMA, and calls that are missing.

use crate::{finish, guest, results};

#[test]
fn the_clock_is_set_in_bcd_and_runs_into_the_next_day() {
    let body = "ask 0x50, 0x07c8021c\n move.l d0,d1\n call 0x51
                ask 0x52, 0x173b3b\n move.l d0,d1\n call 0x53
                sleep 110\n ask 0x54\n move.l d0,d1\n ask 0x55\n ask 0x56
                ask 0x57, 0x01123456\n ask 0x50, 0x07c9021d\n ask 0x52, 0x180000";
    let expected =
        [0x0512_0228, 0x0123_5959, 0x0612_0229, 0x67C8_021D, 0x0100_0000, 0x0C_2238, -1, -1];
    assert_eq!(results(body), expected);
}

#[test]
fn dates_and_times_go_to_text_and_back() {
    let body = "data .fill, 64
                  move.l a1,a2
                  call 0x5a, 0x07c90405
                  call 0x5a, 0x37c90405
                  call 0x5b, 0x0c2238
                  call 0x5c, 1
                  move.l a2,a1
                  call 0x21";
    assert_eq!(finish(guest(body)).machine.screen_text(), "1993/04/0593-04-0512:34:56月");
    let body = r#"data .asciz, "93-4-5"
                  ask 0x58
                  data .asciz, "2001/2/32"
                  ask 0x58
                  data .asciz, "12:34"
                  ask 0x59"#;
    assert_eq!(results(body), [0x07C9_0405, -1, 0x0C_2200]);
}

#[test]
fn uptime_follows_the_cycles_and_rolls_over_into_days() {
    let cycles = finish(guest("sleep 50")).machine.cycles().0;
    assert!((4_900_000..5_300_000).contains(&cycles), "{cycles}");
    let body = "lea 0x9d6,a1\n call 0x88, 1439\n lea 0x9cc,a1\n call 0x87, 1
                ask 0x7f\n keep d1
             1: call 0x7f\n tst.l d1\n beq 1b\n keep d0, d1";
    assert_eq!(results(body), [8_639_999, 0, 0, 1]);
}

#[test]
fn supervisor_state_is_entered_on_the_same_stack_and_left_again() {
    let body = "move.l sp,d5\n suba.l a1,a1\n call 0x81\n move.l d0,d6
                move.w sr,d0\n andi.l #0x2000,d0\n keep d0\n sub.l sp,d5\n keep d5
                ask 0x81\n move.l sp,d5
                movea.l d6,a1\n ask 0x81
                move.w sr,d0\n andi.l #0x2000,d0\n keep d0\n sub.l sp,d5\n keep d5
                suba.l a1,a1\n call 0x81\n sub.l d6,d0\n keep d0";
    assert_eq!(results(body), [0x2000, 0, -1, 0, 0, 0, 0]);
}

#[test]
fn peeks_and_pokes_reach_supervisor_memory_and_advance() {
    let body =
        "lea 0xe82000,a1\n call 0x88, 0x01020304\n call 0x87, 0x0506\n call 0x86, 7\n keep a1
                lea 0xe82000,a1\n ask 0x83\n ask 0x84\n ask 0x82
                data .long, 0\n movea.l a1,a2\n lea 0xe82001,a1\n call 0x85, 2\n keep -3(a2), a1";
    assert_eq!(results(body), [0xE8_2007, 0x0102, 0x0304_0506, 7, 0x0203_0400, 0xE8_2004]);
}

#[test]
fn the_machine_describes_itself_as_a_68000_at_its_clock() {
    assert_eq!(
        results("ask 0xac, 0\n peek 0xcb8\n peek 0xcba\n peek 0xcbc"),
        [100 << 16, 833, 969, 0]
    );
}

#[test]
fn a_hooked_call_can_chain_to_the_old_one() {
    let body = "lea 1f,a1\n call 0x80, 0x18e\n movea.l d0,a3\n ask 0x8e\n bra 2f
             1: jsr (a3)\n addq.l #1,d0\n rts
             2:";
    assert_eq!(results(body), [0x81]);
}

#[test]
fn dma_steps_each_address_as_asked_and_follows_chains() {
    let body = "lea source,a1\n lea out+3,a2\n call 0x8a, 0x06, 4\n keep out
                lea out,a1\n lea source+1,a2\n call 0x8a, 0x84, 3\n keep out
                lea array,a1\n lea out,a2\n call 0x8b, 0x05, 2\n keep out
                lea list,a1\n call 0x8c, 0x05\n keep out\n ask 0x8d
                .pushsection .data
        source: .byte 1, 2, 3, 4
           out: .long 0
         array: .long source+2\n .word 2\n .long source\n .word 2
          list: .long source+3\n .word 1\n .long 1f
             1: .long source\n .word 3\n .long 0
                .popsection";
    assert_eq!(results(body), [0x0403_0201, 0x0202_0201, 0x0304_0102, 0x0401_0203, 0]);
}

#[test]
fn dma_goes_through_channel_2_in_blocks_and_leaves_its_errors_in_the_work_area() {
    let body = "lea 0x100000,a1\n move.l #0x12345678,0x11fffc\n lea 0x200000,a2
                call 0x8a, 0x05, 0x20000\n keep 0x21fffc
                lea 0xe8408c,a1\n call 0x84\n keep d0
                lea 0xea0000,a1\n call 0x8a, 0x05, 1\n ask 0x8d\n lea 0xc32,a1\n call 0x84\n keep d0";
    assert_eq!(results(body), [0x1234_5678, 0x12_0000, 0, 0x09]);
}

#[test]
fn a_missing_call_fails_and_is_named_once() {
    assert_eq!(results("ask 0x0C\n ask 0x33"), [-1, 0]);
    assert_eq!(finish(guest("call 0x0C\n call 0x0C")).notices, ["IOCS _TVCTRL is not emulated"]);
}

/// Whatever is in the registers and the work area, a call ends or the guest crashes.
#[test]
fn no_arguments_make_the_host_panic() {
    let mut random = fastrand::Rng::with_seed(15);
    let mut word = move || match random.u8(..4) {
        0 => random.u16(..),
        1 => [0, 0x7FFF, 0x8000, 0xFFFF][random.usize(..4)],
        _ => random.u16(..20),
    };
    // These wait for input or for a sound to end, hand the machine to an address, or copy over it.
    let is_skipped = |number| matches!(number, 0x00 | 0x32 | 0x36 | 0x60..=0x6F | 0x78..=0x79 | 0x80..=0x81 | 0x85 | 0x89..=0x8C);
    for round in 0..6 {
        let mut body = "movea.l sp,a5\n lea resume,a1\n call 0x80, 2\n call 0x80, 3
                        bra 1f\n resume: move #0,sr\n movea.l a5,sp\n jmp (a4)\n 1:"
            .to_owned();
        for number in (0..=0xDF).filter(|&number| !is_skipped(number)) {
            let mut long = || [0, u32::from(word()) << 16][round % 2] | u32::from(word());
            let registers = [(); 5].map(|()| long().to_string()).join(",");
            let block = [(); 8].map(|()| word().to_string()).join(",");
            let (field, value) = (0x93C + u32::from(word() % 0x30) * 2, word());
            if (0x97E..0x982).contains(&field) {
                continue; // the address of a hook
            }
            let call = format!(
                "lea 1f,a4\n call 0x10, 0x104\n lea {field},a1\n call 0x87, {value}
                 data .word, {block}\n movea.l a1,a2\n call {number}, {registers}\n 1:\n"
            );
            body += &call;
        }
        finish(guest(&body).max_cycles(2_000_000_000));
    }
}

#[test]
fn a_call_without_a_result_leaves_its_number_in_d0() {
    assert_eq!(results("ask 0x95, 3"), [0x95]);
}

#[test]
fn the_alarm_keeps_its_settings() {
    let body = "ask 0x5d, 2\n lea 0x1234,a1\n call 0x5e, 0x0f1e0730, 15\n ask 0x5d, 2
                ask 0x5f\n keep d1, d2\n ask 0x5d, 0";
    assert_eq!(results(body), [0, 1, 0x1234, 0x0F1E_0730, 15, 0]);
}
