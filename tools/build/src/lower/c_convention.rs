//! The calling convention of C on Human68k, for calls to foreign code and from it.
//!
//! Arguments lie on the stack, the first lowest, in whole longs. The result is in d0, or d0 and d1, or
//! else in memory that a1 points to. A function may change d0–d2 and a0–a2.
//!
//! The IR does not tell an `extern "C"` pointer from a Rust one. So in a program that shares functions
//! with foreign code, every call through a pointer follows this convention, and the address of a Rust
//! function is that of a thunk, which moves the arguments to the registers of `convention`.

use std::fmt::Write;

use super::convention::{ARGUMENT_REGISTERS, assign, join_words, word_types};
use super::expression::{Expr, width_of};
use super::frame::CallBuffer;
use super::memory::Place;
use super::registers::Assembly;
use super::{Lowering, Parts};
use crate::error::{Problem, Translated};
use crate::ir::{Argument, Call, Function, Type};
use crate::program::Symbol;

const SCRATCH: [&str; 6] = ["d0", "d1", "d2", "a0", "a1", "a2"];
/// They hold arguments on their way to the stack.
const STAGING: [&str; 5] = ["d0", "d1", "d2", "a0", "a2"];
const LONG: u32 = 4;
/// Arguments are pushed into the slack below the stack's limit, which is four times this.
const MAX_ARGUMENT_BYTES: u32 = 1024;

/// Whether C can return a value of this type. Where it cannot, both sides of a call are Rust.
pub(super) fn can_return(ty: &Type) -> bool {
    matches!(ty, Type::Void | Type::Pointer | Type::Int(_) | Type::Float(_)) && width_of(ty) <= 64
}

/// The room that a struct of `size` bytes takes among the arguments, and where it starts in that.
fn struct_slot(size: u32) -> (u32, u32) {
    (size.next_multiple_of(LONG), LONG.saturating_sub(size) % LONG)
}

/// `PUSHED` of `prelude.h`, in the middle of a C string.
fn adjust(bytes: impl Into<i64>) -> String {
    format!("\" PUSHED({}) \"", bytes.into())
}

enum Pushed {
    Long(Expr),
    /// A struct's address and size.
    Copy(Expr, u32),
}

impl Pushed {
    fn size(&self) -> u32 {
        if let Self::Copy(_, size) = self { struct_slot(*size).0 } else { LONG }
    }
}

impl Lowering<'_> {
    /// Completes `jump`, which so far has only its instruction, with the convention.
    pub(super) fn call_c(&mut self, mut jump: Assembly, call: &Call) -> Translated<Parts> {
        if !can_return(&call.result) {
            return Err(Problem::Unsupported("a foreign function's result of 128 bits".into()));
        }
        self.output.calls_indirectly = true;
        let mut pushed = Vec::new();
        for argument in &call.arguments {
            if argument.is_result {
                jump.inputs.push(("a1", self.scalar(&argument.operand)?));
            } else {
                pushed.extend(self.pushed(argument)?);
            }
        }
        let size = pushed.iter().map(Pushed::size).fold(0, u32::saturating_add);
        if size > MAX_ARGUMENT_BYTES {
            let what = format!("passing more than {MAX_ARGUMENT_BYTES} bytes of arguments to C");
            return Err(Problem::Unsupported(what));
        }
        let sources = self.stage(pushed, size, &mut jump)?;
        let mut lines: Vec<_> =
            sources.iter().flat_map(|it| [format!("move.l {it},-(%%sp)"), adjust(LONG)]).collect();
        lines.push(jump.code);
        match size {
            0 => {}
            1..=8 => lines.push(format!("addq.l #{size},%%sp")),
            _ => lines.push(format!("lea ({size},%%sp),%%sp")),
        }
        lines.push(adjust(-i64::from(size)));
        jump.code = lines.join("\\n\\t");

        let types = word_types(&call.result)?;
        jump.outputs =
            ["d0", "d1"].into_iter().zip(&types).map(|(at, ty)| (at, self.temporary(ty))).collect();
        jump.clobbers = SCRATCH.into();
        let results: Vec<_> = jump.outputs.iter().map(|(_, word)| word.clone()).collect();
        self.assembly(jump);
        join_words(&call.result, &mut results.into_iter())
    }

    fn pushed(&mut self, argument: &Argument) -> Translated<Vec<Pushed>> {
        if let Some(size) = argument.by_value {
            return Ok(vec![Pushed::Copy(self.scalar(&argument.operand)?, size)]);
        }
        let long = |word: Expr| match word.width() {
            32 => word,
            _ if argument.is_signed => word.sign_extend(32),
            _ => word.as_integer().resize(32),
        };
        let parts = self.parts(&argument.operand)?;
        Ok(parts.iter().flat_map(Expr::register_words).map(long).map(Pushed::Long).collect())
    }

    /// Puts the arguments in registers if they fit, or else in a buffer. Gives the operands to push.
    fn stage(
        &mut self,
        pushed: Vec<Pushed>,
        size: u32,
        jump: &mut Assembly,
    ) -> Translated<Vec<String>> {
        let long =
            |it: &Pushed| if let Pushed::Long(word) = it { Some(word.clone()) } else { None };
        let longs: Option<Vec<_>> = pushed.iter().map(long).collect();
        if let Some(longs) = longs.filter(|longs| longs.len() <= STAGING.len()) {
            let sources = STAGING[..longs.len()].iter().rev().map(|it| format!("%%{it}")).collect();
            jump.inputs.extend(STAGING.into_iter().zip(longs));
            return Ok(sources);
        }
        let buffer = self.frame.call_buffer(CallBuffer::Arguments, size.max(LONG));
        let mut place = Place::plain(&buffer, 2);
        for argument in pushed {
            match &argument {
                Pushed::Long(word) => self.store_scalar(&place, word),
                Pushed::Copy(address, size) => {
                    let (to, from) = (place.at(struct_slot(*size).1), Place::plain(address, 1));
                    self.copy_memory(&to, &from, &Expr::number(*size, 32))?;
                }
            }
            place = place.at(argument.size());
        }
        jump.inputs.push(("a0", place.address));
        Ok(vec!["-(%%a0)".into(); (size / LONG) as usize])
    }
}

/// A word that the Rust function expects, and where the thunk finds it: from its return address.
struct Source {
    ty: Type,
    offset: i64,
    /// The word is the address of what lies there.
    is_address: bool,
}

/// Assembly that keeps count of what it has pushed.
#[derive(Default)]
struct Thunk {
    text: String,
    depth: i64,
}

impl Thunk {
    fn line(&mut self, code: &str, pushes: i64) {
        let _ = writeln!(self.text, "\t{code}");
        if pushes != 0 {
            let _ = writeln!(self.text, "\t.cfi_adjust_cfa_offset {pushes}");
        }
        self.depth += pushes;
    }

    fn load(&mut self, source: &Source, register: &str) {
        let place = format!("({},%sp)", self.depth + source.offset);
        if source.is_address {
            self.line(&format!("pea {place}"), 4);
            self.line(&format!("move.l (%sp)+,%{register}"), -4);
        } else {
            self.line(&format!("move.l {place},%{register}"), 0);
        }
    }

    /// Into the buffer of surplus arguments, where a small value lies at the start of its long.
    fn push(&mut self, source: &Source) {
        self.load(source, "d0");
        self.line("subq.l #4,%sp", 4);
        let suffix = match width_of(&source.ty) {
            ..=8 => 'b',
            9..=16 => 'w',
            _ => 'l',
        };
        self.line(&format!("move.{suffix} %d0,(%sp)"), 0);
    }
}

fn sources(function: &Function) -> Translated<Vec<Source>> {
    let (mut sources, mut offset) = (Vec::new(), i64::from(LONG));
    for parameter in &function.parameters {
        if parameter.is_result {
            // The thunk pushes a1 first of all.
            sources.push(Source { ty: Type::Pointer, offset: -4, is_address: false });
        } else if let Some((room, start)) = parameter.by_value.map(struct_slot) {
            let offset_of_start = offset + i64::from(start);
            sources.push(Source { ty: Type::Pointer, offset: offset_of_start, is_address: true });
            offset += i64::from(room);
        } else {
            for ty in word_types(&parameter.operand.ty)? {
                sources.push(Source { ty, offset, is_address: false });
                offset += i64::from(LONG);
            }
        }
    }
    Ok(sources)
}

/// The code at a function's address. For the sake of code written for other systems, it keeps d2
/// and a2, and returns a pointer in a0 as well.
pub(super) fn thunk(symbol: &Symbol, function: &Function) -> Translated<String> {
    let mut thunk = Thunk::default();
    if can_return(&function.result) {
        thunk.call(&symbol.label, function)?;
    } else {
        thunk.line(&format!("jmp {}", symbol.label), 0);
    }
    let (label, code) = (symbol.address(), thunk.text);
    Ok(format!(
        "\t.text\n\t.balign 2\n\t.globl {label}\n\t.type {label},@function\n{label}:\n\
         \t.cfi_startproc\n{code}\t.cfi_endproc\n\t.size {label},.-{label}\n"
    ))
}

impl Thunk {
    fn call(&mut self, label: &str, function: &Function) -> Translated<()> {
        let mut sources = sources(function)?;
        let mut surplus = Vec::new();
        if sources.len() > ARGUMENT_REGISTERS.len() {
            surplus = sources.split_off(ARGUMENT_REGISTERS.len() - 1);
        }
        let mut types: Vec<_> = sources.iter().map(|source| source.ty.clone()).collect();
        types.extend(surplus.first().map(|_| Type::Pointer));
        let registers = assign(&types, &ARGUMENT_REGISTERS);
        let has_result_buffer = function.parameters.iter().any(|parameter| parameter.is_result);
        let is_loaded = |register: &&str| *register == "d2" || registers.contains(register);
        let mut saved = Vec::from_iter(has_result_buffer.then_some("a1"));
        saved.extend(["d2", "d3", "d4", "a2"].into_iter().filter(is_loaded));

        for register in &saved {
            self.line(&format!("move.l %{register},-(%sp)"), 4);
        }
        surplus.iter().rev().for_each(|source| self.push(source));
        for (index, register) in registers.iter().enumerate() {
            match sources.get(index) {
                Some(source) => self.load(source, register),
                None => self.line(&format!("move.l %sp,%{register}"), 0),
            }
        }
        self.line(&format!("jsr {label}"), 0);
        if let bytes @ 1.. = 4 * surplus.len() as i64 {
            self.line(&format!("lea ({bytes},%sp),%sp"), -bytes);
        }
        for register in saved.iter().rev().map(|&it| if it == "a1" { "a0" } else { it }) {
            self.line(&format!("move.l (%sp)+,%{register}"), -4);
        }
        let width = width_of(&function.result);
        match width {
            _ if has_result_buffer || function.result == Type::Pointer => {
                self.line("move.l %a0,%d0", 0);
            }
            8 if function.is_result_signed => self.line("ext.w %d0\n\text.l %d0", 0),
            16 if function.is_result_signed => self.line("ext.l %d0", 0),
            ..32 => self.line(&format!("and.l #{},%d0", (1_u32 << width) - 1), 0),
            _ => {}
        }
        self.line("rts", 0);
        Ok(())
    }
}
