//! Addressing modes as types.
//!
//! A handler is compiled for each mode that it often meets. [`AnyMemory`] stands in for the rest
//! and chooses at run time, which keeps the number of handlers, and so the build time, small.

use super::memory::{FaultInfo, Order};
use super::{Core, Execution};
use crate::alu::{Byte, Width, Word};
use crate::decode::{Field, Index, Mode};

/// An operand that has been read.
#[derive(Clone, Copy)]
pub(super) struct Loaded {
    /// Bits above the operand's size are undefined.
    pub(super) value: u32,
    /// The address, or the register's number.
    place: u32,
}

pub(super) trait Addressing {
    const IN_MEMORY: bool = true;

    /// Finds and reads the operand.
    fn load<W: Width>(core: &mut Core<'_>, field: Field) -> Execution<Loaded>;

    #[inline(always)]
    fn read<W: Width>(core: &mut Core<'_>, field: Field) -> Execution<u32> {
        Ok(Self::load::<W>(core, field)?.value)
    }

    /// Ends a read-modify-write instruction: prefetches, then replaces the operand.
    #[inline(always)]
    fn write_back<W: Width>(core: &mut Core<'_>, operand: Loaded, value: u32) -> Execution {
        core.prefetch()?;
        Self::replace::<W>(core, operand, value)
    }

    #[inline(always)]
    fn replace<W: Width>(core: &mut Core<'_>, operand: Loaded, value: u32) -> Execution {
        if Self::IN_MEMORY {
            core.write::<W>(operand.place, value, Order::LowFirst, core.fault_info(2))
        } else {
            W::merge(&mut core.cpu.registers[operand.place as usize], value);
            Ok(())
        }
    }
}

pub(super) struct Register;
pub(super) struct Quick;
pub(super) struct Immediate;
pub(super) struct Indirect;
pub(super) struct PostIncrement;
pub(super) struct PreDecrement;
pub(super) struct Displacement;
pub(super) struct Indexed;
pub(super) struct AnyMemory;

impl Addressing for Register {
    const IN_MEMORY: bool = false;

    #[inline(always)]
    fn load<W: Width>(core: &mut Core<'_>, field: Field) -> Execution<Loaded> {
        Ok(Loaded { value: core.register(field), place: field.register() as u32 })
    }
}

impl Addressing for Quick {
    const IN_MEMORY: bool = false;

    #[inline(always)]
    fn load<W: Width>(_: &mut Core<'_>, field: Field) -> Execution<Loaded> {
        Ok(Loaded { value: field.value(), place: 0 })
    }
}

impl Addressing for Immediate {
    const IN_MEMORY: bool = false;

    #[inline(always)]
    fn load<W: Width>(core: &mut Core<'_>, _: Field) -> Execution<Loaded> {
        Ok(Loaded {
            value: if W::IS_LONG { core.next_long()? } else { core.next_word()? },
            place: 0,
        })
    }
}

impl Addressing for Indirect {
    #[inline(always)]
    fn load<W: Width>(core: &mut Core<'_>, field: Field) -> Execution<Loaded> {
        core.load::<W>(core.register(field), core.fault_info(2))
    }
}

impl Addressing for PostIncrement {
    /// A faulting byte or word has moved the register; a faulting long has not.
    #[inline(always)]
    fn load<W: Width>(core: &mut Core<'_>, field: Field) -> Execution<Loaded> {
        let address = core.register(field);
        let next = address.wrapping_add(W::SIZE.step(field.number));
        if !W::IS_LONG {
            core.set_register(field, next);
        }
        let loaded = core.load::<W>(address, core.fault_info(2))?;
        if W::IS_LONG {
            core.set_register(field, next);
        }
        Ok(loaded)
    }
}

impl Addressing for PreDecrement {
    #[inline(always)]
    fn load<W: Width>(core: &mut Core<'_>, field: Field) -> Execution<Loaded> {
        core.idle(2);
        let address = core.decrement::<W>(field);
        core.load::<W>(address, core.fault_info(if W::IS_LONG { 2 } else { 4 }))
    }
}

impl Addressing for Displacement {
    #[inline(always)]
    fn load<W: Width>(core: &mut Core<'_>, field: Field) -> Execution<Loaded> {
        let address = core.displaced(core.register(field))?;
        core.load::<W>(address, core.fault_info(0))
    }
}

impl Addressing for Indexed {
    #[inline(always)]
    fn load<W: Width>(core: &mut Core<'_>, field: Field) -> Execution<Loaded> {
        let address = core.indexed(core.register(field))?;
        core.load::<W>(address, core.fault_info(0))
    }
}

impl Addressing for AnyMemory {
    #[inline(never)]
    fn load<W: Width>(core: &mut Core<'_>, field: Field) -> Execution<Loaded> {
        match field.mode {
            Mode::Indirect => Indirect::load::<W>(core, field),
            Mode::PostIncrement => PostIncrement::load::<W>(core, field),
            Mode::PreDecrement => PreDecrement::load::<W>(core, field),
            Mode::Displacement => Displacement::load::<W>(core, field),
            Mode::Indexed => Indexed::load::<W>(core, field),
            mode => {
                let address = core.control_address(field)?;
                let fault_info = if mode.is_relative() {
                    FaultInfo::program(core.cpu.pc)
                } else {
                    core.fault_info(2)
                };
                core.load::<W>(address, fault_info)
            }
        }
    }
}

impl Core<'_> {
    #[inline(always)]
    pub(super) fn register(&self, field: Field) -> u32 {
        self.cpu.registers[field.register()]
    }

    #[inline(always)]
    pub(super) fn set_register(&mut self, field: Field, value: u32) {
        self.cpu.registers[field.register()] = value;
    }

    #[inline(always)]
    fn load<W: Width>(&mut self, address: u32, fault_info: FaultInfo) -> Execution<Loaded> {
        Ok(Loaded { value: self.read::<W>(address, fault_info)?, place: address })
    }

    #[inline(always)]
    pub(super) fn decrement<W: Width>(&mut self, field: Field) -> u32 {
        let address = self.register(field).wrapping_sub(W::SIZE.step(field.number));
        self.set_register(field, address);
        address
    }

    /// The address of the next extension word, which PC-relative modes count from.
    #[inline(always)]
    pub(super) fn relative_base(&self) -> u32 {
        self.cpu.pc.wrapping_add(2)
    }

    /// `base` plus the displacement that waits in the queue.
    #[inline(always)]
    pub(super) fn peek_displaced(&self, base: u32) -> u32 {
        base.wrapping_add(Word::sign_extend(self.peek_word()))
    }

    /// `base` plus the index and displacement that wait in the queue.
    #[inline(always)]
    pub(super) fn peek_indexed(&self, base: u32) -> u32 {
        let word = self.peek_word();
        let (index, _) = Index::decode(word as u16);
        let value = self.cpu.registers[usize::from(index.register)];
        let value = if index.long { value } else { Word::sign_extend(value) };
        base.wrapping_add(value).wrapping_add(Byte::sign_extend(word))
    }

    #[inline(always)]
    pub(super) fn displaced(&mut self, base: u32) -> Execution<u32> {
        let address = self.peek_displaced(base);
        self.prefetch()?;
        Ok(address)
    }

    #[inline(always)]
    fn indexed(&mut self, base: u32) -> Execution<u32> {
        let address = self.peek_indexed(base);
        self.idle(2);
        self.prefetch()?;
        Ok(address)
    }

    /// The address of a memory operand, without any increment or decrement.
    #[inline(always)]
    pub(super) fn control_address(&mut self, field: Field) -> Execution<u32> {
        match field.mode {
            Mode::Displacement => self.displaced(self.register(field)),
            Mode::Indexed => self.indexed(self.register(field)),
            Mode::AbsoluteShort => self.displaced(0),
            Mode::AbsoluteLong => self.next_long(),
            Mode::Relative => self.displaced(self.relative_base()),
            Mode::RelativeIndexed => self.indexed(self.relative_base()),
            _ => Ok(self.register(field)),
        }
    }
}
