//! Each volatile access happens once, in order, and by words where the address is even.

#![no_std]
#![cfg(test)]
#![feature(core_intrinsics)]
#![expect(internal_features, reason = "volatile copies and fills have no other name")]

extern crate alloc;

mod watch;

use core::hint::black_box;
use core::intrinsics::{
    volatile_copy_memory, volatile_copy_nonoverlapping_memory, volatile_set_memory,
};
use core::ops::Range;

use watch::{SIZE, WRITTEN, watch};

static BYTES: [u16; SIZE / 2] = [u16::from_ne_bytes([WRITTEN; 2]); _];

#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Packed<T>(T);

#[derive(Clone, Copy)]
#[repr(C)]
struct Registers(u16, u32, [u16; 3]);

/// The writes must go over the `block` twice.
#[track_caller]
fn check_writes(writes: &[Range<usize>], block: Range<usize>) {
    let bytes = writes.iter().cloned().flatten();
    assert!(bytes.eq(block.clone().chain(block.clone())), "{writes:?} for {block:?}");
    let is_words = block.start.is_multiple_of(2) && block.len().is_multiple_of(2);
    assert!(!is_words || writes.iter().all(|write| write.len() > 1), "{writes:?}");
}

/// For a type of plain bytes, at an offset that suits its alignment.
#[track_caller]
fn check<T: Copy>(offset: usize) {
    // SAFETY: the port is large enough, and any bytes are a `T`.
    unsafe {
        let value = BYTES.as_ptr().cast::<T>().read_unaligned();
        let ((), writes) = watch(|port| {
            port.add(offset).cast::<T>().write_volatile(value);
            port.add(offset).cast::<T>().write_volatile(value);
        });
        check_writes(&writes, offset..offset + size_of::<T>());

        let read = |port: *mut u8| port.add(offset).cast::<T>().read_volatile();
        let (values, writes) = watch(|port| [read(port), read(port)]);
        let steps = core::slice::from_raw_parts(values.as_ptr().cast::<u8>(), size_of_val(&values));
        let is_later = |[earlier, later]: &[u8; 2]| later.wrapping_sub(*earlier) & 0x40 == 0;
        let (first, second) = steps.split_at(size_of::<T>());
        assert!(writes.is_empty() && first.last() != second.first(), "{steps:?}");
        assert!([first, second].iter().all(|it| it.array_windows().all(is_later)), "{steps:?}");
    }
}

macro_rules! tests {
    ($($name:ident: $type:ty,)*) => {$(
        #[test]
        fn $name() {
            check::<$type>(0);
            (0..2).for_each(|offset| check::<Packed<$type>>(black_box(offset)));
        }
    )*};
}

tests! {
    byte: u8,
    word: u16,
    long: u32,
    quad: u64,
    wide: u128,
    float: f32,
    pointer: *const u8,
    pair: (u16, u16),
    three_bytes: [u8; 3],
    registers: Registers,
    long_array: [u16; 23],
}

#[test]
fn copies_and_fills() {
    let from = BYTES.as_ptr().cast::<u8>();
    let actions: [&dyn Fn(*mut u8, usize); _] = [
        // SAFETY: both blocks are large enough, here and below.
        &|to, size| unsafe { volatile_copy_nonoverlapping_memory(to, from, size) },
        &|to, size| unsafe { volatile_copy_nonoverlapping_memory(to, from.add(1), size) },
        &|to, size| unsafe { volatile_copy_memory(to, from, size) },
        &|to, size| unsafe { volatile_set_memory(to, WRITTEN, size) },
    ];
    for action in actions {
        for block in [0..0, 0..1, 0..6, 1..6, 2..40, 3..46] {
            let twice = |port: *mut u8| {
                (0..2).for_each(|_| action(port.wrapping_add(block.start), block.len()));
            };
            check_writes(&watch(twice).1, block);
        }
    }
}

#[test]
fn a_fill_of_known_size_is_not_dropped_for_the_next() {
    let ((), writes) = watch(|port| {
        // SAFETY: the port is large enough, and even.
        (0..2).for_each(|_| unsafe { volatile_set_memory(port.cast::<u16>(), WRITTEN, 5) });
    });
    check_writes(&writes, 0..10);
}

#[test]
fn a_copy_may_overlap_either_way() {
    for (to, from) in [(0, 1), (0, 2), (1, 0), (2, 0), (3, 1)] {
        let mut bytes: [u8; 12] = core::array::from_fn(|index| index as u8);
        let (mut expected, start) = (bytes, black_box(bytes.as_mut_ptr()));
        expected.copy_within(from..from + 9, to);
        // SAFETY: both blocks are in the array.
        unsafe { volatile_copy_memory(start.add(to), start.add(from), 9) };
        assert_eq!(bytes, expected);
    }
}
