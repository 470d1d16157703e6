//! `asm!`, as an `asm` statement of GNU C.
//!
//! GCC chooses the registers where it can. But it has no constraint for one register, and would use
//! a4 to a6, which Rust leaves to the assembly. So for a block that names a register as an operand,
//! or may use those three, they are chosen here, and `registers` keeps GCC to the choice.

use std::fmt::Write;

use super::expression::{Expr, c_type};
use super::operand::scalars;
use super::registers::Assembly;
use super::{Lowering, Parts, malformed};
use crate::error::{Problem, Translated};
use crate::ir::{Block, Constraint, InlineAssembly, Register, Value};
use crate::program::{Origin, Symbol};

/// Starts the lines that are the user's own, in GCC's output.
pub(crate) const USER_MARK: &str = "| asm!";

/// Those that Rust gives to operands, the ones that a function need not save first.
const REGISTERS: [&str; 12] =
    ["d0", "d1", "d2", "a0", "a1", "d3", "d4", "d5", "d6", "d7", "a2", "a3"];
const MAY_USE_RESERVED: [&str; 5] = ["a4", "a5", "a6", "fp", "movem"];

/// One of the operands that the template counts.
#[derive(Clone)]
enum Slot<'a> {
    Output {
        register: Register<'a>,
        is_early: bool,
        variable: Expr,
    },
    Input(Register<'a>, Expr),
    /// An input in the register of the output with this number.
    Tied(usize, Expr),
    /// A symbol or a label, as the template is to have it.
    Text(String),
}

/// The words of assembly that may be symbols or mnemonics.
fn words(template: &str) -> impl Iterator<Item = &str> {
    let code = template.lines().map(|line| line.split('|').next().unwrap_or_default());
    code.flat_map(|line| line.split(|it: char| !it.is_ascii_alphanumeric() && it != '_'))
}

/// Whether the code may call a function, or be one.
fn may_call(template: &str) -> bool {
    template.to_ascii_lowercase().lines().any(|line| {
        let is_call = |word| matches!(word, "jsr" | "jbsr" | "rts");
        words(line).any(|word| is_call(word) || word == "jmp" && !line.contains("%pc"))
    })
}

/// From LLVM's template, in which `$1` and `${1:c}` are operands, to the inside of a C string.
fn rewrite(template: &str, operands: &[String]) -> Option<String> {
    let (mut text, mut rest) = (String::new(), template);
    while let Some((plain, after)) = rest.split_once('$') {
        text += &escape(plain);
        let operand = if let Some(after) = after.strip_prefix('$') {
            rest = after;
            "$"
        } else {
            let digits = after.find(|it: char| !it.is_ascii_digit()).unwrap_or(after.len());
            let number;
            (number, rest) = match after.strip_prefix('{') {
                Some(braced) => braced.split_once('}')?,
                None => after.split_at(digits),
            };
            operands.get(number.split(':').next()?.parse::<usize>().ok()?)?
        };
        text += operand;
    }
    Some(text + &escape(rest))
}

/// Each line is indented, so that nothing that reads GCC's output takes it for GCC's own.
fn escape(plain: &str) -> String {
    plain.bytes().fold(String::new(), |mut text, byte| {
        let _ = match byte {
            b'%' => text.write_str("%%"),
            b'\n' => text.write_str("\\n\\t "),
            b' '..=b'~' if !b"\"\\?".contains(&byte) => text.write_char(byte.into()),
            _ => write!(text, "\\{byte:03o}"),
        };
        text
    })
}

/// A register for each slot that needs one. Only a late output may share with an input.
fn allocate<'a>(slots: &[Slot<'a>], clobbers: &[&'a str]) -> Option<Vec<Option<&'a str>>> {
    let is_tied = |output| slots.iter().any(|it| matches!(it, Slot::Tied(to, _) if *to == output));
    // The register, and whether it is in use when the inputs are read and when the outputs are.
    let need = |(index, slot): (usize, &Slot<'a>)| match slot {
        Slot::Output { register, is_early, .. } => {
            Some((*register, [*is_early || is_tied(index), true]))
        }
        Slot::Input(register, _) => Some((*register, [true, false])),
        Slot::Tied(..) | Slot::Text(_) => None,
    };
    let mut needs: Vec<_> =
        slots.iter().enumerate().filter_map(|it| Some((it.0, need(it)?))).collect();
    // Those with the least choice come first.
    needs.sort_by_key(|(_, (register, spans))| {
        let rank = match register {
            Register::Named(_) => 0,
            Register::Class("r") => 2,
            Register::Class(_) => 1,
        };
        (rank, *spans != [true; 2])
    });
    let mut taken = [clobbers.to_vec(), clobbers.to_vec()];
    let mut chosen = vec![None; slots.len()];
    for (index, (register, spans)) in needs {
        let is_free = |name| (0..2).all(|span| !spans[span] || !taken[span].contains(&name));
        let name = match register {
            Register::Named(name) => REGISTERS.into_iter().find(|it| *it == name)?,
            Register::Class(class) => REGISTERS
                .into_iter()
                .find(|name| (class == "r" || name.starts_with(class)) && is_free(*name))?,
        };
        (0..2).filter(|&span| spans[span]).for_each(|span| taken[span].push(name));
        chosen[index] = Some(name);
    }
    for (index, slot) in slots.iter().enumerate() {
        if let Slot::Tied(output, _) = slot {
            chosen[index] = Some((*chosen.get(*output)?)?);
        }
    }
    Some(chosen)
}

impl Lowering<'_> {
    pub(super) fn inline_assembly(
        &mut self,
        block: &Block,
        asm: &InlineAssembly,
    ) -> Translated<Parts> {
        self.use_symbols_in(&asm.template)?;
        let labels: Vec<_> = asm.targets.iter().skip(1).map(|_| self.fresh_name()).collect();
        let slots = self.slots(asm, &labels)?;
        let clobbers: Vec<_> =
            asm.clobbers.iter().copied().filter(|name| REGISTERS.contains(name)).collect();
        let is_named = |slot: &Slot| {
            matches!(
                slot,
                Slot::Output { register: Register::Named(_), .. }
                    | Slot::Input(Register::Named(_), _)
            )
        };
        let lower_case = asm.template.to_ascii_lowercase();
        let may_use_reserved = words(&lower_case).any(|word| MAY_USE_RESERVED.contains(&word));
        if may_use_reserved || !labels.is_empty() || slots.iter().any(is_named) {
            self.in_chosen_registers(asm, &slots, clobbers, &labels)?;
        } else {
            self.in_gccs_registers(asm, &slots, clobbers)?;
        }
        let outputs = slots.into_iter().filter_map(|slot| match slot {
            Slot::Output { variable, .. } => Some(variable),
            _ => None,
        });
        let Some((&next, others)) = asm.targets.split_first() else { return Ok(outputs.collect()) };
        self.jump(block, next)?;
        for (label, &target) in labels.iter().zip(others) {
            self.statement(format_args!("{label}:"));
            self.jump(block, target)?;
        }
        // So the outputs of a block with labels can only be thrown away, as stable Rust has it.
        Ok(Vec::new())
    }

    /// Keeps what the text names by itself, without `sym`.
    fn use_symbols_in(&mut self, template: &str) -> Translated<()> {
        if may_call(template) {
            (self.output.calls_indirectly, self.output.shares_functions) = (true, true);
        }
        let program = self.program;
        for word in words(template).filter(|word| program.is_known_to_assembly(word)) {
            self.symbol_operand(program.resolve(Origin::Program, word)?)?;
        }
        Ok(())
    }

    fn symbol_operand(&mut self, symbol: Symbol) -> Translated<String> {
        symbol.check_for_foreign_use()?;
        self.output.shares_functions |= self.program.is_function(&symbol);
        let label = symbol.address().to_owned();
        self.output.addresses.insert(symbol);
        Ok(label)
    }

    fn slots<'a>(
        &mut self,
        asm: &InlineAssembly<'a>,
        labels: &[String],
    ) -> Translated<Vec<Slot<'a>>> {
        let (mut results, mut operands) = (scalars(&asm.result)?.into_iter(), asm.operands.iter());
        let mut labels = labels.iter();
        let mut slots = Vec::new();
        for constraint in &asm.constraints {
            let lack = || Problem::Malformed("inline assembly that lacks an operand".into());
            let slot = match *constraint {
                Constraint::Output { register, is_early } => {
                    let variable = self.temporary(&results.next().ok_or_else(lack)?.1);
                    Slot::Output { register, is_early, variable }
                }
                Constraint::Input(register) => {
                    Slot::Input(register, self.scalar(operands.next().ok_or_else(lack)?)?)
                }
                Constraint::Tied(output) => {
                    Slot::Tied(output, self.scalar(operands.next().ok_or_else(lack)?)?)
                }
                Constraint::Label => Slot::Text(format!("%l[{}]", labels.next().ok_or_else(lack)?)),
                Constraint::Symbol => match operands.next().ok_or_else(lack)?.value {
                    Value::Global(name) => {
                        Slot::Text(self.symbol_operand(self.program.resolve(self.origin, name)?)?)
                    }
                    _ => return malformed("a `sym` operand that is no symbol"),
                },
            };
            slots.push(slot);
        }
        Ok(slots)
    }

    /// The template, under its place in the Rust source, which the assembler's messages then give.
    fn user_code(&self, asm: &InlineAssembly, operands: &[String]) -> Translated<String> {
        let Some(code) = rewrite(&asm.template, operands) else {
            return malformed("an operand that inline assembly does not have");
        };
        let (line, file) =
            self.location.map_or((1, String::new()), |it| (it.line, super::path_of(it)));
        let file = escape(&file);
        Ok(format!("{USER_MARK}\\n# {line} \\\"{file}\\\" 1\\n\\t {code}\\n# 0 \\\"\\\" 2"))
    }

    fn in_chosen_registers(
        &mut self,
        asm: &InlineAssembly,
        slots: &[Slot],
        clobbers: Vec<&str>,
        labels: &[String],
    ) -> Translated<()> {
        let too_many =
            || Problem::Unsupported("an `asm!` with more operands than registers".into());
        let registers = allocate(slots, &clobbers).ok_or_else(too_many)?;
        let mut assembly = Assembly { clobbers, labels: labels.to_vec(), ..Assembly::default() };
        let mut operands = Vec::new();
        for (slot, register) in slots.iter().zip(registers) {
            let register = register.unwrap_or_default();
            operands.push(if let Slot::Text(text) = slot {
                text.clone()
            } else {
                format!("%%{register}")
            });
            match slot {
                Slot::Output { .. } if !labels.is_empty() => assembly.clobbers.push(register),
                Slot::Output { variable, .. } => {
                    assembly.outputs.push((register, variable.clone()));
                }
                Slot::Input(_, value) | Slot::Tied(_, value) => {
                    assembly.inputs.push((register, value.clone()));
                }
                Slot::Text(_) => {}
            }
        }
        assembly.code = self.user_code(asm, &operands)?;
        self.assembly(assembly);
        Ok(())
    }

    /// The statement is volatile even if the block is `pure`: GCC would lift it above a test.
    fn in_gccs_registers(
        &mut self,
        asm: &InlineAssembly,
        slots: &[Slot],
        mut clobbers: Vec<&str>,
    ) -> Translated<()> {
        let (mut outputs, mut inputs, mut operands) = (Vec::new(), Vec::new(), Vec::new());
        for slot in slots {
            let number = format!("%{}", outputs.len() + inputs.len());
            operands.push(if let Slot::Text(text) = slot { text.clone() } else { number });
            match slot {
                Slot::Output { register: Register::Class(class), is_early, variable } => {
                    let early = if *is_early { "&" } else { "" };
                    outputs.push(format!("\"={early}{class}\"({variable})"));
                }
                Slot::Input(Register::Class(class), value) => {
                    inputs.push(format!("\"{class}\"({})", typed(value)));
                }
                Slot::Tied(output, value) => inputs.push(format!("\"{output}\"({})", typed(value))),
                _ => {}
            }
        }
        clobbers.push("cc");
        clobbers.extend(asm.clobbers.contains(&"memory").then_some("memory"));
        let code = self.user_code(asm, &operands)?;
        let (outputs, inputs, clobbers) =
            (outputs.join(", "), inputs.join(", "), clobbers.join("\", \""));
        self.statement(format_args!(
            "asm volatile(\"{code}\" : {outputs} : {inputs} : \"{clobbers}\");"
        ));
        Ok(())
    }
}

/// A constant is an `int` in C, whatever its width.
fn typed(value: &Expr) -> String {
    format!("({}){value}", c_type(&value.ty))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_users_text_stays_text_in_c() {
        let text =
            rewrite("move.l ${0},%d1 | \"$$5\"??/\n1: jsr ${1:c}$0", &["%0".into(), "f".into()]);
        assert_eq!(text.unwrap(), r"move.l %0,%%d1 | \042$5\042\077\077/\n\t 1: jsr f%0");
    }

    #[test]
    fn only_a_late_output_shares_a_register_with_an_input() {
        let value = || Expr::zero(32);
        let output = |register, is_early| Slot::Output { register, is_early, variable: value() };
        let slots = [
            output(Register::Class("d"), true),
            output(Register::Class("d"), false),
            output(Register::Class("a"), false),
            Slot::Input(Register::Named("d0"), value()),
            Slot::Input(Register::Class("a"), value()),
            Slot::Tied(2, value()),
        ];
        let chosen = allocate(&slots, &["d1"]).unwrap();
        assert_eq!(chosen, ["d2", "d0", "a0", "d0", "a1", "a0"].map(Some));
    }
}
