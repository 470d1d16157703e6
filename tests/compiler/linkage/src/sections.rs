//! Constructors, destructors, and sections that are walked from end to end.

use alloc::vec::Vec;
use core::hint::black_box;
use core::sync::atomic::{AtomicU32, Ordering};

use x68kit_sdk::println;

/// A digit from each constructor.
static CONSTRUCTED: AtomicU32 = AtomicU32::new(0);

extern "C" fn construct<const DIGIT: u32>() {
    let earlier = CONSTRUCTED.load(Ordering::Relaxed);
    CONSTRUCTED.store(black_box(earlier) * 10 + DIGIT, Ordering::Relaxed);
}

extern "C" fn destroy<const NUMBER: u32>() {
    println!("destructor {NUMBER}");
}

macro_rules! lists {
    ($($section:literal: $($function:expr),*;)*) => {$(
        const _: () = {
            #[used]
            #[unsafe(link_section = $section)]
            static LIST: [extern "C" fn(); [$(stringify!($function)),*].len()] = [$($function),*];
        };
    )*};
}

lists! {
    ".init_array": construct::<4>, construct::<5>;
    ".init_array.00300": construct::<3>;
    ".preinit_array": construct::<1>;
    ".init_array.00200": construct::<2>;
    ".fini_array.00200": destroy::<3>;
    ".fini_array": destroy::<2>, destroy::<1>;
}

struct Plugin(&'static str, fn(u32) -> u32);

inventory::collect!(Plugin);
inventory::submit!(Plugin("double", |x| 2 * x));
inventory::submit!(Plugin("square", |x| x * x));

#[linkme::distributed_slice]
static PLUGINS: [Plugin];
#[linkme::distributed_slice(PLUGINS)]
static HALF: Plugin = Plugin("half", |x| x / 2);
#[linkme::distributed_slice(PLUGINS)]
static NEXT: Plugin = Plugin("next", |x| x + 1);

#[linkme::distributed_slice]
static NOTHING: [u64];

/// Of an odd size, so that one of two neighbours has its pointer at an odd address.
#[repr(C, packed)]
struct Packed(u8, &'static u8);

#[linkme::distributed_slice]
static PACKED: [Packed];
#[linkme::distributed_slice(PACKED)]
static FIRST: Packed = Packed(1, &20);
#[linkme::distributed_slice(PACKED)]
static SECOND: Packed = Packed(2, &30);

#[linkme::distributed_slice]
static ZEROS: [AtomicU32];
#[linkme::distributed_slice(ZEROS)]
static COUNTER: AtomicU32 = AtomicU32::new(0);

fn results<'a>(plugins: impl Iterator<Item = &'a Plugin>) -> Vec<(&'a str, u32)> {
    let mut results: Vec<_> = plugins.map(|plugin| (plugin.0, plugin.1(12))).collect();
    results.sort_unstable();
    results
}

pub fn run() {
    println!("constructors {}", CONSTRUCTED.load(Ordering::Relaxed));
    println!("inventory {:?}", results(inventory::iter::<Plugin>()));
    println!("linkme {:?} {:?}", results(PLUGINS.iter()), &NOTHING[..]);
    println!("packed {}", PACKED.iter().map(|&Packed(times, byte)| times * byte).sum::<u8>());
    COUNTER.store(7, Ordering::SeqCst);
    println!("zeros {:?}", black_box(&ZEROS[..]));
}
