//! Supervisor state, vectors, access to any address, and facts about the machine.

use x68kit_m68k::status;

use x68kit_m68k::{Bus, Cycles, Subcycles};

use crate::prelude::*;
use crate::registers::pair;
use crate::work;

pub(crate) const CALLS: &[Call] = calls![
    /// Sets a vector, and gives the old address.
    0x80 B_INTVCS => b_intvcs(vector: D1, handler: A1), 100;
    /// Enters or leaves supervisor state.
    0x81 B_SUPER => b_super(ssp: A1), 200;
    /// Reads a byte, and advances a1.
    0x82 B_BPEEK => b_bpeek(address: A1), 20;
    /// Reads a word, and advances a1.
    0x83 B_WPEEK => b_wpeek(address: A1), 20;
    /// Reads a long, and advances a1.
    0x84 B_LPEEK => b_lpeek(address: A1), 20;
    /// Copies from a1 to a2.
    0x85 B_MEMSTR => b_memstr(last: D1, source: A1, destination: A2), 40;
    /// Writes a byte, and advances a1.
    0x86 B_BPOKE => b_bpoke(value: D1, address: A1), 20;
    /// Writes a word, and advances a1.
    0x87 B_WPOKE => b_wpoke(value: D1, address: A1), 20;
    /// Writes a long, and advances a1.
    0x88 B_LPOKE => b_lpoke(value: D1, address: A1), 20;
    /// Copies from a2 to a1.
    0x89 B_MEMSET => b_memset(last: D1, destination: A1, source: A2), 40;
    /// The ROM's version: 1.3, the first with every call that is served here.
    0x8F ROMVER => romver(), 20;
    /// The CPU's type and clock. A 68000 has no cache to control.
    0xAC SYS_STAT => sys_stat(mode: D1), 100;
];

const COPY_BYTE_CYCLES: u64 = 30;
const ROM_VERSION_AND_DATE: u32 = 0x1392_1127;

pub(crate) fn boot(cx: &mut Context) {
    // An empty `dbra` loop takes 10 cycles, and the waits of its two fetches.
    let waits = [Cycles(1).into(), cx.guest.hardware.ram_wait()];
    let millisecond = Subcycles::from(Cycles((cx.guest.hardware.clock_hz() / 1000).into()));
    let turns = waits.map(|wait: Subcycles| {
        let turn = wait + wait + Cycles(10).into();
        (millisecond.0 / turn.0).try_into().unwrap_or(u16::MAX)
    });
    cx.set_array(work::LOOPS_A_MILLISECOND, turns);
}

fn b_intvcs(cx: &mut Context, vector: u16, handler: Address) -> Outcome<Address> {
    let slot = Address(4 * u32::from(vector));
    let old = cx.guest.read_address(slot)?;
    cx.guest.write_u32(slot, handler.0)?;
    Ok(old)
}

/// Moves the trap's frames to the stack that the caller is to have, and edits the saved SR. A
/// driver that replaces the handler of `trap #15` makes the same frames.
fn b_super(cx: &mut Context, ssp: Address) -> Outcome<i32> {
    /// A return address, a0, and the exception's SR and PC.
    const FRAMES: u32 = 14;
    const SAVED_SR: u32 = 8;
    let guest = &mut cx.guest;
    let top = guest.stack_pointer();
    let (sr, old_ssp) = (guest.read_u16(top + SAVED_SR)?, top + FRAMES);
    let (new_ssp, new_sr, result) = match (ssp.0, sr & status::SUPERVISOR) {
        (0, 0) => (Address(guest.cpu.usp()), sr | status::SUPERVISOR, old_ssp.0 as i32),
        (0, _) => return Ok(-1),
        _ => (ssp, sr & !status::SUPERVISOR, 0),
    };
    let frames = guest.read_bytes(top, FRAMES)?;
    let top = new_ssp - FRAMES;
    guest.write_bytes(top, &frames)?;
    guest.write_u16(top + SAVED_SR, new_sr)?;
    guest.cpu.set_a(7, top.0);
    Ok(result)
}

/// Leaves a1 `size` bytes past `address`.
fn advance(cx: &mut Context, address: Address, size: u32) -> Address {
    cx.guest.cpu.set_a(1, (address + size).0);
    address
}

fn b_bpeek(cx: &mut Context, address: Address) -> Outcome<u32> {
    let address = advance(cx, address, 1);
    Ok(cx.guest.read_u8(address)?.into())
}

fn b_wpeek(cx: &mut Context, address: Address) -> Outcome<u32> {
    let address = advance(cx, address, 2);
    Ok(cx.guest.read_u16(address)?.into())
}

fn b_lpeek(cx: &mut Context, address: Address) -> Outcome<u32> {
    let address = advance(cx, address, 4);
    Ok(cx.guest.read_u32(address)?)
}

fn b_bpoke(cx: &mut Context, value: u8, address: Address) -> Outcome<()> {
    let address = advance(cx, address, 1);
    Ok(cx.guest.write_u8(address, value)?)
}

fn b_wpoke(cx: &mut Context, value: u16, address: Address) -> Outcome<()> {
    let address = advance(cx, address, 2);
    Ok(cx.guest.write_u16(address, value)?)
}

fn b_lpoke(cx: &mut Context, value: u32, address: Address) -> Outcome<()> {
    let address = advance(cx, address, 4);
    Ok(cx.guest.write_u32(address, value)?)
}

/// Copies bytes 0 to `last` upward, advances a1 and a2 past them, and counts d1 down to -1.
fn copy(cx: &mut Context, last: u32, source: Address, destination: Address) -> Outcome<()> {
    for offset in 0..=last {
        let byte = cx.guest.read_u8(source + offset)?;
        cx.guest.write_u8(destination + offset, byte)?;
        cx.charge(COPY_BYTE_CYCLES);
    }
    cx.guest.cpu.set_d(1, u32::MAX);
    for register in [1, 2] {
        cx.guest.cpu.set_a(register, cx.guest.cpu.a(register).wrapping_add(last + 1));
    }
    Ok(())
}

fn b_memstr(cx: &mut Context, last: u32, source: Address, destination: Address) -> Outcome<()> {
    copy(cx, last, source, destination)
}

fn b_memset(cx: &mut Context, last: u32, destination: Address, source: Address) -> Outcome<()> {
    copy(cx, last, source, destination)
}

fn romver(_: &mut Context) -> u32 {
    ROM_VERSION_AND_DATE
}

fn sys_stat(cx: &mut Context, mode: u16) -> u32 {
    if mode == 0 { pair((cx.guest.hardware.clock_hz() / 100_000) as u16, 0) } else { 0 }
}
