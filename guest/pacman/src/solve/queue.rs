//! A bucket queue, which gives out small numbers by their ratings without sorting them.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::mem::replace;

/// The numbers in a queue are below this.
pub(super) const MAX_ITEMS: usize = 1 << 14;

/// Greater ratings count as the last.
const BUCKETS: usize = 1 << 14;

/// Empty buckets are passed over in groups of this many.
const GROUP: usize = 8;

/// Estimated cycles for each group that has items.
const WORK_PER_GROUP: u32 = 900;

/// No item.
const END: u16 = u16::MAX;

/// An array on the heap. An index that is taken modulo its length needs no check.
#[expect(clippy::unnecessary_box_returns, reason = "the arrays are too large for the stack")]
pub(super) fn table<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].try_into().ok().expect("the length is right")
}

pub(super) struct BucketQueue {
    /// By rating, the first item.
    heads: Box<[u16; BUCKETS]>,
    /// By group, whether it has items, and a list of those that do.
    used: Box<[bool; BUCKETS / GROUP]>,
    groups: Vec<u16>,
    /// By item, the next in its bucket.
    next: Box<[u16; MAX_ITEMS]>,
}

impl BucketQueue {
    pub(super) fn new() -> Self {
        Self { heads: table(END), used: table(false), groups: Vec::new(), next: table(0) }
    }

    #[inline]
    pub(super) fn push(&mut self, item: u16, rating: u16) {
        let rating = rating.min(BUCKETS as u16 - 1);
        let head = replace(&mut self.heads[usize::from(rating)], item);
        self.next[usize::from(item) % MAX_ITEMS] = head;
        if head == END && !replace(&mut self.used[usize::from(rating) / GROUP], true) {
            self.groups.push(rating / GROUP as u16);
        }
    }

    /// Estimated cycles for [`Self::drain`], besides those for each item.
    pub(super) fn work_to_drain(&self) -> u32 {
        self.groups.len() as u32 * WORK_PER_GROUP
    }

    /// Empties the queue. The first `count` items are visited with their ratings, the least first.
    #[inline]
    pub(super) fn drain(&mut self, mut count: u16, mut visit: impl FnMut(u16, u16)) {
        self.groups.sort_unstable();
        for group in self.groups.drain(..) {
            let group = usize::from(group) % (BUCKETS / GROUP);
            self.used[group] = false;
            let first = group * GROUP;
            for (rating, head) in (first as u16..).zip(&mut self.heads[first..first + GROUP]) {
                let mut item = replace(head, END);
                while item != END && count > 0 {
                    visit(item, rating);
                    (item, count) = (self.next[usize::from(item) % MAX_ITEMS], count - 1);
                }
            }
        }
    }
}
