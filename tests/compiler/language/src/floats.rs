//! Arithmetic, conversions, parsing and printing.

use core::hint::black_box;

use x68kit_sdk::println;

use crate::Digest;

const TEXTS: [&str; 7] =
    ["0.1", "-1e-320", "2.2250738585072011e-308", "16777217", "1e39", "nan", "1.x"];

macro_rules! exercise {
    ($($type:ident)*) => {$({
        let values: [$type; 12] = black_box([
            0.0, -0.0, 1.0, -2.5, 0.1, 300.75, -1e10, 3e20, $type::MIN_POSITIVE / 8.0, $type::MAX,
            $type::NEG_INFINITY, $type::NAN,
        ]);
        let bits = |value: $type| (!value.is_nan()).then_some(value.to_bits());
        let mut digest = Digest::default();
        for a in values {
            digest.add((a as u8, a as i8, a as u16, a as i16, a as u32, a as i32, a as u64, a as i64));
            digest.add((a as u128, a as i128, bits(a as f32 as _), bits(a as f64 as _), a.classify() as u8));
            digest.add((bits(a.abs()), bits(-a), bits(a.signum()), bits(a.clamp(-1.0, 2.0)), a.is_finite()));
            for b in values {
                for result in [a + b, a - b, a * b, a / b, a % b, a.min(b) + 0.0, a.max(b) + 0.0, a.copysign(b)] {
                    digest.add(bits(result));
                }
                digest.add((a < b, a <= b, a == b, a != b, a >= b, a > b, a.partial_cmp(&b), a.total_cmp(&b)));
            }
        }
        println!("{} {:x} {values:?}", stringify!($type), digest.0);
        println!("  {:.3} {:e} {:+012.4e} {:.30}", values[5], values[6], values[7], values[4]);
        println!("  {:?}", black_box(TEXTS).map(str::parse::<$type>));
    })*};
}

pub fn run() {
    exercise!(f32 f64);
}
