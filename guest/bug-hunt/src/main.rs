//! A program with a planted bug, which `docs/debugging.md` hunts down. Do not mend it.

#![no_std]
#![no_main]
#![expect(unsafe_code, reason = "safe Rust cannot corrupt memory")]

use x68kit_sdk::println;

const TRAIL: usize = 8;
const STEPS: u32 = 5000;

/// A walker that remembers the last places at which it found a coin.
#[repr(C)]
struct Walker {
    coins: usize,
    trail: [u32; TRAIL],
    report: fn(&Walker),
}

#[unsafe(no_mangle)]
static mut WALKER: Walker = Walker { coins: 0, trail: [0; TRAIL], report };

x68kit_sdk::entry!(main);

fn main() {
    let walker = &raw mut WALKER;
    // SAFETY: nothing else refers to the static.
    let walker = core::hint::black_box(unsafe { &mut *walker });
    println!("walking");
    walk(walker);
    println!("done");
    finish(walker);
}

#[inline(never)]
fn walk(walker: &mut Walker) {
    for step in 0..STEPS {
        if step % 400 == 399 {
            remember(walker, step);
        }
    }
}

#[inline(never)]
fn remember(walker: &mut Walker, place: u32) {
    let slot = walker.coins % (TRAIL + 1);
    // SAFETY: the remainder keeps the slot within the trail.
    unsafe { walker.trail.as_mut_ptr().add(slot).write(place) };
    walker.coins += 1;
}

#[inline(never)]
fn finish(walker: &Walker) {
    (walker.report)(walker);
    println!("goodbye");
}

fn report(walker: &Walker) {
    println!("{} coins, last at {:?}", walker.coins, walker.trail);
}
