//! `COPY`.

use serde::{Deserialize, Serialize};
use x68kit_formats::sjis;

use super::arguments::{self, Arguments};
use super::problem::{Attempt, Naming, Problem};
use super::redirection::{self, device};
use super::steps::{Action, Step};
use super::syntax;
use crate::drives::{Attributes, Entry};
use crate::error::WHOLE_FILE_LIMIT;
use crate::handles;
use crate::io::{control, transfer};
use crate::kernel::prelude::*;
use crate::state::channel::Device;
use crate::storage::{self, Name, has_wildcards};

const FORM: &str = "COPY source[+source] [target]";

/// The making of one file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct FileCopy {
    sources: Vec<(Vec<u8>, Entry)>,
    target: Vec<u8>,
}

/// Sources that `+` joins make one file. So do those of a wildcard, if the target is one file.
///
/// COMMAND.X copies every byte with or without `/B`, and `/V` is met by the host's own checks.
pub(super) fn plan(cx: &mut Context, text: &[u8]) -> Attempt<Vec<Step>> {
    let arguments = Arguments::parse(text, "BQV")?;
    let (parts, mut target) = match arguments.words[..] {
        [sources] => (syntax::split(sources, b'+'), b".".to_vec()),
        [sources, target] => (syntax::split(sources, b'+'), syntax::unquoted(target)),
        _ => return Err(Problem::usage(FORM)),
    };
    if parts.iter().any(|part| part.is_empty()) {
        return Err(Problem::usage(FORM));
    }
    target = arguments::into_pattern(cx, target);
    let is_joined = parts.len() > 1 || !has_wildcards(&target);

    let mut sources = Vec::new();
    let mut asks = false;
    for part in parts {
        let pattern = arguments::into_pattern(cx, syntax::unquoted(part));
        asks |= arguments.has(b'Q') && has_wildcards(&pattern);
        sources.extend(files_or_nul(cx, &pattern)?);
    }
    if is_joined && asks {
        return Err(Problem::new("/Q cannot choose among files that are to be joined"));
    }
    let groups = sources.chunks(if is_joined { usize::MAX } else { 1 });
    let step = |sources: &[(Vec<u8>, Entry)]| {
        let (name, first) = &sources[0];
        let target = arguments::fill_wildcards(cx, &target, &first.name)?;
        let step = Step::new([Action::Copy(FileCopy { sources: sources.to_vec(), target })]);
        Ok(if asks { step.asking("Copy", name) } else { step })
    };
    groups.map(step).collect()
}

/// What `COPY` and `TYPE` read. NUL is an empty file.
pub(super) fn files_or_nul(cx: &mut Context, name: &[u8]) -> Attempt<Vec<(Vec<u8>, Entry)>> {
    match device(cx, name)? {
        None => arguments::expand(cx, name, Attributes::ARCHIVE),
        Some(Device::Null) => {
            let metadata = crate::drives::Metadata::default();
            Ok(vec![(name.to_vec(), Entry { name: b"NUL".to_vec(), metadata })])
        }
        Some(_) => Err(Problem::about(name, "of the devices, only NUL can be read here", 1)),
    }
}

/// The contents of one item of [`files_or_nul`].
pub(super) fn read(cx: &mut Context, name: &[u8]) -> Attempt<Vec<u8>> {
    if device(cx, name)?.is_some() {
        return Ok(Vec::new());
    }
    let path = Name::parse(cx, name).naming(name)?.into_path().naming(name)?;
    storage::read_whole(cx, &path).map_err(Failure::from).naming(name)
}

impl FileCopy {
    /// Reads before it creates, so that a target that is a source under another name loses nothing.
    pub(super) fn run(&self, cx: &mut Context) -> Attempt<()> {
        let Self { sources, target } = self;
        self.check(cx)?;
        let contents: Attempt<Vec<_>> = sources.iter().map(|(name, _)| read(cx, name)).collect();
        let contents = contents?;
        let handle = redirection::create(cx, target).naming(target)?;
        let mut written = (contents.iter())
            .try_for_each(|bytes| transfer::write_bytes(cx, handle, bytes).map(drop));
        if let [(_, only)] = &sources[..] {
            written =
                written.and(control::filedate(cx, handle, only.metadata.modified.0).map(drop));
        }
        written.and(handles::close(cx, handle).map(drop)).naming(target)
    }

    fn check(&self, cx: &mut Context) -> Attempt<()> {
        let size: u64 = self.sources.iter().map(|(_, entry)| u64::from(entry.metadata.size)).sum();
        if size > WHOLE_FILE_LIMIT.into() {
            let limit = WHOLE_FILE_LIMIT >> 20;
            return Err(Problem::new(format!("COPY takes at most {limit} MB")));
        }
        let mut place = |name: &[u8]| -> Attempt<Vec<u8>> {
            let path = Name::parse(cx, name).naming(name)?.into_path().naming(name)?;
            Ok(storage::locate(cx, &path).to_bytes())
        };
        let target = place(&self.target)?;
        for (name, _) in &self.sources {
            if sjis::eq_ignore_case(&place(name)?, &target) {
                return Err(Problem::about(name, "it is both a source and the target", 1));
            }
        }
        Ok(())
    }
}
