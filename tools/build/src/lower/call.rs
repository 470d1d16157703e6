//! Calls, by what is called.

use super::expression::Expr;
use super::memory::Place;
use super::registers::Assembly;
use super::{Lowering, Parts, c_convention, malformed};
use crate::error::Translated;
use crate::ir::{Call, Type};
use crate::program::{Origin, Symbol};

impl Lowering<'_> {
    pub(super) fn call(&mut self, call: &Call) -> Translated<Parts> {
        if let Some(intrinsic) = call.intrinsic() {
            return self.intrinsic(intrinsic, call);
        }
        let program = self.program;
        match call.callee_name() {
            Some(name) if name.starts_with("x68kit.") => {
                let arguments = self.arguments(call)?;
                self.os_call(name, arguments, &call.result)
            }
            Some(name) => {
                let symbol = program.resolve(self.origin, name)?;
                if symbol.origin == Origin::Foreign {
                    let jump = self.jump_to(symbol);
                    return self.call_c(jump, call);
                }
                let arguments = self.arguments(call)?;
                self.call_symbol(symbol, &arguments, &call.result)
            }
            None => {
                self.output.calls_indirectly = true;
                // Only foreign code can define a variadic function.
                self.output.shares_functions |= call.is_variadic;
                let arguments = self.arguments(call)?;
                let named = vec![("callee".into(), "a", self.scalar(&call.callee)?)];
                let jump =
                    Assembly { code: "jsr (%[callee])".into(), named, ..Assembly::default() };
                if program.shares_functions && c_convention::can_return(&call.result) {
                    return self.call_c(jump, call);
                }
                self.call_with(jump, &arguments, &call.result)
            }
        }
    }

    fn jump_to(&mut self, symbol: Symbol) -> Assembly<'static> {
        let jump = Assembly { code: format!("jbsr {}", symbol.label), ..Assembly::default() };
        self.output.callees.insert(symbol);
        jump
    }

    pub(super) fn arguments(&mut self, call: &Call) -> Translated<Parts> {
        let arguments = call.arguments.iter().map(|argument| self.parts(&argument.operand));
        Ok(arguments.collect::<Translated<Vec<_>>>()?.concat())
    }

    fn call_symbol(
        &mut self,
        symbol: Symbol,
        arguments: &[Expr],
        result: &Type,
    ) -> Translated<Parts> {
        let jump = self.jump_to(symbol);
        self.call_with(jump, arguments, result)
    }

    /// Calls a routine of the runtime that has no result.
    pub(super) fn call_runtime(&mut self, name: &str, arguments: &[Expr]) -> Translated<()> {
        let symbol = self.program.resolve(Origin::Runtime, name)?;
        self.call_symbol(symbol, arguments, &Type::Void).map(drop)
    }

    /// Calls a function of `compiler_builtins`.
    pub(super) fn call_builtin(
        &mut self,
        name: &str,
        arguments: &[Expr],
        result: &Type,
    ) -> Translated<Expr> {
        let symbol = self.program.resolve(Origin::Builtins, name)?;
        match self.call_symbol(symbol, arguments, result)?.pop() {
            Some(scalar) => Ok(scalar),
            None => malformed(format!("`{name}` without a result")),
        }
    }

    /// A `byval` argument travels as a pointer, and the callee makes the copy.
    pub(super) fn copy_arguments_passed_by_value(&mut self) -> Translated<()> {
        for parameter in &self.function.parameters {
            let Some(size) = parameter.by_value else { continue };
            let pointer = self.scalar(&parameter.operand)?;
            let copy = self.stack_slot(size, parameter.alignment)?;
            let (to, from) = (Place::plain(&copy, 1), Place::plain(&pointer, 1));
            self.copy_memory(&to, &from, &Expr::number(size, 32))?;
            self.statement(format_args!("{pointer} = {copy};"));
        }
        Ok(())
    }
}
