//! From IR to C and assembly, for all that `main` reaches.

use std::collections::BTreeSet;

use crate::emit::{self, Static};
use crate::error::{BuildError, Built, Problem, Translated};
use crate::ir::Definition;
use crate::lower::{self, Lowered};
use crate::program::{Origin, Program, Symbol};
use crate::stack::CallGraph;

/// The runtime refers to these; only `main` has to exist.
const MAIN: &str = "main";
const STACK_SIZE: &str = "x68kit_stack_size";

/// A program, ready for GCC.
pub(crate) struct Translation {
    /// C sources that can be compiled apart.
    pub(crate) units: Vec<String>,
    /// Assembly that defines the statics.
    pub(crate) data: String,
    pub(crate) calls: CallGraph,
}

pub(crate) fn translate(program_ir: &str, builtins_ir: &str) -> Built<Translation> {
    let program = Program::new(program_ir, builtins_ir)?;
    if !program.module(Origin::Program).defines_function(MAIN) {
        let advice = "the program has no entry point: name one with `x68kit_sdk::entry!(main);`";
        return Err(BuildError::Project(advice.into()));
    }
    let mut reached = Reached::default();
    for root in [MAIN, STACK_SIZE] {
        reached.pending.push(program.resolve(Origin::Program, root)?);
    }
    let mut seen = BTreeSet::new();
    while let Some(symbol) = reached.pending.pop() {
        if symbol.origin != Origin::Runtime && seen.insert(symbol.label.clone()) {
            reached.add(&program, &symbol).map_err(|problem| blame(&symbol, problem))?;
        }
    }
    let Reached { functions, statics, .. } = reached;
    let calls = CallGraph::new(&functions, statics.iter().flat_map(Static::targets));
    Ok(Translation { units: emit::units(&functions, &calls), data: emit::data(&statics), calls })
}

fn blame(symbol: &Symbol, problem: Problem) -> BuildError {
    let symbol = format!("{:#}", rustc_demangle::demangle(&symbol.name));
    BuildError::Translation { symbol, problem }
}

#[derive(Default)]
struct Reached {
    functions: Vec<Lowered>,
    statics: Vec<Static>,
    pending: Vec<Symbol>,
}

impl Reached {
    fn add(&mut self, program: &Program, symbol: &Symbol) -> Translated<()> {
        match program.module(symbol.origin).parse(&symbol.name)? {
            Definition::Function(function) => {
                let lowered = lower::function(program, symbol, &function)?;
                self.pending.extend(lowered.addresses.iter().chain(&lowered.callees).cloned());
                self.functions.push(lowered);
            }
            Definition::Global(global) => {
                let laid_out = Static::new(program, symbol, &global)?;
                self.pending.extend(laid_out.targets().cloned());
                self.statics.push(laid_out);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(body: &str, rest: &str) -> String {
        let program = format!("define void @main() {{\n  {body}\n  ret void\n}}\n{rest}\n");
        translate(&program, "").err().expect("a refusal").to_string()
    }

    #[test]
    fn what_is_unsupported_is_named_with_its_place() {
        for (body, rest, reason) in [
            ("%1 = load <4 x i8>, ptr null", "", "in `main`: SIMD vectors"),
            ("call void asm \"extb.l d0\", \"\"()", "", "inline assembly (`asm!(\"extb.l d0\")`)"),
            ("%1 = call i64 @llvm.readcyclecounter()", "", "`llvm.readcyclecounter`"),
            ("call void (ptr, ...) @printf(ptr null)", "", "a C-variadic function"),
            ("store i8 1, ptr @x", "@x = thread_local global i8 0", "in `x`: a symbol of the kind"),
            ("", "module asm \"nop\"", "`global_asm!`"),
        ] {
            let refusal = refusal(body, rest);
            assert!(refusal.contains(reason), "{refusal}");
        }
    }

    #[test]
    fn a_table_that_the_optimiser_made_is_aligned() {
        let program = "@table = private constant [1 x i32] [i32 1]\n\
            define ptr @main() {\n  ret ptr @table\n}\n";
        assert!(translate(program, "").unwrap().data.contains(".balign 16"));
    }
}
