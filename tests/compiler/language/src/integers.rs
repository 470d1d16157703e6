//! Every width, on each pair of a set of awkward values.

use core::hint::black_box;

use x68kit_sdk::println;

use crate::Digest;

const PATTERN: u128 = 0x8f3a_11c5_e907_d26b_b4e8_5a01_97cd_6e33;

macro_rules! exercise {
    ($($type:ident)*) => {$({
        const BITS: u32 = $type::BITS;
        let half = 1 << (BITS / 2);
        let values: [$type; 14] = black_box([
            0, 1, 3, 10, !0, !6, $type::MIN, $type::MAX, $type::MAX / 2 + 1, half, half - 1,
            PATTERN as $type, (PATTERN as $type) >> (BITS / 2 - 1), (PATTERN >> (131 - BITS)) as $type,
        ]);
        let [mut single, mut sums, mut products, mut quotients, mut shifts] = [(); 5].map(|()| Digest::default());
        for a in values {
            single.add((a.count_ones(), a.leading_zeros(), a.trailing_zeros(), a.swap_bytes()));
            single.add((a.reverse_bits(), a.checked_ilog10(), a.max(0).isqrt(), a.checked_neg()));
            single.add((a / 7, a % 10, a / 16, a.wrapping_mul(113), (a as f32).to_bits(), (a as f64).to_bits()));
            for b in values {
                sums.add((a.overflowing_add(b), a.overflowing_sub(b), a.cmp(&b), a.abs_diff(b)));
                sums.add((a.saturating_add(b), a.saturating_sub(b), a.min(b), a & b, a | b, a ^ b));
                products.add((a.overflowing_mul(b), a.wrapping_mul(b), a.checked_pow(b as u32 % 4)));
                quotients.add((a.checked_div(b), a.checked_rem(b), a.checked_rem_euclid(b)));
            }
            for count in black_box([0, 1, 7, 8, 15, 16, 31, 32, 33, 63, 64, 65, 127, 128]) {
                shifts.add((a.checked_shl(count), a.wrapping_shr(count), a.rotate_left(count), a.rotate_right(count)));
            }
        }
        let value = values[11];
        println!("{} {:x?}", stringify!($type), [single.0, sums.0, products.0, quotients.0, shifts.0]);
        println!("  {value} {value:#x} {:?}", black_box("-32769").parse::<$type>());
    })*};
}

pub fn run() {
    exercise!(u8 i8 u16 i16 u32 i32 u64 i64 u128 i128);
}
