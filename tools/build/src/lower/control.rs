//! Branches, and the `phi`s that they feed.
//!
//! Each `phi` has a variable of its own that its predecessors set. So all of a block's `phi`s take
//! their values in parallel, and no edge needs splitting.

use super::expression::Expr;
use super::operand::{is_large, scalars, variable_name};
use super::{Lowering, Parts, malformed};
use crate::error::Translated;
use crate::ir::{Block, BlockId, LocalId, Operand, Operation, Predicate, Type};

fn incoming_name(local: LocalId, part: usize) -> String {
    format!("to_{}", variable_name(local, part))
}

impl Lowering<'_> {
    pub(super) fn phi(&mut self, local: LocalId, ty: &Type) -> Translated<Parts> {
        let parts = scalars(ty)?.into_iter().enumerate().map(|(index, (_, ty))| {
            let name = incoming_name(local, index);
            self.declare(&ty, &name);
            Expr::new(ty, name)
        });
        Ok(parts.collect())
    }

    pub(super) fn terminator(&mut self, block: &Block, operation: &Operation) -> Translated<()> {
        match operation {
            Operation::Jump(target) => self.jump(block, *target)?,
            Operation::Branch { condition, targets: [yes, no], expected } => {
                let condition = self.scalar(condition)?;
                match expected.map(u8::from) {
                    Some(usual) => {
                        self.statement(format_args!("if (EXPECT({condition}, {usual}))"));
                    }
                    None => self.statement(format_args!("if ({condition})")),
                }
                self.jump(block, *yes)?;
                self.jump(block, *no)?;
            }
            Operation::Switch { value, cases, default } => {
                self.switch(block, value, cases)?;
                self.jump(block, *default)?;
            }
            Operation::Return(value) => self.return_results(value.as_ref())?,
            Operation::Unreachable => self.statement("__builtin_unreachable();"),
            _ => return malformed("a `phi` or an `alloca` without a name"),
        }
        Ok(())
    }

    /// Falls through when no case matches.
    fn switch(
        &mut self,
        block: &Block,
        value: &Operand,
        cases: &[(Operand, BlockId)],
    ) -> Translated<()> {
        let value = self.scalar(value)?;
        let is_wide = value.is_wide();
        self.statement(if is_wide { "{".into() } else { format!("switch ({value}) {{") });
        for (case, target) in cases {
            let case = self.scalar(case)?;
            if is_wide {
                self.statement(format_args!("if ({})", value.compare(Predicate::Equal, &case)));
            } else {
                self.statement(format_args!("case {case}:"));
            }
            self.jump(block, *target)?;
        }
        self.statement("}");
        Ok(())
    }

    /// One C statement.
    pub(super) fn jump(&mut self, from: &Block, to: BlockId) -> Translated<()> {
        let Some(target) = self.blocks.get(&to).copied() else {
            return malformed("a branch to no block");
        };
        self.statement("{");
        for instruction in &target.instructions {
            let (Operation::Phi(_, incoming), Some(local)) =
                (&instruction.operation, instruction.result)
            else {
                break;
            };
            let Some((value, _)) = incoming.iter().find(|(_, source)| *source == from.id) else {
                return malformed("a `phi` that omits a predecessor");
            };
            if is_large(&value.ty) {
                self.feed_large_phi(local, value)?;
                continue;
            }
            for (index, part) in self.parts(value)?.iter().enumerate() {
                self.statement(format_args!("{} = {part};", incoming_name(local, index)));
            }
        }
        self.statement(format_args!("goto b{}; }}", to.0));
        Ok(())
    }
}
