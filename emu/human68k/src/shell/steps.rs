//! The work of a file command, in steps between which it can wait for the user.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use x68kit_formats::sjis;
use x68kit_iocs::call::END_OF_TEXT;

use super::copy::{self, FileCopy};
use super::problem::{Attempt, Naming, Problem};
use crate::io::{STDOUT, prompt, transfer};
use crate::kernel::prelude::*;
use crate::storage::files;

/// How many lines `/P` shows between two keys.
const PAGE_LINES: usize = 30;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Action {
    Copy(FileCopy),
    Delete(Vec<u8>),
    Rename {
        old: Vec<u8>,
        new: Vec<u8>,
    },
    Print(Vec<u8>),
    /// Prints a file.
    Type(Vec<u8>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Prompt {
    /// Any key goes on.
    Key,
    YesOrNo {
        question: Vec<u8>,
        /// Whether the step is taken when nobody is there to answer.
        is_presumed: bool,
    },
}

/// Actions, and what the user is asked before them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Step {
    prompt: Option<Prompt>,
    actions: Vec<Action>,
}

impl Step {
    pub(super) fn new(actions: impl IntoIterator<Item = Action>) -> Self {
        Self { prompt: None, actions: actions.into_iter().collect() }
    }

    /// The same, but only after a yes.
    pub(super) fn asking(self, verb: &str, name: &[u8]) -> Self {
        let question = [verb.as_bytes(), b" ", name, b"?"].concat();
        Self { prompt: Some(Prompt::YesOrNo { question, is_presumed: false }), ..self }
    }

    /// The same, but a question that nobody answers counts as a yes.
    pub(super) fn presuming_yes(mut self) -> Self {
        if let Some(Prompt::YesOrNo { is_presumed, .. }) = &mut self.prompt {
            *is_presumed = true;
        }
        self
    }

    /// Prints `text` a screenful at a time.
    pub(super) fn pages(text: &[u8]) -> Vec<Self> {
        let lines: Vec<_> = text.split_inclusive(|&byte| byte == b'\n').collect();
        let page = |(number, lines): (usize, &[&[u8]])| Self {
            prompt: (number > 0).then_some(Prompt::Key),
            actions: vec![Action::Print(lines.concat())],
        };
        lines.chunks(PAGE_LINES).enumerate().map(page).collect()
    }
}

/// What is left of the running command.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Steps(VecDeque<Step>);

impl Steps {
    /// Takes steps up to the next prompt, and shows that. Gives what is then left.
    pub(super) fn run(cx: &mut Context, steps: impl Into<VecDeque<Step>>) -> Attempt<Self> {
        let mut steps = steps.into();
        while let Some(step) = steps.pop_front_if(|step| step.prompt.is_none()) {
            step.actions.iter().try_for_each(|action| action.run(cx))?;
        }
        if let Some(Step { prompt: Some(Prompt::YesOrNo { question, .. }), .. }) = steps.front() {
            prompt::ask(cx, question)?;
        }
        Ok(Self(steps))
    }

    pub(super) fn is_done(&self) -> bool {
        self.0.is_empty()
    }

    /// Waits for the answer to the prompt, and goes on. Nothing changes while it has to wait.
    pub(super) fn resume(&mut self, cx: &mut Context) -> Attempt<()> {
        let answer = match self.0.front().and_then(|step| step.prompt.as_ref()) {
            None => Ok(true),
            Some(Prompt::Key) => prompt::wait_for_key(cx).map(|()| Ok(true))?,
            Some(Prompt::YesOrNo { question, is_presumed }) => {
                let answer = prompt::yes_or_no(cx)?.or(is_presumed.then_some(true));
                answer.ok_or_else(|| unanswered(question))
            }
        };
        let mut steps = std::mem::take(&mut self.0);
        match (answer?, steps.front_mut()) {
            (true, Some(step)) => step.prompt = None,
            _ => drop(steps.pop_front()),
        }
        *self = Self::run(cx, steps)?;
        Ok(())
    }
}

fn unanswered(question: &[u8]) -> Problem {
    let question = sjis::decode(question);
    Problem::new(format!("stdin has no Y or N for \"{question}\" (DEL /Y does not ask)"))
}

impl Action {
    fn run(&self, cx: &mut Context) -> Attempt<()> {
        match self {
            Self::Copy(copy) => copy.run(cx),
            Self::Delete(name) => files::delete_file(cx, name).naming(name),
            Self::Rename { old, new } => files::rename_file(cx, old, new).naming(old),
            Self::Print(text) => print(cx, text),
            Self::Type(name) => {
                let text = read_text(cx, name)?;
                print(cx, &text)
            }
        }
    }
}

/// A file up to the `$1A` that ends its text.
pub(super) fn read_text(cx: &mut Context, name: &[u8]) -> Attempt<Vec<u8>> {
    let mut bytes = copy::read(cx, name)?;
    bytes.truncate(bytes.iter().position(|&byte| byte == END_OF_TEXT).unwrap_or(bytes.len()));
    Ok(bytes)
}

pub(super) fn print(cx: &mut Context, text: &[u8]) -> Attempt<()> {
    transfer::write_bytes(cx, STDOUT, text).map(drop).naming(b"standard output")
}
