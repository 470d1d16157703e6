//! Fails in the way that its argument names, with an exit hook that shows whether it was run, and
//! whether the statics below the stack are still whole.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::hint::black_box;
use core::sync::atomic::{AtomicU8, Ordering};

use x68kit_sdk::interrupt::{self, Source};
use x68kit_sdk::process::ExitHook;
use x68kit_sdk::{env, println, time};

static CANARY: [AtomicU8; 4096] = [const { AtomicU8::new(0) }; _];
static HOOK: ExitHook = ExitHook::new(|| {
    let is_whole = black_box(&CANARY).iter().all(|byte| byte.load(Ordering::Relaxed) == 0);
    println!("statics are whole: {is_whole}");
});

x68kit_sdk::entry!(main, stack = 50_000);

fn main() {
    HOOK.register();
    match env::args().concat().as_str() {
        "panic" => println!("{}", [1, 2, 3][black_box(3)]),
        "recursion" => recurse::<8>(u32::MAX),
        "large-frames" => recurse::<100_000>(u32::MAX),
        "deep-enough" => recurse::<1000>(45),
        "shared-slots" => println!("{}", with_many_buffers(black_box(35))),
        "heap" => loop {
            black_box(Vec::<u8>::with_capacity(10_000)).leak();
        },
        "handler-allocates" => in_handler(|| drop(black_box(Box::new(1)))),
        "handler-recurses" => in_handler(|| recurse::<8>(u32::MAX)),
        other => panic!("no failure is named {other}"),
    }
}

fn recurse<const BYTES: usize>(depth: u32) {
    let mut frame = [0xFF_u8; BYTES];
    if black_box(depth) > 0 {
        recurse::<BYTES>(depth - 1);
    }
    black_box(&mut frame);
}

/// Fits in the stack only if its buffers, of which one is alive at a time, share their memory.
#[inline(never)]
fn with_many_buffers(depth: u32) -> u32 {
    macro_rules! arms {
        ($($n:literal)*) => {
            match depth % 8 {
                $($n => {
                    let buffer = [$n as u8; 1000];
                    black_box(&buffer)[7].into()
                })*
                _ => 0,
            }
        };
    }
    let here = arms!(0 1 2 3 4 5 6 7);
    if depth == 0 { here } else { black_box(with_many_buffers(depth - 1)) + here }
}

fn in_handler(handler: fn()) {
    interrupt::scope(Source::VerticalBlank, handler, || time::sleep(time::Duration::from_secs(1)))
        .unwrap();
}
