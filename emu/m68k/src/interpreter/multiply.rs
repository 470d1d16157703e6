//! Multiplication and division.

use super::addressing::Addressing;
use super::{Core, Execution, Operands};
use crate::alu::{self, Word};
use crate::{timing, vector};

/// `mulu` and `muls`
pub(super) fn multiply<const SIGNED: bool, From: Addressing>(
    core: &mut Core<'_>,
    operands: Operands,
) -> Execution {
    let multiplier = From::read::<Word>(core, operands.source)?;
    core.prefetch()?;
    let multiplicand = core.register(operands.destination);
    let product = alu::multiply::<SIGNED>(&mut core.cpu.flags, multiplicand, multiplier);
    core.set_register(operands.destination, product);
    core.compute(timing::multiply(SIGNED, multiplier as u16));
    Ok(())
}

/// `divu` and `divs`
pub(super) fn divide<const SIGNED: bool, From: Addressing>(
    core: &mut Core<'_>,
    operands: Operands,
) -> Execution {
    let divisor = From::read::<Word>(core, operands.source)? as u16;
    let dividend = core.register(operands.destination);
    if divisor == 0 {
        // The flags are those of the microcode's last test before it gives up.
        core.cpu.flags.test::<Word>(if SIGNED { 0 } else { dividend >> 16 });
        core.idle(8);
        return core.trap(vector::ZERO_DIVIDE, core.relative_base());
    }
    core.compute(timing::divide(SIGNED, dividend, divisor));
    let result = alu::divide::<SIGNED>(&mut core.cpu.flags, dividend, divisor);
    core.set_register(operands.destination, result);
    core.prefetch()
}
