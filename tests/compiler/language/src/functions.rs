//! Trait objects, closures, futures, destructors and long argument lists.

use alloc::boxed::Box;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::any::Any;
use core::fmt::Debug;
use core::hint::black_box;
use core::pin::pin;
use core::task::{Context, Poll, Waker};

use x68kit_sdk::{print, println};

trait Shape: Any + Debug {
    fn measure(&self, scale: u8, offset: i64, factor: f32) -> (i128, f32);
}

#[derive(Debug)]
struct Square(u16);

impl Shape for Square {
    fn measure(&self, scale: u8, offset: i64, factor: f32) -> (i128, f32) {
        (i128::from(self.0).pow(scale.into()) + i128::from(offset), factor * 2.0)
    }
}

impl Drop for Square {
    fn drop(&mut self) {
        println!("dropped {}", self.0);
    }
}

impl Shape for char {
    fn measure(&self, _: u8, offset: i64, factor: f32) -> (i128, f32) {
        ((offset * *self as i64).into(), -factor)
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
struct Triple(u8, u32, u16);

extern "C" fn by_value(mut triple: Triple, extra: i8) -> Triple {
    triple.1 = triple.1.wrapping_add_signed(extra.into());
    triple
}

#[expect(clippy::too_many_arguments)]
fn many(a: u8, b: &str, c: u128, d: i16, e: &u32, f: f64, g: bool, h: u64, i: &[i8]) -> (u64, u64) {
    println!("{a} {b} {c} {d} {e} {f} {g} {h} {i:?}");
    (h + 1, c as u64)
}

async fn count(to: u64) -> u64 {
    let mut sum = 0;
    for step in 1..=to {
        let mut is_ready = false;
        let once = |_: &mut Context| {
            if core::mem::replace(&mut is_ready, true) { Poll::Ready(step) } else { Poll::Pending }
        };
        sum += core::future::poll_fn(once).await;
    }
    sum
}

pub fn run() {
    let shapes: Vec<Box<dyn Shape>> = black_box(vec![Box::new(Square(999)), Box::new('表')]);
    for shape in shapes {
        let as_any: &dyn Any = &*shape;
        println!("{shape:?} {:?} {}", shape.measure(9, -5, 1.5), as_any.is::<char>());
    }

    let triple = black_box(Triple(1, 2, 3));
    println!(
        "{:?} {triple:?}",
        black_box(by_value as extern "C" fn(Triple, i8) -> Triple)(triple, -3)
    );
    let many =
        black_box(many as fn(u8, &str, u128, i16, &u32, f64, bool, u64, &[i8]) -> (u64, u64));
    println!("{:?}", many(1, "two", 3 << 70 | 3, -4, &5, 6.5, true, 8 << 40, &[-9]));

    let captured = format!("{:^9}", black_box("ｶﾅ"));
    black_box(Box::new(move |end| println!("{captured}{end}")) as Box<dyn FnOnce(char)>)('|');

    let mut future = pin!(count(black_box(4)));
    loop {
        match future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Pending => print!("."),
            Poll::Ready(sum) => break println!("{sum}"),
        }
    }
}
