//! The switches and file names of the shell's own commands.

use x68kit_formats::sjis;

use super::problem::{Attempt, Naming, Problem};
use super::syntax;
use crate::drives::{Attributes, Entry, FileError};
use crate::kernel::prelude::*;
use crate::storage::{self, Name, search};

/// What follows a command's name.
pub(super) struct Arguments<'a> {
    /// Upper-cased letters.
    switches: Vec<u8>,
    /// The other words, with their quotes.
    pub words: Vec<&'a [u8]>,
}

impl<'a> Arguments<'a> {
    /// Refuses every switch but the letters of `known`. Switches may be joined: `/L/R`, `/LR`.
    pub(super) fn parse(text: &'a [u8], known: &str) -> Attempt<Self> {
        let is_known = |letter: &u8| known.as_bytes().contains(&letter.to_ascii_uppercase());
        let is_switch = |word: &&[u8]| {
            word.chunks(2).all(|it| matches!(it, [b'/' | b'-', _]))
                || matches!(word, [b'/' | b'-', first, rest @ ..]
                    if is_known(first) && rest.iter().all(is_known))
        };
        let (switches, words): (Vec<_>, _) = syntax::words(text).partition(is_switch);
        let letters = switches.iter().flat_map(|word| word[1..].split(|it| b"/-".contains(it)));
        let switches = letters.collect::<Vec<_>>().concat().to_ascii_uppercase();
        let Some(&unknown) = switches.iter().find(|letter| !is_known(letter)) else {
            return Ok(Self { switches, words });
        };
        let known: Vec<_> = known.chars().map(|letter| format!("/{letter}")).collect();
        let known = if known.is_empty() { "none".to_owned() } else { known.join(" ") };
        Err(Problem::about(
            &[b'/', unknown],
            format!("no such switch; this command has {known}"),
            1,
        ))
    }

    pub(super) fn has(&self, switch: u8) -> bool {
        self.switches.contains(&switch)
    }

    /// The words as file names, of which there must be one at least.
    pub(super) fn names(&self) -> Attempt<Vec<Vec<u8>>> {
        if self.words.is_empty() {
            return Err(Problem::usage("a name"));
        }
        Ok(self.words.iter().copied().map(syntax::unquoted).collect())
    }
}

/// The entries that a name with or without wildcards stands for, of which there is at least one.
/// Each comes with a name that has the same directory part.
pub(super) fn expand(
    cx: &mut Context,
    word: &[u8],
    mask: Attributes,
) -> Attempt<Vec<(Vec<u8>, Entry)>> {
    let word = syntax::unquoted(word);
    let found = Name::parse(cx, &word).and_then(|name| search::matching(cx, &name, mask));
    let mut entries = found.inspect_err(|_| storage::hint_at_alias(cx, &word)).naming(&word)?;
    entries.retain(|entry| !search::is_link(entry));
    if entries.is_empty() {
        return Err(FileError::FileNotFound).naming(&word);
    }
    let (directory, _) = storage::split_directory(&word);
    Ok(entries.into_iter().map(|entry| ([directory, &entry.name].concat(), entry)).collect())
}

/// A directory stands for all its files.
pub(super) fn into_pattern(cx: &mut Context, name: Vec<u8>) -> Vec<u8> {
    if !is_directory(cx, &name) {
        return name;
    }
    let ends_in_separator = matches!(sjis::characters(&name).last(), Some([b'\\' | b'/' | b':']));
    [&name[..], if ends_in_separator { b"*.*" } else { br"\*.*" }].concat()
}

pub(super) fn is_directory(cx: &mut Context, name: &[u8]) -> bool {
    let path = Name::parse(cx, name).ok().and_then(|name| name.into_path().ok());
    path.and_then(|path| storage::entry(cx, &path).ok())
        .is_some_and(|it| it.metadata.attributes.is_directory())
}

/// `target`, with each wildcard replaced by what `name` has in that place.
pub(super) fn fill_wildcards(cx: &mut Context, target: &[u8], name: &[u8]) -> Attempt<Vec<u8>> {
    let pattern = Name::parse(cx, target).naming(target)?.file;
    let (directory, _) = storage::split_directory(target);
    Ok([directory, &storage::PaddedName::new(&pattern).fill_from(name)].concat())
}
