//! Aggregates too large for a variable to each scalar, such as a volatile read of an array gives.
//! Each lives in a stack slot of its own.

use super::expression::Expr;
use super::frame::STACK_ALIGNMENT;
use super::memory::Place;
use super::operand::{is_large, scalars};
use super::{Lowering, Parts};
use crate::error::Translated;
use crate::ir::{LocalId, Operand, Operation, Type, Value};

/// A `phi` has a second slot, which its predecessors fill.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Home {
    Value(LocalId),
    Incoming(LocalId),
}

fn member<'t>(ty: &'t Type, path: &[u32]) -> Translated<(u32, &'t Type)> {
    path.iter().try_fold((0_u32, ty), |(offset, outer), &index| {
        outer.member(index).map(|(start, inner)| (offset.saturating_add(start), inner))
    })
}

fn size_of(ty: &Type) -> Expr {
    Expr::number(ty.store_size(), 32)
}

impl Lowering<'_> {
    /// Lowers an operation that takes or gives a large value, and leaves any other alone.
    pub(super) fn large_value(
        &mut self,
        result: Option<LocalId>,
        operation: &Operation,
    ) -> Translated<Option<Parts>> {
        match (operation, result.map(Home::Value)) {
            (Operation::Store(value, memory), _) if is_large(&value.ty) => {
                let to = self.place(memory)?;
                self.put(&to, value)?;
            }
            (Operation::Load(ty, memory), home) if is_large(ty) => {
                let (to, from) = (self.home(home, ty)?, self.place(memory)?);
                self.copy_memory(&to, &from, &size_of(ty))?;
            }
            (Operation::Extract(whole, path), home) if is_large(&whole.ty) => {
                let (offset, ty) = member(&whole.ty, path)?;
                let from = self.whereabouts(whole)?.at(offset);
                if !is_large(ty) {
                    return self.load_from(&from, ty).map(Some);
                }
                let to = self.home(home, ty)?;
                self.copy_memory(&to, &from, &size_of(ty))?;
            }
            (Operation::Insert(whole, part, path), home) if is_large(&whole.ty) => {
                let to = self.home(home, &whole.ty)?;
                self.put(&to, whole)?;
                self.put(&to.at(member(&whole.ty, path)?.0), part)?;
            }
            (Operation::Freeze(value), home) if is_large(&value.ty) => {
                let to = self.home(home, &value.ty)?;
                self.put(&to, value)?;
            }
            (Operation::Select(condition, yes, no), home) if is_large(&yes.ty) => {
                let (to, condition) = (self.home(home, &yes.ty)?, self.scalar(condition)?);
                self.statement(format_args!("if ({condition}) {{"));
                self.put(&to, yes)?;
                self.statement("} else {");
                self.put(&to, no)?;
                self.statement("}");
            }
            (Operation::Phi(ty, _), home) if is_large(ty) => {
                let (to, from) = (self.home(home, ty)?, self.home(result.map(Home::Incoming), ty)?);
                self.copy_memory(&to, &from, &size_of(ty))?;
            }
            _ => return Ok(None),
        }
        Ok(Some(Vec::new()))
    }

    pub(super) fn feed_large_phi(&mut self, phi: LocalId, value: &Operand) -> Translated<()> {
        let to = self.home(Some(Home::Incoming(phi)), &value.ty)?;
        self.put(&to, value)
    }

    /// The slot of a named value, or else a new one.
    fn home(&mut self, home: Option<Home>, ty: &Type) -> Translated<Place> {
        if let Some(known) = home.and_then(|home| self.large_values.get(&home)) {
            return Ok(known.clone());
        }
        let place = Place::plain(&self.stack_slot(ty.size(), STACK_ALIGNMENT)?, STACK_ALIGNMENT);
        self.large_values.extend(home.map(|home| (home, place.clone())));
        Ok(place)
    }

    fn whereabouts(&mut self, value: &Operand) -> Translated<Place> {
        if let Value::Local(local) = value.value {
            return self.home(Some(Home::Value(local)), &value.ty);
        }
        let place = self.home(None, &value.ty)?;
        self.put(&place, value).map(|()| place)
    }

    /// Stores a value of any size.
    fn put(&mut self, to: &Place, value: &Operand) -> Translated<()> {
        match &value.value {
            Value::Local(_) if is_large(&value.ty) => {
                let from = self.whereabouts(value)?;
                self.copy_memory(to, &from, &size_of(&value.ty))
            }
            Value::Zero => self.fill_memory(to, &Expr::zero(8), &size_of(&value.ty)),
            Value::Aggregate(members) => (value.ty.members().zip(members))
                .try_for_each(|((offset, _), member)| self.put(&to.at(offset), member)),
            Value::Bytes(bytes) => {
                for (offset, &byte) in (0..).zip(bytes) {
                    self.store_scalar(&to.at(offset), &Expr::number(byte, 8));
                }
                Ok(())
            }
            _ => {
                for ((offset, _), part) in scalars(&value.ty)?.iter().zip(self.parts(value)?) {
                    self.store_scalar(&to.at(*offset), &part);
                }
                Ok(())
            }
        }
    }
}
