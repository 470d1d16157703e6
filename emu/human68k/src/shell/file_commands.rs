//! `DEL`, `REN`, `TYPE` and `DIR`, with the switches and the questions that COMMAND.X 3.00 has.

use super::arguments::{self, Arguments, expand};
use super::copy;
use super::problem::{Attempt, Naming, Problem};
use super::steps::{self, Action, Step};
use crate::drives::{Attributes, Entry};
use crate::kernel::prelude::*;
use crate::storage::{self, has_wildcards};

/// How many names `DIR /W` puts on a line.
const WIDE_COLUMNS: usize = 4;
const NAME_WIDTH: usize = 22;

pub(super) fn for_each_name(
    cx: &mut Context,
    text: &[u8],
    mut action: impl FnMut(&mut Context, &[u8]) -> Outcome<()>,
) -> Attempt<()> {
    Arguments::parse(text, "")?.names()?.iter().try_for_each(|name| action(cx, name).naming(name))
}

/// A wildcard or a directory asks once, unless `/Y` says yes; with `/Q`, once for each file.
pub(super) fn delete(cx: &mut Context, text: &[u8]) -> Attempt<Vec<Step>> {
    let arguments = Arguments::parse(text, "QY")?;
    if arguments.has(b'Q') && arguments.has(b'Y') {
        return Err(Problem::usage("/Q or /Y, and not both"));
    }
    let mut steps = Vec::new();
    for name in arguments.names()? {
        let pattern = arguments::into_pattern(cx, name);
        let names = expand(cx, &pattern, Attributes::ARCHIVE)?.into_iter().map(|(name, _)| name);
        if !has_wildcards(&pattern) || arguments.has(b'Y') {
            steps.push(Step::new(names.map(Action::Delete)));
        } else if arguments.has(b'Q') {
            let ask =
                |name: Vec<u8>| Step::new([Action::Delete(name.clone())]).asking("Delete", &name);
            steps.extend(names.map(ask));
        } else {
            let storage::Name { directory, file, .. } = storage::Name::parse(cx, &pattern)?;
            let step = Step::new(names.map(Action::Delete))
                .asking("Delete", &directory.join(&file).to_bytes());
            // A build that nobody watches may clear `*.o` away, but never a whole directory.
            let is_selective = file.iter().any(|byte| !b"*?.".contains(byte));
            steps.push(if is_selective { step.presuming_yes() } else { step });
        }
    }
    Ok(steps)
}

/// A new name without a directory stays in that of the old one.
pub(super) fn rename(cx: &mut Context, text: &[u8]) -> Attempt<Vec<Step>> {
    let arguments = Arguments::parse(text, "Q")?;
    let names = arguments.names()?;
    let [old, new] = &names[..] else { return Err(Problem::usage("REN old new")) };
    let new = match storage::split_directory(new) {
        ([], _) => &[storage::split_directory(old).0, new].concat(),
        _ => new,
    };
    let is_pattern = has_wildcards(old);
    let olds = if is_pattern {
        expand(cx, old, Attributes::ARCHIVE)?.into_iter().map(|(name, _)| name).collect()
    } else {
        storage::hint_at_alias(cx, old);
        vec![old.clone()]
    };
    let step = |old: Vec<u8>| {
        let new = arguments::fill_wildcards(cx, new, storage::split_directory(&old).1)?;
        let step = Step::new([Action::Rename { old: old.clone(), new }]);
        Ok(if is_pattern && arguments.has(b'Q') { step.asking("Rename", &old) } else { step })
    };
    olds.into_iter().map(step).collect()
}

pub(super) fn type_out(cx: &mut Context, text: &[u8]) -> Attempt<Vec<Step>> {
    let arguments = Arguments::parse(text, "P")?;
    let mut names = Vec::new();
    for name in arguments.names()? {
        names.extend(copy::files_or_nul(cx, &name)?.into_iter().map(|(name, _)| name));
    }
    if !arguments.has(b'P') {
        return Ok(vec![Step::new(names.into_iter().map(Action::Type))]);
    }
    let mut pages = Vec::new();
    for name in names {
        pages.extend(Step::pages(&steps::read_text(cx, &name)?));
    }
    Ok(pages)
}

/// In the order of names (`/N`), lengths (`/L`) or times (`/T`), which `/R` reverses.
pub(super) fn list(cx: &mut Context, text: &[u8]) -> Attempt<Vec<Step>> {
    let arguments = Arguments::parse(text, "LNPRTW")?;
    let mut entries = Vec::new();
    for name in arguments.names().unwrap_or_else(|_| vec![b".".to_vec()]) {
        let pattern = arguments::into_pattern(cx, name);
        let found = expand(cx, &pattern, Attributes::ARCHIVE | Attributes::DIRECTORY)?;
        entries.extend(found.into_iter().map(|(_, entry)| entry));
    }
    if arguments.has(b'L') {
        entries.sort_by_key(|entry| entry.metadata.size);
    } else if arguments.has(b'T') {
        entries.sort_by_key(|entry| entry.metadata.modified);
    }
    if arguments.has(b'R') {
        entries.reverse();
    }
    let lines: Vec<_> = if arguments.has(b'W') {
        entries.chunks(WIDE_COLUMNS).map(wide_line).collect()
    } else {
        entries.iter().map(long_line).collect()
    };
    Ok(if arguments.has(b'P') {
        Step::pages(&lines.concat())
    } else {
        vec![Step::new(lines.into_iter().map(Action::Print))]
    })
}

fn padded_name(entry: &Entry) -> Vec<u8> {
    let mut name = entry.name.clone();
    name.resize(NAME_WIDTH, b' ');
    name
}

fn wide_line(entries: &[Entry]) -> Vec<u8> {
    let names = entries.iter().map(padded_name).collect::<Vec<_>>().join(&b' ');
    [names.trim_ascii_end(), b"\r\n"].concat()
}

fn long_line(entry: &Entry) -> Vec<u8> {
    let metadata = entry.metadata;
    let size =
        if metadata.attributes.is_directory() { "<dir>".into() } else { metadata.size.to_string() };
    let modified = metadata.modified.date_time().unwrap_or_default();
    [padded_name(entry), format!(" {size:>10}  {modified}\r\n").into_bytes()].concat()
}
