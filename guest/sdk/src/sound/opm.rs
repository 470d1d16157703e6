//! The YM2151's registers, reached directly. Outside supervisor mode, any access is a bus error.
//!
//! Reference: Yamaha's YM2151 application manual.

#![expect(unsafe_code, reason = "this is the boundary with the FM chip")]

use core::ptr::with_exposed_provenance_mut;

const ADDRESS_PORT: usize = 0xE9_0001;
const DATA_PORT: usize = 0xE9_0003;
const BUSY: u8 = 0x80;

pub(super) const KEY_ON: u8 = 0x08;
pub(super) const NOISE: u8 = 0x0F;
pub(super) const TIMER_A_HIGH: u8 = 0x10;
pub(super) const TIMER_A_LOW: u8 = 0x11;
pub(super) const TIMER_CONTROL: u8 = 0x14;
/// Its top two bits are output pins, which belong to the IOCS.
pub(super) const LFO_WAVEFORM: u8 = 0x1B;
/// From here up, a register's low three bits are its channel.
pub(super) const CONNECTION: u8 = 0x20;
pub(super) const TOTAL_LEVEL: u8 = 0x60;
pub(super) const RELEASE: u8 = 0xE0;

/// For [`TIMER_CONTROL`]: clears both flags, and stops both timers.
pub(super) const STOP_TIMERS: u8 = 0x30;
/// For [`TIMER_CONTROL`]: clears timer A's flag, and has it run and interrupt.
pub(super) const RUN_TIMER_A: u8 = 0x15;

#[inline]
pub(super) fn status() -> u8 {
    // SAFETY: the port exists on every model, and reading it changes nothing.
    unsafe { with_exposed_provenance_mut::<u8>(DATA_PORT).read_volatile() }
}

#[inline]
pub(super) fn write(register: u8, value: u8) {
    for (port, byte) in [(ADDRESS_PORT, register), (DATA_PORT, value)] {
        while status() & BUSY != 0 {}
        // SAFETY: the address belongs to the hardware rather than to any Rust value.
        unsafe { with_exposed_provenance_mut::<u8>(port).write_volatile(byte) }
    }
}
