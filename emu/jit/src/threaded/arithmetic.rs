//! Arithmetic, logic, shifts and single bits. `FLAGS` says whether anything reads the flags.

use x68kit_m68k::alu::{self, Binary, BitChange, Byte, Compare, Long, Shift, Unary, Width, Word};
use x68kit_m68k::decode::Condition;
use x68kit_m68k::{Flags, timing};

use super::operands::{Operand, Register};
use super::{Op, Outcome, Outside, checked};
use crate::context::Context;

/// `add`, `sub`, `and`, `or`, `eor`, `addx` and `subx`; with no flags also `adda.l` and `suba.l`.
pub(super) fn binary<B: Binary, W: Width, From: Operand, To: Operand, const FLAGS: bool>(
    context: &mut Context,
    outside: &mut Outside<'_>,
    ops: &[Op],
) -> Outcome {
    checked(context, outside, ops, |run, op| {
        let from = op.locate_source::<From, W>(run)?;
        let to = op.locate_destination::<To, W, true>(run)?;
        let right = From::read::<W>(run, from);
        To::update::<W>(run, to, |run, left| {
            run.with_flags::<FLAGS>(|flags| B::apply::<W>(flags, left, right))
        });
        Some(())
    })
}

/// `cmp`, `cmpm` and `cmpa.l`
pub(super) fn compare<W: Width, From: Operand, To: Operand>(
    context: &mut Context,
    outside: &mut Outside<'_>,
    ops: &[Op],
) -> Outcome {
    checked(context, outside, ops, |run, op| {
        let from = op.locate_source::<From, W>(run)?;
        let to = op.locate_destination::<To, W, false>(run)?;
        let (right, left) = (From::read::<W>(run, from), To::read::<W>(run, to));
        Compare::apply::<W>(&mut run.context.flags, left, right);
        Some(())
    })
}

/// `adda.w`, `suba.w` and `cmpa.w`
pub(super) fn short_address<B: Binary, From: Operand>(
    context: &mut Context,
    outside: &mut Outside<'_>,
    ops: &[Op],
) -> Outcome {
    checked(context, outside, ops, |run, op| {
        let right =
            Word::sign_extend(From::read::<Word>(run, op.locate_source::<From, Word>(run)?));
        let left = *run.context.slot(op.destination.base);
        if B::WRITES {
            *run.context.slot(op.destination.base) =
                B::apply::<Long>(&mut Flags::default(), left, right);
        } else {
            B::apply::<Long>(&mut run.context.flags, left, right);
        }
        Some(())
    })
}

/// `tst`
pub(super) fn test<W: Width, From: Operand>(
    context: &mut Context,
    outside: &mut Outside<'_>,
    ops: &[Op],
) -> Outcome {
    checked(context, outside, ops, |run, op| {
        let value = From::read::<W>(run, op.locate_source::<From, W>(run)?);
        run.context.flags.test::<W>(value);
        Some(())
    })
}

pub(super) struct Swap;
pub(super) struct SignExtend;

impl Unary for Swap {
    #[inline(always)]
    fn apply<W: Width>(flags: &mut Flags, value: u32) -> u32 {
        flags.test::<W>(value.rotate_left(16))
    }
}

impl Unary for SignExtend {
    #[inline(always)]
    fn apply<W: Width>(flags: &mut Flags, value: u32) -> u32 {
        flags.test::<W>(if W::IS_LONG {
            Word::sign_extend(value)
        } else {
            Byte::sign_extend(value)
        })
    }
}

/// `clr`, `not`, `neg`, `negx`, `swap` and `ext`
pub(super) fn unary<U: Unary, W: Width, To: Operand, const FLAGS: bool>(
    context: &mut Context,
    outside: &mut Outside<'_>,
    ops: &[Op],
) -> Outcome {
    checked(context, outside, ops, |run, op| {
        To::update::<W>(run, op.locate_destination::<To, W, true>(run)?, |run, value| {
            run.with_flags::<FLAGS>(|flags| U::apply::<W>(flags, value))
        });
        Some(())
    })
}

/// A shift or rotation by a constant from 1 to 8, whose time is fixed, or by a register.
pub(super) fn shift<S: Shift, const LEFT: bool, W: Width, To: Operand, const BY_REGISTER: bool>(
    context: &mut Context,
    outside: &mut Outside<'_>,
    ops: &[Op],
) -> Outcome {
    checked(context, outside, ops, |run, op| {
        let to = op.locate_destination::<To, W, true>(run)?;
        let count = if BY_REGISTER {
            let count = *run.context.slot(op.source.base) % 64;
            run.context.clock.spend_cycles(2 * count);
            count
        } else {
            // This tells the compiler that it is not zero.
            op.source.value.wrapping_sub(1) % 8 + 1
        };
        To::update::<W>(run, to, |run, value| {
            alu::shift::<S, LEFT, W>(&mut run.context.flags, value, count)
        });
        Some(())
    })
}

/// `btst`
pub(super) fn test_bit<W: Width, Of: Operand>(
    context: &mut Context,
    outside: &mut Outside<'_>,
    ops: &[Op],
) -> Outcome {
    checked(context, outside, ops, |run, op| {
        let number = op.source.based(run.context) % W::BITS;
        let value = Of::read::<W>(run, op.locate_destination::<Of, W, false>(run)?);
        run.context.flags.zero = value >> number & 1 == 0;
        Some(())
    })
}

/// `bchg`, `bclr` and `bset`, which take two cycles more in a register's high word.
pub(super) fn change_bit<B: BitChange, W: Width, Of: Operand>(
    context: &mut Context,
    outside: &mut Outside<'_>,
    ops: &[Op],
) -> Outcome {
    checked(context, outside, ops, |run, op| {
        let number = op.source.based(run.context) % W::BITS;
        Of::update::<W>(run, op.locate_destination::<Of, W, true>(run)?, |run, value| {
            run.context.flags.zero = value >> number & 1 == 0;
            B::apply(value, 1 << number)
        });
        run.context.clock.spend_cycles(2 * (number / 16));
        Some(())
    })
}

/// `Scc`, whose source holds the condition.
pub(super) fn set_if<To: Operand>(
    context: &mut Context,
    outside: &mut Outside<'_>,
    ops: &[Op],
) -> Outcome {
    checked(context, outside, ops, |run, op| {
        let holds = run.context.flags.satisfy(Condition::ALL[op.source.value as usize % 16]);
        let to = op.locate_destination::<To, Byte, true>(run)?;
        To::update::<Byte>(run, to, |_, _| if holds { 0xFF } else { 0 });
        run.context.clock.spend_cycles(2 * u32::from(holds && !To::IN_MEMORY));
        Some(())
    })
}

/// `andi`, `ori` and `eori` to `ccr`.
pub(super) fn flag_logic<B: Binary>(
    context: &mut Context,
    outside: &mut Outside<'_>,
    ops: &[Op],
) -> Outcome {
    checked(context, outside, ops, |run, op| {
        let old = run.context.flags.bits().into();
        let new = B::apply::<Byte>(&mut Flags::default(), old, op.source.value);
        run.context.flags = Flags::from_bits(new as u16);
        Some(())
    })
}

/// `mulu` and `muls`
pub(super) fn multiply<const SIGNED: bool, From: Operand>(
    context: &mut Context,
    outside: &mut Outside<'_>,
    ops: &[Op],
) -> Outcome {
    checked(context, outside, ops, |run, op| {
        let multiplier = From::read::<Word>(run, op.locate_source::<From, Word>(run)?);
        Register::update::<Long>(
            run,
            op.locate_destination::<Register, Long, true>(run)?,
            |run, value| alu::multiply::<SIGNED>(&mut run.context.flags, value, multiplier),
        );
        run.context
            .clock
            .spend_cycles(timing::multiply(SIGNED, multiplier as u16) - timing::MULTIPLY);
        Some(())
    })
}

/// `divu` and `divs`. The divisor is not on the bus, since it is read before the last check.
pub(super) fn divide<const SIGNED: bool, From: Operand>(
    context: &mut Context,
    outside: &mut Outside<'_>,
    ops: &[Op],
) -> Outcome {
    checked(context, outside, ops, |run, op| {
        let from = op.locate_source::<From, Word>(run)?;
        let divisor = Some(From::peek::<Word>(run, from) as u16).filter(|&divisor| divisor != 0)?;
        From::step(run, from);
        Register::update::<Long>(
            run,
            op.locate_destination::<Register, Long, true>(run)?,
            |run, dividend| {
                run.context.clock.spend_cycles(timing::divide(SIGNED, dividend, divisor));
                alu::divide::<SIGNED>(&mut run.context.flags, dividend, divisor)
            },
        );
        Some(())
    })
}
