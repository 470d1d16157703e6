//! Arguments that take a call of their own to compute, other ABIs, and `compiler_builtins`.

use core::hint::black_box;
use core::time::Duration;

use x68kit_sdk::println;

#[inline(never)]
fn pair(first: u32, second: u32) -> (u32, u32) {
    black_box((first, second))
}

/// GCC would rather compute `second` where it is used, which is after `first` is in its register.
#[inline(never)]
fn late(first: u32, x: u64, is_wanted: [bool; 2], second: impl Fn(u64) -> u64) -> (u32, u32) {
    let second = second(x) as u32;
    if is_wanted[0] {
        black_box(0);
    }
    if is_wanted[1] { pair(first, second) } else { (0, 0) }
}

extern "C-unwind" fn double(x: u32) -> u32 {
    2 * x
}

unsafe extern "C" {
    safe fn hypot(x: f64, y: f64) -> f64;
}

pub fn run() {
    let (first, x, is_wanted) = black_box((7, 123_456_789_012, [false, true]));
    println!("{:?}", late(first, x, is_wanted, |x| x % 1000));
    println!("{:?}", late(first, x, is_wanted, |x| x.wrapping_mul(x) >> 16));
    println!("{:?}", late(first, x, is_wanted, |x| x >> (x & 63)));
    println!("{:?}", late(first, x, is_wanted, |x| (x as u32).reverse_bits().into()));
    println!("{:?}", black_box(Duration::from_millis(1500)) * 3);

    let unwinding: extern "C-unwind" fn(u32) -> u32 = black_box(double);
    println!("{} {}", unwinding(21), hypot(black_box(3.0), 4.0));
}
