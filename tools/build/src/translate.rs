//! From IR to C and assembly, for all that `main`, the constructors and `#[used]` statics reach.

use std::collections::{BTreeMap, BTreeSet};

use crate::debug_info::Subjects;
use crate::emit::{self, FunctionList, Section, Static};
use crate::error::{BuildError, Built, Problem, Translated};
use crate::foreign::{Foreign, Linkage};
use crate::ir::Definition;
use crate::lower::{self, Lowered};
use crate::program::{Origin, Program, Symbol};
use crate::stack::CallGraph;

/// The runtime refers to it, and has a default.
const STACK_SIZE: &str = "x68kit_stack_size";
/// Lists of what `#[used]` keeps. The second also has the `sym` operands of `global_asm!`.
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
    pub(crate) linkage: Linkage,
    pub(crate) subjects: Subjects,
}

pub(crate) fn translate(
    program_ir: &str,
    builtins_ir: &str,
    foreign: &Foreign,
) -> Built<Translation> {
    let mut program = Program::new(program_ir, builtins_ir, foreign)?;
    if program.entry().is_none() {
        let advice = "the program has no entry point: name one with `x68kit_sdk::entry!(main);`";
        return Err(BuildError::Project(advice.into()));
    }
    // Only what is reached tells whether foreign code takes part, which changes every function.
    let reached = Reached::from_roots(&program)?;
    if !reached.shares_functions {
        return write(reached);
    }
    program.shares_functions = true;
    write(Reached::from_roots(&program)?)
}

fn write(reached: Reached) -> Built<Translation> {
    let Reached { functions, statics, sections, linkage, foreign_references, .. } = reached;
    let own = statics.iter().filter(|it| it.symbol.origin == Origin::Program);
    let by_name: BTreeMap<_, _> = own.map(|it| (&*it.symbol.name, it)).collect();
    let section = |(name, members): (_, &[&str])| {
        let members = members.iter().map(|member| by_name.get(member).copied());
        let function = || Problem::Unsupported(format!("a function in the section `{name}`"));
        Ok(Section { name, members: members.collect::<Option<_>>().ok_or_else(function)? })
    };
    let sections = sections.into_iter().map(section).collect::<Translated<Vec<_>>>()?;
    let outside_functions = || statics.iter().flat_map(Static::targets).chain(&foreign_references);
    let calls = CallGraph::new(&functions, outside_functions());
    let addresses = functions.iter().flat_map(|it| &it.addresses).chain(outside_functions());
    let addresses: BTreeSet<_> = addresses.map(|symbol| &symbol.label).collect();
    let mut data = emit::data(&statics, &sections)?;
    let with_address = functions.iter().filter(|function| addresses.contains(&function.label));
    data.extend(with_address.filter_map(|function| function.thunk.as_deref()));
    let units = emit::units(&functions, &calls);
    let subjects = Subjects {
        functions: functions.into_iter().map(|it| (it.label, it.variables)).collect(),
        statics: by_name.values().map(|it| it.symbol.clone()).collect(),
    };
    Ok(Translation { units, data, calls, linkage, subjects })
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
    linkage: Linkage,
    /// What foreign code uses of the rest.
    foreign_references: Vec<Symbol>,
    shares_functions: bool,
    pending: Vec<Symbol>,
}

impl<'p> Reached<'p> {
    /// Stops early if it finds that `program` is wrong about sharing functions.
    fn from_roots(program: &'p Program) -> Built<Self> {
        let (mut this, mut seen) = (Self::default(), BTreeSet::new());
        this.add_roots(program)?;
        while let Some(symbol) = this.pending.pop() {
            if this.shares_functions && !program.shares_functions {
                break;
            }
            match symbol.origin {
                Origin::Runtime => {}
                _ if !seen.insert(symbol.label.clone()) => {}
                Origin::Foreign => this.add_foreign(program, &symbol)?,
                _ => this.add(program, &symbol).map_err(|problem| blame(&symbol, problem))?,
            }
        }
        Ok(this)
    }

    fn add_foreign(&mut self, program: &Program, symbol: &Symbol) -> Built<()> {
        self.shares_functions = true;
        for (name, source) in program.foreign.reach(&symbol.name, &mut self.linkage) {
            let resolved = program.resolve(Origin::Foreign, name);
            let target = resolved
                .and_then(|target| target.check_for_foreign_use().map(|()| target))
                .map_err(|problem| BuildError::Translation { symbol: source.into(), problem })?;
            if target.address() != name {
                self.linkage.renamed.insert(name.into(), target.address().into());
            }
            self.pending.push(target.clone());
            self.foreign_references.push(target);
        }
        Ok(())
    }

    fn add_roots(&mut self, program: &'p Program) -> Translated<()> {
        let module = program.module(Origin::Program);
        if let Some(list) = REFUSED.iter().find(|list| module.defines(list)) {
            return Err(Problem::Unsupported(format!("the list `{list}`")));
        }
        for root in program.entry().into_iter().chain([STACK_SIZE]) {
            self.pending.push(program.resolve(Origin::Program, root)?);
        }
        for name in USED.into_iter().filter(|name| module.defines(name)) {
            if let Definition::Global(list) = module.parse(name)? {
                let list = Static::new(program, &program.resolve(Origin::Program, name)?, &list)?;
                let is_operand =
                    |it: &&Symbol| name == USED[1] && program.foreign.is_operand(&it.name);
                self.pending.extend(list.targets().filter(|it| !is_operand(it)).cloned());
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
                self.shares_functions |= lowered.shares_functions;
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
        translate(&program, "", &Foreign::default()).err().expect("a refusal").to_string()
    }

    #[test]
    fn what_is_unsupported_is_named_with_its_place() {
        for (body, rest, reason) in [
            ("%1 = load <4 x i8>, ptr null", "", "in `main`: SIMD vectors"),
            ("call void asm \"nop\", \"m\"(ptr null)", "", "the constraint `m` of `asm!`"),
            ("call void asm \"nop\", \"s\"(ptr @x)", "@x = global i8 0, align 32", "naming `x`"),
            ("%1 = call i64 @llvm.readcyclecounter()", "", "`llvm.readcyclecounter`"),
            ("call void @f()", "define void @f(...) {\n  ret void\n}", "a C-variadic function"),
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
        ] {
            let refusal = refusal(body, rest);
            assert!(refusal.contains(reason), "{refusal}");
        }
    }

    #[test]
    fn a_table_that_the_optimiser_made_is_aligned() {
        let program = "@table = private constant [1 x i32] [i32 1]\n\
            define ptr @main() {\n  ret ptr @table\n}\n";
        assert!(translate(program, "", &Foreign::default()).unwrap().data.contains(".balign 16"));
    }
}
