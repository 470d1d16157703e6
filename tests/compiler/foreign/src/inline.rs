//! `asm!`, and declared traps.

use core::arch::asm;
use core::hint::black_box;

use x68kit_sdk::sys::{raw::iocs, supervisor};

#[test]
fn operands_take_the_registers_of_their_classes() {
    let table = [10_u16, 20, 30];
    let (mut sum, byte, end): (u32, u8, *const u16);
    sum = black_box(0x0001_0000);
    unsafe {
        asm!(
            "moveq #{count}-1,{scratch}",
            "1: add.w ({from})+,{sum} | 100% of $5, {{or so}} \"??/",
            "dbra {scratch},1b",
            "move.b {sum},{byte}",
            "swap {sum}",
            count = const 3,
            scratch = out(reg_data) _,
            from = inout(reg_addr) table.as_ptr() => end,
            sum = inout(reg_data) sum,
            byte = lateout(reg_data) byte,
        );
    }
    assert_eq!((sum, byte, end), (60 << 16 | 1, 60, table.as_ptr_range().end));
}

#[test]
fn named_registers_hold_their_values_beside_a_library_call() {
    let (x, y) = black_box((1_u64 << 40, 3_u64));
    let (difference, other): (u32, u16);
    unsafe {
        asm!(
            "sub.l %a2,%d1", "add.l {0},%d1", "move.w %d0,{1}",
            in(reg) (x % y) as u32,
            out(reg) other,
            in("d0") 7_u16,
            in("a2") (x >> black_box(38)) as u32,
            inout("d1") (x / y) as u32 => difference,
        );
    }
    assert_eq!((difference, other), (((1_u64 << 40) / 3) as u32 - 4 + 1, 7));
}

#[test]
fn values_outlive_a_block_that_takes_every_register() {
    let kept: [u32; 12] = core::array::from_fn(|index| black_box(index as u32 + 1));
    let zeros = [0_u32; 15];
    unsafe {
        asm!(
            "movem.l %a4-%a6,-(%sp)", "movem.l ({0}),%d0-%d7/%a0-%a6", "movem.l (%sp)+,%a4-%a6",
            inout(reg_addr) zeros.as_ptr() => _,
            out("d0") _, out("d1") _, out("d2") _, out("d3") _, out("d4") _, out("d5") _,
            out("d6") _, out("d7") _, out("a0") _, out("a1") _, out("a2") _,
        );
    }
    assert_eq!(kept.iter().sum::<u32>(), 78);
}

static mut COUNTER: u16 = 5;

#[unsafe(no_mangle)]
extern "C" fn subtract(x: i32, y: i32) -> i32 {
    x - y
}

#[test]
fn rust_symbols_are_reached_by_sym_and_by_name() {
    extern "C" fn negate(x: i32) -> i32 {
        -x
    }
    let result: i32;
    unsafe {
        asm!(
            "addq.w #2,{counter}",
            "pea 3.w", "pea 10.w", "jsr subtract", "move.l %d0,(%sp)", "jsr {negate}", "addq.l #8,%sp",
            counter = sym COUNTER,
            negate = sym negate,
            out("d0") result, out("d1") _, out("a0") _, out("a1") _,
        );
        assert_eq!((result, COUNTER), (-7, 7));
    }
}

#[test]
fn a_block_may_jump_to_a_label() {
    let is_zero = |value: u16| {
        let mut answer = black_box(1);
        unsafe {
            asm!("tst.w {}", "jeq {}", in(reg_data) value, label { answer += 1 }, out("d0") _)
        };
        answer == 2
    };
    assert_eq!([0, 9].map(black_box).map(is_zero), [true, false]);
}

core::arch::global_asm!(
    "driver: lea (%a1,%d1.l),%a0",
    "move.l %d2,%d0",
    ".irp register,d2,d3,d4,d5,d6,d7,a2,a3,a4,a5,a6",
    "move.l #-1,%\\register",
    ".endr",
    "rte",
);

x68kit_sdk::trap_calls! {
    trap 5, number in d1;
    fn echo(d2: u32) -> u32 = 0;
    fn advance(a1: *const u8) -> *const u8 = 0x1234 => a0;
}

#[test]
fn a_driver_is_called_by_its_trap() {
    unsafe extern "C" {
        fn driver();
    }
    let kept = black_box((3_u32, 4_u32, 5_u32));
    unsafe {
        let old = iocs::b_intvcs(32 + 5, driver as *const u8);
        assert_eq!((echo(77), advance(0x100 as *const u8).addr()), (77, 0x1334));
        iocs::b_intvcs(32 + 5, old as *const u8);
    }
    assert_eq!(kept.0 + kept.1 + kept.2, 12);
}

#[test]
fn the_status_register_can_be_read() {
    let status = || {
        let status: u16;
        unsafe { asm!("move.w %sr,{}", out(reg_data) status, options(nomem, nostack)) };
        status & 0x2000
    };
    assert_eq!((status(), supervisor(status)), (0, 0x2000));
}
