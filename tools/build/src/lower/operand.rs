//! Operands, aggregates, casts and address arithmetic.

use std::ops::Range;

use super::expression::{Expr, width_of};
use super::{Lowering, Parts, malformed};
use crate::error::{Problem, Translated};
use crate::ir::{CastOp, LocalId, Operand, Type, Value};
use crate::program::Symbol;

/// rustc keeps pairs in registers, and the optimiser little more.
const MAX_AGGREGATE_PARTS: u32 = 256;

pub(super) fn variable_name(local: LocalId, part: usize) -> String {
    if part == 0 { format!("v{}", local.0) } else { format!("v{}_{part}", local.0) }
}

/// The C identifier for a label, which may hold dots.
pub(crate) fn c_name(prefix: &str, label: &str) -> String {
    format!("{prefix}_{}", label.replace('.', "$$"))
}

fn scalar_count(ty: &Type) -> u32 {
    match ty {
        Type::Void => 0,
        Type::Int(_) | Type::Float(_) | Type::Pointer => 1,
        Type::Array(length, element) => length.saturating_mul(scalar_count(element)),
        Type::Struct { fields, .. } => fields.iter().map(scalar_count).fold(0, u32::saturating_add),
    }
}

/// Whether values of this type are held in memory: see `large_value`.
pub(super) fn is_large(ty: &Type) -> bool {
    scalar_count(ty) > MAX_AGGREGATE_PARTS
}

/// The offset and type of each scalar in `ty`.
pub(super) fn scalars(ty: &Type) -> Translated<Vec<(u32, Type)>> {
    match ty {
        Type::Int(_) | Type::Float(_) | Type::Pointer => return Ok(vec![(0, ty.clone())]),
        _ if is_large(ty) => {
            return Err(Problem::Unsupported("a large aggregate passed in registers".into()));
        }
        _ if scalar_count(ty) == 0 => return Ok(Vec::new()),
        _ => {}
    }
    let mut found = Vec::new();
    for (start, member) in ty.members() {
        found.extend(scalars(member)?.into_iter().map(|(at, ty)| (start.saturating_add(at), ty)));
    }
    Ok(found)
}

/// Which of an aggregate's scalars make up the member at `path`.
fn member_range(mut ty: &Type, path: &[u32]) -> Translated<Range<usize>> {
    let mut start = 0;
    for &index in path {
        for (_, earlier) in ty.members().take(index as usize) {
            start += scalars(earlier)?.len();
        }
        ty = ty.member(index)?.1;
    }
    Ok(start..start + scalars(ty)?.len())
}

impl Expr {
    /// This pointer, moved by a number of bytes.
    pub(super) fn offset(&self, bytes: u32) -> Self {
        if bytes == 0 {
            return self.clone();
        }
        Self::new(Type::Pointer, format!("({self} + {})", bytes as i32))
    }
}

impl Lowering<'_> {
    pub(super) fn scalar(&mut self, operand: &Operand) -> Translated<Expr> {
        match <[Expr; 1]>::try_from(self.parts(operand)?) {
            Ok([scalar]) => Ok(scalar),
            Err(_) => malformed(format!("{:?} where a scalar belongs", operand.ty)),
        }
    }

    /// The result always has the scalars of the operand's own type.
    pub(super) fn parts(&mut self, operand: &Operand) -> Translated<Parts> {
        let types: Vec<_> = scalars(&operand.ty)?.into_iter().map(|(_, ty)| ty).collect();
        let parts = match &operand.value {
            Value::Local(local) => self.locals.get(local).cloned().unwrap_or_else(|| {
                let variable =
                    |(index, ty): (_, &Type)| Expr::new(ty.clone(), variable_name(*local, index));
                types.iter().enumerate().map(variable).collect()
            }),
            Value::Global(name) => vec![self.address_of(self.program.resolve(self.origin, name)?)],
            Value::Bits(bits) => vec![Expr::constant(bits, width_of(&operand.ty))],
            Value::Zero => types.iter().map(|ty| Expr::zero(width_of(ty))).collect(),
            Value::Bytes(bytes) => bytes.iter().map(|&byte| Expr::number(byte, 8)).collect(),
            Value::Aggregate(members) => {
                let members = members.iter().map(|member| self.parts(member));
                members.collect::<Translated<Vec<_>>>()?.concat()
            }
            Value::Element(ty, operands) => vec![self.element(ty, operands)?],
            Value::Cast(op, inner) => vec![self.cast(*op, inner, &operand.ty)?],
            Value::Binary(op, sides) => {
                let (left, right) = (self.scalar(&sides[0])?, self.scalar(&sides[1])?);
                vec![self.binary(*op, &left, &right)?]
            }
        };
        if !parts.iter().map(Expr::width).eq(types.iter().map(width_of)) {
            return malformed(format!("a value that is not of its type, {:?}", operand.ty));
        }
        Ok(parts.iter().zip(&types).map(|(part, ty)| part.reinterpret(ty)).collect())
    }

    fn address_of(&mut self, symbol: Symbol) -> Expr {
        let address = Expr::new(Type::Pointer, c_name("at", &symbol.label));
        self.output.addresses.insert(symbol);
        address
    }

    pub(super) fn extract(&mut self, whole: &Operand, path: &[u32]) -> Translated<Parts> {
        Ok(self.parts(whole)?.drain(member_range(&whole.ty, path)?).collect())
    }

    pub(super) fn insert(
        &mut self,
        whole: &Operand,
        member: &Operand,
        path: &[u32],
    ) -> Translated<Parts> {
        let mut parts = self.parts(whole)?;
        parts.splice(member_range(&whole.ty, path)?, self.parts(member)?);
        Ok(parts)
    }

    pub(super) fn cast(&mut self, op: CastOp, operand: &Operand, to: &Type) -> Translated<Expr> {
        let value = self.scalar(operand)?;
        let resized = match op {
            CastOp::SignExtend => value.sign_extend(width_of(to)),
            CastOp::Truncate
            | CastOp::ZeroExtend
            | CastOp::Reinterpret
            | CastOp::PointerToInt
            | CastOp::PointerToAddress
            | CastOp::IntToPointer => value.as_integer().resize(width_of(to)),
            CastOp::FloatTruncate | CastOp::FloatExtend => self.convert_float(&value, to)?,
            CastOp::FloatToUnsigned => self.float_to_int(&value, false, width_of(to))?,
            CastOp::FloatToSigned => self.float_to_int(&value, true, width_of(to))?,
            CastOp::UnsignedToFloat => self.int_to_float(&value, false, to)?,
            CastOp::SignedToFloat => self.int_to_float(&value, true, to)?,
        };
        Ok(resized.reinterpret(to))
    }

    pub(super) fn element(&mut self, element: &Type, operands: &[Operand]) -> Translated<Expr> {
        let Some((base, indices)) = operands.split_first() else { return malformed("no base") };
        let (constant, scaled) = element.path(indices)?;
        let mut address = self.scalar(base)?;
        for (index, stride) in scaled {
            let index = self.scalar(index)?.sign_extend(32);
            let bytes = if stride == 1 { index } else { index.multiply(&Expr::number(stride, 32)) };
            address = Expr::new(Type::Pointer, format!("({address} + {bytes})"));
        }
        Ok(address.offset(constant))
    }
}
