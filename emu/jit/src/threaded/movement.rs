//! Instructions that move data and addresses. `FLAGS` says whether anything reads the flags.

use x68kit_m68k::alu::{Long, Width, Word};
use x68kit_m68k::{Flags, STACK_POINTER};

use super::memory::Transfer;
use super::operands::{Based, Operand, Stepping};
use super::{Op, Outcome, Outside, Run, checked};
use crate::context::{Context, slot};

/// `move`, `moveq`, and with no flags `movea.l` and a push.
pub(super) fn move_data<W: Width, From: Operand, To: Operand, const FLAGS: bool>(
    context: &mut Context,
    outside: &mut Outside<'_>,
    ops: &[Op],
) -> Outcome {
    checked(context, outside, ops, |run, op| {
        let from = op.locate_source::<From, W>(run)?;
        let to = op.locate_destination::<To, W, true>(run)?;
        let value = From::read::<W>(run, from);
        To::write::<W>(run, to, value);
        run.with_flags::<FLAGS>(|flags| flags.test::<W>(value));
        Some(())
    })
}

/// `movea.w`
pub(super) fn move_short_address<From: Operand>(
    context: &mut Context,
    outside: &mut Outside<'_>,
    ops: &[Op],
) -> Outcome {
    checked(context, outside, ops, |run, op| {
        let value = From::read::<Word>(run, op.locate_source::<From, Word>(run)?);
        *run.context.slot(op.destination.base) = Word::sign_extend(value);
        Some(())
    })
}

/// `lea` and `pea`
pub(super) fn load_address<To: Operand>(
    context: &mut Context,
    outside: &mut Outside<'_>,
    ops: &[Op],
) -> Outcome {
    checked(context, outside, ops, |run, op| {
        let to = op.locate_destination::<To, Long, true>(run)?;
        To::write::<Long>(run, to, op.source.indexed(run.context));
        Some(())
    })
}

/// The numbers of the set bits, lowest first.
fn members(mut set: u32) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        lowest
    })
}

impl Run<'_, '_> {
    /// Checks `count` operands in a row, and gives whether they are on the bus.
    #[inline(always)]
    fn locate_many<W: Width, const WRITES: bool>(&self, start: u32, count: u32) -> Option<bool> {
        let bytes = count * W::SIZE.bytes() + if WRITES { 0 } else { 2 };
        let is_usable = |offset| self.can_use_ram::<W, WRITES>(start.wrapping_add(offset));
        let is_in_ram = if WRITES {
            (0..count).all(|number| is_usable(number * W::SIZE.bytes()))
        } else {
            is_usable(0) && is_usable(bytes - 2)
        };
        let is_on_bus = self.is_on_bus(start) && bytes > 0;
        let is_usable =
            if is_on_bus { self.can_use_bus(start, bytes, WRITES, bytes / 2) } else { is_in_ram };
        is_usable.then_some(is_on_bus)
    }
}

/// `movem` to memory. `-(An)` goes from the last word to the first.
pub(super) fn store_multiple<W: Width>(
    context: &mut Context,
    outside: &mut Outside<'_>,
    ops: &[Op],
) -> Outcome {
    checked(context, outside, ops, |run, op| {
        let (list, start) = (op.source.value, op.destination.indexed(run.context));
        let (count, bytes) = (list.count_ones(), W::SIZE.bytes());
        let is_on_bus = run.locate_many::<W, true>(start, count)?;
        if is_on_bus && op.destination.step < 0 {
            for (done, reversed) in (0..).zip(members(list.reverse_bits())) {
                let address = start.wrapping_add((count - 1 - done) * bytes);
                let (lead, value) = (
                    run.lead_after(op.leads[1], done * bytes / 2),
                    *run.context.slot(31 - reversed),
                );
                run.write_bus::<W>(Transfer { address, lead, is_tst: false }, value, true);
            }
        } else {
            for (done, register) in (0..).zip(members(list)) {
                let (address, value) =
                    (start.wrapping_add(done * bytes), *run.context.slot(register));
                if is_on_bus {
                    let lead = run.lead_after(op.leads[1], done * bytes / 2);
                    run.write_bus::<W>(Transfer { address, lead, is_tst: false }, value, false);
                } else {
                    run.store::<W>(address, value);
                }
            }
        }
        op.destination.take_step(run.context);
        Some(())
    })
}

/// `movem` from memory, which reads one word more than it needs.
pub(super) fn load_multiple<W: Width>(
    context: &mut Context,
    outside: &mut Outside<'_>,
    ops: &[Op],
) -> Outcome {
    checked(context, outside, ops, |run, op| {
        let (list, start) = (op.destination.value, op.source.indexed(run.context));
        let is_on_bus = run.locate_many::<W, false>(start, list.count_ones())?;
        let mut next = Transfer { address: start, lead: op.leads[0], is_tst: false };
        for register in members(list) {
            let value =
                if is_on_bus { run.read_bus::<W>(next) } else { run.load::<W>(next.address) };
            *run.context.slot(register) = W::sign_extend(value);
            next.address = next.address.wrapping_add(W::SIZE.bytes());
            next.lead = run.lead_after(next.lead, W::SIZE.bytes() / 2);
        }
        if is_on_bus {
            run.read_bus::<Word>(next);
        }
        if op.source.step != 0 {
            *run.context.slot(op.source.base) = next.address;
        }
        Some(())
    })
}

/// `link`, whose source holds the register as its base and the displacement as its value.
pub(super) fn link(context: &mut Context, outside: &mut Outside<'_>, ops: &[Op]) -> Outcome {
    checked(context, outside, ops, |run, op| {
        let to = op.locate_destination::<Stepping, Long, true>(run)?;
        let saved = *run.context.slot(op.source.base);
        Stepping::write::<Long>(run, to, saved);
        let frame = *run.context.slot(STACK_POINTER);
        *run.context.slot(op.source.base) = frame;
        *run.context.slot(STACK_POINTER) = frame.wrapping_add(op.source.value);
        Some(())
    })
}

/// `unlk`
pub(super) fn unlink(context: &mut Context, outside: &mut Outside<'_>, ops: &[Op]) -> Outcome {
    checked(context, outside, ops, |run, op| {
        let saved = Based::read::<Long>(run, op.locate_source::<Based, Long>(run)?);
        *run.context.slot(STACK_POINTER) = run.context.slot(op.source.base).wrapping_add(4);
        *run.context.slot(op.source.base) = saved;
        Some(())
    })
}

/// `exg`, and `nop` as an exchange of nothing.
pub(super) fn exchange(context: &mut Context, outside: &mut Outside<'_>, ops: &[Op]) -> Outcome {
    checked(context, outside, ops, |run, op| {
        run.context.slots.swap(op.source.base.into(), op.destination.base.into());
        Some(())
    })
}

/// `move sr,…`
pub(super) fn move_from_status<To: Operand>(
    context: &mut Context,
    outside: &mut Outside<'_>,
    ops: &[Op],
) -> Outcome {
    checked(context, outside, ops, |run, op| {
        let status = *run.context.slot(slot::SYSTEM_BITS) | u32::from(run.context.flags.bits());
        To::update::<Word>(run, op.locate_destination::<To, Word, true>(run)?, |_, _| status);
        Some(())
    })
}

/// `move …,ccr`
pub(super) fn move_to_flags<From: Operand>(
    context: &mut Context,
    outside: &mut Outside<'_>,
    ops: &[Op],
) -> Outcome {
    checked(context, outside, ops, |run, op| {
        let bits = From::read::<Word>(run, op.locate_source::<From, Word>(run)?);
        run.context.flags = Flags::from_bits(bits as u16);
        Some(())
    })
}
