//! Takes a command line apart. Quotes protect spaces and operators, and stay in the text.

use serde::{Deserialize, Serialize};
use x68kit_formats::sjis;

/// One of the commands of a line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Command {
    pub text: Vec<u8>,
    /// Whether its output is the input of the next.
    pub pipes_out: bool,
}

/// What an operator does with the file that follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    /// `<`
    Read,
    /// `>`
    Write,
    /// `>>`
    Append,
}

/// Where the first of `wanted` is that stands outside quotes. A quote that is never closed is text.
fn find_unquoted(text: &[u8], wanted: &[u8]) -> Option<usize> {
    let (mut position, mut open) = (0, None);
    for character in sjis::characters(text) {
        match (character, open) {
            (&[byte], None) if wanted.contains(&byte) => return Some(position),
            (&[quote @ (b'"' | b'\'')], None) if text[position + 1..].contains(&quote) => {
                open = Some(quote);
            }
            (&[byte], Some(quote)) if byte == quote => open = None,
            _ => {}
        }
        position += character.len();
    }
    None
}

/// Splits a line at each `|`, which is a pipe, and `||`, which only separates.
pub(super) fn commands(mut line: &[u8]) -> Vec<Command> {
    let mut commands = Vec::new();
    while let Some(bar) = find_unquoted(line, b"|") {
        let pipes_out = line.get(bar + 1) != Some(&b'|');
        commands.push(Command { text: line[..bar].to_vec(), pipes_out });
        line = &line[bar + if pipes_out { 1 } else { 2 }..];
    }
    commands.push(Command { text: line.to_vec(), pipes_out: false });
    commands
}

/// The line that [`commands`] would split into these.
pub(super) fn join(commands: impl IntoIterator<Item = Command>) -> Vec<u8> {
    let (mut line, mut separator) = (Vec::new(), &b""[..]);
    for command in commands {
        line.extend([separator, &command.text].concat());
        separator = if command.pipes_out { b"|" } else { b"||" };
    }
    line
}

/// Splits at each `separator` that stands outside quotes.
pub(super) fn split(mut text: &[u8], separator: u8) -> Vec<&[u8]> {
    let mut parts = Vec::new();
    while let Some(position) = find_unquoted(text, &[separator]) {
        parts.push(&text[..position]);
        text = &text[position + 1..];
    }
    parts.push(text);
    parts
}

/// Splits off the text up to the first of `ends`, without the blanks before either part.
pub(super) fn split_at_any<'a>(text: &'a [u8], ends: &[u8]) -> (&'a [u8], &'a [u8]) {
    let text = text.trim_ascii_start();
    let (word, rest) = text.split_at(find_unquoted(text, ends).unwrap_or(text.len()));
    (word, rest.trim_ascii_start())
}

/// The first word, and what follows the blanks after it.
pub(super) fn first_word(text: &[u8]) -> (&[u8], &[u8]) {
    split_at_any(text, b" \t")
}

pub(super) fn words(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let word;
        (word, text) = first_word(text);
        (!word.is_empty()).then_some(word)
    })
}

/// A word as a file name, which can hold no quotes.
pub(super) fn unquoted(word: &[u8]) -> Vec<u8> {
    word.iter().copied().filter(|byte| !b"\"'".contains(byte)).collect()
}

/// The text of a command without its redirections, and those.
pub(super) fn redirections(mut text: &[u8]) -> (Vec<u8>, Vec<(Operator, Vec<u8>)>) {
    let (mut kept, mut redirections) = (Vec::new(), Vec::new());
    while let Some(position) = find_unquoted(text, b"<>") {
        kept.extend_from_slice(&text[..position]);
        let (operator, length) = match text[position..] {
            [b'<', ..] => (Operator::Read, 1),
            [_, b'>', ..] => (Operator::Append, 2),
            _ => (Operator::Write, 1),
        };
        let after = text[position + length..].trim_ascii_start();
        let (name, _) = split_at_any(after, b" \t<>");
        redirections.push((operator, unquoted(name)));
        text = &after[name.len()..];
    }
    kept.extend_from_slice(text);
    (kept, redirections)
}

/// If `text` starts with the word `name`, in any case: what follows that.
pub(super) fn after_keyword<'a>(text: &'a [u8], name: &str) -> Option<&'a [u8]> {
    let (word, rest) = text.trim_ascii_start().split_at_checked(name.len())?;
    let ends_there = match rest {
        [] | [b' ' | b'\t' | b'=' | b';' | b'(', ..] => true,
        [b'.' | b'\\' | b'/', ..] => {
            matches!(name, "CD" | "CHDIR") || name == "ECHO" && rest.trim_ascii_end() == b"."
        }
        _ => false,
    };
    (word.eq_ignore_ascii_case(name.as_bytes()) && ends_there).then_some(rest)
}

/// A number in decimal.
pub(super) fn number(word: &[u8]) -> Option<u16> {
    str::from_utf8(word).ok()?.trim().parse().ok()
}
