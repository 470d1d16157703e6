//! The calling convention, which passes values in registers.
//!
//! GCC for the 68000 knows only the stack. So every function is a `void f(void)` to GCC, a call is
//! an `asm` statement whose operands are tied to registers, and empty `asm` statements at a
//! function's two ends take the arguments and leave the results. The convention depends on nothing
//! but the signature, so calls through pointers work alike.

use super::expression::{Expr, c_type, width_of};
use super::frame::CallBuffer;
use super::operand::scalars;
use super::registers::{Assembly, Placed};
use super::{Lowering, Parts, malformed};
use crate::error::Translated;
use crate::ir::{Operand, Type, Value};

/// Comments that mark those two ends in GCC's output, with the registers in use, for checking.
pub(crate) const ARGUMENTS_MARK: &str = "| arguments";
pub(crate) const RESULTS_MARK: &str = "| results";

/// What a callee may change. GCC is told about d2 with `-fcall-used-d2`.
pub(super) const SCRATCH: [&str; 5] = ["d0", "d1", "d2", "a0", "a1"];
/// In order of preference. A callee preserves the last three.
pub(super) const ARGUMENT_REGISTERS: [&str; 8] = ["d0", "d1", "d2", "a0", "a1", "a2", "d3", "d4"];
/// Without a1, which the epilogue of a large frame may need.
const RESULT_REGISTERS: [&str; 4] = ["d0", "d1", "d2", "a0"];

const WORD_BYTES: u32 = 4;

/// Gives each word a scratch register of its own kind if one is left, and else any other.
pub(super) fn assign(words: &[Type], available: &[&'static str]) -> Vec<&'static str> {
    let mut free = available.to_vec();
    let mut take = |suits: &dyn Fn(&str) -> bool| {
        free.iter().position(|register| suits(register)).map(|index| free.remove(index))
    };
    let own_kind = |ty: &Type, register: &str| {
        SCRATCH.contains(&register) && register.starts_with('a') == (*ty == Type::Pointer)
    };
    let first: Vec<_> = words.iter().map(|ty| take(&|register| own_kind(ty, register))).collect();
    first.into_iter().filter_map(|chosen| chosen.or_else(|| take(&|_| true))).collect()
}

pub(super) fn word_types(ty: &Type) -> Translated<Vec<Type>> {
    let words = |(_, ty): (u32, Type)| match width_of(&ty) {
        ..=32 => vec![ty],
        width => vec![Type::Int(32); width.div_ceil(32) as usize],
    };
    Ok(scalars(ty)?.into_iter().flat_map(words).collect())
}

/// The inverse of [`Expr::register_words`], for each scalar of `ty`.
pub(super) fn join_words(ty: &Type, words: &mut impl Iterator<Item = Expr>) -> Translated<Parts> {
    let scalar = |(_, ty): (u32, Type)| {
        let width = width_of(&ty);
        let mut own: Vec<_> = words.take(width.div_ceil(32) as usize).collect();
        own.reverse();
        if width <= 32 { own.remove(0) } else { Expr::from_words(width, &own).reinterpret(&ty) }
    };
    Ok(scalars(ty)?.into_iter().map(scalar).collect())
}

fn mark(name: &str, held: &[Placed]) -> String {
    held.iter().fold(name.into(), |text, (register, _)| text + " " + register)
}

fn types_of(words: &[Expr]) -> Vec<Type> {
    words.iter().map(|word| word.ty.clone()).collect()
}

/// Word `index` of a buffer that holds what the registers cannot.
fn buffer_slot(buffer: &Expr, index: usize, ty: &Type) -> Expr {
    let address = buffer.offset(index as u32 * WORD_BYTES);
    Expr::new(ty.clone(), format!("(*({} *){address})", c_type(ty)))
}

impl Lowering<'_> {
    /// Temporaries for words that arrive in registers.
    pub(super) fn receivers(
        &mut self,
        types: &[Type],
        registers: &[&'static str],
    ) -> Vec<Placed<'static>> {
        assign(types, registers)
            .into_iter()
            .zip(types)
            .map(|(at, ty)| (at, self.temporary(ty)))
            .collect()
    }

    fn word_buffer(&mut self, buffer: CallBuffer, words: usize) -> Expr {
        self.frame.call_buffer(buffer, words as u32 * WORD_BYTES)
    }

    fn fill_buffer(&mut self, buffer: &Expr, words: &[Expr]) {
        for (index, word) in words.iter().enumerate() {
            self.statement(format_args!("{} = {word};", buffer_slot(buffer, index, &word.ty)));
        }
    }

    fn read_buffer(&mut self, buffer: &Expr, types: &[Type]) -> Vec<Expr> {
        types
            .iter()
            .enumerate()
            .map(|(index, ty)| self.bind(&buffer_slot(buffer, index, ty)))
            .collect()
    }

    /// Completes `call`, which so far has only its instruction, with the convention.
    ///
    /// Results that outnumber their registers come back in a buffer, whose address is the first
    /// argument. Surplus arguments go in another, whose address is the last.
    pub(super) fn call_with(
        &mut self,
        mut call: Assembly,
        arguments: &[Expr],
        result: &Type,
    ) -> Translated<Parts> {
        let mut words: Vec<_> = arguments.iter().flat_map(Expr::register_words).collect();
        let result_types = word_types(result)?;
        let mut result_buffer = None;
        if result_types.len() > RESULT_REGISTERS.len() {
            let buffer = self.word_buffer(CallBuffer::Results, result_types.len());
            words.insert(0, result_buffer.insert(buffer).clone());
        } else {
            call.outputs = self.receivers(&result_types, &RESULT_REGISTERS);
        }
        if words.len() > ARGUMENT_REGISTERS.len() {
            let surplus = words.split_off(ARGUMENT_REGISTERS.len() - 1);
            let buffer = self.word_buffer(CallBuffer::Arguments, surplus.len());
            self.fill_buffer(&buffer, &surplus);
            words.push(buffer);
        }
        call.inputs =
            assign(&types_of(&words), &ARGUMENT_REGISTERS).into_iter().zip(words).collect();
        call.clobbers = SCRATCH.into();
        let mut results: Vec<_> = call.outputs.iter().map(|(_, word)| word.clone()).collect();
        self.assembly(call);
        if let Some(buffer) = result_buffer {
            results = self.read_buffer(&buffer, &result_types);
        }
        join_words(result, &mut results.into_iter())
    }

    pub(super) fn receive_arguments(&mut self) -> Translated<()> {
        let function = self.function;
        let has_result_buffer = word_types(&function.result)?.len() > RESULT_REGISTERS.len();
        let mut types = if has_result_buffer { vec![Type::Pointer] } else { Vec::new() };
        for parameter in &function.parameters {
            types.extend(word_types(&parameter.operand.ty)?);
        }
        let mut surplus = Vec::new();
        if types.len() > ARGUMENT_REGISTERS.len() {
            surplus = types.split_off(ARGUMENT_REGISTERS.len() - 1);
            types.push(Type::Pointer);
        }
        let outputs = self.receivers(&types, &ARGUMENT_REGISTERS);
        let mut words: Vec<_> = outputs.iter().map(|(_, word)| word.clone()).collect();
        if !outputs.is_empty() {
            self.assembly(Assembly {
                code: mark(ARGUMENTS_MARK, &outputs),
                outputs,
                ..Assembly::default()
            });
        }
        if let Some(buffer) = words.pop_if(|_| !surplus.is_empty()) {
            words.extend(self.read_buffer(&buffer, &surplus));
        }
        let mut words = words.into_iter();
        self.result_buffer = if has_result_buffer { words.next() } else { None };
        for Operand { ty, value } in function.parameters.iter().map(|parameter| &parameter.operand)
        {
            let Value::Local(local) = value else { return malformed("a parameter without a name") };
            self.define(*local, &join_words(ty, &mut words)?);
        }
        Ok(())
    }

    pub(super) fn return_results(&mut self, value: Option<&Operand>) -> Translated<()> {
        let parts = value.map(|value| self.parts(value)).transpose()?.unwrap_or_default();
        let words: Vec<_> = parts.iter().flat_map(Expr::register_words).collect();
        if let Some(buffer) = self.result_buffer.clone() {
            self.fill_buffer(&buffer, &words);
        } else if !words.is_empty() {
            let inputs: Vec<_> =
                assign(&types_of(&words), &RESULT_REGISTERS).into_iter().zip(words).collect();
            self.assembly(Assembly {
                code: mark(RESULTS_MARK, &inputs),
                inputs,
                ..Assembly::default()
            });
        }
        self.statement("return;");
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_take_registers_of_their_kind_before_any_takes_anothers() {
        let [pointer, int] = [Type::Pointer, Type::Int(16)];
        let words = [pointer.clone(), pointer.clone(), pointer.clone(), int.clone(), int, pointer];
        assert_eq!(assign(&words, &ARGUMENT_REGISTERS), ["a0", "a1", "d2", "d0", "d1", "a2"]);
    }
}
