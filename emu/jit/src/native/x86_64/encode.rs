//! x86-64 instructions as bytes.
//!
//! Reference: Intel's *Software Developer's Manual*, volume 2, chapter 2.

use x68kit_m68k::decode::Size;

use crate::native::assembler::{Assembler, Destination};

pub(super) type Register = u8;

pub(super) const RAX: Register = 0;
pub(super) const RCX: Register = 1;
pub(super) const RDX: Register = 2;
pub(super) const RBX: Register = 3;
pub(super) const RSP: Register = 4;
pub(super) const RBP: Register = 5;
pub(super) const RSI: Register = 6;
pub(super) const RDI: Register = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Width {
    Byte,
    Word,
    Long,
    Quad,
}

impl From<Size> for Width {
    fn from(size: Size) -> Self {
        match size {
            Size::Byte => Self::Byte,
            Size::Word => Self::Word,
            Size::Long => Self::Long,
        }
    }
}

/// What the mod and r/m fields name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rm {
    Register(Register),
    /// The index comes with the logarithm of its scale.
    Memory {
        base: Register,
        index: Option<(Register, u8)>,
        displacement: i32,
    },
}

pub(super) fn at(base: Register, displacement: i32) -> Rm {
    Rm::Memory { base, index: None, displacement }
}

pub(super) fn indexed(base: Register, index: Option<Register>, displacement: i32) -> Rm {
    Rm::Memory { base, index: index.map(|index| (index, 0)), displacement }
}

/// The operations of opcodes `00` to `3D`, by the number that they have there.
#[derive(Clone, Copy)]
pub(super) enum Alu {
    Add,
    Or,
    Adc,
    Sbb,
    And,
    Sub,
    Xor,
    Cmp,
}

/// The operations of opcodes `C1` and `D3`.
#[derive(Clone, Copy)]
pub(super) enum Shift {
    Rol = 0,
    Ror = 1,
    Shl = 4,
    Shr = 5,
    Sar = 7,
}

pub(super) struct Encoder<'a>(pub(super) &'a mut Assembler);

impl Encoder<'_> {
    #[inline]
    pub(super) fn byte(&mut self, byte: u8) {
        self.0.bytes.push(byte);
    }

    /// An instruction with a mod r/m byte. `reg` is a register or a part of the opcode.
    pub(super) fn with_rm(&mut self, width: Width, opcode: &[u8], reg: u8, rm: Rm) {
        let (base, index) = match rm {
            Rm::Register(register) => (register, None),
            Rm::Memory { base, index, .. } => (base, index),
        };
        if width == Width::Word {
            self.byte(0x66);
        }
        let high_index = index.map_or(0, |(index, _)| index >> 3);
        let rex = u8::from(width == Width::Quad) << 3 | reg >> 3 << 2 | high_index << 1 | base >> 3;
        // Without a prefix, the byte registers 4 to 7 are ah, ch, dh and bh.
        if rex != 0 || width == Width::Byte && (reg >= 4 || matches!(rm, Rm::Register(4..))) {
            self.byte(0x40 | rex);
        }
        for &byte in opcode {
            self.byte(byte);
        }
        let (reg, base) = ((reg & 7) << 3, base & 7);
        let Rm::Memory { displacement, .. } = rm else { return self.byte(0xC0 | reg | base) };
        let mode = match displacement {
            0 if base != RBP => 0x00,
            -0x80..0x80 => 0x40,
            _ => 0x80,
        };
        if index.is_some() || base == RSP {
            let (index, scale) = index.unwrap_or((RSP, 0));
            self.byte(mode | reg | RSP);
            self.byte(scale << 6 | (index & 7) << 3 | base);
        } else {
            self.byte(mode | reg | base);
        }
        match mode {
            0x40 => self.byte(displacement as u8),
            0x80 => self.0.word(displacement as u32),
            _ => {}
        }
    }

    /// An instruction whose opcode is `byte_opcode` for bytes, and one more for the other widths.
    pub(super) fn sized(&mut self, width: Width, byte_opcode: u8, reg: u8, rm: Rm) {
        self.with_rm(width, &[byte_opcode + u8::from(width != Width::Byte)], reg, rm);
    }

    /// An instruction that has its register in the opcode.
    pub(super) fn with_register(&mut self, width: Width, opcode: &[u8], register: Register) {
        let rex = u8::from(width == Width::Quad) << 3 | register >> 3;
        if rex != 0 {
            self.byte(0x40 | rex);
        }
        self.0.bytes.extend_from_slice(opcode);
        *self.0.bytes.last_mut().expect("there is an opcode") += register & 7;
    }

    pub(super) fn immediate(&mut self, width: Width, value: u32) {
        match width {
            Width::Byte => self.byte(value as u8),
            Width::Word => self.0.bytes.extend_from_slice(&(value as u16).to_le_bytes()),
            Width::Long | Width::Quad => self.0.word(value),
        }
    }

    pub(super) fn load(&mut self, width: Width, to: Register, from: Rm) {
        self.sized(width, 0x8A, to, from);
    }

    pub(super) fn store(&mut self, width: Width, to: Rm, from: Register) {
        self.sized(width, 0x88, from, to);
    }

    pub(super) fn store_constant(&mut self, width: Width, to: Rm, value: u32) {
        match (width, to) {
            (Width::Long, Rm::Register(register)) => self.with_register(width, &[0xB8], register),
            _ => self.sized(width, 0xC6, 0, to),
        }
        self.immediate(width, value);
    }

    /// `movzx` or `movsx`, or `mov` for a long.
    pub(super) fn extend(&mut self, signed: bool, size: Size, to: Register, from: Rm) {
        let opcode = if signed { 0xBE } else { 0xB6 };
        match size {
            Size::Byte => self.with_rm(Width::Byte, &[0x0F, opcode], to, from),
            Size::Word => self.with_rm(Width::Long, &[0x0F, opcode + 1], to, from),
            Size::Long => self.load(Width::Long, to, from),
        }
    }

    pub(super) fn lea(&mut self, width: Width, to: Register, address: Rm) {
        self.with_rm(width, &[0x8D], to, address);
    }

    /// At most one operand is in memory.
    pub(super) fn alu(&mut self, operation: Alu, width: Width, to: Rm, from: Rm) {
        match (to, from) {
            (_, Rm::Register(from)) => self.sized(width, 8 * operation as u8, from, to),
            (Rm::Register(to), _) => self.sized(width, 8 * operation as u8 + 2, to, from),
            _ => unreachable!("both operands are in memory"),
        }
    }

    pub(super) fn alu_constant(&mut self, operation: Alu, width: Width, to: Rm, value: i32) {
        if width != Width::Byte && i8::try_from(value).is_ok() {
            self.with_rm(width, &[0x83], operation as u8, to);
            self.byte(value as u8);
        } else {
            self.sized(width, 0x80, operation as u8, to);
            self.immediate(width, value as u32);
        }
    }

    /// By `count`, or else by cl.
    pub(super) fn shift(&mut self, operation: Shift, width: Width, to: Rm, count: Option<u32>) {
        self.sized(width, if count.is_some() { 0xC0 } else { 0xD2 }, operation as u8, to);
        if let Some(count) = count {
            self.byte(count as u8);
        }
    }

    /// Reverses the bytes of a word or a long.
    pub(super) fn swap_bytes(&mut self, size: Size, register: Register) {
        match size {
            Size::Byte => {}
            Size::Word => self.shift(Shift::Rol, Width::Word, Rm::Register(register), Some(8)),
            Size::Long => self.with_register(Width::Long, &[0x0F, 0xC8], register),
        }
    }

    pub(super) fn set_if(&mut self, condition: u8, to: Rm) {
        self.with_rm(Width::Byte, &[0x0F, 0x90 + condition], 0, to);
    }

    pub(super) fn jump(&mut self, to: Destination) {
        self.byte(0xE9);
        self.0.field(0, to);
    }

    pub(super) fn jump_if(&mut self, condition: u8, to: Destination) {
        self.byte(0x0F);
        self.byte(0x80 + condition);
        self.0.field(0, to);
    }
}
