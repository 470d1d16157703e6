//! Parses a whole function or static.

use std::collections::{HashMap, HashSet};

use super::cursor::Cursor;
use super::lexer::Token;
use super::{Block, Function, Global, Instruction, Module, Operation};
use crate::error::{Problem, Translated};

/// Linkage and visibility, which mean nothing in a program that is one module.
#[rustfmt::skip]
const LINKAGE: [&str; 17] = [
    "private", "internal", "available_externally", "linkonce", "linkonce_odr", "weak", "weak_odr",
    "common", "appending", "default", "hidden", "protected", "dso_local", "dso_preemptable",
    "unnamed_addr", "local_unnamed_addr", "externally_initialized",
];

/// The words of a function's header or attributes that ask for what the translation cannot give. All
/// the others in LLVM's Language Reference are promises or hints to the optimiser.
#[rustfmt::skip]
const REFUSED: [&str; 13] = [
    "naked", "returns_twice", "alignstack", "ssp", "sspstrong", "sspreq", "safestack", "strictfp",
    "prefix", "prologue", "gc", "m68k_intrcc", "swifterror",
];

pub(super) fn global<'a>(module: &Module<'a>, text: &'a str) -> Translated<Global<'a>> {
    let mut cursor = Cursor::new(module, text)?;
    cursor.advance();
    cursor.expect('=')?;
    let is_constant = loop {
        match cursor.word()? {
            "constant" => break true,
            "global" => break false,
            word if LINKAGE.contains(&word) => {}
            kind => return Err(Problem::Unsupported(format!("a symbol of the kind `{kind}`"))),
        }
    };
    let initializer = cursor.operand()?;
    let alignment = cursor.alignment().unwrap_or(initializer.ty.alignment());
    Ok(Global { initializer, alignment, is_constant })
}

pub(super) fn function<'a>(module: &Module<'a>, text: &'a str) -> Translated<Function<'a>> {
    let (header, mut body) = text.split_once('\n').unwrap_or((text, ""));
    let mut cursor = Cursor::new(module, header)?;
    let attributes = attributes(module, cursor.rest());
    if let Some(word) = attributes.iter().find(|word| REFUSED.contains(word)) {
        return Err(Problem::Unsupported(format!("a function with the attribute `{word}`")));
    }
    let prefers_size = ["cold", "optsize", "minsize"].iter().any(|word| attributes.contains(word));
    let mut before_name = cursor.rest().iter().take_while(|it| !matches!(it, Token::Global(_)));
    let is_result_signed = before_name.any(|token| *token == Token::Word("signext"));
    let result = cursor.attributed_type()?;
    cursor.advance();
    cursor.expect('(')?;
    // An entry block without a label takes the number after those of the unnamed parameters.
    let is_numbered = |token: &&Token| matches!(token, Token::Local(n) if n.parse::<u32>().is_ok());
    let entry_name = cursor.rest().iter().filter(is_numbered).count().to_string();
    let parameters = cursor.list(')', Cursor::argument)?;
    let alignment = cursor.alignment().unwrap_or(1);
    let debug = cursor.attachment("dbg");

    let mut blocks: Vec<Block> = Vec::new();
    while !body.is_empty() {
        let statement = next_statement(&mut body);
        cursor.restart(statement)?;
        match (cursor.peek(), cursor.peek_at(1)) {
            // A comment.
            (Token::End, _) => {}
            (Token::Word(label) | Token::Text(label), Token::Punctuation(':')) => {
                blocks.push(Block { id: cursor.block(label), instructions: Vec::new() });
            }
            _ => {
                if blocks.is_empty() {
                    blocks.push(Block { id: cursor.block(&entry_name), instructions: Vec::new() });
                }
                let last = blocks.len() - 1;
                if let Token::Attributes(_) = cursor.peek() {
                    let operation = cursor.debug_record(statement).map(Operation::Debug);
                    let record = |operation| Instruction { result: None, operation, debug: None };
                    blocks[last].instructions.extend(operation.map(record));
                } else {
                    blocks[last].instructions.extend(cursor.instructions()?);
                }
            }
        }
    }
    drop_unreachable(&mut blocks);
    Ok(Function { result, is_result_signed, parameters, blocks, prefers_size, alignment, debug })
}

/// The keywords of a function's header, and those of the attribute groups that it names.
fn attributes<'a>(module: &Module<'a>, header: &[Token<'a>]) -> Vec<&'a str> {
    let text = header.iter().filter_map(|token| match token {
        Token::Word(word) => Some(*word),
        Token::Attributes(group) => module.attributes.get(group).copied(),
        _ => None,
    });
    text.flat_map(|text| text.split([' ', '=', '('])).collect()
}

/// Such as the landing pads, and all that follows them.
fn drop_unreachable(blocks: &mut Vec<Block>) {
    let by_id: HashMap<_, _> = blocks.iter().map(|block| (block.id, block)).collect();
    let mut pending: Vec<_> = blocks.first().map(|entry| entry.id).into_iter().collect();
    let mut reached = HashSet::new();
    while let Some(id) = pending.pop() {
        if reached.insert(id) {
            pending.extend(by_id.get(&id).into_iter().flat_map(|block| block.successors()));
        }
    }
    blocks.retain(|block| reached.contains(&block.id));
}

/// Takes a line, with those that continue it: the cases of a `switch`, the labels of an `invoke`
/// and the clauses of a `landingpad`.
fn next_statement<'a>(body: &mut &'a str) -> &'a str {
    let continues = |rest: &str| {
        rest.starts_with("  ]") || rest.starts_with("    ") && !rest.starts_with("    #")
    };
    let mut ends = body.match_indices('\n').map(|(at, _)| at + 1);
    let (statement, rest) =
        body.split_at(ends.find(|&end| !continues(&body[end..])).unwrap_or(body.len()));
    *body = rest;
    statement
}
