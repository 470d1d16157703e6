//! Branches, jumps, calls and returns. A jump never fetches past its own last word.

use super::{Core, Execution, Operands, SP};
use crate::alu::{Long, Width, Word};
use crate::decode::{Condition, Field, Mode};
use crate::flags::Flags;

/// A branch's target and the address after the branch.
#[inline(always)]
fn branch_addresses<const SHORT: bool>(core: &Core<'_>, field: Field) -> (u32, u32) {
    let base = core.relative_base();
    if SHORT {
        (base.wrapping_add(field.value()), base)
    } else {
        (core.peek_displaced(base), base.wrapping_add(2))
    }
}

/// `Bcc` and `bra`
pub(super) fn branch<const CONDITION: usize, const SHORT: bool>(
    core: &mut Core<'_>,
    operands: Operands,
) -> Execution {
    if core.cpu.flags.satisfy(Condition::ALL[CONDITION]) {
        let (target, _) = branch_addresses::<SHORT>(core, operands.source);
        core.idle(2);
        return core.jump(target, core.relative_base());
    }
    core.idle(4);
    if !SHORT {
        core.prefetch()?;
    }
    core.prefetch()
}

/// `bsr`
pub(super) fn branch_to_subroutine<const SHORT: bool>(
    core: &mut Core<'_>,
    operands: Operands,
) -> Execution {
    let (target, next) = branch_addresses::<SHORT>(core, operands.source);
    core.idle(2);
    core.push(next)?;
    core.jump(target, target)
}

/// `DBcc`. The target's first word is fetched even when the count has run out.
pub(super) fn decrement_and_branch<const CONDITIONAL: bool>(
    core: &mut Core<'_>,
    operands: Operands,
) -> Execution {
    if CONDITIONAL && core.cpu.flags.satisfy(Condition::of(core.opcode)) {
        core.idle(4);
    } else {
        let (target, next) = branch_addresses::<false>(core, operands.destination);
        core.idle(2);
        let first = core.fetch(target, next)?;
        let counter = &mut core.cpu.registers[operands.source.register()];
        let count = *counter & Word::MASK;
        Word::merge(counter, count.wrapping_sub(1));
        if count != 0 {
            return core.finish_jump(target, first);
        }
    }
    core.prefetch()?;
    core.prefetch()
}

/// The target of `jmp` or `jsr`, and the address after the instruction.
#[inline(always)]
fn jump_addresses(core: &mut Core<'_>, field: Field) -> Execution<(u32, u32)> {
    let (target, idle) = match field.mode {
        Mode::Displacement => (core.peek_displaced(core.register(field)), 2),
        Mode::Relative => (core.peek_displaced(core.relative_base()), 2),
        Mode::AbsoluteShort => (core.peek_displaced(0), 2),
        Mode::Indexed => (core.peek_indexed(core.register(field)), 6),
        Mode::RelativeIndexed => (core.peek_indexed(core.relative_base()), 6),
        Mode::AbsoluteLong => (core.next_word()? << 16 | core.peek_word(), 0),
        _ => return Ok((core.register(field), core.relative_base())),
    };
    core.idle(idle);
    Ok((target, core.cpu.pc.wrapping_add(4)))
}

/// `jmp`
pub(super) fn jump(core: &mut Core<'_>, operands: Operands) -> Execution {
    let (target, _) = jump_addresses(core, operands.source)?;
    core.jump(target, core.start.wrapping_add(2))
}

/// `jsr`. Unlike `bsr`, it has pushed nothing if its target faults.
pub(super) fn jump_to_subroutine(core: &mut Core<'_>, operands: Operands) -> Execution {
    let (target, next) = jump_addresses(core, operands.source)?;
    let first = core.fetch(target, next)?;
    core.push(next)?;
    core.finish_jump(target, first)
}

/// `rts`
pub(super) fn return_from_subroutine(core: &mut Core<'_>, _: Operands) -> Execution {
    let stack = core.cpu.registers[SP];
    let target = core.read::<Long>(stack, core.fault_info(2))?;
    core.cpu.registers[SP] = stack.wrapping_add(4);
    core.jump(target, core.relative_base())
}

/// Pops a status word and a return address.
fn pop_frame(core: &mut Core<'_>) -> Execution<(u16, u32)> {
    let stack = core.cpu.registers[SP];
    let status = core.read::<Word>(stack, core.fault_info(2))? as u16;
    let target = core.read::<Long>(stack.wrapping_add(2), core.fault_info(2))?;
    core.cpu.registers[SP] = stack.wrapping_add(6);
    Ok((status, target))
}

/// `rtr`
pub(super) fn return_and_restore(core: &mut Core<'_>, _: Operands) -> Execution {
    let (status, target) = pop_frame(core)?;
    core.cpu.flags = Flags::from_bits(status);
    core.jump(target, core.relative_base())
}

/// `rte`
pub(super) fn return_from_exception(core: &mut Core<'_>, _: Operands) -> Execution {
    core.require_supervisor()?;
    let (status, target) = pop_frame(core)?;
    core.set_status(status);
    core.jump(target, core.relative_base())
}
