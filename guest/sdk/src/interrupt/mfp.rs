//! The interrupt controller of the MFP. Outside supervisor mode, any access is a bus error.
//!
//! Reference: Motorola's MC68901 data sheet, section 3.

#![expect(unsafe_code, reason = "this is the boundary with the MFP")]

use core::ptr::with_exposed_provenance_mut;

/// One of the chip's registers of eight bits.
#[derive(Clone, Copy)]
struct Register(usize);

const GPIP: Register = Register(0xE8_8001);
const AER: Register = Register(0xE8_8003);
// Each of these is followed by its twin for channels 0 to 7.
const IERA: Register = Register(0xE8_8007);
const IPRA: Register = Register(0xE8_800B);
const IMRA: Register = Register(0xE8_8013);

/// The CRTC's V-DISP, in GPIP and AER.
const VERTICAL_DISPLAY: u8 = 1 << 4;
const FIRST_VECTOR: usize = 0x40;

impl Register {
    #[inline]
    fn read(self) -> u8 {
        // SAFETY: the register exists on every model, and reading it changes nothing.
        unsafe { with_exposed_provenance_mut::<u8>(self.0).read_volatile() }
    }

    #[inline]
    fn write(self, value: u8) {
        // SAFETY: the address belongs to the hardware rather than to any Rust value.
        unsafe { with_exposed_provenance_mut::<u8>(self.0).write_volatile(value) }
    }

    #[inline]
    fn set(self, bit: u8, on: bool) {
        self.write(if on { self.read() | bit } else { self.read() & !bit });
    }
}

/// Whether the beam is in the picture, as against the vertical blank.
#[inline]
pub(crate) fn is_displaying() -> bool {
    GPIP.read() & VERTICAL_DISPLAY != 0
}

/// Whether [`Channel::VerticalDisplay`] fires as the blank starts, and not as it ends.
#[inline]
pub(crate) fn fires_at_blank() -> bool {
    AER.read() & VERTICAL_DISPLAY == 0
}

#[inline]
pub(crate) fn set_fires_at_blank(at_blank: bool) {
    AER.set(VERTICAL_DISPLAY, !at_blank);
}

/// A source of interrupts. Change its settings only while the CPU's interrupts are masked: a
/// request that is withdrawn as the CPU takes it becomes a spurious interrupt.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Channel {
    Fm = 3,
    TimerD = 4,
    TimerC = 5,
    VerticalDisplay = 6,
    Keyboard = 12,
    TimerA = 13,
    Raster = 14,
}

impl Channel {
    #[inline]
    fn register(self, first: Register) -> Register {
        Register(first.0 + if (self as u8) < 8 { 2 } else { 0 })
    }

    #[inline]
    fn bit(self) -> u8 {
        1 << (self as u8 % 8)
    }

    /// Whether its events become pending.
    #[inline]
    pub(crate) fn is_enabled(self) -> bool {
        self.register(IERA).read() & self.bit() != 0
    }

    #[inline]
    pub(crate) fn set_enabled(self, enabled: bool) {
        self.register(IERA).set(self.bit(), enabled);
    }

    /// Whether a pending event reaches the CPU.
    #[inline]
    pub(crate) fn is_unmasked(self) -> bool {
        self.register(IMRA).read() & self.bit() != 0
    }

    #[inline]
    pub(crate) fn set_unmasked(self, unmasked: bool) {
        self.register(IMRA).set(self.bit(), unmasked);
    }

    #[inline]
    pub(crate) fn is_pending(self) -> bool {
        self.register(IPRA).read() & self.bit() != 0
    }

    #[inline]
    pub(crate) fn clear_pending(self) {
        self.register(IPRA).write(!self.bit());
    }

    #[inline]
    fn vector(self) -> *mut *const u8 {
        with_exposed_provenance_mut(4 * (FIRST_VECTOR + self as usize))
    }

    #[inline]
    pub(crate) fn handler(self) -> *const u8 {
        // SAFETY: the vector table is always there, and holds no Rust value.
        unsafe { self.vector().read_volatile() }
    }

    /// # Safety
    /// While the channel is enabled, `handler` must be a routine that ends with `rte`.
    #[inline]
    pub(crate) unsafe fn set_handler(self, handler: *const u8) {
        // SAFETY: as for `handler`.
        unsafe { self.vector().write_volatile(handler) }
    }
}
