//! The shell: the process that starts the first program, and runs batch files.
//!
//! It has a PSP and a stack in guest memory like any process, but its code is a host call that
//! every program it starts returns to.

mod arguments;
mod builtins;
pub(super) mod command_x;
mod copy;
mod file_commands;
mod flow;
mod interpreter;
mod launch;
mod problem;
mod redirection;
mod script;
mod steps;
mod syntax;

use x68kit_m68k::status;

pub(super) use self::interpreter::Shell;
use super::memory::Fit;
use super::process::environment::Environment;
use super::process::loader::{self, Inheritance};
use super::process::{Field, Process, command_line, exit};
use super::work;
use crate::boot::{BootConfig, LoadError};
use crate::call::prelude::*;
use crate::call::{CallId, Family};
use crate::os::Served;

pub(crate) const CONTINUATIONS: &[Call] = calls![
    /// Does the shell's next piece of work.
    0xC0 SHELL => step(), 0;
    /// Starts a shell that a program has loaded.
    0xC1 COMMAND => start(), 10_000;
];
const STEP: CallId = CallId::new(Family::Continuation, 0xC0);
const START: CallId = CallId::new(Family::Continuation, 0xC1);

/// Programs run on their parent's stack until they set up their own, and many never do.
const STACK_SIZE: u32 = 0x1_0000;
/// The room that the environment has for variables set later.
const SPARE_ENVIRONMENT: u32 = 0x2000;

pub(super) fn boot(cx: &mut Context, config: &BootConfig) -> Result<(), LoadError> {
    let (path, arguments) = (&config.program, command_line::join(&config.arguments));
    let mut shell = create_first(cx, config, arguments.len() as u32)?;
    cx.guest.cpu.set_sr(status::SUPERVISOR);
    cx.guest.cpu.set_ssp(work::SUPERVISOR_STACK.0);
    cx.guest.cpu.set_usp(shell.stack.0);
    if launch::is_batch_file(path) {
        let script = launch::batch_file(path, &config.contents, &path.to_bytes(), &arguments)?;
        shell.push(script);
        cx.jump(STEP.stub());
    } else {
        launch::program(cx, &mut shell, path, &config.contents, &arguments)?;
    }
    cx.os.dos.shells.push(shell);
    Ok(())
}

/// Its memory holds the environment, its own empty command line, and the stack.
fn create_first(cx: &mut Context, config: &BootConfig, line_size: u32) -> Outcome<Shell> {
    let sizes = config.environment.iter().map(|(name, value)| name.len() + value.len() + 2);
    let environment_size = sizes.sum::<usize>().next_multiple_of(16) as u32 + SPARE_ENVIRONMENT;
    let size = environment_size + line_size.next_multiple_of(16) + STACK_SIZE;
    let nothing = Inheritance { command_line: Address(0), environment: Address(0) };
    let process = loader::create_process(cx, Fit::Lowest, size, &command_x::path(), nothing)?;

    let guest = &mut cx.guest;
    guest.cpu.set_usp((process.text() + size).0);
    let command_line = command_line::push(guest, b"", &command_x::path().to_bytes())?;
    process.set(guest, Field::CommandLine, command_line)?;
    process.set(guest, Field::IsShell, Address(u32::MAX))?;
    process.set(guest, Field::Environment, process.text())?;
    let mut environment = Environment::create(guest, process.text(), environment_size)?;
    environment.set(guest, b"path", &config.program.parent().unwrap_or_default().to_bytes())?;
    for (name, value) in &config.environment {
        environment.set(guest, name, value)?;
    }
    Ok(Shell::new(process.0, Address(guest.cpu.usp())))
}

fn start(cx: &mut Context) -> Outcome<()> {
    match command_x::start(cx) {
        Ok(shell) => {
            cx.os.dos.shells.retain(|stale| stale.process != shell.process);
            cx.os.dos.shells.push(shell);
            cx.jump(STEP.stub());
            Ok(())
        }
        Err(Failure::Error(error)) => {
            cx.host.notice(&format!("COMMAND.X cannot start: {error}"));
            exit::exit2(cx, problem::NOT_LOADABLE)
        }
        Err(failure) => Err(failure),
    }
}

fn step(cx: &mut Context) -> Outcome<()> {
    let process = Process::current(&mut cx.guest)?;
    let shells = &mut cx.os.dos.shells;
    // A program that has tampered with its parent has no shell to return to.
    let index = shells.iter().position(|shell| shell.process == process.0);
    let mut shell =
        shells.remove(index.ok_or(Failure::Stop(Served::Exited(cx.guest.cpu.d(0) as u16)))?);
    let advanced = shell.advance(cx);
    match advanced {
        Ok(false) => return exit::exit2(cx, shell.status),
        Ok(true) if shell.awaited != interpreter::Awaited::Program => cx.jump(STEP.stub()),
        // Ctrl-C has ended the shell.
        Err(Failure::Diverted) => return Err(Failure::Diverted),
        _ => {}
    }
    cx.os.dos.shells.push(shell);
    advanced.map(drop)
}
