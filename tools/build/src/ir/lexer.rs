//! Splits IR text into tokens.

use crate::error::{Problem, Translated};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A keyword, a type's name, a number or a label.
    Word(&'a str),
    /// `%name`
    Local(&'a str),
    /// `@name`
    Global(&'a str),
    /// `!name`; the name is empty before `{` and `"`.
    Metadata(&'a str),
    /// `#name`
    Attributes(&'a str),
    /// What stands between the quotes, still escaped.
    Text(&'a str),
    Punctuation(char),
    End,
}

pub(super) fn tokenize(mut text: &str) -> Translated<Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    loop {
        text = text.trim_ascii_start();
        let Some(first) = text.chars().next() else { return Ok(tokens) };
        let after = &text[first.len_utf8()..];
        let (token, rest) = match first {
            ';' => {
                text = after.split_once('\n').map_or("", |(_, rest)| rest);
                continue;
            }
            '%' => tagged(Token::Local, name(after)?),
            '@' => tagged(Token::Global, name(after)?),
            '!' => tagged(Token::Metadata, word(after)),
            '#' => tagged(Token::Attributes, word(after)),
            '"' => tagged(Token::Text, name(text)?),
            '=' | ',' | '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>' | ':' | '|' | '*' => {
                (Token::Punctuation(first), after)
            }
            _ if is_word_character(first) => tagged(Token::Word, word(text)),
            _ => return Err(Problem::Malformed(format!("stray character {first:?}"))),
        };
        tokens.push(token);
        text = rest;
    }
}

fn tagged<'a>(tag: fn(&'a str) -> Token<'a>, parts: (&'a str, &'a str)) -> (Token<'a>, &'a str) {
    (tag(parts.0), parts.1)
}

fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '.' | '$' | '-' | '+')
}

fn word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|character| !is_word_character(character)).unwrap_or(text.len()))
}

/// A bare or quoted name at the start of `text`, and what follows it.
pub(super) fn name(text: &str) -> Translated<(&str, &str)> {
    match text.strip_prefix('"') {
        Some(quoted) => {
            quoted.split_once('"').ok_or_else(|| Problem::Malformed("unclosed string".into()))
        }
        None => Ok(word(text)),
    }
}

/// The bytes of a string, in which `\\` and `\XX` are the only escapes.
pub(crate) fn unescape(text: &str) -> Translated<Vec<u8>> {
    let mut bytes = Vec::with_capacity(text.len());
    let mut rest = text;
    while let Some((plain, escaped)) = rest.split_once('\\') {
        bytes.extend(plain.bytes());
        if let Some(after) = escaped.strip_prefix('\\') {
            bytes.push(b'\\');
            rest = after;
        } else {
            let byte = escaped.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
            bytes.push(byte.ok_or_else(|| Problem::Malformed("bad escape in a string".into()))?);
            rest = &escaped[2..];
        }
    }
    bytes.extend(rest.bytes());
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::Token::{Global, Local, Metadata, Punctuation, Word};
    use super::*;

    #[test]
    fn quoted_names_may_hold_punctuation_and_comments_are_dropped() {
        let tokens = tokenize(r#"%"a; b" = call @f, -1.5e+10 !7 ; note"#).unwrap();
        let (equals, comma) = (Punctuation('='), Punctuation(','));
        let number = Word("-1.5e+10");
        assert_eq!(
            tokens,
            [Local("a; b"), equals, Word("call"), Global("f"), comma, number, Metadata("7")]
        );
    }

    #[test]
    fn escapes_become_bytes() {
        assert_eq!(unescape(r"a\00\\\FFz").unwrap(), b"a\0\\\xffz");
        assert!(unescape(r"\F").is_err());
    }
}
