//! `alloc`, and text.

use alloc::collections::{BTreeMap, BinaryHeap, VecDeque};
use alloc::rc::Rc;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::RefCell;
use core::hint::black_box;

use x68kit_sdk::println;

pub fn run() {
    let numbers: Vec<u16> = (0..black_box(300_u16)).map(|n| n.wrapping_mul(40_503) >> 4).collect();
    let mut map: BTreeMap<_, _> = BTreeMap::new();
    for &number in &numbers {
        map.entry(number % 101).or_insert_with(String::new).push_str(&number.to_string());
    }
    map.remove(&50);
    println!("{} {:?}", map.len(), map.range(49..52).collect::<Vec<_>>());

    let mut sorted = numbers.clone();
    sorted.sort_by_key(|number| number % 16);
    let mut queue: VecDeque<_> = sorted.into();
    queue.rotate_left(123);
    let mut heap: BinaryHeap<_> = queue.drain(5..).collect();
    println!("{queue:?} {:?} {:?}", heap.pop(), heap.pop());

    let shared = Rc::new(RefCell::new(Vec::<u8>::new()));
    let held = black_box(shared.clone());
    let guard = held.borrow_mut();
    println!("{} {}", shared.try_borrow().is_err(), guard.len());
    println!("{}", Vec::<u8>::new().try_reserve(black_box(usize::MAX / 2)).is_err());

    let text = black_box("Straße, ΟΔΟΣ and 日本語\tin one line");
    println!("{:?}", text.to_uppercase().split([' ', ',']).collect::<Vec<_>>());
    println!("{:?} {:?} {}", text.find("and"), text.rfind('本'), text.chars().count());
    println!("{}", String::from_utf8_lossy(black_box(b"a\xe3\x81\x82\xffz")).escape_unicode());
}
