//! Quicksort through a pointer to the comparison.

#![no_std]
#![no_main]

use workloads::{random, report};

x68kit_sdk::entry!(main);

fn main() -> x68kit_sdk::io::Result<()> {
    report(run)
}

type Compare = fn(&u32, &u32) -> core::cmp::Ordering;

#[inline(never)]
fn swap(numbers: &mut [u32], left: usize, right: usize) {
    numbers.swap(left, right);
}

#[inline(never)]
fn sort(mut numbers: &mut [u32], compare: Compare) {
    while numbers.len() > 1 {
        let pivot = numbers[(numbers.len() - 1) / 2];
        let (mut left, mut end) = (0, numbers.len());
        while left < end {
            while compare(&numbers[left], &pivot).is_lt() {
                left += 1;
            }
            while compare(&numbers[end - 1], &pivot).is_gt() {
                end -= 1;
            }
            if left < end {
                swap(numbers, left, end - 1);
                (left, end) = (left + 1, end - 1);
            }
        }
        sort(&mut numbers[..end], compare);
        numbers = &mut numbers[left..];
    }
}

fn run(count: u32) -> u32 {
    let (mut numbers, mut state, mut sum) = ([0; 8192], 7, 0_u32);
    for _ in 0..count * 3 {
        numbers.fill_with(|| random(&mut state));
        sort(&mut numbers, core::hint::black_box(u32::cmp));
        for &number in numbers.iter().step_by(64) {
            sum = sum.wrapping_mul(33).wrapping_add(number);
        }
    }
    sum
}
