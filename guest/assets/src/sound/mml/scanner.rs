//! The characters of MML, without its comments.

use std::ops::RangeInclusive;

use crate::error::{Error, Result};

/// DOS and Human68k end a text file with it.
const END_OF_FILE: char = '\x1A';

#[derive(Clone)]
pub(super) struct Scanner<'a> {
    rest: &'a str,
    pub(super) line: u32,
}

/// Gives every line an LF, and the plain forms of what word processors and Japanese keyboards type.
pub(super) fn normalize(text: &str) -> String {
    let plain = |character: char| match character {
        '\r' => '\n',
        '“' | '”' => '"',
        '−' | '–' => '-',
        '！'..='～' => char::from((u32::from(character) - 0xFEE0) as u8),
        other => other,
    };
    let text = text.split(END_OF_FILE).next().unwrap_or_default().replace("\r\n", "\n");
    // A file's name stays as it is.
    let mut is_quoted = false;
    text.chars()
        .map(|character| {
            is_quoted = !matches!(character, '\n' | '\r') && is_quoted != (plain(character) == '"');
            if is_quoted && plain(character) != '"' { character } else { plain(character) }
        })
        .collect()
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    pub(super) fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::new(format!("line {}: {message}", self.line))
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.line += taken.matches('\n').count() as u32;
        self.rest = rest;
        taken
    }

    pub(super) fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.advance(self.rest.find(|it| !wanted(it)).unwrap_or(self.rest.len()))
    }

    /// The next character that is neither a space nor a comment, up to the line's end.
    pub(super) fn peek(&mut self) -> Option<char> {
        loop {
            self.take_while(|it| {
                it != '\n' && (it.is_whitespace() || matches!(it, '\u{FEFF}' | '\u{200B}'))
            });
            if let Some(comment) = self.rest.strip_prefix("/*") {
                // Old compilers take `/*` for a comment of one line, so many are never closed.
                let end = comment.find("*/").filter(|&end| !comment[..end].contains("/*"));
                self.advance(end.map_or_else(
                    || self.rest.find('\n').unwrap_or(self.rest.len()),
                    |end| end + 4,
                ));
            } else if self.rest.starts_with([';', '*']) {
                self.take_while(|it| it != '\n');
            } else {
                return self.rest.chars().next().filter(|&it| it != '\n');
            }
        }
    }

    /// Skips to the next line that has anything. Returns false if there is none.
    pub(super) fn next_content(&mut self) -> bool {
        while self.peek().is_none() && !self.rest.is_empty() {
            self.advance(1);
        }
        !self.rest.is_empty()
    }

    pub(super) fn take(&mut self) -> Option<char> {
        self.peek().inspect(|character| _ = self.advance(character.len_utf8()))
    }

    /// Takes this text, if it is next.
    pub(super) fn eat(&mut self, text: &str) -> bool {
        self.peek().is_some() && self.rest.starts_with(text) && self.advance(text.len()) == text
    }

    pub(super) fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.error(format!("`{text}` is missing"))) }
    }

    pub(super) fn has_digit(&mut self) -> bool {
        self.peek().is_some_and(|it| it.is_ascii_digit())
    }

    /// Decimal, or hexadecimal after `$`. `what` names it in errors.
    pub(super) fn number(&mut self, what: &str, range: RangeInclusive<i32>) -> Result<i32> {
        let sign = if self.eat("-") { -1 } else { 1 };
        self.eat("+");
        let radix = if self.eat("$") { 16 } else { 10 };
        let digits = self.take_while(|it| it.is_digit(radix));
        let (first, last) = (range.start(), range.end());
        match i32::from_str_radix(digits, radix).map(|it| sign * it) {
            Ok(number) if range.contains(&number) => Ok(number),
            _ if digits.is_empty() => {
                Err(self.error(format!("{what} needs a number from {first} to {last}")))
            }
            _ => {
                let minus = if sign < 0 { "-" } else { "" };
                Err(self.error(format!(
                    "{what} is {minus}{digits}, and must be from {first} to {last}"
                )))
            }
        }
    }

    pub(super) fn byte(&mut self, what: &str, range: RangeInclusive<u8>) -> Result<u8> {
        Ok(self.number(what, i32::from(*range.start())..=i32::from(*range.end()))? as u8)
    }

    pub(super) fn file_name(&mut self) -> Result<String> {
        if !self.eat("\"") {
            return Ok(self.take_while(|it| !it.is_whitespace()).into());
        }
        let name = self.take_while(|it| it != '"' && it != '\n');
        self.expect("\"").map(|()| name.into())
    }
}
