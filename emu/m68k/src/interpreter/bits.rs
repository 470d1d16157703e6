//! Instructions on single bits, and those that turn a truth value into a byte.

use super::addressing::Addressing;
use super::{Core, Execution, Operands};
use crate::alu::{BitChange, Byte, Width, Word};
use crate::decode::Condition;

/// `btst`
pub(super) fn test<W: Width, Number: Addressing, Of: Addressing>(
    core: &mut Core<'_>,
    operands: Operands,
) -> Execution {
    let number = Number::read::<Word>(core, operands.source)? % W::BITS;
    core.cpu.flags.zero = Of::read::<W>(core, operands.destination)? >> number & 1 == 0;
    core.prefetch()?;
    if !Of::IN_MEMORY {
        core.idle(2);
    }
    Ok(())
}

/// `bchg`, `bclr` and `bset`
pub(super) fn change<Op: BitChange, W: Width, Number: Addressing, Of: Addressing>(
    core: &mut Core<'_>,
    operands: Operands,
) -> Execution {
    let number = Number::read::<Word>(core, operands.source)? % W::BITS;
    let operand = Of::load::<W>(core, operands.destination)?;
    core.cpu.flags.zero = operand.value >> number & 1 == 0;
    Of::write_back::<W>(core, operand, Op::apply(operand.value, 1 << number))?;
    if !Of::IN_MEMORY {
        core.idle(Op::IDLE + if number < 16 { 0 } else { 2 });
    }
    Ok(())
}

/// `tas`, whose read and write are one indivisible bus cycle.
pub(super) fn test_and_set<To: Addressing>(core: &mut Core<'_>, operands: Operands) -> Execution {
    let operand = To::load::<Byte>(core, operands.destination)?;
    core.cpu.flags.test::<Byte>(operand.value);
    if To::IN_MEMORY {
        core.idle(2);
    }
    To::replace::<Byte>(core, operand, operand.value | 0x80)?;
    core.prefetch()
}

/// `Scc`
pub(super) fn set_if<To: Addressing>(core: &mut Core<'_>, operands: Operands) -> Execution {
    let holds = core.cpu.flags.satisfy(Condition::of(core.opcode));
    let operand = To::load::<Byte>(core, operands.destination)?;
    To::write_back::<Byte>(core, operand, if holds { 0xFF } else { 0 })?;
    if holds && !To::IN_MEMORY {
        core.idle(2);
    }
    Ok(())
}
