//! Arithmetic, functions and random numbers.

use x68kit_tests::run as run_guest;

use crate::call::{Call, UNTOUCHED, call, check, or_error, run};

fn longs(number: u8, x: i32, y: i32) -> Call {
    call(number).long(x).long(y)
}

fn doubles(number: u8, x: f64, y: f64) -> Call {
    call(number).double(x).double(y)
}

#[test]
fn longs_multiply_and_divide_in_registers_and_on_the_stack() {
    for [lmul, ldiv, lmod, umul, udiv, umod] in
        [[0, 1, 2, 4, 5, 6], [0xE0, 0xE1, 0xE2, 0xE3, 0xE4, 0xE5]]
    {
        check(
            |it| or_error(it, it.longs[0] as i32),
            &[
                (longs(lmul, -7, 100_000), "-700000"),
                (longs(lmul, 0x1_0000, 0x8000), "VC"),
                (longs(umul, 0x1_0000, 0x8000), "-2147483648"),
                (longs(umul, -1, 2), "VC"),
                (longs(ldiv, -7, 2), "-3"),
                (longs(ldiv, i32::MIN, -1), "VC"),
                (longs(ldiv, 7, 0), "ZC"),
                (longs(ldiv, 0, 0), "0"),
                (longs(udiv, -7, 2), "2147483644"),
                (longs(lmod, -7, 3), "-1"),
                (longs(lmod, 7, 0), "ZC"),
                (longs(umod, -1, 10), "5"),
            ],
        );
    }
}

#[test]
fn a_long_that_overflows_is_left_as_float2_leaves_it() {
    let cases = [
        (longs(0x00, 0x30_0000, -0x1_0000), "48"),
        (longs(0x04, -1, 2), "1"),
        (longs(0x01, -7, 0), "7"),
        (longs(0x06, 7, 0), "0"),
    ];
    check(|it| (it.longs[0] as i32).to_string(), &cases);
}

#[test]
fn some_calls_answer_in_two_registers() {
    check(
        |it| or_error(it, format!("{:08x} {:08x}", it.longs[0], it.longs[1])),
        &[
            (longs(0x08, -1, -1), "fffffffe 00000001"),
            (longs(0x09, -1, 16), "0fffffff 0000000f"),
            (longs(0x09, 1, 0), "ZC"),
            (call(0x79).single(12.0), "3fc00000 00000003"),
            (call(0xFE), "49454545 534f4654"),
        ],
    );
}

#[test]
fn doubles_flag_overflow_underflow_and_division_by_zero() {
    for add in [0x2B, 0xED] {
        let [subtract, multiply, divide, remainder] = [1, 2, 3, 4].map(|n| add + n);
        check(
            |it| or_error(it, it.double()),
            &[
                (doubles(add, 0.1, 0.2), "0.30000000000000004"),
                (doubles(add, f64::MAX, f64::MAX), "VC"),
                (doubles(add, f64::INFINITY, 1.0), "inf"),
                (doubles(subtract, 1.0, 2.5), "-1.5"),
                (doubles(multiply, -1.0, 0.0), "0"),
                (doubles(multiply, 1e200, 1e200), "VC"),
                (doubles(multiply, 3e-308, 0.5), "C"),
                (doubles(divide, 1.0, 8.0), "0.125"),
                (doubles(divide, 1.0, 0.0), "ZC"),
                (doubles(divide, 0.0, 0.0), "C"),
                (doubles(remainder, -7.5, 2.0), "-1.5"),
                (doubles(remainder, 1.0, 0.0), "ZC"),
            ],
        );
    }
}

#[test]
fn comparisons_set_the_flags_that_branches_need() {
    check(
        |it| it.flags.clone(),
        &[
            (doubles(0x29, 1.0, 2.0), "NC"),
            (doubles(0x29, 2.0, 2.0), "Z"),
            (doubles(0x29, -1.0, -2.0), ""),
            (doubles(0x29, -0.0, 0.0), "NC"),
            (doubles(0x29, f64::NAN, f64::INFINITY), ""),
            (doubles(0xEC, f64::NAN, f64::NAN), "Z"),
            (call(0x59).single(1.0).single(2.0), "NC"),
            (call(0xF2).single(3.0).single(2.0), ""),
            (call(0x28).double(-1.0), "N"),
            (call(0xF8).double(0.0), "Z"),
            (call(0x58).single(0.0), "Z"),
            (call(0xF9).single(-1.0), "N"),
        ],
    );
}

/// Each call of one argument, with an argument and the result to five places.
const FUNCTIONS: [(u8, f64, &str); 36] = [
    (0x2A, 2.5, "-2.50000"),
    (0x2A, 0.0, "0.00000"),
    (0x30, -2.5, "2.50000"),
    (0x31, -2.5, "-2.00000"),
    (0x32, -2.5, "-2.00000"),
    (0x32, 2.5, "2.00000"),
    (0x33, -2.5, "-3.00000"),
    (0x34, -2.25, "-0.25000"),
    (0x35, -2.5, "-1.00000"),
    (0x36, 1.0, "0.84147"),
    (0x36, f64::INFINITY, "C"),
    (0x37, 1.0, "0.54030"),
    (0x38, 1.0, "1.55741"),
    (0x39, 1.0, "0.78540"),
    (0x3A, 10.0, "2.30259"),
    (0x3A, 0.0, "C"),
    (0x3B, 1.0, "2.71828"),
    (0x3B, 800.0, "VC"),
    (0x3C, 2.0, "1.41421"),
    (0x3C, -1.0, "C"),
    (0x3D, 0.0, "3.14159"),
    (0x3E, 2.0, "6.28319"),
    (0x41, 1.0, "1.17520"),
    (0x42, 1.0, "1.54308"),
    (0x43, 1.0, "0.76159"),
    (0x44, 0.5, "0.54931"),
    (0x45, 0.5, "0.52360"),
    (0x45, 2.0, "C"),
    (0x46, 0.5, "1.04720"),
    (0x47, 1000.0, "3.00000"),
    (0x48, 0.125, "-3.00000"),
    (0x4B, 2.5, "3.50000"),
    (0x4C, 2.5, "1.50000"),
    (0x4D, 2.5, "1.25000"),
    (0x4E, 2.5, "2.50000"),
    (0x4F, 2.5, "2.50000"),
];

#[test]
fn each_function_has_a_double_and_a_single_version() {
    let cases = FUNCTIONS.map(|(number, x, result)| (call(number).double(x), result));
    check(|it| or_error(it, format!("{:.5}", it.double())), &cases);
    let cases = FUNCTIONS.map(|(number, x, result)| (call(number + 0x30).single(x as f32), result));
    check(|it| or_error(it, format!("{:.5}", it.single())), &cases);
}

#[test]
fn singles_round_and_overflow_in_their_own_range() {
    let singles = |number, x, y| call(number).single(x).single(y);
    for add in [0x5B, 0xF3] {
        check(
            |it| or_error(it, it.single()),
            &[
                (singles(add, 16_777_216.0, 1.0), "16777216"),
                (singles(add + 1, 1.0, 2.5), "-1.5"),
                (singles(add + 2, 1e30, 1e30), "VC"),
                (singles(add + 3, 1e-30, 1e30), "C"),
                (singles(add + 4, 7.5, 2.0), "1.5"),
            ],
        );
    }
}

#[test]
fn numbers_convert_scale_and_step() {
    check(
        |it| or_error(it, it.double()),
        &[
            (call(0x1A).long(i32::MIN), "-2147483648"),
            (call(0xE6).long(-5), "-5"),
            (call(0x1E).single(0.1), "0.10000000149011612"),
            (call(0xEA).single(0.5), "0.5"),
            (doubles(0x3F, -2.0, 3.0), "-8"),
            (doubles(0x3F, -2.0, 0.5), "C"),
            (call(0x49).double(12.0), "1.5"),
            (call(0x4A).double(1.5).long(3), "12"),
            (call(0x4A).double(1.5).long(2000), "C"),
            (call(0xFA).double(1.5), "2.5"),
            (call(0xFC).double(1.5), "0.5"),
        ],
    );
    check(
        |it| or_error(it, it.single()),
        &[
            (call(0x1C).long(16_777_217), "16777216"),
            (call(0xE8).long(-5), "-5"),
            (call(0x1F).double(1e300), "VC"),
            (call(0xEB).double(0.1), "0.1"),
            (call(0x6F).single(2.0).single(10.0), "1024"),
            (call(0x7A).single(1.5).long(-1), "0.75"),
            (call(0xFB).single(1.5), "2.5"),
            (call(0xFD).single(1.5), "0.5"),
        ],
    );
    check(
        |it| or_error(it, it.longs[0] as i32),
        &[
            (call(0x1B).double(-2.9), "-2"),
            (call(0x1B).double(2_147_483_648.0), "C"),
            (call(0xE7).double(2_147_483_647.5), "2147483647"),
            (call(0x1D).single(2.9), "2"),
            (call(0xE9).single(f32::NAN), "C"),
        ],
    );
}

#[test]
fn a_call_changes_only_its_result() {
    let one = 1_f32.to_bits();
    let returned = run([longs(0x00, 6, 7), call(0xF3).single(0.0).single(1.0)]);
    assert_eq!(returned[0].longs, [42, 7, UNTOUCHED, UNTOUCHED, UNTOUCHED]);
    assert_eq!(returned[1].longs, [one, one, UNTOUCHED, UNTOUCHED, UNTOUCHED]);
}

#[test]
fn seeded_random_numbers_are_those_of_float2() {
    let draws = |seed, draw| run(std::iter::once(call(seed).long(5)).chain(vec![call(draw); 60]));
    let (longs, reals) = (draws(0x0D, 0x0E), draws(0x0C, 0x40));
    assert_eq!([1, 2, 60].map(|n| longs[n].longs[0]), [32421, 17612, 32531]);
    assert_eq!(
        [1, 2, 60].map(|n| format!("{:.12}", reals[n].double())),
        ["0.310678441040", "0.098178387860", "0.007421251288"]
    );
}

#[test]
fn a_hooked_call_can_chain_to_the_old_handler() {
    let outcome = run_guest(
        "   move.l #0xfe00,d0; lea hook,a0; fpack 0xff; move.l d0,old
            moveq #6,d0; moveq #7,d1; fpack 0x00; report d0
            move.l #0x1234,d0; fpack 0xff; report d0
            exit
        hook: addq.l #1,d0; move.l old,-(sp); rts
        old: .long 0",
    );
    assert_eq!(outcome.longs(), [49, u32::MAX]);
}
