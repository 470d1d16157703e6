//! Copying by the DMAC's channel 2, at the maximum rate, in bytes that it packs into words.
//!
//! A call starts the channel and returns, and the channel's interrupt says that it is free again.
//! The CPU has no bus meanwhile, so the copy is there by the time that the caller can look.

use crate::prelude::*;
use crate::work;

pub(crate) const CALLS: &[Call] = calls![
    /// Copies between a1 and a2, each of which may stay, rise or fall.
    0x8A DMAMOVE => dmamove(mode: D1, length: D2, first: A1, second: A2), 300;
    /// The same for an array of blocks at a1.
    0x8B DMAMOV_A => dmamov_a(mode: D1, count: D2, array: A1, second: A2), 300;
    /// The same for a linked list of blocks at a1.
    0x8C DMAMOV_L => dmamov_l(mode: D1, list: A1, second: A2), 300;
    /// The number of the call whose transfer is under way, or 0.
    0x8D DMAMODE => dmamode(), 40;
];

pub(crate) const INTERRUPTS: &[Call] = calls![
    /// The channel has finished.
    0x68 DMAMOVE_DONE => finish(), 120;
    /// It has failed.
    0x69 DMAMOVE_FAILED => finish(), 120;
];

const CSR: Address = Address(0xE8_4080);
const CER: Address = Address(0xE8_4081);
const DCR: Address = Address(0xE8_4084);
const OCR: Address = Address(0xE8_4085);
const SCR: Address = Address(0xE8_4086);
const CCR: Address = Address(0xE8_4087);
const MTC: Address = Address(0xE8_408A);
const MAR: Address = Address(0xE8_408C);
const DAR: Address = Address(0xE8_4094);
const BTC: Address = Address(0xE8_409A);
const BAR: Address = Address(0xE8_409C);
const NIV: Address = Address(0xE8_40A5);
const EIV: Address = Address(0xE8_40A7);
const CPR: Address = Address(0xE8_40AD);

const WIDE_PORT: u8 = 0x08;
const LOWEST_PRIORITY: u8 = 3;
/// In OCR. A call's mode has the direction in the same place, and SCR in its other bits.
const SECOND_TO_FIRST: u8 = 0x80;
const MAXIMUM_RATE: u8 = 0x01;
const ARRAY: u8 = 0x08;
const LIST: u8 = 0x0C;
const START_AND_INTERRUPT: u8 = 0x88;

/// The DMAC counts in 16 bits, so longer data goes in blocks of this size.
const BLOCK: u32 = 0xFF00;

pub(crate) fn boot(cx: &mut Context) -> Outcome<()> {
    let registers = [(DCR, WIDE_PORT), (NIV, 0x68), (EIV, 0x69), (CPR, LOWEST_PRIORITY)];
    Ok(registers
        .into_iter()
        .try_for_each(|(register, value)| cx.guest.write_u8(register, value))?)
}

/// Unlike the other calls this changes its arguments, if there is more than one block: it starts
/// that one, moves them on, and runs again.
fn dmamove(
    cx: &mut Context,
    mode: u8,
    length: u32,
    first: Address,
    second: Address,
) -> Outcome<()> {
    claim(cx, 0x8A)?;
    cx.guest.write_u32(MAR, first.0)?;
    cx.guest.write_u16(MTC, length.min(BLOCK) as u16)?;
    start(cx, mode, 0, second)?;
    if length < BLOCK {
        return Ok(());
    }
    let step = |field: u8| [0, BLOCK, BLOCK.wrapping_neg(), 0][usize::from(field & 3)];
    cx.guest.cpu.set_a(1, (first + step(mode >> 2)).0);
    cx.guest.cpu.set_a(2, (second + step(mode)).0);
    cx.guest.cpu.set_d(2, length - BLOCK);
    if length == BLOCK { Ok(()) } else { Err(Failure::Blocked) }
}

fn dmamov_a(
    cx: &mut Context,
    mode: u8,
    count: u16,
    array: Address,
    second: Address,
) -> Outcome<()> {
    claim(cx, 0x8B)?;
    cx.guest.write_u32(BAR, array.0)?;
    cx.guest.write_u16(BTC, count)?;
    start(cx, mode, ARRAY, second)
}

fn dmamov_l(cx: &mut Context, mode: u8, list: Address, second: Address) -> Outcome<()> {
    claim(cx, 0x8C)?;
    cx.guest.write_u32(BAR, list.0)?;
    start(cx, mode, LIST, second)
}

fn dmamode(cx: &mut Context) -> u32 {
    cx.get(work::DMA_ACTIVITY).into()
}

/// Waits for the interrupt of the last transfer.
fn claim(cx: &mut Context, call: u8) -> Outcome<()> {
    if cx.get(work::DMA_ACTIVITY) != 0 {
        return Err(Failure::Blocked);
    }
    cx.set(work::DMA_ACTIVITY, call);
    Ok(())
}

fn start(cx: &mut Context, mode: u8, chain: u8, second: Address) -> Outcome<()> {
    cx.guest.write_u8(OCR, mode & SECOND_TO_FIRST | chain | MAXIMUM_RATE)?;
    cx.guest.write_u8(SCR, mode & !SECOND_TO_FIRST)?;
    cx.guest.write_u32(DAR, second.0)?;
    cx.guest.write_u8(CSR, u8::MAX)?;
    Ok(cx.guest.write_u8(CCR, START_AND_INTERRUPT)?)
}

fn finish(cx: &mut Context) -> Outcome<()> {
    let error = cx.guest.read_u8(CER)?;
    cx.set(work::DMA_ERROR, error);
    cx.set(work::DMA_ACTIVITY, 0);
    Ok(cx.guest.write_u8(CSR, u8::MAX)?)
}
