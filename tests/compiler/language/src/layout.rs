//! Odd addresses, large alignments and large frames.

use alloc::boxed::Box;
use core::hint::black_box;

use x68kit_sdk::println;

use crate::Digest;

#[derive(Clone, Copy, Debug)]
#[repr(C, packed)]
struct Packed {
    tag: u8,
    word: u16,
    long: i32,
    text: &'static str,
    double: f64,
    wide: u128,
}

/// The first has its pointer at an odd address, where the loader cannot relocate it.
static PACKED: [Packed; 2] = [
    Packed { tag: 1, word: 2, long: -3, text: "odd", double: 4.5, wide: 6 << 100 },
    Packed { tag: 7, word: 0x0809, long: 10, text: "even", double: -0.25, wide: 11 },
];

#[repr(align(256))]
struct Aligned(u32, &'static str);

static ALIGNED: Aligned = Aligned(12, "static");
static POINTS_TO_ALIGNED: &Aligned = &ALIGNED;

pub fn run() {
    packed();
    over_aligned();
    let mut longs = black_box([0x1122_3344_u32, 0x5566_7788]);
    println!("{:x} {longs:x?}", swap_middle(black_box(&mut longs), black_box(0xabcd)));
    println!("{}", large_frame(black_box(3), black_box(39_999)));
    blocks();
}

fn packed() {
    let mut copies = *black_box(&PACKED);
    for it in black_box(&mut copies) {
        (it.word, it.long, it.double, it.wide) =
            (it.word << 3, it.long * 0x0101_0101, it.double * 3.0, !it.wide);
    }
    println!("{copies:?}");
    let mut bytes: [u8; 12] = black_box(core::array::from_fn(|index| index as u8 * 19));
    for at in black_box(0..4) {
        let long = u32::from_le_bytes(bytes[at..][..4].try_into().unwrap());
        let quad = u64::from_be_bytes(bytes[at..][..8].try_into().unwrap());
        bytes[at + 1..][..8].copy_from_slice(&(quad ^ u64::from(long)).to_be_bytes());
        bytes[at..][..2].copy_from_slice(&[1, 2]);
        println!(
            "{long:x} {quad:x} {:x}",
            u16::from(bytes[at + 2]) << 8 | u16::from(bytes[at + 3])
        );
    }
}

fn over_aligned() {
    let (local, boxed) = (Aligned(13, "local"), Box::new(Aligned(14, "boxed")));
    for it in black_box([&ALIGNED, *black_box(&POINTS_TO_ALIGNED), &local, &boxed]) {
        println!("{} {} {}", it.0, it.1, black_box(core::ptr::from_ref(it).addr()) % 256);
    }
}

/// Left to itself, GCC would reach these middle words at their odd addresses.
#[inline(never)]
fn swap_middle(longs: &mut [u32; 2], word: u16) -> u32 {
    longs[0] = longs[0] & 0xff00_00ff | u32::from(word) << 8;
    longs[1] >> 8 & 0xffff
}

#[inline(never)]
fn large_frame(depth: u8, index: usize) -> u32 {
    let (mut bytes, mut longs) = ([depth; 40_000], [7_u32; 10_000]);
    black_box(&mut bytes)[index] += 1;
    black_box(&mut longs)[index / 4] +=
        if depth == 0 { 0 } else { large_frame(depth - 1, index - 1) };
    u32::from(bytes[index]) + u32::from(bytes[0]) + longs[index / 4]
}

/// Copies, moves, fills and comparisons, at each parity and on both sides of each threshold.
fn blocks() {
    let mut digest = Digest::default();
    let source: [u8; 300] = core::array::from_fn(|index| (index * 7) as u8);
    for length in black_box([0, 1, 3, 15, 16, 17, 63, 64, 67, 280]) {
        for (from, to) in black_box([(0, 0), (0, 1), (1, 0), (1, 3), (4, 2), (2, 6), (5, 1)]) {
            let mut buffers = [source; 3];
            buffers[0][to..][..length].copy_from_slice(&source[from..][..length]);
            buffers[1].copy_within(from..from + length, to);
            buffers[2][to..][..length].fill(from as u8 + 0x7e);
            buffers.as_flattened().iter().for_each(|&byte| digest.add(byte));
            digest.add(buffers[0][..length].cmp(&source[..length]));
            digest.add(buffers[1][to..][..length] == source[from..][..length]);
        }
    }
    println!("{:x}", digest.0);
}
