//! Random expressions. None can panic, or depend on the byte order or on the bits of a NaN.
//!
//! In the patterns `A` is an operand of the result's type `T`, `N` a `u32`, `K` a literal, `S` a
//! constant below the type's width, and `C` a condition.

use fastrand::Rng;

use crate::types::Type;

#[rustfmt::skip]
const INTEGER: &[&str] = &[
    "A.wrapping_add(A)", "A.wrapping_sub(A)", "A.wrapping_mul(A)", "A.wrapping_mul(K)",
    "A.wrapping_neg()", "(A & A)", "(A & K)", "(A | A)", "(A ^ A)", "(!A)", "(A << S)", "(A >> S)",
    "(A >> S)", "A.wrapping_shl(N)", "A.wrapping_shr(N)", "A.unbounded_shl(N % 200)",
    "A.unbounded_shr(N % 200)", "A.rotate_left(N)", "A.rotate_right(N)", "A.rotate_left(S)",
    "A.checked_div(A).unwrap_or(K)", "A.checked_rem(A).unwrap_or(K)",
    "A.checked_div(K).unwrap_or(K)", "A.checked_rem(K).unwrap_or(K)",
    "A.checked_div_euclid(A).unwrap_or(K)", "A.checked_rem_euclid(K).unwrap_or(K)",
    "A.checked_add(A).unwrap_or(K)", "A.checked_sub(A).unwrap_or(K)",
    "A.checked_mul(A).unwrap_or(K)", "A.saturating_add(A)", "A.saturating_sub(A)",
    "A.saturating_mul(A)", "A.wrapping_pow(N % 5)", "A.min(A)", "A.max(A)", "A.midpoint(A)",
    "(A.abs_diff(A) as T)", "(A.cmp(&A) as T)", "(A.count_ones() as T)",
    "(A.leading_zeros() as T)", "(A.trailing_zeros() as T)", "(A.leading_ones() as T)",
    "(A.checked_ilog2().unwrap_or(99) as T)", "A.swap_bytes()", "A.reverse_bits()", "(C as T)",
    "(if C { A } else { A })",
];
const SIGNED: &[&str] = &["A.wrapping_abs()", "A.signum()", "A.saturating_neg()"];
const UNSIGNED: &[&str] = &["A.checked_next_power_of_two().unwrap_or(K)", "A.carrying_mul(A, A).1"];
#[rustfmt::skip]
const FLOAT: &[&str] = &[
    "(A + A)", "(A - A)", "(A * A)", "(A / A)", "(A % K)", "(-A)", "A.abs()",
    "(if C { A } else { A })",
];
const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

/// The random source, and the places that an expression may read.
pub struct Scope {
    pub random: Rng,
    pub variables: Vec<(String, Type)>,
}

impl Scope {
    pub fn variable(&mut self) -> (String, Type) {
        self.random.choice(&self.variables).unwrap().clone()
    }

    pub fn expression(&mut self, ty: Type, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            return format!("({} as {ty})", self.variable().0);
        };
        let choice = self.random.u8(..20);
        let patterns = match ty {
            _ if choice == 0 => return ty.literal(&mut self.random),
            // Casts are what tell the translator of narrow ranges.
            _ if choice < 6 => {
                let from = Type::any(&mut self.random);
                return format!("({} as {ty})", self.expression(from, depth));
            }
            Type::Float { .. } => FLOAT,
            Type::Int { is_signed: true, .. } if choice == 6 => SIGNED,
            Type::Int { is_signed: false, .. } if choice == 6 => UNSIGNED,
            Type::Int { .. } => INTEGER,
        };
        let pattern = self.random.choice(patterns).unwrap();
        self.fill(pattern, ty, depth)
    }

    pub fn fill(&mut self, pattern: &str, ty: Type, depth: u32) -> String {
        let part = |letter| match letter {
            'A' => self.expression(ty, depth),
            'N' => self.expression(Type::U32, depth.min(1)),
            'K' => ty.literal(&mut self.random),
            'S' if self.random.bool() => (self.random.u32(..ty.bits()) / 8 * 8).to_string(),
            'S' => self.random.u32(..ty.bits()).to_string(),
            'C' => self.condition(depth),
            'T' => ty.to_string(),
            other => String::from(other),
        };
        pattern.chars().map(part).collect()
    }

    pub fn condition(&mut self, depth: u32) -> String {
        let ty = Type::any(&mut self.random);
        let pattern = match self.random.u8(..8) {
            0 if depth > 1 => "(C && C)".into(),
            1 if depth > 1 => "(C || !C)".into(),
            2 | 3 => format!("(A {} K)", self.random.choice(COMPARISONS).unwrap()),
            _ => format!("(A {} A)", self.random.choice(COMPARISONS).unwrap()),
        };
        self.fill(&pattern, ty, depth.saturating_sub(1))
    }
}
