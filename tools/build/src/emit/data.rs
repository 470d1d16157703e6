//! Statics, as assembly.
//!
//! The loader aligns a program to 16 bytes and relocates only even addresses. So start-up code,
//! `x68kit_initialise`, moves each static that needs more alignment into place, and stores each
//! pointer that lies at an odd address or that concerns such a static. It then calls the constructors.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::sections::{self, FunctionList, Section};
use crate::error::{Problem, Translated};
use crate::ir::{CastOp, Global, Operand, Value};
use crate::program::{ADDRESS_SPACE, Origin, Program, Symbol};

const POINTER_BYTES: u32 = 4;
/// They run once, though one of them may exit, and they start from a check of the stack.
const BEFORE_DESTRUCTORS: &str = "\t.lcomm .Ldestroyed,2\n\tbset #0,.Ldestroyed\n\tjne 9f\n\
    \tcmp.l x68kit_stack_limit,%sp\n\tjcs x68kit_stack_overflow\n";

pub(crate) struct Static {
    pub(crate) symbol: Symbol,
    is_constant: bool,
    /// It lies wherever its neighbours in a section leave it, which may be an odd address.
    is_packed: bool,
    size: u32,
    /// The contents up to the last byte that is given; the rest is zero.
    bytes: Vec<u8>,
    /// In order of their offsets.
    pointers: Vec<Pointer>,
}

struct Pointer {
    offset: u32,
    target: Symbol,
    addend: i32,
}

impl Static {
    pub(crate) fn new(program: &Program, symbol: &Symbol, global: &Global) -> Translated<Self> {
        let size = global.initializer.ty.size();
        if size.saturating_add(global.alignment) > ADDRESS_SPACE {
            return Err(Problem::TooLarge(size));
        }
        let (symbol, is_constant) = (symbol.clone(), global.is_constant);
        let mut sections = program.module(symbol.origin).sections.values();
        let is_packed = symbol.alignment == 1 && sections.any(|it| it.contains(&&*symbol.name));
        let (bytes, pointers) = Default::default();
        let mut this = Self { symbol, is_constant, is_packed, size, bytes, pointers };
        this.lay_out(program, 0, &global.initializer)?;
        Ok(this)
    }

    pub(crate) fn targets(&self) -> impl Iterator<Item = &Symbol> {
        self.pointers.iter().map(|pointer| &pointer.target)
    }

    fn lay_out(&mut self, program: &Program, offset: u32, operand: &Operand) -> Translated<()> {
        let size = operand.ty.store_size();
        if offset.saturating_add(size) > self.size {
            return Err(Problem::Malformed("a constant larger than its type".into()));
        }
        match &operand.value {
            Value::Zero => {}
            Value::Bits(bits) => self.put(offset, bits.to_be_bytes(size)),
            Value::Bytes(bytes) => self.put(offset, bytes.iter().copied().take(size as usize)),
            Value::Aggregate(members) => {
                for ((start, _), member) in operand.ty.members().zip(members) {
                    self.lay_out(program, offset + start, member)?;
                }
            }
            _ => match address(program, self.symbol.origin, operand)? {
                (Some(target), addend) => {
                    self.put(offset, [0; POINTER_BYTES as usize].into_iter());
                    self.pointers.push(Pointer { offset, target, addend: addend as i32 });
                }
                (None, number) => self.put(offset, number.to_be_bytes().into_iter()),
            },
        }
        Ok(())
    }

    fn put(&mut self, offset: u32, bytes: impl Iterator<Item = u8>) {
        self.bytes.resize(offset as usize, 0);
        self.bytes.extend(bytes);
    }

    fn suits_the_loader(&self, pointer: &Pointer) -> bool {
        !self.is_packed && pointer.offset.is_multiple_of(2) && !pointer.target.is_indirect()
    }

    pub(super) fn is_zero(&self) -> bool {
        self.pointers.is_empty() && self.bytes.iter().all(|&byte| byte == 0)
    }

    /// Defines `label` as the contents, in the section that suits them.
    fn write_image(&self, text: &mut String, label: &str, alignment: u32) {
        let section = match (self.is_zero(), self.is_constant) {
            (true, _) => ".bss",
            (false, true) => ".section .rodata",
            (false, false) => ".data",
        };
        let _ = writeln!(text, "\t{section}");
        self.write_contents(
            text,
            label,
            alignment.max(if self.pointers.is_empty() { 1 } else { 2 }),
        );
    }

    pub(super) fn write_contents(&self, text: &mut String, label: &str, alignment: u32) {
        let _ = writeln!(text, "\t.balign {alignment}\n\t.size {label},{}\n{label}:", self.size);
        let bytes = if self.is_zero() { &[] } else { self.bytes.as_slice() };
        let mut done = 0;
        for pointer in self.pointers.iter().filter(|pointer| self.suits_the_loader(pointer)) {
            write_bytes(text, bytes.get(done..pointer.offset as usize).unwrap_or_default());
            let _ = writeln!(text, "\t.long {}{:+}", pointer.target.address(), pointer.addend);
            done = (pointer.offset + POINTER_BYTES) as usize;
        }
        write_bytes(text, bytes.get(done..).unwrap_or_default());
        if let Some(rest @ 1..) = (self.size as usize).checked_sub(bytes.len()) {
            let _ = writeln!(text, "\t.skip {rest}");
        }
    }

    /// Defines the label as a pointer, which `placing` aims into a larger area.
    fn write_indirect(&self, text: &mut String, placing: &mut String) {
        let (Symbol { label, alignment, .. }, size) = (&self.symbol, self.size);
        let _ = writeln!(
            text,
            "\t.bss\n\t.balign 2\n{label}:\t.skip {POINTER_BYTES} + {size} + {alignment}"
        );
        let _ = writeln!(
            placing,
            "\tmove.l #{label}+{POINTER_BYTES}+{alignment}-1,%d0\n\tand.l #-{alignment},%d0\n\tmove.l %d0,{label}"
        );
        if !self.is_zero() {
            self.write_image(text, &format!(".Limage.{label}"), 1);
            let _ = writeln!(
                placing,
                "\tmove.l %d0,%a0\n\tlea .Limage.{label},%a1\n\tmove.l #{size},%d0\n\tjsr x68kit_memcpy"
            );
        }
    }
}

/// A constant pointer, as a symbol and an offset from it.
fn address(
    program: &Program,
    from: Origin,
    operand: &Operand,
) -> Translated<(Option<Symbol>, u32)> {
    let unsupported = || Problem::Unsupported("arithmetic on addresses in a static".into());
    match &operand.value {
        _ if operand.ty.store_size() != POINTER_BYTES => Err(unsupported()),
        Value::Global(name) => Ok((Some(program.resolve(from, name)?), 0)),
        Value::Zero => Ok((None, 0)),
        Value::Bits(bits) => Ok((None, bits.word(0))),
        Value::Cast(CastOp::IntToPointer | CastOp::PointerToInt, inner) => {
            address(program, from, inner)
        }
        Value::Element(element, operands) => {
            let (base, indices) = operands.split_first().ok_or_else(unsupported)?;
            let (symbol, start) = address(program, from, base)?;
            match element.path(indices)? {
                (offset, scaled) if scaled.is_empty() => Ok((symbol, start.wrapping_add(offset))),
                _ => Err(unsupported()),
            }
        }
        _ => Err(unsupported()),
    }
}

pub(crate) fn write_bytes(text: &mut String, bytes: &[u8]) {
    for line in bytes.chunks(32) {
        let numbers: Vec<_> = line.iter().map(u8::to_string).collect();
        let _ = writeln!(text, "\t.byte {}", numbers.join(","));
    }
}

/// The assembly operand that yields a symbol's address.
fn source_operand(symbol: &Symbol) -> String {
    format!("{}{}", if symbol.is_indirect() { "" } else { "#" }, symbol.address())
}

/// `sections` hold those of the `statics` whose place matters.
pub(crate) fn data(statics: &[Static], sections: &[Section]) -> Translated<String> {
    let (mut text, mut placing, mut storing) = (String::new(), String::new(), String::new());
    let mut written = BTreeSet::new();
    for section in sections.iter().filter(|section| FunctionList::of(section.name).is_none()) {
        section.write(&mut text)?;
        written.extend(section.members.iter().map(|member| &member.symbol.label));
    }
    for this in statics {
        let Symbol { label, alignment, .. } = &this.symbol;
        let _ = writeln!(text, "\t.globl {label}\n\t.type {label},@object");
        if this.symbol.is_indirect() {
            this.write_indirect(&mut text, &mut placing);
        } else if !written.contains(label) {
            this.write_image(&mut text, label, *alignment);
        }
        for pointer in this.pointers.iter().filter(|pointer| !this.suits_the_loader(pointer)) {
            let (owner, target) = (source_operand(&this.symbol), source_operand(&pointer.target));
            let Pointer { offset, addend, .. } = pointer;
            let _ = writeln!(
                storing,
                "\tmove.l {owner},%a0\n\tadd.l #{offset},%a0\n\tmove.l {target},%d0\n\tadd.l #{addend},%d0\n\tjsr x68kit_store_pointer"
            );
        }
    }
    let [constructors, mut destructors] = sections::calls(sections);
    if !destructors.is_empty() {
        destructors.insert_str(0, BEFORE_DESTRUCTORS);
    }
    let routine = |name, code| format!("\t.text\n\t.globl {name}\n{name}:\n{code}9:\trts\n");
    let initialise = routine("x68kit_initialise", placing + &storing + &constructors);
    Ok(text + &initialise + &routine("x68kit_run_destructors", destructors))
}
