//! Parses a whole function or static.

use super::cursor::Cursor;
use super::lexer::Token;
use super::{Block, Function, Global, Module};
use crate::error::{Problem, Translated};

pub(super) fn global<'a>(module: &Module<'a>, text: &'a str) -> Translated<Global<'a>> {
    let mut cursor = Cursor::new(module, text)?;
    cursor.advance();
    cursor.expect('=')?;
    let is_constant = loop {
        match cursor.word()? {
            "constant" => break true,
            "global" => break false,
            kind @ ("thread_local" | "alias" | "ifunc") => {
                return Err(Problem::Unsupported(format!("a symbol of the kind `{kind}`")));
            }
            _ => {}
        }
    };
    let initializer = cursor.operand()?;
    let alignment = cursor.alignment().unwrap_or(initializer.ty.alignment());
    Ok(Global { initializer, alignment, is_constant })
}

pub(super) fn function<'a>(module: &Module<'a>, text: &'a str) -> Translated<Function<'a>> {
    let (header, mut body) = text.split_once('\n').unwrap_or((text, ""));
    let mut cursor = Cursor::new(module, header)?;
    let result = cursor.attributed_type()?;
    cursor.advance();
    cursor.expect('(')?;
    // An entry block without a label takes the number after those of the unnamed parameters.
    let is_numbered = |token: &&Token| matches!(token, Token::Local(n) if n.parse::<u32>().is_ok());
    let entry_name = cursor.rest().iter().filter(is_numbered).count().to_string();
    let parameters = cursor.list(')', Cursor::argument)?;
    let prefers_size = cursor.rest().iter().any(|token| prefers_size(module, *token));
    let debug = cursor.attachment("dbg");

    let mut blocks: Vec<Block> = Vec::new();
    while !body.is_empty() {
        let statement = next_statement(&mut body);
        cursor.restart(statement)?;
        match (cursor.peek(), cursor.peek_at(1)) {
            // A comment, or a record of a variable for the debugger.
            (Token::End | Token::Attributes(_), _) => {}
            (Token::Word(label) | Token::Text(label), Token::Punctuation(':')) => {
                blocks.push(Block { id: cursor.block(label), instructions: Vec::new() });
            }
            _ => {
                let instruction = cursor.instruction()?;
                if let Some(block) = blocks.last_mut() {
                    block.instructions.push(instruction);
                } else {
                    let id = cursor.block(&entry_name);
                    blocks.push(Block { id, instructions: vec![instruction] });
                }
            }
        }
    }
    Ok(Function { result, parameters, blocks, prefers_size, debug })
}

fn prefers_size(module: &Module, token: Token) -> bool {
    let Token::Attributes(group) = token else { return false };
    let attributes = module.attributes.get(group).copied().unwrap_or_default();
    attributes.split(' ').any(|attribute| matches!(attribute, "cold" | "optsize" | "minsize"))
}

/// Takes a line, or all the lines of a `switch`.
fn next_statement<'a>(body: &mut &'a str) -> &'a str {
    let last_line = if body.starts_with("  switch ") { body.find("  ]").unwrap_or(0) } else { 0 };
    let end = body[last_line..].find('\n').map_or(body.len(), |length| last_line + length + 1);
    let (statement, rest) = body.split_at(end);
    *body = rest;
    statement
}
