//! From IR to C and assembly, for all that `main`, the constructors and `#[used]` statics reach.

use std::collections::{BTreeMap, BTreeSet};

use crate::emit::{self, FunctionList, Section, Static};
use crate::error::{BuildError, Built, Problem, Translated};
use crate::ir::Definition;
use crate::lower::{self, Lowered};
use crate::program::{Origin, Program, Symbol};
use crate::stack::CallGraph;

/// The runtime refers to these; only `main` has to exist.
const MAIN: &str = "main";
const STACK_SIZE: &str = "x68kit_stack_size";
/// Lists of what `#[used]` keeps.
const USED: [&str; 2] = ["llvm.used", "llvm.compiler.used"];
/// Lists that LLVM's own back end would act on. rustc makes none.
const REFUSED: [&str; 2] = ["llvm.global_ctors", "llvm.global_dtors"];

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
    reached.add_roots(&program)?;
    let mut seen = BTreeSet::new();
    while let Some(symbol) = reached.pending.pop() {
        if symbol.origin != Origin::Runtime && seen.insert(symbol.label.clone()) {
            reached.add(&program, &symbol).map_err(|problem| blame(&symbol, problem))?;
        }
    }
    let Reached { functions, statics, sections, .. } = reached;
    let own = statics.iter().filter(|it| it.symbol.origin == Origin::Program);
    let by_name: BTreeMap<_, _> = own.map(|it| (&*it.symbol.name, it)).collect();
    let section = |(name, members): (_, &[&str])| {
        let members = members.iter().map(|member| by_name.get(member).copied());
        let function = || Problem::Unsupported(format!("a function in the section `{name}`"));
        Ok(Section { name, members: members.collect::<Option<_>>().ok_or_else(function)? })
    };
    let sections = sections.into_iter().map(section).collect::<Translated<Vec<_>>>()?;
    let calls = CallGraph::new(&functions, statics.iter().flat_map(Static::targets));
    let data = emit::data(&statics, &sections)?;
    Ok(Translation { units: emit::units(&functions, &calls), data, calls })
}

fn blame(symbol: &Symbol, problem: Problem) -> BuildError {
    let symbol = format!("{:#}", rustc_demangle::demangle(&symbol.name));
    BuildError::Translation { symbol, problem }
}

#[derive(Default)]
struct Reached<'p> {
    functions: Vec<Lowered>,
    statics: Vec<Static>,
    /// With the names of their members.
    sections: BTreeMap<&'p str, &'p [&'p str]>,
    pending: Vec<Symbol>,
}

impl<'p> Reached<'p> {
    fn add_roots(&mut self, program: &'p Program) -> Translated<()> {
        let module = program.module(Origin::Program);
        if let Some(list) = REFUSED.iter().find(|list| module.defines(list)) {
            return Err(Problem::Unsupported(format!("the list `{list}`")));
        }
        for root in [MAIN, STACK_SIZE] {
            self.pending.push(program.resolve(Origin::Program, root)?);
        }
        for name in USED.into_iter().filter(|name| module.defines(name)) {
            if let Definition::Global(list) = module.parse(name)? {
                let list = Static::new(program, &program.resolve(Origin::Program, name)?, &list)?;
                self.pending.extend(list.targets().cloned());
            }
        }
        let mut lists = module.sections.iter().filter(|(name, _)| FunctionList::of(name).is_some());
        lists.try_for_each(|(name, members)| self.add_section(program, name, members))
    }

    fn add_section(
        &mut self,
        program: &Program,
        name: &'p str,
        members: &'p [&'p str],
    ) -> Translated<()> {
        self.sections.insert(name, members);
        for member in members {
            self.pending.push(program.resolve(Origin::Program, member)?);
        }
        Ok(())
    }

    fn add(&mut self, program: &'p Program, symbol: &Symbol) -> Translated<()> {
        let bounded = program.section_bounded_by(&symbol.name);
        if let Some((name, members)) = bounded.filter(|_| symbol.origin == Origin::SectionBound) {
            return self.add_section(program, name, members);
        }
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
            ("musttail call void @main()", "", "`become`"),
            ("call void @f()", "define void @f() naked {\n  ret void\n}", "the attribute `naked`"),
            ("call void @f()", "define void @f() align 32 {\n  ret void\n}", "aligned to more"),
            ("", "@llvm.global_ctors = appending global [0 x i8] []", "`llvm.global_ctors`"),
            (
                "store i8 1, ptr @__start_s",
                "@x = global i8 0, section \"s\", align 32",
                "more than 16 bytes in the section `s`",
            ),
            (
                "store i8 1, ptr @__stop_s",
                "define void @f() section \"s\" {\n  ret void\n}",
                "a function in the section `s`",
            ),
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
