//! Hooks on the MFP's interrupts. A handler goes straight into its vector, and ends with `rte`.

use crate::call::stub;
use crate::ports;
use crate::prelude::*;

pub(crate) const CALLS: &[Call] = calls![
    /// Hooks timer D.
    0x6B TIMERDST => timerdst(prescaler_and_count: D1, handler: A1), 300;
    /// Hooks the start of vertical blanking or of display, every so many frames.
    0x6C VDISPST => vdispst(edge_and_frames: D1, handler: A1), 300;
    /// Hooks a raster.
    0x6D CRTCRAS => crtcras(raster: D1, handler: A1), 260;
    /// Hooks horizontal sync.
    0x6E HSYNCST => hsyncst(handler: A1), 240;
];

/// The MFP's sixteen channels have the vectors from here up.
const FIRST_VECTOR: u8 = 0x40;
const TIMER_D: u8 = 0x44;
const TIMER_A: u8 = 0x4D;
const RASTER: u8 = 0x4E;
const HORIZONTAL_SYNC: u8 = 0x4F;

// The MFP's registers, as the words whose low bytes they are. Those for channels 8 to 15 come
// before those for channels 0 to 7.
const RISING_EDGES: Address = Address(0xE8_8002);
const ENABLED: Address = Address(0xE8_8006);
const UNMASKED: Address = Address(0xE8_8012);
const TIMER_A_CONTROL: Address = Address(0xE8_8018);
const TIMERS_C_AND_D_CONTROL: Address = Address(0xE8_801C);
const TIMER_A_COUNT: Address = Address(0xE8_801E);
const TIMER_D_COUNT: Address = Address(0xE8_8024);

const VERTICAL_DISPLAY_INPUT: u16 = 0x10;
const COUNT_EVENTS: u16 = 8;

/// Masks the channels that are not enabled, and stops timer D.
pub(crate) fn boot(cx: &mut Context) -> Outcome<()> {
    for offset in [0, 2] {
        let enabled = cx.guest.read_u16(ENABLED + offset)?;
        cx.guest.write_u16(UNMASKED + offset, enabled)?;
    }
    stop_timer_d(cx)
}

fn stop_timer_d(cx: &mut Context) -> Outcome<()> {
    cx.update(TIMERS_C_AND_D_CONTROL, 7, 0)
}

/// Installs the handler of one of the MFP's vectors, runs `prepare` and enables the interrupt; or
/// with a handler of 0 disables and frees it. Gives the present handler if the vector is taken.
pub(crate) fn hook(
    cx: &mut Context,
    vector: u8,
    handler: Address,
    prepare: impl FnOnce(&mut Context) -> Outcome<()>,
) -> Outcome<Address> {
    let slot = stub::exception_vector(vector);
    let installing = handler.0 != 0;
    if installing {
        // A free vector has its number in its top byte.
        let present = cx.guest.read_address(slot)?;
        if present == present.masked() && present.0 != 0 {
            return Ok(present);
        }
        prepare(cx)?;
    }
    let free = stub::free_vector(vector);
    cx.guest.write_u32(slot, if installing { handler } else { free }.0)?;

    let channel = vector - FIRST_VECTOR;
    let (offset, bit) = (if channel < 8 { 2 } else { 0 }, 1 << (channel % 8));
    for register in [ENABLED, UNMASKED] {
        cx.update(register + offset, bit, if installing { bit } else { 0 })?;
    }
    Ok(Address(0))
}

// A timer takes a new count at once only while it is stopped.

fn timerdst(cx: &mut Context, prescaler_and_count: u16, handler: Address) -> Outcome<Address> {
    if handler.0 == 0 {
        stop_timer_d(cx)?;
    }
    hook(cx, TIMER_D, handler, |cx| {
        stop_timer_d(cx)?;
        cx.guest.write_u16(TIMER_D_COUNT, prescaler_and_count)?;
        cx.update(TIMERS_C_AND_D_CONTROL, 7, prescaler_and_count >> 8)
    })
}

fn vdispst(cx: &mut Context, edge_and_frames: u16, handler: Address) -> Outcome<Address> {
    hook(cx, TIMER_A, handler, |cx| {
        cx.guest.write_u16(TIMER_A_CONTROL, 0)?;
        let rising = if edge_and_frames >> 8 == 0 { 0 } else { VERTICAL_DISPLAY_INPUT };
        cx.update(RISING_EDGES, VERTICAL_DISPLAY_INPUT, rising)?;
        cx.guest.write_u16(TIMER_A_COUNT, edge_and_frames)?;
        Ok(cx.guest.write_u16(TIMER_A_CONTROL, COUNT_EVENTS)?)
    })
}

fn crtcras(cx: &mut Context, raster: u16, handler: Address) -> Outcome<Address> {
    hook(cx, RASTER, handler, |cx| cx.write_words(ports::crtc(ports::INTERRUPT_RASTER), &[raster]))
}

fn hsyncst(cx: &mut Context, handler: Address) -> Outcome<Address> {
    hook(cx, HORIZONTAL_SYNC, handler, |_| Ok(()))
}
