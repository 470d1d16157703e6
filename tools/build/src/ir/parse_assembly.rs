//! Parses inline assembly.

use super::cursor::Cursor;
use super::lexer::{Token, unescape};
use super::{Constraint, InlineAssembly, Operation, Register, Type};
use crate::error::{Problem, Translated};

fn register(text: &str) -> Option<Register<'_>> {
    match text {
        "r" | "d" | "a" => Some(Register::Class(text)),
        _ => text.strip_prefix('{')?.strip_suffix('}').map(Register::Named),
    }
}

fn constraint(text: &str) -> Option<Constraint<'_>> {
    if let Some(output) = text.strip_prefix('=') {
        let early = output.strip_prefix('&');
        let register = register(early.unwrap_or(output))?;
        return Some(Constraint::Output { register, is_early: early.is_some() });
    }
    match text {
        "s" => Some(Constraint::Symbol),
        "!i" => Some(Constraint::Label),
        _ => text.parse().ok().map(Constraint::Tied).or(register(text).map(Constraint::Input)),
    }
}

impl<'a> Cursor<'_, 'a> {
    /// What follows `asm` in a `call` or a `callbr`.
    pub(super) fn assembly(&mut self, result: Type) -> Translated<Operation<'a>> {
        while self.word().is_ok() {}
        let template = self.text()?;
        self.expect(',')?;
        let all = self.text()?.split(',').filter(|text| !text.is_empty());
        self.expect('(')?;
        let operands = self.list(')', |cursor| Ok(cursor.argument()?.operand))?;
        let mut targets = Vec::new();
        while self.peek() != Token::End {
            if self.advance() == Token::Word("label") {
                targets.push(self.block_reference()?);
            }
        }
        if template.is_empty() && result == Type::Void && targets.is_empty() {
            return Ok(Operation::Opaque(operands));
        }
        let (mut constraints, mut clobbers) = (Vec::new(), Vec::new());
        for text in all {
            let unsupported = || Problem::Unsupported(format!("the constraint `{text}` of `asm!`"));
            match text.strip_prefix("~{").and_then(|name| name.strip_suffix('}')) {
                Some(name) => clobbers.push(name),
                None => constraints.push(constraint(text).ok_or_else(unsupported)?),
            }
        }
        let template = String::from_utf8_lossy(&unescape(template)?).into_owned();
        let assembly =
            InlineAssembly { template, constraints, clobbers, operands, result, targets };
        Ok(Operation::Assembly(assembly))
    }

    fn text(&mut self) -> Translated<&'a str> {
        let Token::Text(text) = self.advance() else { return Err(self.expected("a string")) };
        Ok(text)
    }
}
