//! Runs batch files a command at a time, so that the machine's limits hold between any two.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use x68kit_formats::sjis;

use super::flow::{self, Loop};
use super::problem::{Attempt, Naming, Problem};
use super::redirection::Redirected;
use super::script::{LINE_LIMIT, Script};
use super::steps::{Step, Steps};
use super::syntax::{self, Command};
use super::{builtins, launch};
use crate::io::{STDOUT, prompt, transfer};
use crate::kernel::prelude::*;
use crate::process::environment::Environment;
use crate::process::exit;
use crate::{handles, storage};

const CYCLES_PER_STEP: u64 = 10_000;
const CYCLES_PER_BYTE: u64 = 20;
/// The status after Ctrl-C, as a Unix shell has it.
const INTERRUPTED: u16 = 130;

/// The status that stands for a process's exit code.
pub(crate) fn shell_status(code: u16) -> u16 {
    if code == exit::INTERRUPTED { INTERRUPTED } else { code }
}

/// A batch file that is running.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Frame {
    pub script: Script,
    /// What is left of the current line.
    pub commands: VecDeque<Command>,
    pub repetition: Option<Loop>,
    /// What the last command has written for the next to read.
    pipe: Option<u16>,
    /// The redirections of the whole file.
    redirected: Redirected,
}

/// What a shell has handed the CPU to, and comes back from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Awaited {
    #[default]
    Nothing,
    Program,
    Key,
}

/// The state of one shell process.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shell {
    pub(super) process: Address,
    /// The top of the stack that it lends to programs.
    pub(super) stack: Address,
    pub(super) frames: Vec<Frame>,
    pub(super) awaited: Awaited,
    /// The exit code of the last program, or the status of a command that has failed since.
    pub(super) status: u16,
    pub(super) echoes: bool,
    /// The redirections of the current command.
    redirected: Redirected,
    /// What the current command has yet to do, once the user has answered it.
    #[serde(default)]
    steps: Steps,
}

impl Frame {
    /// Drops what is left of the current line, or of this round of its `FOR`.
    fn skip_commands(&mut self, cx: &mut Context) -> Outcome<()> {
        self.commands.clear();
        self.pipe.take().map_or(Ok(()), |unread| handles::close(cx, unread).map(drop))
    }
}

impl Shell {
    pub(super) fn new(process: Address, stack: Address) -> Self {
        Self { process, stack, ..Self::default() }
    }

    pub(super) fn frame(&mut self) -> Attempt<&mut Frame> {
        self.frames.last_mut().ok_or(Problem::new("no batch file is running"))
    }

    /// Makes a batch file the next thing to run. The one that starts it goes on afterwards.
    pub(super) fn push(&mut self, script: Script) {
        let mut frame = Frame { script, ..Frame::default() };
        frame.redirected.absorb(&mut self.redirected);
        self.frames.push(frame);
    }

    /// Ends the running batch file in favour of another, but for the rest of its current line.
    pub(super) fn hand_over(&mut self) {
        let Some(frame) = self.frames.last_mut() else { return };
        frame.script.skip_to_end();
        frame.repetition = None;
        if let Some(mut ended) = self.frames.pop_if(|frame| frame.commands.is_empty()) {
            ended.redirected.absorb(&mut self.redirected);
            self.redirected = ended.redirected;
        }
    }

    /// Does the next piece of work, and tells whether there was any.
    pub(super) fn advance(&mut self, cx: &mut Context) -> Outcome<bool> {
        if !self.steps.is_done() {
            let resumed = self.steps.resume(cx);
            return self.report(cx, resumed).map(|()| true);
        }
        match self.awaited {
            Awaited::Nothing => {}
            Awaited::Program => self.status = shell_status(cx.guest.cpu.d(0) as u16),
            Awaited::Key => prompt::wait_for_key(cx)?,
        }
        if std::mem::take(&mut self.awaited) == Awaited::Program && self.status == INTERRUPTED {
            self.abandon();
        }
        self.redirected.undo(cx);
        if self.frames.is_empty() {
            return Ok(false);
        }
        cx.charge(CYCLES_PER_STEP);
        cx.guest.cpu.set_usp(self.stack.0);
        let worked = self.work(cx);
        self.report(cx, worked).map(|()| true)
    }

    /// Plans a file command, and carries it out as far as it can go without the user.
    pub(super) fn run_steps(
        &mut self,
        cx: &mut Context,
        plan: fn(&mut Context, &[u8]) -> Attempt<Vec<Step>>,
        arguments: &[u8],
    ) -> Attempt<()> {
        let steps = plan(cx, arguments)?;
        self.steps = Steps::run(cx, steps)?;
        Ok(())
    }

    /// Tells the user of a command that has failed.
    fn report(&mut self, cx: &mut Context, attempt: Attempt<()>) -> Outcome<()> {
        match attempt {
            Ok(()) => {}
            Err(Problem::Fatal(failure)) => return Err(failure),
            Err(Problem::Failed { message, status }) => {
                let place = self.frames.last().map(|frame| frame.script.place());
                cx.host.notice(&format!("{}: {message}", place.unwrap_or_default()));
                self.status = status;
            }
        }
        Ok(())
    }

    /// Skips all that is left to run.
    pub(super) fn abandon(&mut self) {
        for frame in &mut self.frames {
            frame.script.skip_to_end();
            (frame.commands, frame.repetition) = (VecDeque::new(), None);
        }
    }

    fn work(&mut self, cx: &mut Context) -> Attempt<()> {
        let frame = self.frame()?;
        if frame.commands.is_empty() {
            flow::next_repetition(cx, frame)?;
        }
        if let Some(command) = frame.commands.pop_front() {
            return self.execute(cx, &command);
        }
        frame.skip_commands(cx)?;
        if let Some(line) = frame.script.next_line().map(<[u8]>::to_vec) {
            return self.read_line(cx, &line);
        }
        frame.redirected.undo(cx);
        self.frames.pop();
        Ok(())
    }

    fn read_line(&mut self, cx: &mut Context, line: &[u8]) -> Attempt<()> {
        cx.charge(CYCLES_PER_BYTE * line.len() as u64);
        let is_echoed = self.echoes && !line.starts_with(b"@");
        let line = line.strip_prefix(b"@").unwrap_or(line);
        if matches!(line, [] | [b':', ..]) {
            return Ok(());
        }
        let frame = self.frame()?;
        let line = frame.script.expand(line, &Environment::read(cx, Address(0))?);
        let line =
            line.ok_or(Problem::new(format!("the line is longer than {LINE_LIMIT} bytes")))?;
        if is_echoed {
            let prompt = [storage::current_drive(cx)?.letter(), b'>'];
            transfer::write_bytes(cx, STDOUT, &[&prompt, &line[..], b"\r\n"].concat())?;
        }
        if !is_remark(&line) {
            let commands = syntax::commands(&line);
            frame.script.check_encoding(cx, only_shows_text(&commands))?;
            frame.commands = commands.into();
        }
        Ok(())
    }

    fn connect_pipes(&mut self, cx: &mut Context, pipes_out: bool) -> Attempt<()> {
        if let Some(pipe) = self.frame()?.pipe.take() {
            self.redirected.pipe_in(cx, pipe)?;
        }
        if pipes_out {
            let pipe = self.redirected.pipe_out(cx).naming(b"the file for a pipe")?;
            self.frame()?.pipe = Some(pipe);
        }
        Ok(())
    }

    fn execute(&mut self, cx: &mut Context, command: &Command) -> Attempt<()> {
        cx.charge(CYCLES_PER_BYTE * command.text.len() as u64);
        // An `IF` governs the rest of its line, as in COMMAND.X.
        let text = match flow::apply_conditions(cx, self, &command.text) {
            Ok(Some(text)) => text,
            unmet => return self.frame()?.skip_commands(cx).map(|()| unmet.map(drop))?,
        };
        if let Some(header) = syntax::after_keyword(text, "FOR") {
            let header = Command { text: header.to_vec(), pipes_out: command.pipes_out };
            return flow::begin_repetition(self.frame()?, header);
        }
        if let Err(problem) = self.connect_pipes(cx, command.pipes_out) {
            // Without its pipe, the next command would read the shell's own input.
            self.frame()?.skip_commands(cx)?;
            return Err(problem);
        }
        let (text, redirections) = syntax::redirections(text);
        for (operator, name) in redirections {
            if name.is_empty() {
                return Err(Problem::new("a redirection lacks its file name"));
            }
            self.redirected.open(cx, operator, &name).naming(&name)?;
        }
        let called = syntax::after_keyword(&text, "CALL");
        let text = called.unwrap_or(&text).trim_ascii_start();
        if text.is_empty() || is_remark(text) {
            return Ok(());
        }
        builtins::run(cx, self, text)
            .unwrap_or_else(|| launch::command(cx, self, text.trim_ascii_end(), called.is_some()))
    }
}

/// Whether a line is a lone `ECHO` that goes to no file.
fn only_shows_text(commands: &[Command]) -> bool {
    matches!(commands, [only] if syntax::after_keyword(&only.text, "ECHO").is_some()
        && syntax::redirections(&only.text).1.is_empty())
}

/// `REM` needs no blank before a character that could not be part of a program's name.
fn is_remark(text: &[u8]) -> bool {
    let upper = sjis::to_uppercase(&text[..text.len().min(4)]);
    upper.strip_prefix(b"REM").is_some_and(|rest| !rest.iter().any(u8::is_ascii_alphanumeric))
}
