//! A position in one statement's tokens, with the steps that every parser takes.

use std::collections::HashMap;
use std::str::FromStr;

use super::lexer::{Token, tokenize};
use super::{LocalId, Module};
use crate::error::{Problem, Translated};

/// Types and constants nest no deeper than this, which bounds the parsers' recursion.
const MAX_NESTING: u32 = 100;

pub(super) struct Cursor<'m, 'a> {
    pub(super) module: &'m Module<'a>,
    tokens: Vec<Token<'a>>,
    position: usize,
    nesting: u32,
    /// Values and blocks are numbered on first sight, since a use may precede its definition.
    locals: HashMap<&'a str, usize>,
    pub(super) blocks: HashMap<String, usize>,
}

impl<'m, 'a> Cursor<'m, 'a> {
    pub(super) fn new(module: &'m Module<'a>, text: &'a str) -> Translated<Self> {
        let (locals, blocks) = Default::default();
        Ok(Self { module, tokens: tokenize(text)?, position: 0, nesting: 0, locals, blocks })
    }

    /// Goes on to another statement of the same function.
    pub(super) fn restart(&mut self, text: &'a str) -> Translated<()> {
        self.tokens = tokenize(text)?;
        self.position = 0;
        Ok(())
    }

    /// Parses other text, such as a named type's definition, one level further in.
    pub(super) fn detour(&self, text: &'a str) -> Translated<Self> {
        Ok(Self { nesting: self.nesting, ..Self::new(self.module, text)? })
    }

    pub(super) fn nested<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Translated<T>,
    ) -> Translated<T> {
        if self.nesting == MAX_NESTING {
            return Err(Problem::Unsupported(format!("nesting deeper than {MAX_NESTING}")));
        }
        self.nesting += 1;
        let result = parse(self);
        self.nesting -= 1;
        result
    }

    pub(super) fn local(&mut self, name: &'a str) -> LocalId {
        let next = self.locals.len();
        LocalId(*self.locals.entry(name).or_insert(next))
    }

    pub(super) fn peek(&self) -> Token<'a> {
        self.peek_at(0)
    }

    pub(super) fn peek_at(&self, distance: usize) -> Token<'a> {
        self.tokens.get(self.position + distance).copied().unwrap_or(Token::End)
    }

    pub(super) fn advance(&mut self) -> Token<'a> {
        let token = self.peek();
        self.position += 1;
        token
    }

    fn eat_token(&mut self, token: Token) -> bool {
        let found = self.peek() == token;
        self.position += usize::from(found);
        found
    }

    pub(super) fn eat(&mut self, punctuation: char) -> bool {
        self.eat_token(Token::Punctuation(punctuation))
    }

    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        self.eat_token(Token::Word(word))
    }

    pub(super) fn expect(&mut self, punctuation: char) -> Translated<()> {
        if self.eat(punctuation) { Ok(()) } else { Err(self.expected(&format!("`{punctuation}`"))) }
    }

    pub(super) fn expect_word(&mut self, word: &str) -> Translated<()> {
        if self.eat_word(word) { Ok(()) } else { Err(self.expected(&format!("`{word}`"))) }
    }

    pub(super) fn word(&mut self) -> Translated<&'a str> {
        let Token::Word(word) = self.peek() else { return Err(self.expected("a word")) };
        self.advance();
        Ok(word)
    }

    pub(super) fn number<T: FromStr>(&mut self) -> Translated<T> {
        let word = self.word()?;
        word.parse().map_err(|_| Problem::Unsupported(format!("the number {word}")))
    }

    pub(super) fn expected(&self, what: &str) -> Problem {
        Problem::Malformed(format!("expected {what}, found {:?}", self.peek()))
    }

    /// Items between commas, up to and including `close`.
    pub(super) fn list<T>(
        &mut self,
        close: char,
        mut item: impl FnMut(&mut Self) -> Translated<T>,
    ) -> Translated<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() {
                self.expect(',')?;
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Skips a group in parentheses, if one starts here.
    pub(super) fn skip_parentheses(&mut self) -> Translated<()> {
        let mut depth = u32::from(self.eat('('));
        while depth > 0 {
            match self.advance() {
                Token::Punctuation('(') => depth += 1,
                Token::Punctuation(')') => depth -= 1,
                Token::End => return Err(self.expected("`)`")),
                _ => {}
            }
        }
        Ok(())
    }

    /// The token after `key` in the rest of the statement.
    pub(super) fn following(&self, key: Token) -> Option<Token<'a>> {
        self.rest().windows(2).find(|pair| pair[0] == key).map(|pair| pair[1])
    }

    pub(super) fn rest(&self) -> &[Token<'a>] {
        self.tokens.get(self.position..).unwrap_or_default()
    }

    /// The number in a trailing `!key !123`.
    pub(super) fn attachment(&self, key: &str) -> Option<u32> {
        match self.following(Token::Metadata(key))? {
            Token::Metadata(number) => number.parse().ok(),
            _ => None,
        }
    }

    /// The number in a trailing `align 2`.
    pub(super) fn alignment(&self) -> Option<u32> {
        match self.following(Token::Word("align"))? {
            Token::Word(number) => number.parse().ok().filter(|n: &u32| n.is_power_of_two()),
            _ => None,
        }
    }
}
