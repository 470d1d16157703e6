//! Operands as types. A handler is compiled for each kind that it often meets, and [`Anywhere`]
//! stands in for all that are in memory.

#![allow(clippy::trivially_copy_pass_by_ref, reason = "loading one part beats unpacking a copy")]

use x68kit_m68k::alu::{Width, Word};

use super::memory::Transfer;
use super::{Op, Run};
use crate::block::Location;
use crate::context::{Context, slot};

/// An operand's value or address is `base + index + value`.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub(super) value: u32,
    pub(super) base: u8,
    index: u8,
    index_is_long: bool,
    pub(super) step: i8,
}

impl Field {
    pub(super) const NONE: Self = Self::constant(0);

    pub(super) const fn constant(value: u32) -> Self {
        Self { value, base: slot::ZERO, index: slot::ZERO, index_is_long: true, step: 0 }
    }

    pub(super) fn of(location: Location) -> Self {
        match location {
            Location::None => Self::NONE,
            Location::Register(base) => Self { base, ..Self::NONE },
            Location::Constant(value) => Self::constant(value),
            Location::Memory(reference) => Self {
                value: reference.displacement,
                base: reference.base.unwrap_or(slot::ZERO),
                index: reference.index.map_or(slot::ZERO, |index| index.register),
                index_is_long: reference.index.is_none_or(|index| index.long),
                step: reference.step,
            },
        }
    }

    pub(super) fn plus(self, value: u32) -> Self {
        Self { value, ..self }
    }

    #[inline(always)]
    pub(super) fn based(&self, context: &Context) -> u32 {
        context.slots[usize::from(self.base)].wrapping_add(self.value)
    }

    #[inline(always)]
    pub(super) fn indexed(&self, context: &Context) -> u32 {
        let index = context.slots[usize::from(self.index)];
        let index = if self.index_is_long { index } else { Word::sign_extend(index) };
        self.based(context).wrapping_add(index)
    }

    #[inline(always)]
    pub(super) fn take_step(&self, context: &mut Context) {
        let base = context.slot(self.base);
        *base = base.wrapping_add_signed(self.step.into());
    }
}

/// An operand that has passed its checks.
#[derive(Clone, Copy)]
pub(super) struct Located<'a> {
    field: &'a Field,
    address: u32,
    lead: u16,
}

impl Op {
    #[inline(always)]
    pub(super) fn locate_source<O: Operand, W: Width>(
        &self,
        run: &Run<'_, '_>,
    ) -> Option<Located<'_>> {
        let address = O::locate::<W, false>(run, &self.source)?;
        Some(Located { field: &self.source, address, lead: self.leads[0] })
    }

    #[inline(always)]
    pub(super) fn locate_destination<O: Operand, W: Width, const WRITES: bool>(
        &self,
        run: &Run<'_, '_>,
    ) -> Option<Located<'_>> {
        let address = O::locate::<W, WRITES>(run, &self.destination)?;
        Some(Located { field: &self.destination, address, lead: self.leads[1] })
    }
}

pub(super) trait Operand {
    const IN_MEMORY: bool = true;

    /// Gives the address, if the operand may be used.
    fn locate<W: Width, const WRITES: bool>(run: &Run<'_, '_>, field: &Field) -> Option<u32>;

    /// Bits above the operand's size are undefined.
    fn peek<W: Width>(run: &mut Run<'_, '_>, at: Located<'_>) -> u32;

    /// Writes what has not been read, or with `AGAIN` what has.
    fn poke<W: Width, const AGAIN: bool>(run: &mut Run<'_, '_>, at: Located<'_>, value: u32);

    /// Moves the register of `(An)+` and `-(An)`.
    #[inline(always)]
    fn step(_: &mut Run<'_, '_>, _: Located<'_>) {}

    #[inline(always)]
    fn read<W: Width>(run: &mut Run<'_, '_>, at: Located<'_>) -> u32 {
        let value = Self::peek::<W>(run, at);
        Self::step(run, at);
        value
    }

    #[inline(always)]
    fn write<W: Width>(run: &mut Run<'_, '_>, at: Located<'_>, value: u32) {
        Self::poke::<W, false>(run, at, value);
        Self::step(run, at);
    }

    /// Replaces the operand with what `change` makes of it.
    #[inline(always)]
    fn update<W: Width>(
        run: &mut Run<'_, '_>,
        at: Located<'_>,
        change: impl FnOnce(&mut Run<'_, '_>, u32) -> u32,
    ) {
        let old = Self::peek::<W>(run, at);
        let new = change(run, old);
        Self::poke::<W, true>(run, at, new);
        Self::step(run, at);
    }
}

/// A register, or with `OR_CONSTANT` a register or a constant.
pub(super) struct Held<const OR_CONSTANT: bool>;
pub(super) type Register = Held<false>;
pub(super) type Plain = Held<true>;

impl<const OR_CONSTANT: bool> Operand for Held<OR_CONSTANT> {
    const IN_MEMORY: bool = false;

    #[inline(always)]
    fn locate<W: Width, const WRITES: bool>(_: &Run<'_, '_>, _: &Field) -> Option<u32> {
        Some(0)
    }

    #[inline(always)]
    fn peek<W: Width>(run: &mut Run<'_, '_>, at: Located<'_>) -> u32 {
        if OR_CONSTANT { at.field.based(run.context) } else { *run.context.slot(at.field.base) }
    }

    #[inline(always)]
    fn poke<W: Width, const AGAIN: bool>(run: &mut Run<'_, '_>, at: Located<'_>, value: u32) {
        W::merge(run.context.slot(at.field.base), value);
    }
}

/// An operand in main memory.
pub(super) struct InRam<const INDEXES: bool, const STEPS: bool>;
pub(super) type Based = InRam<false, false>;
pub(super) type Stepping = InRam<false, true>;
pub(super) type Indexed = InRam<true, false>;

impl<const INDEXES: bool, const STEPS: bool> Operand for InRam<INDEXES, STEPS> {
    #[inline(always)]
    fn locate<W: Width, const WRITES: bool>(run: &Run<'_, '_>, field: &Field) -> Option<u32> {
        let address = if INDEXES { field.indexed(run.context) } else { field.based(run.context) };
        run.can_use_ram::<W, WRITES>(address).then_some(address)
    }

    #[inline(always)]
    fn peek<W: Width>(run: &mut Run<'_, '_>, at: Located<'_>) -> u32 {
        run.load::<W>(at.address)
    }

    #[inline(always)]
    fn poke<W: Width, const AGAIN: bool>(run: &mut Run<'_, '_>, at: Located<'_>, value: u32) {
        run.store::<W>(at.address, value);
    }

    #[inline(always)]
    fn step(run: &mut Run<'_, '_>, at: Located<'_>) {
        if STEPS {
            at.field.take_step(run.context);
        }
    }
}

/// An operand in main memory or in a memory on the bus.
pub(super) struct Anywhere<const IS_TST: bool = false>;

impl<const IS_TST: bool> Operand for Anywhere<IS_TST> {
    #[inline(always)]
    fn locate<W: Width, const WRITES: bool>(run: &Run<'_, '_>, field: &Field) -> Option<u32> {
        // It may be read and written, and leaves half of the time to the other operand.
        let cycles = if W::IS_LONG { 8 } else { 4 };
        let address = field.indexed(run.context);
        (run.can_use_ram::<W, WRITES>(address)
            || run.can_use_bus(address, W::SIZE.bytes(), WRITES, cycles))
        .then_some(address)
    }

    #[inline(always)]
    fn peek<W: Width>(run: &mut Run<'_, '_>, Located { address, lead, .. }: Located<'_>) -> u32 {
        if run.is_on_bus(address) {
            run.read_bus::<W>(Transfer { address, lead, is_tst: IS_TST })
        } else {
            run.load::<W>(address)
        }
    }

    #[inline(always)]
    fn poke<W: Width, const AGAIN: bool>(run: &mut Run<'_, '_>, at: Located<'_>, value: u32) {
        let Located { field, address, lead } = at;
        if !run.is_on_bus(address) {
            return run.store::<W>(address, value);
        }
        // A prefetch comes between the read and the write.
        let lead = if AGAIN { run.lead_after(lead, 2 + u32::from(W::IS_LONG)) } else { lead };
        run.write_bus::<W>(
            Transfer { address, lead, is_tst: false },
            value,
            AGAIN || field.step < 0,
        );
    }

    #[inline(always)]
    fn step(run: &mut Run<'_, '_>, at: Located<'_>) {
        at.field.take_step(run.context);
    }
}
