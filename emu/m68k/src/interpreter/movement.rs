//! Instructions that move data and addresses.

use super::addressing::{
    Addressing, AnyMemory, Displacement, Indirect, PostIncrement, PreDecrement, Register,
};
use super::memory::{FaultInfo, Order};
use super::{Core, Execution, Operands, SP};
use crate::alu::{Byte, Long, Width, Word};
use crate::decode::{Field, Mode};

/// A destination of `move`. Each has its own order of write, prefetch and flags, and a long that
/// faults leaves the flags of however many of its words the ALU has seen.
pub(super) trait Destination {
    /// Writes the value, sets the flags and ends the instruction.
    fn store<const FROM_MEMORY: bool, W: Width>(
        core: &mut Core<'_>,
        field: Field,
        value: u32,
    ) -> Execution;
}

impl Destination for Register {
    #[inline(always)]
    fn store<const FROM_MEMORY: bool, W: Width>(
        core: &mut Core<'_>,
        field: Field,
        value: u32,
    ) -> Execution {
        core.cpu.flags.test::<W>(value);
        W::merge(&mut core.cpu.registers[field.register()], value);
        core.prefetch()
    }
}

/// Writes with no time to look at the value first: at most its low word has been tested.
#[inline(always)]
fn write_at_once<const FROM_MEMORY: bool, W: Width>(
    core: &mut Core<'_>,
    address: u32,
    value: u32,
    fault_info: FaultInfo,
) -> Execution {
    let written = core.write::<W>(address, value, Order::HighFirst, fault_info);
    if written.is_ok() || !W::IS_LONG {
        core.cpu.flags.test::<W>(value);
    } else if FROM_MEMORY {
        core.cpu.flags.test::<Word>(value);
    }
    written
}

/// Writes after adding a displacement, by when a long from a register has had its high word tested.
#[inline(always)]
fn write_displaced<const FROM_MEMORY: bool, W: Width>(
    core: &mut Core<'_>,
    address: u32,
    value: u32,
) -> Execution {
    let written = core.write::<W>(address, value, Order::HighFirst, core.fault_info(2));
    if written.is_ok() || !W::IS_LONG || FROM_MEMORY {
        core.cpu.flags.test::<W>(value);
    } else {
        core.cpu.flags.set_sign_and_zero::<Word>(value >> 16);
    }
    written?;
    core.prefetch()
}

impl Destination for Indirect {
    #[inline(always)]
    fn store<const FROM_MEMORY: bool, W: Width>(
        core: &mut Core<'_>,
        field: Field,
        value: u32,
    ) -> Execution {
        write_at_once::<FROM_MEMORY, W>(core, core.register(field), value, core.fault_info(4))?;
        core.prefetch()
    }
}

impl Destination for PostIncrement {
    #[inline(always)]
    fn store<const FROM_MEMORY: bool, W: Width>(
        core: &mut Core<'_>,
        field: Field,
        value: u32,
    ) -> Execution {
        let address = core.register(field);
        write_at_once::<FROM_MEMORY, W>(core, address, value, core.fault_info(4))?;
        core.set_register(field, address.wrapping_add(W::SIZE.step(field.number)));
        core.prefetch()
    }
}

impl Destination for PreDecrement {
    #[inline(always)]
    fn store<const FROM_MEMORY: bool, W: Width>(
        core: &mut Core<'_>,
        field: Field,
        value: u32,
    ) -> Execution {
        core.prefetch()?;
        core.cpu.flags.test::<W>(value);
        let address = core.register(field).wrapping_sub(W::SIZE.step(field.number));
        let written = core.write::<W>(address, value, Order::LowFirst, core.fault_info(2));
        if written.is_ok() || !W::IS_LONG {
            core.set_register(field, address);
        }
        if written.is_err() && !W::IS_LONG {
            // The write is the very last step, so the next opcode has already been latched.
            core.opcode = core.cpu.prefetch[0];
        }
        written
    }
}

impl Destination for Displacement {
    #[inline(always)]
    fn store<const FROM_MEMORY: bool, W: Width>(
        core: &mut Core<'_>,
        field: Field,
        value: u32,
    ) -> Execution {
        let address = core.displaced(core.register(field))?;
        write_displaced::<FROM_MEMORY, W>(core, address, value)
    }
}

/// The indexed and absolute modes.
impl Destination for AnyMemory {
    #[inline(never)]
    fn store<const FROM_MEMORY: bool, W: Width>(
        core: &mut Core<'_>,
        field: Field,
        value: u32,
    ) -> Execution {
        if FROM_MEMORY && field.mode == Mode::AbsoluteLong {
            let address = core.next_word()? << 16 | core.peek_word();
            write_at_once::<true, W>(core, address, value, core.fault_info(2))?;
            core.prefetch()?;
            return core.prefetch();
        }
        let address = core.control_address(field)?;
        if field.mode == Mode::Indexed {
            write_displaced::<FROM_MEMORY, W>(core, address, value)
        } else {
            write_displaced::<true, W>(core, address, value)
        }
    }
}

/// `move` and `moveq`
pub(super) fn move_data<W: Width, From: Addressing, To: Destination>(
    core: &mut Core<'_>,
    operands: Operands,
) -> Execution {
    let value = From::read::<W>(core, operands.source)?;
    if From::IN_MEMORY {
        To::store::<true, W>(core, operands.destination, value)
    } else {
        To::store::<false, W>(core, operands.destination, value)
    }
}

/// `movea`
pub(super) fn move_address<W: Width, From: Addressing>(
    core: &mut Core<'_>,
    operands: Operands,
) -> Execution {
    let value = From::read::<W>(core, operands.source)?;
    core.set_register(operands.destination, W::sign_extend(value));
    core.prefetch()
}

/// The numbers of the set bits, lowest first.
fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize % 16);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// `movem` to memory. A register that is also the base of `-(An)` is stored as it was at the start.
pub(super) fn store_multiple<W: Width>(core: &mut Core<'_>, operands: Operands) -> Execution {
    let list = core.next_word()?;
    let mut address = core.control_address(operands.destination)?;
    let fault_info = core.fault_info(4);
    if operands.destination.mode == Mode::PreDecrement {
        for bit in set_bits(list) {
            address = address.wrapping_sub(W::SIZE.bytes());
            core.write::<W>(address, core.cpu.registers[15 - bit], Order::LowFirst, fault_info)?;
        }
        core.set_register(operands.destination, address);
    } else {
        for register in set_bits(list) {
            core.write::<W>(address, core.cpu.registers[register], Order::HighFirst, fault_info)?;
            address = address.wrapping_add(W::SIZE.bytes());
        }
    }
    core.prefetch()
}

/// `movem` from memory, which reads one word more than it needs.
pub(super) fn load_multiple<W: Width>(core: &mut Core<'_>, operands: Operands) -> Execution {
    let list = core.next_word()?;
    let mut address = core.control_address(operands.source)?;
    let fault_info =
        FaultInfo { in_program_space: operands.source.mode.is_relative(), ..core.fault_info(4) };
    for register in set_bits(list) {
        core.cpu.registers[register] = W::sign_extend(core.read::<W>(address, fault_info)?);
        address = address.wrapping_add(W::SIZE.bytes());
    }
    core.read::<Word>(address, fault_info)?;
    if operands.source.mode == Mode::PostIncrement {
        core.set_register(operands.source, address);
    }
    core.prefetch()
}

/// `movep` to every other byte of memory.
pub(super) fn store_peripheral<W: Width>(core: &mut Core<'_>, operands: Operands) -> Execution {
    let address = core.displaced(core.register(operands.destination))?;
    let value = core.register(operands.source);
    for index in 0..W::SIZE.bytes() {
        let byte = value >> (W::BITS - 8 * (index + 1));
        core.write::<Byte>(
            address.wrapping_add(2 * index),
            byte,
            Order::HighFirst,
            core.fault_info(2),
        )?;
    }
    core.prefetch()
}

/// `movep` from every other byte of memory.
pub(super) fn load_peripheral<W: Width>(core: &mut Core<'_>, operands: Operands) -> Execution {
    let address = core.displaced(core.register(operands.source))?;
    let mut value = 0;
    for index in 0..W::SIZE.bytes() {
        value =
            value << 8 | core.read::<Byte>(address.wrapping_add(2 * index), core.fault_info(2))?;
    }
    W::merge(&mut core.cpu.registers[operands.destination.register()], value);
    core.prefetch()
}

/// The address for `lea` and `pea`, where nothing hides the second half of an indexed addition.
#[inline(always)]
fn address_as_value(core: &mut Core<'_>, field: Field) -> Execution<u32> {
    let address = core.control_address(field)?;
    if matches!(field.mode, Mode::Indexed | Mode::RelativeIndexed) {
        core.idle(2);
    }
    Ok(address)
}

/// `lea`
pub(super) fn load_address(core: &mut Core<'_>, operands: Operands) -> Execution {
    let address = address_as_value(core, operands.source)?;
    core.set_register(operands.destination, address);
    core.prefetch()
}

/// `pea`
pub(super) fn push_address(core: &mut Core<'_>, operands: Operands) -> Execution {
    let address = address_as_value(core, operands.source)?;
    if matches!(operands.source.mode, Mode::AbsoluteShort | Mode::AbsoluteLong) {
        core.push(address)?;
        core.prefetch()
    } else {
        core.prefetch()?;
        core.push(address)
    }
}

/// `link`
pub(super) fn link(core: &mut Core<'_>, operands: Operands) -> Execution {
    let displacement = core.displaced(0)?;
    core.push(core.register(operands.source))?;
    let frame = core.cpu.registers[SP];
    core.set_register(operands.source, frame);
    core.cpu.registers[SP] = frame.wrapping_add(displacement);
    core.prefetch()
}

/// `unlk`
pub(super) fn unlink(core: &mut Core<'_>, operands: Operands) -> Execution {
    let frame = core.register(operands.source);
    let saved = core.read::<Long>(frame, core.fault_info(4))?;
    core.cpu.registers[SP] = frame.wrapping_add(4);
    core.set_register(operands.source, saved);
    core.prefetch()
}

/// `exg`
pub(super) fn exchange(core: &mut Core<'_>, operands: Operands) -> Execution {
    core.cpu.registers.swap(operands.source.register(), operands.destination.register());
    core.prefetch()?;
    core.idle(2);
    Ok(())
}

/// `swap`
pub(super) fn swap(core: &mut Core<'_>, operands: Operands) -> Execution {
    let value = core.register(operands.destination).rotate_left(16);
    Register::store::<false, Long>(core, operands.destination, value)
}
