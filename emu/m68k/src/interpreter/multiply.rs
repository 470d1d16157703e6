//! Multiplication and division.

use super::addressing::Addressing;
use super::width::{Long, Width, Word};
use super::{Core, Execution, Operands};
use crate::{timing, vector};

/// `mulu` and `muls`
pub(super) fn multiply<const SIGNED: bool, From: Addressing>(
    core: &mut Core<'_>,
    operands: Operands,
) -> Execution {
    let multiplier = From::read::<Word>(core, operands.source)?;
    let widen = |value| if SIGNED { Word::sign_extend(value) } else { value & Word::MASK };
    let product = widen(core.register(operands.destination)).wrapping_mul(widen(multiplier));
    core.prefetch()?;
    core.cpu.flags.test::<Long>(product);
    core.set_register(operands.destination, product);
    let time = if SIGNED { timing::multiply_signed } else { timing::multiply_unsigned };
    core.compute(time(multiplier as u16));
    Ok(())
}

/// `divu` and `divs`. A quotient too wide for a word leaves the register as it was.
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
    let result = if SIGNED {
        core.compute(timing::divide_signed(dividend as i32, divisor as i16));
        let (dividend, divisor) = (i64::from(dividend as i32), i64::from(divisor as i16));
        let quotient = i16::try_from(dividend / divisor).ok();
        quotient.map(|quotient| ((dividend % divisor) as u32) << 16 | u32::from(quotient as u16))
    } else {
        core.compute(timing::divide_unsigned(dividend, divisor));
        let divisor = u32::from(divisor);
        let quotient = u16::try_from(dividend / divisor).ok();
        quotient.map(|quotient| (dividend % divisor) << 16 | u32::from(quotient))
    };
    let flags = &mut core.cpu.flags;
    if let Some(result) = result {
        flags.test::<Word>(result);
        core.set_register(operands.destination, result);
    } else {
        (flags.negative, flags.zero, flags.overflow, flags.carry) = (true, false, true, false);
    }
    core.prefetch()
}
