//! AArch64 instructions as words. They work on 32 bits, unless [`WIDE`] is set in them.
//!
//! Reference: the *Arm Architecture Reference Manual*, part C4.

use x68kit_m68k::decode::Size;

use crate::native::assembler::{Assembler, Destination};

pub(super) type Register = u32;

/// The zero register, or in an address the stack pointer.
pub(super) const ZR: Register = 31;
pub(super) const WIDE: u32 = 1 << 31;

/// Operations on two registers. Those down to `SUBS` can shift the second left.
pub(super) const AND: u32 = 0x0A00_0000;
pub(super) const ORR: u32 = 0x2A00_0000;
pub(super) const EOR: u32 = 0x4A00_0000;
pub(super) const ADD: u32 = 0x0B00_0000;
pub(super) const ADDS: u32 = 0x2B00_0000;
pub(super) const SUB: u32 = 0x4B00_0000;
pub(super) const SUBS: u32 = 0x6B00_0000;
pub(super) const ADCS: u32 = 0x3A00_0000;
pub(super) const SBCS: u32 = 0x7A00_0000;
pub(super) const LSLV: u32 = 0x1AC0_2000;
pub(super) const LSRV: u32 = 0x1AC0_2400;
pub(super) const ASRV: u32 = 0x1AC0_2800;
pub(super) const RORV: u32 = 0x1AC0_2C00;
pub(super) const MUL: u32 = 0x1B00_7C00;
/// With the same register twice, this rotates 64 bits right.
pub(super) const EXTR: u32 = 0x93C0_0000;
/// Added to an addition or a subtraction, these extend its second register.
pub(super) const SXTW: u32 = 0x0020_C000;
pub(super) const UXTH: u32 = 0x0020_2000;

/// Moves of bit fields.
pub(super) const SBFM: u32 = 0x1300_0000;
pub(super) const BFM: u32 = 0x3300_0000;
pub(super) const UBFM: u32 = 0x5300_0000;

pub(super) const B: u32 = 0x1400_0000;
pub(super) const BL: u32 = 0x9400_0000;
pub(super) const CBNZ: u32 = 0x3500_0000;
pub(super) const BR: u32 = 0xD61F_0000;
pub(super) const BLR: u32 = 0xD63F_0000;
pub(super) const RET: u32 = 0xD65F_03C0;

pub(super) const NOT_EQUAL: u32 = 1;
pub(super) const HIGHER: u32 = 8;
pub(super) const LESS: u32 = 11;

#[derive(Clone, Copy)]
pub(super) enum Transfer {
    Store = 0,
    Load = 1 << 22,
}

/// Gives a branch at `at` the distance to `to`.
pub(super) fn aim(instruction: u32, at: u32, to: u32) -> u32 {
    let words = (to.wrapping_sub(at) as i32 / 4) as u32;
    if instruction & 0x7C00_0000 == B {
        instruction & 0xFC00_0000 | words & 0x03FF_FFFF
    } else {
        instruction & 0xFF00_001F | (words & 0x7_FFFF) << 5
    }
}

pub(super) struct Encoder<'a>(pub(super) &'a mut Assembler);

impl Encoder<'_> {
    pub(super) fn three(&mut self, operation: u32, to: Register, left: Register, right: Register) {
        self.shifted(operation, to, left, right, 0);
    }

    pub(super) fn shifted(
        &mut self,
        operation: u32,
        to: Register,
        left: Register,
        right: Register,
        by: u32,
    ) {
        self.0.word(operation | right << 16 | by << 10 | left << 5 | to);
    }

    /// An addition or a subtraction of a constant below 4,096.
    pub(super) fn small(&mut self, operation: u32, to: Register, left: Register, constant: u32) {
        self.0.word(operation & 0xE000_0000 | 0x1100_0000 | constant << 10 | left << 5 | to);
    }

    pub(super) fn constant(&mut self, to: Register, value: u64) {
        self.0.word(0xD280_0000 | u32::from(value as u16) << 5 | to); // movz
        for part in 1..4 {
            let bits = (value >> (16 * part)) as u16;
            if bits != 0 {
                self.0.word(0xF280_0000 | part << 21 | u32::from(bits) << 5 | to); // movk
            }
        }
    }

    /// Moves `bits` bits from bit `lowest` of a register to the bottom of another.
    pub(super) fn extract(
        &mut self,
        operation: u32,
        to: Register,
        from: Register,
        lowest: u32,
        bits: u32,
    ) {
        let n = (operation & WIDE) >> 9;
        self.0.word(operation | n | lowest << 16 | (lowest + bits - 1) << 10 | from << 5 | to);
    }

    /// Replaces the low part of a register.
    pub(super) fn merge(&mut self, size: Size, to: Register, from: Register) {
        if size != Size::Long {
            self.extract(BFM, to, from, 0, size.bits());
        } else if to != from {
            self.three(ORR, to, ZR, from);
        }
    }

    /// Reverses the bytes of a word or a long. The bits above a word come out undefined.
    pub(super) fn swap_bytes(&mut self, size: Size, to: Register, from: Register) {
        self.0.word(if size == Size::Word { 0x5AC0_0400 } else { 0x5AC0_0800 } | from << 5 | to);
    }

    /// Of 1, 2, 4 or 8 bytes, at an offset from -256 to 255 or an aligned one that is not negative.
    pub(super) fn transfer(
        &mut self,
        way: Transfer,
        bytes: u32,
        register: Register,
        base: Register,
        offset: i32,
    ) {
        let form = if (-256..256).contains(&offset) {
            0x3800_0000 | (offset as u32 & 0x1FF) << 12
        } else {
            0x3900_0000 | (offset as u32 / bytes) << 10
        };
        self.0.word(form | bytes.ilog2() << 30 | way as u32 | base << 5 | register);
    }

    /// Of a register and the next, of 4 or 8 bytes each.
    pub(super) fn transfer_pair(
        &mut self,
        way: Transfer,
        bytes: u32,
        first: Register,
        base: Register,
        offset: i32,
    ) {
        let form = 0x2900_0000 | if bytes == 8 { WIDE } else { 0 } | way as u32;
        self.0.word(form | (offset as u32 / bytes) << 15 | (first + 1) << 10 | base << 5 | first);
    }

    pub(super) fn set_if(&mut self, condition: u32, to: Register) {
        self.0.word(0x1A9F_07E0 | (condition ^ 1) << 12 | to);
    }

    pub(super) fn branch_if(&mut self, condition: u32, to: Destination) {
        self.0.field(0x5400_0000 | condition, to);
    }

    /// By way of v31, which no caller keeps.
    pub(super) fn count_ones(&mut self, register: Register) {
        self.0.word(0x1E27_001F | register << 5); // fmov s31
        self.0.word(0x0E20_5BFF); // cnt v31.8b,v31.8b
        self.0.word(0x0E31_BBFF); // addv b31,v31.8b
        self.0.word(0x1E26_03E0 | register); // fmov from s31
    }
}
