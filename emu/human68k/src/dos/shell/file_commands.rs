//! The shell's commands for files. None asks a question, and switches such as `/Y` are ignored.

use x68kit_formats::sjis;

use super::builtins::{print, print_line};
use super::problem::{Attempt, Naming, Problem};
use super::{redirection, syntax};
use crate::call::prelude::*;
use crate::dos::io::{control, handles, transfer};
use crate::dos::storage::{self, Name, files, search};
use crate::drives::{Attributes, Entry, FileError};
use crate::stdio::END_OF_TEXT;

/// The file names among a command's arguments.
fn names(text: &[u8]) -> Vec<Vec<u8>> {
    let is_switch =
        |word: &&[u8]| matches!(word, [b'/' | b'-', letter] if letter.is_ascii_alphabetic());
    syntax::words(text).filter(|word| !is_switch(word)).map(syntax::unquoted).collect()
}

/// The entries that a name with or without wildcards stands for, of which there is at least one.
/// Each comes with a name that has the same directory part.
pub(super) fn expand(
    cx: &mut Context,
    word: &[u8],
    mask: Attributes,
) -> Attempt<Vec<(Vec<u8>, Entry)>> {
    let word = syntax::unquoted(word);
    let name = Name::parse(cx, &word).naming(&word)?;
    let mut entries = search::matching(cx, &name, mask).naming(&word)?;
    entries.retain(|entry| !matches!(&entry.name[..], b"." | b".."));
    if entries.is_empty() {
        return Err(FileError::FileNotFound).naming(&word);
    }
    let directory = directory_part(&word);
    Ok(entries.into_iter().map(|entry| ([directory, &entry.name].concat(), entry)).collect())
}

fn directory_part(name: &[u8]) -> &[u8] {
    let characters: Vec<_> = sjis::characters(name).collect();
    let file =
        characters.iter().rev().take_while(|character| !matches!(character, [b'\\' | b'/' | b':']));
    &name[..name.len() - file.map(|character| character.len()).sum::<usize>()]
}

fn is_directory(cx: &mut Context, name: &[u8]) -> bool {
    let path = Name::parse(cx, name).ok().and_then(|name| name.into_path().ok());
    path.and_then(|path| storage::entry(cx, &path).ok())
        .is_some_and(|it| it.metadata.attributes.is_directory())
}

fn read(cx: &mut Context, name: &[u8]) -> Attempt<Vec<u8>> {
    let path = Name::parse(cx, name).naming(name)?.into_path().naming(name)?;
    storage::read_whole(cx, &path).map_err(Failure::from).naming(name)
}

pub(super) fn for_each_name(
    cx: &mut Context,
    text: &[u8],
    mut action: impl FnMut(&mut Context, &[u8]) -> Outcome<()>,
) -> Attempt<()> {
    let names = names(text);
    if names.is_empty() {
        return Err(Problem::usage("a name"));
    }
    names.iter().try_for_each(|name| action(cx, name).naming(name))
}

/// The files that all of a command's arguments stand for.
fn all_files(cx: &mut Context, words: &[Vec<u8>]) -> Attempt<Vec<(Vec<u8>, Entry)>> {
    if words.is_empty() {
        return Err(Problem::usage("a file name"));
    }
    let lists: Attempt<Vec<_>> =
        words.iter().map(|word| expand(cx, word, Attributes::ARCHIVE)).collect();
    Ok(lists?.concat())
}

pub(super) fn delete(cx: &mut Context, text: &[u8]) -> Attempt<()> {
    let found = all_files(cx, &names(text))?;
    found.iter().try_for_each(|(name, _)| files::delete_file(cx, name).naming(name))
}

pub(super) fn type_out(cx: &mut Context, text: &[u8]) -> Attempt<()> {
    for (name, _) in all_files(cx, &names(text))? {
        let bytes = read(cx, &name)?;
        print(cx, bytes.split(|&byte| byte == END_OF_TEXT).next().unwrap_or_default())?;
    }
    Ok(())
}

pub(super) fn rename(cx: &mut Context, text: &[u8]) -> Attempt<()> {
    let [old, new] = &names(text)[..] else { return Err(Problem::usage("REN old new")) };
    let new =
        if directory_part(new).is_empty() { &[directory_part(old), new].concat() } else { new };
    files::rename_file(cx, old, new).naming(old)
}

/// `COPY source [target]`, where several sources, by wildcards or `+`, need a directory or are joined.
pub(super) fn copy(cx: &mut Context, text: &[u8]) -> Attempt<()> {
    let (sources, target) = match &names(text)[..] {
        [sources] => (sources.clone(), b".".to_vec()),
        [sources, target] => (sources.clone(), target.clone()),
        _ => return Err(Problem::usage("COPY source[+source] [target]")),
    };
    let words: Vec<_> = sources.split(|&byte| byte == b'+').map(<[u8]>::to_vec).collect();
    let sources = all_files(cx, &words)?;
    if !is_directory(cx, &target) {
        return join_into(cx, &sources, &target);
    }
    let directory = Name::parse(cx, &target)?.into_path().naming(&target)?;
    sources
        .chunks(1)
        .try_for_each(|source| join_into(cx, source, &directory.join(&source[0].1.name).to_bytes()))
}

/// Reads before it creates, so that a target that is also a source loses nothing.
fn join_into(cx: &mut Context, sources: &[(Vec<u8>, Entry)], target: &[u8]) -> Attempt<()> {
    let size: u64 = sources.iter().map(|(_, entry)| u64::from(entry.metadata.size)).sum();
    if size > storage::WHOLE_FILE_LIMIT.into() {
        return Err(Problem::new(format!(
            "COPY takes at most {} MB",
            storage::WHOLE_FILE_LIMIT >> 20
        )));
    }
    let contents: Attempt<Vec<_>> = sources.iter().map(|(name, _)| read(cx, name)).collect();
    let contents = contents?;
    let handle = redirection::create(cx, target).naming(target)?;
    let mut written =
        contents.iter().try_for_each(|bytes| transfer::write_bytes(cx, handle, bytes).map(drop));
    if let [(_, only)] = sources {
        written = written.and(control::filedate(cx, handle, only.metadata.modified.0).map(drop));
    }
    written.and(handles::close(cx, handle).map(drop)).naming(target)
}

pub(super) fn list(cx: &mut Context, text: &[u8]) -> Attempt<()> {
    let mut pattern = names(text).pop().unwrap_or(b".".to_vec());
    if is_directory(cx, &pattern) {
        pattern = Name::parse(cx, &pattern)?.into_path().naming(&pattern)?.join(b"*.*").to_bytes();
    }
    for (_, Entry { mut name, metadata }) in
        expand(cx, &pattern, Attributes::ARCHIVE | Attributes::DIRECTORY)?
    {
        let size = if metadata.attributes.is_directory() {
            "<dir>".to_owned()
        } else {
            metadata.size.to_string()
        };
        let modified = metadata.modified.date_time().unwrap_or_default();
        name.resize(22, b' ');
        print_line(cx, &[&name, format!(" {size:>10}  {modified}").as_bytes()].concat())?;
    }
    Ok(())
}
