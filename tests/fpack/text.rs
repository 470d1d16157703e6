//! Printing and reading numbers.

use crate::call::{Call, call, check, or_error};

#[test]
fn printing_leaves_a0_on_the_nul() {
    let dtos = |x| call(0x23).double(x);
    let gcvt = |x, digits: i32| call(0x26).double(x).long(digits);
    check(
        |it| format!("{}{}", it.text, if it.advance == it.text.len() { "" } else { " (a0)" }),
        &[
            (call(0x11).long(i32::MIN), "-2147483648"),
            (call(0x13).long(-6), "FFFFFFFA"),
            (call(0x15).long(64), "100"),
            (call(0x17).long(5), "101"),
            (call(0x18).long(-42).long(5), "  -42"),
            (call(0x18).long(12_345).long(2), "12345"),
            (dtos(0.0), "0"),
            (dtos(-100.0), "-100"),
            (dtos(0.1 + 0.2), "0.3"),
            (dtos(2.0 / 3.0), "0.66666666666667"),
            (dtos(0.2 / 3.0), "6.6666666666667E-002"),
            (dtos(1e-12), "0.000000000001"),
            (dtos(1.5e-12), "1.5E-012"),
            (dtos(99_999_999_999_999.0), "99999999999999"),
            (dtos(99_999_999_999_999.5), "1E+014"),
            (dtos(f64::NEG_INFINITY), "-#INF"),
            (dtos(f64::NAN), "#NAN"),
            (call(0x53).single(0.05), "5.0000000745058E-002"),
            (gcvt(0.0, 4), "0."),
            (gcvt(1e-8, 10), "0.00000001"),
            (gcvt(1e-9, 10), "1.E-009"),
            (gcvt(2e10 / 3.0, 10), "6666666667"),
            (gcvt(2e11 / 3.0, 10), "6.666666667E+010"),
            (gcvt(9.996, 2), "10"),
            (call(0x56).single(-1234.5).long(0).long(4), "-1235"),
        ],
    );
}

#[test]
fn bare_digits_come_with_their_point_and_sign() {
    let digits = |number, x, count: i32| call(number).double(x).long(count);
    check(
        |it| format!("{} {} {} {}", it.text, it.longs[0] as i32, it.longs[1], it.advance),
        &[
            (digits(0x24, -1234.5, 4), "1235 4 1 0"),
            (digits(0x24, 0.996, 2), "10 1 0 0"),
            (digits(0x24, 2.0 / 3.0, 16), "6666666666666700 0 0 0"),
            (digits(0x24, f64::INFINITY, 6), "#INF 4 0 0"),
            (digits(0x25, 0.0, 4), "0000 0 0 0"),
            (digits(0x25, 0.01, 3), "10 -1 0 0"),
            (digits(0x25, 0.0001, 3), " -3 0 0"),
            (digits(0x25, 9.996, 2), "1000 2 0 0"),
            (call(0x54).single(0.5).long(0).long(3), "500 0 0 0"),
            (call(0x55).single(-12.5).long(0).long(3), "12500 2 1 0"),
        ],
    );
}

#[test]
fn using_pads_signs_and_groups() {
    let using = |x, format: [i32; 3]| format.into_iter().fold(call(0x21).double(x), Call::long);
    check(
        |it| it.text.clone(),
        &[
            (using(1234.5, [5, 0, 0]), " 1235."),
            (using(1234.5, [6, 2, 3]), "*\\1234.50"),
            (using(123_456_789.0, [2, 0, 4]), "123,456,789."),
            (using(1234.5, [4, 2, 22]), "+\\1,234.50"),
            (using(0.3, [2, 1, 16]), " +0.3"),
            (using(-0.3, [1, 1, 0]), "-.3"),
            (using(-0.3, [1, 1, 32]), "0.3-"),
            (using(0.3, [0, 1, 64]), ".3 "),
            (using(1.23, [3, 2, 8]), " 12.30E-001"),
            (using(1.23, [2, 2, 24]), "+12.30E-001"),
            (using(0.3, [1, 1, 8]), "0.3E+000"),
            (using(0.0, [3, 1, 9]), "**0.0E+000"),
            (call(0x51).single(0.5).long(0).long(2).long(2).long(0), " 0.50"),
        ],
    );
}

#[test]
fn longs_are_read_up_to_the_first_byte_that_does_not_fit() {
    check(
        |it| format!("{} after {}", or_error(it, it.longs[0] as i32), it.advance),
        &[
            (call(0x10).text(" \t-12x"), "-12 after 5"),
            (call(0x10).text("-2147483648"), "-2147483648 after 11"),
            (call(0x10).text("2147483648"), "VC after 9"),
            (call(0x10).text("x"), "NC after 0"),
            (call(0x12).text("fFG"), "255 after 2"),
            (call(0x12).text("1ffffffff"), "VC after 8"),
            (call(0x14).text("778"), "63 after 2"),
            (call(0x16).text("1012"), "5 after 3"),
        ],
    );
}

#[test]
fn reals_tell_whether_they_are_written_as_longs() {
    let classified = |text| call(0x22).text(text);
    check(
        |it| format!("{} {:x} {}", it.double(), it.longs[2], it.longs[3] as i32),
        &[
            (classified(" -12"), "-12 ffff -12"),
            (classified("12."), "12 0 0"),
            (classified("1e3"), "1000 0 0"),
            (classified("3000000000"), "3000000000 0 0"),
        ],
    );
    check(
        |it| format!("{} after {}", or_error(it, it.double()), it.advance),
        &[
            (call(0x22).text(".5E+1x"), "5 after 5"),
            (call(0x22).text("#INF"), "inf after 4"),
            (call(0x22).text("1e999"), "VC after 5"),
            (call(0x22).text("1e-999"), "C after 6"),
            (call(0x22).text("1.5.2"), "NC after 3"),
            (call(0x22).text("&HFF"), "NC after 0"),
            (call(0x20).text("&hffffffff"), "-1 after 10"),
            (call(0x20).text("&O17"), "15 after 4"),
            (call(0x20).text("&B11"), "3 after 4"),
        ],
    );
    let cases = [(call(0x52).text("1e39"), "VC"), (call(0x50).text("0.25"), "0.25")];
    check(|it| or_error(it, it.single()), &cases);
}
