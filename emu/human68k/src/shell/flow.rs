//! `IF`, `FOR` and `GOTO`.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::arguments;
use super::interpreter::{Frame, Shell};
use super::problem::{Attempt, Problem};
use super::script::LINE_LIMIT;
use super::syntax::{self, Command, after_keyword, first_word};
use crate::drives::Attributes;
use crate::kernel::prelude::*;
use crate::storage::has_wildcards;

const IF_FORM: &str = "IF [NOT] ERRORLEVEL n | EXITCODE n | EXIST file | text==text, and a command";
const FOR_FORM: &str = "FOR %%v IN (items) DO command";
/// What `GOTO` costs for each byte of the file that it searches.
const CYCLES_PER_BYTE: u64 = 10;

/// The command that follows any `IF`s, if they all hold.
pub(super) fn apply_conditions<'a>(
    cx: &mut Context,
    shell: &Shell,
    mut text: &'a [u8],
) -> Attempt<Option<&'a [u8]>> {
    while let Some(condition) = after_keyword(text, "IF") {
        let negated = after_keyword(condition, "NOT")
            .filter(|rest| !rest.trim_ascii_start().starts_with(b"=="));
        let (holds, command) = evaluate(cx, shell, negated.unwrap_or(condition))?;
        if command.is_empty() {
            return Err(Problem::usage(IF_FORM));
        } else if holds == negated.is_some() {
            return Ok(None);
        }
        text = command;
    }
    Ok(Some(text))
}

/// Whether the condition that `text` starts with holds, and the rest of the text.
fn evaluate<'a>(cx: &mut Context, shell: &Shell, text: &'a [u8]) -> Attempt<(bool, &'a [u8])> {
    let (left, rest) = syntax::split_at_any(text, b" \t=");
    if let Some(rest) = rest.strip_prefix(b"==") {
        let (right, command) = first_word(rest);
        return Ok((left == right, command));
    }
    let (operand, command) = first_word(rest);
    let code = || syntax::number(operand).ok_or(Problem::usage(IF_FORM));
    let holds = match &left.to_ascii_uppercase()[..] {
        b"ERRORLEVEL" => shell.status >= code()?,
        b"EXITCODE" => shell.status == code()?,
        b"EXIST" => arguments::expand(cx, operand, Attributes::ARCHIVE).is_ok(),
        _ => return Err(Problem::usage(IF_FORM)),
    };
    Ok((holds, command))
}

pub(super) fn go_to(cx: &mut Context, shell: &mut Shell, arguments: &[u8]) -> Attempt<()> {
    let (label, _) = first_word(arguments);
    let frame = shell.frame()?;
    (frame.commands, frame.repetition) = (VecDeque::new(), None);
    cx.charge(CYCLES_PER_BYTE * frame.script.len() as u64);
    if frame.script.go_to(label.strip_prefix(b":").unwrap_or(label)) {
        return Ok(());
    }
    Err(Problem::about(label, "no such label", 1))
}

/// A `FOR` that has items left.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Loop {
    /// The character after the `%`.
    variable: u8,
    items: VecDeque<Vec<u8>>,
    command: Vec<u8>,
}

/// The loop's body is the rest of its line, with any pipes.
pub(super) fn begin_repetition(frame: &mut Frame, header: Command) -> Attempt<()> {
    let header = syntax::join([header].into_iter().chain(frame.commands.drain(..)));
    if frame.repetition.is_some() {
        return Err(Problem::new("one FOR cannot be inside another"));
    }
    frame.repetition = Some(parse_loop(&header).ok_or(Problem::usage(FOR_FORM))?);
    Ok(())
}

fn parse_loop(header: &[u8]) -> Option<Loop> {
    let (&[b'%', variable], rest) = first_word(header) else { return None };
    let rest = after_keyword(rest, "IN")?.trim_ascii_start().strip_prefix(b"(")?;
    let (items, rest) = syntax::split_at_any(rest, b")");
    let command = after_keyword(rest.get(1..)?, "DO")?.to_vec();
    let items = syntax::words(items).map(<[u8]>::to_vec);
    Some(Loop { variable, items: items.collect(), command })
}

/// Queues the commands for the next item of a running `FOR`. An item with wildcards stands for the
/// names of its files, without their directory.
pub(super) fn next_repetition(cx: &mut Context, frame: &mut Frame) -> Attempt<()> {
    let Some(Loop { variable, items, command }) = &mut frame.repetition else { return Ok(()) };
    while let Some(item) = items.pop_front() {
        if has_wildcards(&item) {
            let files = arguments::expand(cx, &item, Attributes::ARCHIVE).unwrap_or_default();
            files.into_iter().rev().for_each(|(_, entry)| items.push_front(entry.name));
            continue;
        }
        let (mut text, mut rest) = (Vec::new(), &command[..]);
        while let [first, others @ ..] = rest {
            let replaced = rest.strip_prefix(&[b'%', *variable]);
            text.extend_from_slice(replaced.map_or(std::slice::from_ref(first), |_| &item));
            rest = replaced.unwrap_or(others);
            if text.len() > LINE_LIMIT {
                return Err(Problem::new(format!("the command is longer than {LINE_LIMIT} bytes")));
            }
        }
        frame.commands = syntax::commands(&text).into();
        return Ok(());
    }
    frame.repetition = None;
    Ok(())
}
