//! Addition, subtraction, comparison and logic. The 16-bit ALU needs extra time for a long in a
//! register; in memory that time hides behind the bus cycles.

use super::addressing::{Addressing, Register};
use super::memory::Order;
use super::{Core, Execution, Operands};
use crate::alu::{Binary, Byte, Compare, Long, Negate, SubtractDecimal, Unary, Width, Word};
use crate::decode::Field;

/// `add`, `sub`, `cmp`, `and`, `or` and `eor`, with their immediate and quick forms.
pub(super) fn binary<Op: Binary, W: Width, From: Addressing, To: Addressing>(
    core: &mut Core<'_>,
    operands: Operands,
) -> Execution {
    let source = From::read::<W>(core, operands.source)?;
    let destination = To::load::<W>(core, operands.destination)?;
    let result = Op::apply::<W>(&mut core.cpu.flags, destination.value, source);
    if Op::WRITES {
        To::write_back::<W>(core, destination, result)?;
    } else {
        core.prefetch()?;
    }
    if W::IS_LONG && !To::IN_MEMORY {
        core.idle(if From::IN_MEMORY || !Op::WRITES { 2 } else { 4 });
    }
    Ok(())
}

/// `adda` and `suba`, with their quick forms. They leave the flags alone.
pub(super) fn adjust_address<const SUBTRACT: bool, W: Width, From: Addressing>(
    core: &mut Core<'_>,
    operands: Operands,
) -> Execution {
    let source = W::sign_extend(From::read::<W>(core, operands.source)?);
    let addend = if SUBTRACT { source.wrapping_neg() } else { source };
    core.set_register(
        operands.destination,
        core.register(operands.destination).wrapping_add(addend),
    );
    core.prefetch()?;
    core.idle(if W::IS_LONG && From::IN_MEMORY { 2 } else { 4 });
    Ok(())
}

/// `cmpa`
pub(super) fn compare_address<W: Width, From: Addressing>(
    core: &mut Core<'_>,
    operands: Operands,
) -> Execution {
    let source = W::sign_extend(From::read::<W>(core, operands.source)?);
    let destination = core.register(operands.destination);
    Compare::apply::<Long>(&mut core.cpu.flags, destination, source);
    core.prefetch()?;
    core.idle(2);
    Ok(())
}

/// `cmpm`. The source register moves before each bus cycle, the destination's after them all.
pub(super) fn compare_memory<W: Width>(core: &mut Core<'_>, operands: Operands) -> Execution {
    let Operands { source: from, destination: to } = operands;
    let (address, fault_info) = (core.register(from), core.fault_info(4));
    core.set_register(from, address.wrapping_add(W::SIZE.step(from.number).min(2)));
    let source = core.read::<W>(address, fault_info)?;
    core.set_register(from, address.wrapping_add(W::SIZE.step(from.number)));
    let address = core.register(to);
    let destination = core.read::<W>(address, fault_info)?;
    core.set_register(to, address.wrapping_add(W::SIZE.step(to.number)));
    Compare::apply::<W>(&mut core.cpu.flags, destination, source);
    core.prefetch()
}

/// `addx`, `subx`, `abcd` and `sbcd` on data registers.
pub(super) fn extended_in_registers<Op: Binary, W: Width, const IDLE: u32>(
    core: &mut Core<'_>,
    operands: Operands,
) -> Execution {
    let source = core.register(operands.source);
    let destination = Register::load::<W>(core, operands.destination)?;
    let result = Op::apply::<W>(&mut core.cpu.flags, destination.value, source);
    Register::write_back::<W>(core, destination, result)?;
    core.idle(if W::IS_LONG { 4 } else { IDLE });
    Ok(())
}

/// `addx`, `subx`, `abcd` and `sbcd` on `-(Ay),-(Ax)`.
pub(super) fn extended_in_memory<Op: Binary, W: Width>(
    core: &mut Core<'_>,
    operands: Operands,
) -> Execution {
    core.idle(2);
    let source = read_downwards::<W>(core, operands.source)?;
    let destination = read_downwards::<W>(core, operands.destination)?;
    let result = Op::apply::<W>(&mut core.cpu.flags, destination, source);
    let (address, fault_info) = (core.register(operands.destination), core.fault_info(4));
    if W::IS_LONG {
        core.write::<Word>(address.wrapping_add(2), result, Order::LowFirst, fault_info)?;
        core.prefetch()?;
        core.write::<Word>(address, result >> 16, Order::LowFirst, fault_info)
    } else {
        core.prefetch()?;
        core.write::<W>(address, result, Order::LowFirst, fault_info)
    }
}

/// Reads `-(An)` low word first, moving the register of a long only between the two.
fn read_downwards<W: Width>(core: &mut Core<'_>, field: Field) -> Execution<u32> {
    let fault_info = core.fault_info(4);
    if W::IS_LONG {
        let low = core.read::<Word>(core.register(field).wrapping_sub(2), fault_info)?;
        let address = core.decrement::<Long>(field);
        Ok(core.read::<Word>(address, fault_info)? << 16 | low)
    } else {
        let address = core.decrement::<W>(field);
        core.read::<W>(address, fault_info)
    }
}

/// `clr`, `not`, `neg` and `negx`. Even `clr` reads its operand first.
pub(super) fn unary<Op: Unary, W: Width, To: Addressing>(
    core: &mut Core<'_>,
    operands: Operands,
) -> Execution {
    let operand = To::load::<W>(core, operands.destination)?;
    let result = Op::apply::<W>(&mut core.cpu.flags, operand.value);
    To::write_back::<W>(core, operand, result)?;
    if W::IS_LONG && !To::IN_MEMORY {
        core.idle(2);
    }
    Ok(())
}

/// `nbcd`
pub(super) fn negate_decimal<To: Addressing>(core: &mut Core<'_>, operands: Operands) -> Execution {
    unary::<Negate<SubtractDecimal>, Byte, To>(core, operands)?;
    if !To::IN_MEMORY {
        core.idle(2);
    }
    Ok(())
}

/// `tst`
pub(super) fn test<W: Width, From: Addressing>(
    core: &mut Core<'_>,
    operands: Operands,
) -> Execution {
    let value = From::read::<W>(core, operands.source)?;
    core.cpu.flags.test::<W>(value);
    core.prefetch()
}

/// `ext.w` from [`Byte`], and `ext.l` from [`Word`].
pub(super) fn sign_extend<Narrow: Width, Wide: Width>(
    core: &mut Core<'_>,
    operands: Operands,
) -> Execution {
    let operand = Register::load::<Wide>(core, operands.destination)?;
    let result = core.cpu.flags.test::<Wide>(Narrow::sign_extend(operand.value));
    Register::write_back::<Wide>(core, operand, result)
}
