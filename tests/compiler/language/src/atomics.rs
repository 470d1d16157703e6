//! Each operation at each width.

use alloc::sync::Arc;
use core::hint::black_box;
use core::sync::atomic::Ordering::SeqCst;
use core::sync::atomic::*;

use x68kit_sdk::println;

macro_rules! exercise {
    ($($type:ident)*) => {$({
        static SHARED: $type = $type::new(100);
        let it = black_box(&SHARED);
        let olds = [
            it.fetch_add(100, SeqCst), it.fetch_sub(!2, SeqCst), it.fetch_nand(0x5a, SeqCst),
            it.fetch_max(7, SeqCst), it.fetch_or(0x31, SeqCst), it.fetch_min(!9, SeqCst),
            it.fetch_xor(0x7f, SeqCst), it.fetch_and(!1, SeqCst), it.swap(5, SeqCst),
        ];
        let exchanges = [4, 5].map(|expected| it.compare_exchange(expected, 6, SeqCst, SeqCst));
        fence(SeqCst);
        it.store(!it.load(SeqCst), SeqCst);
        println!("{} {olds:?} {exchanges:?} {it:?}", stringify!($type));
    })*};
}

pub fn run() {
    exercise!(AtomicU8 AtomicI16 AtomicU32 AtomicI32 AtomicI64);
    let flag = black_box(Arc::new(AtomicBool::new(false)));
    let (copy, weak) = (flag.clone(), Arc::downgrade(&flag));
    println!("{} {} {flag:?}", copy.fetch_xor(true, SeqCst), Arc::strong_count(&flag));
    drop((flag, copy));
    println!("{:?}", weak.upgrade());
}
