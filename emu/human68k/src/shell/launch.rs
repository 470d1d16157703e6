//! Starts the program or batch file that a command names.

use x68kit_formats::{Executable, sjis};
use x68kit_m68k::status;

use super::interpreter::{Awaited, Shell};
use super::problem::{Attempt, NOT_FOUND, NOT_LOADABLE, Problem};
use super::script::Script;
use super::{STEP, syntax};
use crate::drives::GuestPath;
use crate::error::DosError;
use crate::kernel::chain::Chain;
use crate::kernel::entry::Return;
use crate::kernel::prelude::*;
use crate::kernel::psp::PSP_SIZE;
use crate::process::environment::Environment;
use crate::process::loader::{self, Inheritance};
use crate::process::{LoadError, command_line, lookup};
use crate::storage;

/// How many batch files can be running, each started by the one before.
const NESTING_LIMIT: usize = 16;
const EXTENSIONS: &[&[u8]] = &[b".r", b".z", b".x", b".bat"];

/// A batch file comes back to the one that starts it only if it `is_called`.
pub(super) fn command(
    cx: &mut Context,
    shell: &mut Shell,
    text: &[u8],
    is_called: bool,
) -> Attempt<()> {
    let (name, arguments) = syntax::first_word(text);
    let environment = Environment::read(cx, Address(0))?;
    let path = lookup::find(cx, &syntax::unquoted(name), EXTENSIONS, &environment)
        .inspect_err(|_| storage::hint_at_alias(cx, &syntax::unquoted(name)))
        .map_err(|_| Problem::about(name, "command not found", NOT_FOUND))?
        .path;
    let contents =
        lookup::read(cx, &path).map_err(|error| Problem::about(name, error, NOT_LOADABLE))?;
    let unloadable = |error| Problem::about(name, error, NOT_LOADABLE);
    if is_batch_file(&path) {
        let script = batch_file(&path, &contents, name, arguments).map_err(unloadable)?;
        if !is_called {
            shell.hand_over();
        }
        if shell.frames.len() >= NESTING_LIMIT {
            let cause =
                format!("more than {NESTING_LIMIT} batch files cannot run inside each other");
            return Err(Problem::about(name, cause, NOT_LOADABLE));
        }
        shell.push(script);
        Ok(())
    } else {
        program(cx, shell, &path, &contents, arguments).map_err(unloadable)
    }
}

pub(super) fn is_batch_file(path: &GuestPath) -> bool {
    sjis::to_uppercase(path.name().unwrap_or_default()).ends_with(b".BAT")
}

/// A batch file that has been called by `name`.
pub(super) fn batch_file(
    path: &GuestPath,
    contents: &[u8],
    name: &[u8],
    arguments: &[u8],
) -> Result<Script, LoadError> {
    let parameters = [name].into_iter().chain(syntax::words(arguments)).map(<[u8]>::to_vec);
    let script = Script::from_file(
        sjis::decode(path.name().unwrap_or_default()),
        contents,
        parameters.collect(),
    );
    if script.is_text() { Ok(script) } else { Err(LoadError::NotText) }
}

/// Loads a program and gives it the CPU. The shell goes on when it has ended.
pub(super) fn program(
    cx: &mut Context,
    shell: &mut Shell,
    path: &GuestPath,
    contents: &[u8],
    arguments: &[u8],
) -> Result<(), LoadError> {
    let program = Executable::detect_and_parse(path.name().unwrap_or_default(), contents)?;
    if arguments.len() > command_line::PLAIN_LIMIT && !program.is_hupair() {
        return Err(LoadError::CommandLine(arguments.len()));
    }
    let no_room = no_room_for(cx, &program)?;
    let command_line = command_line::push(&mut cx.guest, arguments, &path.to_bytes())?;
    let inheritance = Inheritance { command_line, environment: Address(0) };
    let entry =
        loader::load(cx, program, path, contents, inheritance).map_err(
            |failure| match failure {
                Failure::Error(DosError::TooDeep) => LoadError::TooDeep,
                _ => no_room,
            },
        )?;
    shell.awaited = Awaited::Program;
    let back = Return { sr: status::SUPERVISOR, pc: STEP.address(), ssp: cx.guest.cpu.ssp() };
    Ok(loader::start(cx, entry, back)?)
}

/// What to tell the user if a program turns out not to fit.
fn no_room_for(cx: &mut Context, program: &Executable) -> Outcome<LoadError> {
    let (needed, free_end) = (program.memory_size(), cx.guest.ram.len());
    let free = Chain::read(cx)?.largest().unwrap_or(0).saturating_sub(PSP_SIZE);
    Ok(program.fixed_address().map_or(LoadError::Memory { needed, free }, |start| {
        LoadError::Address { start, end: start + needed, free_start: free_end - free, free_end }
    }))
}
