//! `asm` statements whose operands are in given registers.
//!
//! GNU C ties an operand to a register only through a register variable, and promises nothing of
//! one across a call. A C statement that reads or writes such a variable is a hazard, since GCC may
//! move a call up against it. So no C statement does. Three `asm` statements follow each other:
//!
//! ```c
//! asm volatile("| loaded" : "=r"(in_d0) : "0"(argument));
//! asm volatile("| uses d0=%1 \n jbsr f \n | gives d0=%0" : "=r"(out_d0) : "r"(in_d0));
//! asm volatile("| taken" : "=rm"(result) : "0"(out_d0));
//! ```
//!
//! The first takes ordinary values, and the last gives them. In between no value is defined or
//! used, so the optimisers have nothing to put there, and the moves come from the register
//! allocator. `ROUTINE` in `prelude.h` does the same, and `driver::register_check` reads the marks.

use std::fmt::Write;

use super::Lowering;
use super::expression::{Expr, c_type};
use crate::ir::Type;

pub(crate) const LOADED_MARK: &str = "| loaded";
pub(crate) const USES_MARK: &str = "| uses";
pub(crate) const GIVES_MARK: &str = "| gives";
pub(crate) const TAKEN_MARK: &str = "| taken";

/// A value and the register that holds it.
pub(super) type Placed<'r> = (&'r str, Expr);

/// An `asm` statement with its operands in given registers.
#[derive(Default)]
pub(super) struct Assembly<'r> {
    pub(super) code: String,
    pub(super) inputs: Vec<Placed<'r>>,
    /// Variables to receive the registers.
    pub(super) outputs: Vec<Placed<'r>>,
    pub(super) clobbers: Vec<&'r str>,
    /// Further inputs, each with its constraint, which `code` names as `%[name]`.
    pub(super) named: Vec<(String, &'r str, Expr)>,
    /// C labels that `code` may jump to.
    pub(super) labels: Vec<String>,
}

/// An address register cannot hold a byte.
fn register_type((register, value): &Placed) -> String {
    let is_whole = register.starts_with('a') && value.ty != Type::Pointer;
    if is_whole { "u32".into() } else { c_type(&value.ty) }
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().collect::<Vec<_>>().join(", ")
}

/// An `asm` of no instructions, which copies each value to the operand that it is paired with.
fn transfer(mark: &str, pairs: &[(String, String)]) -> String {
    if pairs.is_empty() {
        return String::new();
    }
    let outputs = list(pairs.iter().map(|(output, _)| output.clone()));
    let inputs = list(pairs.iter().zip(0..).map(|((_, value), n)| format!("\"{n}\"({value})")));
    format!("asm volatile(\"{mark}\" : {outputs} : {inputs}); ")
}

/// A line that sets each register beside the one that GCC chose, counting operands from `first`.
fn roll_call(mark: &str, held: &[Placed], first: usize) -> Option<String> {
    let pairs = held.iter().zip(first..).map(|((register, _), n)| format!(" {register}=%{n}"));
    (!held.is_empty()).then(|| pairs.fold(mark.to_owned(), |line, pair| line + &pair))
}

impl Lowering<'_> {
    pub(super) fn assembly(&mut self, assembly: Assembly) {
        let Assembly { code, inputs, mut outputs, mut clobbers, mut named, labels } = assembly;
        let results = outputs.len();
        let holds =
            |list: &[Placed], register: &str| list.iter().any(|placed| placed.0 == register);
        // A register that carries an input cannot be listed as clobbered, only as an output.
        for (register, _) in &inputs {
            if clobbers.contains(register) && !holds(&outputs, register) {
                outputs.push((register, Expr::zero(32)));
            }
        }
        clobbers.retain(|register| !holds(&outputs, register));
        clobbers.extend(["cc", "memory"]);

        let (mut text, mut copies) = (String::from("{ "), String::new());
        let (mut loads, mut takes) = (Vec::new(), Vec::new());
        for input @ (register, value) in &inputs {
            let ty = register_type(input);
            let _ = write!(text, "register {ty} in_{register} asm(\"{register}\"); ");
            loads.push((format!("\"=r\"(in_{register})"), format!("({ty}){value}")));
        }
        // The other operands must be ready by then too.
        for (name, constraint, value) in named.iter_mut().filter(|_| !inputs.is_empty()) {
            let _ = write!(text, "{} {name}; ", c_type(&value.ty));
            loads.push((format!("\"={constraint}\"({name})"), value.to_string()));
            *value = value.renamed(name.clone());
        }
        for (index, output @ (register, variable)) in outputs.iter().enumerate() {
            let ty = register_type(output);
            let _ = write!(text, "register {ty} out_{register} asm(\"{register}\"); ");
            if index < results {
                let _ = write!(text, "{ty} from_{register}; ");
                takes.push((format!("\"=rm\"(from_{register})"), format!("out_{register}")));
                let _ = write!(copies, "{variable} = from_{register}; ");
            }
        }

        let lines = [
            roll_call(USES_MARK, &inputs, outputs.len()),
            Some(code),
            roll_call(GIVES_MARK, &outputs[..results], 0),
        ];
        let reads = inputs.iter().map(|(register, _)| format!("\"r\"(in_{register})"));
        let others =
            named.iter().map(|(name, rule, value)| format!("[{name}] \"{rule}\"({value})"));
        let (goto, labels) = match list(labels) {
            none if none.is_empty() => ("", none),
            labels => (" goto", format!(" : {labels}")),
        };
        self.statement(format_args!(
            "{text}{}asm volatile{goto}(\"{}\" : {} : {} : \"{}\"{labels}); {}{copies}}}",
            transfer(LOADED_MARK, &loads),
            lines.into_iter().flatten().collect::<Vec<_>>().join("\\n\\t"),
            list(outputs.iter().map(|(register, _)| format!("\"=r\"(out_{register})"))),
            list(reads.chain(others)),
            clobbers.join("\", \""),
            transfer(TAKEN_MARK, &takes),
        ));
    }
}
