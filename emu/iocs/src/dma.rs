//! Copying as the DMAC's spare channel does it. A transfer is over when its call returns.

use crate::prelude::*;

pub(crate) const CALLS: &[Call] = calls![
    /// Copies between a1 and a2, each of which may stay, rise or fall.
    0x8A DMAMOVE => dmamove(mode: D1, length: D2, first: A1, second: A2), 400;
    /// The same for an array of blocks at a1.
    0x8B DMAMOV_A => dmamov_a(mode: D1, count: D2, array: A1, second: A2), 400;
    /// The same for a linked list of blocks at a1.
    0x8C DMAMOV_L => dmamov_l(mode: D1, list: A1, second: A2), 400;
];

const SECOND_TO_FIRST: u8 = 0x80;
const BYTE_CYCLES: u64 = 8;
/// A list can be circular, and a fixed address never meets a hole in the map.
const MAX_BYTES: u32 = 1 << 24;

/// What lasts from one block of a transfer to the next.
struct Transfer {
    mode: u8,
    second: Address,
    bytes_left: u32,
}

impl Transfer {
    fn new(mode: u8, second: Address) -> Self {
        Self { mode, second, bytes_left: MAX_BYTES }
    }

    /// Copies a block, unless the transfer has grown endless.
    fn block(&mut self, cx: &mut Context, mut first: Address, length: u32) -> Outcome<bool> {
        let Some(left) = self.bytes_left.checked_sub(length.max(1)) else {
            cx.report_missing("a DMA transfer of more than 16 MB");
            return Ok(false);
        };
        self.bytes_left = left;
        let step = |field: u8| [0, 1, u32::MAX, 0][usize::from(field & 3)];
        for _ in 0..length {
            let backward = self.mode & SECOND_TO_FIRST != 0;
            let (from, to) = if backward { (self.second, first) } else { (first, self.second) };
            let byte = cx.guest.read_u8(from)?;
            cx.guest.write_u8(to, byte)?;
            first += step(self.mode >> 2);
            self.second += step(self.mode);
        }
        cx.charge(u64::from(length) * BYTE_CYCLES);
        Ok(true)
    }

    /// Copies the block whose address and length are at `entry`.
    fn entry(&mut self, cx: &mut Context, entry: Address) -> Outcome<bool> {
        let (first, length) = (cx.guest.read_address(entry)?, cx.guest.read_u16(entry + 4)?);
        self.block(cx, first, length.into())
    }
}

fn dmamove(
    cx: &mut Context,
    mode: u8,
    length: u32,
    first: Address,
    second: Address,
) -> Outcome<i32> {
    Ok(if Transfer::new(mode, second).block(cx, first, length)? { 0 } else { -1 })
}

fn dmamov_a(
    cx: &mut Context,
    mode: u8,
    count: u16,
    array: Address,
    second: Address,
) -> Outcome<i32> {
    let mut transfer = Transfer::new(mode, second);
    for index in 0..u32::from(count) {
        if !transfer.entry(cx, array + 6 * index)? {
            return Ok(-1);
        }
    }
    Ok(0)
}

fn dmamov_l(cx: &mut Context, mode: u8, mut list: Address, second: Address) -> Outcome<i32> {
    let mut transfer = Transfer::new(mode, second);
    while list.0 != 0 {
        if !transfer.entry(cx, list)? {
            return Ok(-1);
        }
        list = cx.guest.read_address(list + 6)?;
    }
    Ok(0)
}
