//! Runs each generated program on several inputs, and prints a hash of all that it computed.

#![no_std]
#![no_main]

#[allow(warnings, clippy::all)]
mod programs {
    use core::hint::black_box;

    use super::{Scalar, Tape};

    #[derive(Clone, Copy)]
    struct Aligned<T>(T);
    #[derive(Clone, Copy)]
    #[repr(C, packed)]
    struct Unaligned<T>(T);
    #[repr(C, align(2))]
    struct Shifted<T, const BYTES: usize>([u8; BYTES], T);

    include!(concat!(env!("OUT_DIR"), "/programs.rs"));
}

const RUNS: u32 = 24;

x68kit_sdk::entry!(main);

fn main() {
    #[cfg(target_arch = "m68k")]
    if option_env!("C_CONVENTION").is_some() {
        // SAFETY: it changes nothing. Its `rts` makes calls through pointers pass by the stack.
        unsafe { core::arch::asm!("pea 1f(%pc)", "rts", "1:") };
    }
    for (seed, run) in programs::PROGRAMS {
        let mut tape = Tape { state: *seed as u32 * 2 + 1, hash: 0 };
        (0..RUNS).for_each(|_| run(&mut tape));
        x68kit_sdk::println!("seed {seed}: {:08x}", tape.hash);
    }
}

/// Gives a program its inputs, and takes its results.
pub struct Tape {
    state: u32,
    hash: u32,
}

impl Tape {
    fn word(&mut self) -> u32 {
        self.state ^= self.state << 13;
        self.state ^= self.state >> 17;
        self.state ^= self.state << 5;
        self.state
    }

    #[inline(never)]
    fn coin(&mut self) -> bool {
        self.word() & 0x300 != 0
    }

    /// Of every length and either sign, and often a run of ones or a single one.
    #[inline(never)]
    fn bits(&mut self, width: u32) -> u128 {
        let noise = (0..4).fold(0, |bits, _| bits << 32 | u128::from(self.word()));
        let [kind, length, sign, _] = self.word().to_be_bytes();
        let power = 1 << (u32::from(length) % width);
        let magnitude = [power, power - 1, noise & (power - 1), noise][usize::from(kind % 4)];
        if sign % 4 == 0 { magnitude.wrapping_neg() } else { magnitude }
    }

    #[inline(never)]
    fn input<T: Scalar>(&mut self) -> T {
        T::from_input(self.bits(8 * size_of::<T>() as u32))
    }

    #[inline(never)]
    fn record<T: Scalar>(&mut self, value: T) {
        for shift in [0, 32, 64, 96] {
            let word = (value.to_record() >> shift) as u32;
            self.hash = (self.hash.rotate_left(5) ^ word).wrapping_mul(0x9E37_79B9);
        }
    }
}

trait Scalar: Copy {
    fn from_input(bits: u128) -> Self;
    fn to_record(self) -> u128;
}

macro_rules! scalars {
    ($($type:ty),*: |$bits:ident| $from:expr, |$value:ident| $to:expr) => {$(
        impl Scalar for $type {
            fn from_input($bits: u128) -> Self {
                $from
            }

            fn to_record(self) -> u128 {
                let $value = self;
                $to
            }
        }
    )*};
}

scalars!(u8, i8, u16, i16, u32, i32, u64, i64, u128, i128: |bits| bits as Self, |value| value as u128);
scalars!(f32, f64:
    |bits| if bits.is_multiple_of(3) { Self::from_bits(bits as _) } else { bits as i64 as Self / 8.0 },
    |value| if value.is_nan() { 1 } else { value.to_bits().into() }
);
