//! Shifts and rotations.

use super::addressing::{Addressing, AnyMemory, Register};
use super::{Core, Execution, Operands};
use crate::alu::{Shift, Width, Word, shift};

/// Shifts a data register, at two cycles a bit.
pub(super) fn in_register<Op: Shift, const LEFT: bool, W: Width, Count: Addressing>(
    core: &mut Core<'_>,
    operands: Operands,
) -> Execution {
    let count = Count::read::<Word>(core, operands.source)? % 64;
    let operand = Register::load::<W>(core, operands.destination)?;
    let result = shift::<Op, LEFT, W>(&mut core.cpu.flags, operand.value, count);
    Register::write_back::<W>(core, operand, result)?;
    core.idle(2 * count + if W::IS_LONG { 4 } else { 2 });
    Ok(())
}

/// Shifts a word in memory by one bit.
pub(super) fn in_memory<Op: Shift, const LEFT: bool>(
    core: &mut Core<'_>,
    operands: Operands,
) -> Execution {
    let operand = AnyMemory::load::<Word>(core, operands.destination)?;
    let result = shift::<Op, LEFT, Word>(&mut core.cpu.flags, operand.value, 1);
    AnyMemory::write_back::<Word>(core, operand, result)
}
