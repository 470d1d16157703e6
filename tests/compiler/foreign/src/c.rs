//! Calls to C and from it.

use alloc::boxed::Box;
use alloc::format;
use core::hint::black_box;

x68kit_sdk::link!("c/calls.c", "-DSTART=40");

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
struct Pair(u8, u8);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
struct Row([i16; 5]);

type Step = extern "C" fn(i16) -> i16;

unsafe extern "C" {
    static mut calls_made: i32;
    fn c_mix(a: i8, b: u16, c: i64, d: Pair, e: Row, f: *const u8, g: i8, h: u8, i: i16) -> i64;
    safe fn c_reversed_and_doubled(row: Row) -> Row;
    safe fn c_widened(x: i8) -> i32;
    safe fn c_shifted_short(x: i16) -> i32;
    safe fn c_shifted_long(x: i32) -> i32;
    fn c_sum(count: i32, ...) -> i32;
    safe fn c_mean(x: f32, y: f64) -> f64;
    fn c_second(text: *const u8) -> u8;
    safe fn c_compose(first: Step, value: &mut i16) -> Step;
}

#[unsafe(no_mangle)]
extern "C" fn rust_mix(
    a: i8,
    b: u16,
    c: i64,
    d: Pair,
    e: Row,
    f: &u8,
    g: i8,
    h: u8,
    i: i16,
) -> i64 {
    assert_eq!((a, b, c, d, e), (-1, 0xfffe, 5 << 32, Pair(1, 2), Row([3, 4, 5, 6, -7])));
    assert_eq!((*f, g, h, i), (b'x', -8, 200, -9));
    -3
}

#[unsafe(no_mangle)]
extern "C" fn rust_reversed(mut row: Row) -> Row {
    row.0.reverse();
    row
}

#[unsafe(no_mangle)]
extern "C" fn rust_negated(x: i8) -> i8 {
    -x
}

#[unsafe(no_mangle)]
extern "C" fn rust_high_half(x: i64) -> i32 {
    (x >> 32) as i32
}

// As Human68k's compilers do, it returns its pointer in d0 alone.
core::arch::global_asm!(
    ".globl human68k_skip",
    "human68k_skip: move.l 4(%sp),%d0",
    "addq.l #1,%d0",
    "sub.l %a0,%a0",
    "rts"
);

#[test]
fn arguments_of_every_kind_pass_both_ways() {
    let row = Row([3, 4, 5, 6, -7]);
    unsafe {
        let result = c_mix(-1, 0xfffe, 5 << 32, Pair(1, 2), row, b"x".as_ptr(), -8, 200, -9);
        assert_eq!(result, -3 * ((5 << 32) / 1000) + i64::from(i32::MAX));
        assert_eq!({ calls_made }, 41);
    }
}

#[test]
fn results_of_every_kind_pass_both_ways() {
    assert_eq!(c_reversed_and_doubled(Row([1, 2, 3, 4, 5])), Row([10, 8, 6, 4, 2]));
    assert_eq!(c_widened(5), -5);
    assert_eq!(c_mean(1.5, 3.0), 2.25);
    assert_eq!(unsafe { c_second(b"ab".as_ptr()) }, b'b');
}

#[test]
fn a_variadic_function_can_be_called() {
    assert_eq!(unsafe { c_sum(3, 1, -20, 300, 4000.0) }, 4281);
}

#[test]
fn pointers_to_functions_pass_both_ways() {
    extern "C" fn successor(x: i16) -> i16 {
        x + 1
    }
    let mut value = -4;
    let second = c_compose(successor, &mut value);
    assert_eq!((value, second(value)), (-3, 9));
}

#[test]
fn rusts_own_calls_through_pointers_still_work() {
    type Wide = dyn Fn(u8, u64, &str, i16, u128, bool, (u8, u16)) -> [u32; 9];
    let wide: Box<Wide> = black_box(Box::new(|a, b, c, d, e, f, (g, h)| {
        let (high, length) = ((e >> 96) as u32, c.len() as u32);
        [a.into(), (b >> 32) as u32, length, d as u32, high, e as u32, f.into(), g.into(), h.into()]
    }));
    let result = wide(1, 2 << 32, "abc", 4, 5 << 96 | 6, true, (8, 9));
    assert_eq!(format!("{result:?}"), "[1, 2, 3, 4, 5, 6, 1, 8, 9]");
    let pair: fn(&str) -> (&str, usize) = black_box(|text| (&text[1..], 7));
    assert_eq!(pair("abc"), ("bc", 7));
}

#[test]
fn an_argument_that_is_shifted_by_32_comes_from_its_own_place() {
    assert_eq!((c_shifted_short(-5), c_shifted_long(70_000)), (-4, 70_001));
}
