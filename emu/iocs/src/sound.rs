//! The FM chip's registers and interrupt, and ADPCM through the DMAC.
//!
//! Resident drivers take these calls over but rely on the DMA channel as [`boot`] leaves it.

use crate::call::{Family, Stub};
use crate::prelude::*;
use crate::state::LongSample;
use crate::{interrupts, work};

pub(crate) const CALLS: &[Call] = calls![
    /// Plays ADPCM data once the chip is free. Returns when the last 65,280 bytes begin.
    0x60 ADPCMOUT => adpcmout(mode: D1, length: D2, data: A1), 600;
    /// As ADPCMOUT, but records. Nothing is plugged in, so it records silence.
    0x61 ADPCMINP => adpcminp(mode: D1, length: D2, data: A1), 600;
    /// Plays an array of blocks.
    0x62 ADPCMAOT => adpcmaot(mode: D1, count: D2, array: A1), 600;
    /// Records into an array of blocks.
    0x63 ADPCMAIN => adpcmain(mode: D1, count: D2, array: A1), 600;
    /// Plays a linked list of blocks.
    0x64 ADPCMLOT => adpcmlot(mode: D1, list: A1), 600;
    /// Records into a linked list of blocks.
    0x65 ADPCMLIN => adpcmlin(mode: D1, list: A1), 600;
    /// Sets the sample that the bell plays, and leaves the old one in d1 and d2.
    0x39 SETBEEP => setbeep(sample: D1, length: D2), 80;
    /// What the ADPCM chip is doing, or 0.
    0x66 ADPCMSNS => adpcmsns(), 40;
    /// Stops (0), pauses (1) or resumes (2) the ADPCM chip.
    0x67 ADPCMMOD => adpcmmod(action: D1), 200;
    /// Writes a register of the FM chip, and takes as long as that is busy.
    0x68 OPMSET => opmset(register: D1, value: D2), 160;
    /// The FM chip's status.
    0x69 OPMSNS => opmsns(), 40;
    /// Hooks the FM chip's timers.
    0x6A OPMINTST => opmintst(handler: A1), 240;
];

pub(crate) const INTERRUPTS: &[Call] = calls![
    /// The ADPCM chip's DMA channel has finished.
    0x6A ADPCM_DONE => block_done(), 200;
    /// It has failed.
    0x6B ADPCM_FAILED => stop(), 200;
];

pub(crate) const CONTINUATIONS: &[Call] = calls![
    /// Waits until the last block of a long sample has begun.
    0x60 ADPCM_WAIT => await_last_block(), 40;
];
const AWAIT_LAST_BLOCK: Stub = Family::CONTINUATION.stub(0x60);

const OPM_VECTOR: u8 = 0x43;
const OPM_REGISTER: Address = Address(0xE9_0001);
const OPM_DATA: Address = Address(0xE9_0003);
/// The register whose top two bits are output pins, which belong to the system.
const OPM_PINS_REGISTER: u8 = 0x1B;
const PINS: u8 = 0xC0;
const SLOW_ADPCM_CLOCK: u8 = 0x80;

const ADPCM_COMMAND: Address = Address(0xE9_2001);
const ADPCM_DATA: Address = Address(0xE9_2003);
const STOP: u8 = 0x01;
const PLAY: u8 = 0x02;
const RECORD: u8 = 0x04;

/// Its low four bits are the ADPCM chip's divider, and the muting of left and right.
const PORT_C: Address = Address(0xE9_A005);
const MUTED: u8 = 0x03;

/// The registers of DMA channel 3.
mod dma {
    use super::Address;

    pub(crate) const STATUS: Address = Address(0xE8_40C0);
    pub(crate) const DEVICE_CONTROL: Address = Address(0xE8_40C4);
    pub(crate) const OPERATION: Address = Address(0xE8_40C5);
    pub(crate) const SEQUENCE: Address = Address(0xE8_40C6);
    pub(crate) const CONTROL: Address = Address(0xE8_40C7);
    pub(crate) const COUNT: Address = Address(0xE8_40CA);
    pub(crate) const MEMORY: Address = Address(0xE8_40CC);
    pub(crate) const DEVICE: Address = Address(0xE8_40D4);
    pub(crate) const CHAIN_COUNT: Address = Address(0xE8_40DA);
    pub(crate) const CHAIN: Address = Address(0xE8_40DC);

    pub(crate) const CYCLE_STEAL: u8 = 0x80;
    pub(crate) const MEMORY_RISES: u8 = 0x04;
    pub(crate) const BYTES_ON_REQUEST: u8 = 0x32;
    pub(crate) const TO_MEMORY: u8 = 0x80;
    pub(crate) const ARRAY: u8 = 0x08;
    pub(crate) const LIST: u8 = 0x0C;

    pub(crate) const START: u8 = 0x80;
    pub(crate) const HALT: u8 = 0x20;
    pub(crate) const ABORT: u8 = 0x10;
    pub(crate) const INTERRUPT: u8 = 0x08;
}

/// The DMAC counts in 16 bits, so longer data goes in blocks of this size.
const BLOCK: u32 = 0xFF00;

#[derive(Clone, Copy)]
enum Blocks {
    One(Address, u32),
    /// As much of one as the DMAC takes at a time.
    Short(Address, u16),
    Array(Address, u16),
    List(Address),
}

pub(crate) fn boot(cx: &mut Context) -> Outcome<()> {
    cx.guest.write_u8(dma::DEVICE_CONTROL, dma::CYCLE_STEAL)?;
    cx.guest.write_u8(dma::SEQUENCE, dma::MEMORY_RISES)?;
    Ok(cx.guest.write_u32(dma::DEVICE, ADPCM_DATA.0)?)
}

fn adpcmout(cx: &mut Context, mode: u16, length: u32, data: Address) -> Outcome<()> {
    start(cx, PLAY, mode, Blocks::One(data, length))
}

fn setbeep(cx: &mut Context, sample: u32, length: u16) -> u32 {
    cx.guest.cpu.set_d(1, cx.get(work::BELL_SAMPLE));
    cx.guest.cpu.set_d(2, cx.guest.cpu.d(2) & !0xFFFF | u32::from(cx.get(work::BELL_LENGTH)));
    cx.set(work::BELL_SAMPLE, sample);
    cx.set(work::BELL_LENGTH, length);
    0
}

/// Plays the bell's sample, if there is one and the ADPCM chip is free.
pub(crate) fn ring_bell(cx: &mut Context) {
    /// 15.6 kHz, on both sides.
    const MODE: u16 = 0x0403;
    let (sample, length) = (Address(cx.get(work::BELL_SAMPLE)), cx.get(work::BELL_LENGTH));
    if length == 0 || start(cx, PLAY, MODE, Blocks::Short(sample, length)).is_err() {
        log::debug!("the bell stays silent");
    }
}

fn adpcminp(cx: &mut Context, mode: u16, length: u32, data: Address) -> Outcome<()> {
    start(cx, RECORD, mode, Blocks::One(data, length))
}

fn adpcmaot(cx: &mut Context, mode: u16, count: u16, array: Address) -> Outcome<()> {
    start(cx, PLAY, mode, Blocks::Array(array, count))
}

fn adpcmain(cx: &mut Context, mode: u16, count: u16, array: Address) -> Outcome<()> {
    start(cx, RECORD, mode, Blocks::Array(array, count))
}

fn adpcmlot(cx: &mut Context, mode: u16, list: Address) -> Outcome<()> {
    start(cx, PLAY, mode, Blocks::List(list))
}

fn adpcmlin(cx: &mut Context, mode: u16, list: Address) -> Outcome<()> {
    start(cx, RECORD, mode, Blocks::List(list))
}

/// An empty transfer makes the DMAC fail, and the interrupt for that stops the chip again.
fn start(cx: &mut Context, command: u8, mode: u16, blocks: Blocks) -> Outcome<()> {
    if cx.get(work::ADPCM_ACTIVITY) != 0 {
        return Err(Failure::Blocked);
    }
    let (activity, chaining) = match blocks {
        Blocks::One(next, remaining) => {
            cx.state.sound = LongSample { next, remaining };
            load_block(cx)?;
            cx.jump(AWAIT_LAST_BLOCK.address());
            (0x00, 0)
        }
        Blocks::Short(next, length) => {
            cx.state.sound = LongSample { next, remaining: BLOCK.min(length.into()) };
            load_block(cx).map(|()| (0x00, 0))?
        }
        Blocks::Array(array, count) => {
            cx.guest.write_u32(dma::CHAIN, array.0)?;
            cx.guest.write_u16(dma::CHAIN_COUNT, count)?;
            (0x10, dma::ARRAY)
        }
        Blocks::List(list) => {
            cx.guest.write_u32(dma::CHAIN, list.0)?;
            (0x20, dma::LIST)
        }
    };
    cx.set(work::ADPCM_ACTIVITY, activity | command);
    let [rate, sides] = mode.to_be_bytes();
    select(cx, rate, sides)?;
    let direction = if command == RECORD { dma::TO_MEMORY } else { 0 };
    cx.guest.write_u8(dma::OPERATION, direction | chaining | dma::BYTES_ON_REQUEST)?;
    start_channel(cx)?;
    Ok(cx.guest.write_u8(ADPCM_COMMAND, command)?)
}

/// Sets the rate, from 0 to 4, and the sides: bit 0 for the left and bit 1 for the right.
fn select(cx: &mut Context, rate: u8, sides: u8) -> Outcome<()> {
    let (clock, divider) = match rate & 7 {
        slow @ 0..=2 => (SLOW_ADPCM_CLOCK, slow),
        3 => (0, 1),
        _ => (0, 2),
    };
    let pins = cx.get(work::OPM_PINS) & !SLOW_ADPCM_CLOCK | clock;
    cx.set(work::OPM_PINS, pins);
    write_opm(cx, OPM_PINS_REGISTER, pins)?;
    let muted = [MUTED, 0x01, 0x02, 0x00][usize::from(sides & 3)];
    let joysticks = cx.guest.read_u8(PORT_C)? & 0xF0;
    Ok(cx.guest.write_u8(PORT_C, joysticks | divider << 2 | muted)?)
}

fn load_block(cx: &mut Context) -> Outcome<()> {
    let LongSample { next, remaining } = cx.state.sound;
    let length = remaining.min(BLOCK);
    cx.state.sound = LongSample { next: next + length, remaining: remaining - length };
    cx.guest.write_u32(dma::MEMORY, next.0)?;
    Ok(cx.guest.write_u16(dma::COUNT, length as u16)?)
}

fn start_channel(cx: &mut Context) -> Outcome<()> {
    cx.guest.write_u8(dma::STATUS, u8::MAX)?;
    Ok(cx.guest.write_u8(dma::CONTROL, dma::START | dma::INTERRUPT)?)
}

fn block_done(cx: &mut Context) -> Outcome<()> {
    if cx.state.sound.remaining == 0 {
        return stop(cx);
    }
    load_block(cx)?;
    start_channel(cx)
}

fn await_last_block(cx: &mut Context) -> Outcome<()> {
    if cx.state.sound.remaining == 0 { Ok(()) } else { Err(Failure::Blocked) }
}

fn stop(cx: &mut Context) -> Outcome<()> {
    cx.state.sound = LongSample::default();
    cx.set(work::ADPCM_ACTIVITY, 0);
    let port_c = cx.guest.read_u8(PORT_C)?;
    cx.guest.write_u8(PORT_C, port_c | MUTED)?;
    cx.guest.write_u8(ADPCM_COMMAND, STOP)?;
    cx.guest.write_u8(dma::CONTROL, dma::ABORT)?;
    Ok(cx.guest.write_u8(dma::STATUS, u8::MAX)?)
}

fn adpcmsns(cx: &mut Context) -> u32 {
    cx.get(work::ADPCM_ACTIVITY).into()
}

fn adpcmmod(cx: &mut Context, action: u8) -> Outcome<i32> {
    match action {
        0 => stop(cx)?,
        1 => cx.guest.write_u8(dma::CONTROL, dma::HALT | dma::INTERRUPT)?,
        2 => cx.guest.write_u8(dma::CONTROL, dma::INTERRUPT)?,
        _ => return Ok(-1),
    }
    Ok(0)
}

fn opmset(cx: &mut Context, register: u8, mut value: u8) -> Outcome<()> {
    if register == OPM_PINS_REGISTER {
        value = cx.get(work::OPM_PINS) & PINS | value & !PINS;
        cx.set(work::OPM_PINS, value);
    }
    write_opm(cx, register, value)
}

fn write_opm(cx: &mut Context, register: u8, value: u8) -> Outcome<()> {
    cx.guest.write_u8(OPM_REGISTER, register)?;
    Ok(cx.guest.write_u8(OPM_DATA, value)?)
}

fn opmsns(cx: &mut Context) -> Outcome<u32> {
    Ok(cx.guest.read_u8(OPM_DATA)?.into())
}

fn opmintst(cx: &mut Context, handler: Address) -> Outcome<Address> {
    interrupts::hook(cx, OPM_VECTOR, handler, |_| Ok(()))
}
