//! The shell: the process that starts the first program, and runs batch files.
//!
//! It has a PSP and a stack in guest memory like any process, but its code is a host call that
//! every program it starts returns to.

mod arguments;
mod builtins;
mod child;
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

use x68kit_iocs::call::{Family, Served, Stub};
use x68kit_m68k::status;

pub(crate) use self::interpreter::{Shell, shell_status};
use crate::drives::GuestPath;
use crate::kernel::chain::Fit;
use crate::kernel::prelude::*;
use crate::kernel::psp::{Field, Process};
use crate::kernel::work;
use crate::process::command_x::{self, STACK_SIZE, START};
use crate::process::environment::Environment;
use crate::process::loader::{self, Inheritance};
use crate::process::{LoadError, command_line, exit};

/// Does the shell's next piece of work.
const STEP: Stub = Family::CONTINUATION.stub(0xC0);
const START_CYCLES: u64 = 10_000;
/// The room that the environment has for variables set later.
const SPARE_ENVIRONMENT: u32 = 0x2000;

/// What to run, and in what surroundings. All text is Shift-JIS.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BootConfig {
    /// Where the guest is told that the program is. The extension gives its format, and `.bat`
    /// makes it a batch file.
    pub program: GuestPath,
    /// The program's file, which need not be on any drive.
    pub contents: Vec<u8>,
    /// Its arguments, unquoted.
    pub arguments: Vec<Vec<u8>>,
    /// Names and values. Unless `path` is among them, it is the program's directory.
    pub environment: Vec<(Vec<u8>, Vec<u8>)>,
    /// The current drive, and its current directory.
    pub directory: GuestPath,
}

/// Whether `stub` is one of the shell's.
pub(crate) fn has_stub(stub: Stub) -> bool {
    stub == STEP || stub == START
}

/// Does the work of one of its stubs. `shells` are all that are running.
pub(crate) fn run(cx: &mut Context, shells: &mut Vec<Shell>, stub: Stub) -> Outcome<()> {
    if stub == START { start(cx, shells) } else { step(cx, shells) }
}

/// Makes the first shell, and has it start the program or batch file.
pub(crate) fn boot(cx: &mut Context, config: &BootConfig) -> Result<Shell, LoadError> {
    let (path, arguments) = (&config.program, command_line::join(&config.arguments));
    let mut shell = create_first(cx, config, arguments.len() as u32)?;
    cx.guest.cpu.set_sr(status::SUPERVISOR);
    cx.guest.cpu.set_ssp(work::SUPERVISOR_STACK.0);
    cx.guest.cpu.set_usp(shell.stack.0);
    if launch::is_batch_file(path) {
        // `%0` is what a user would have typed.
        let is_here = path.parent().as_ref() == Some(&config.directory);
        let name = path.name().filter(|_| is_here).map_or_else(|| path.to_bytes(), <[u8]>::to_vec);
        let script = launch::batch_file(path, &config.contents, &name, &arguments)?;
        shell.push(script);
        cx.jump(STEP.address());
    } else {
        launch::program(cx, &mut shell, path, &config.contents, &arguments)?;
    }
    Ok(shell)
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

fn start(cx: &mut Context, shells: &mut Vec<Shell>) -> Outcome<()> {
    cx.charge(START_CYCLES);
    match child::start(cx) {
        Ok(shell) => {
            shells.retain(|stale| stale.process != shell.process);
            shells.push(shell);
            cx.jump(STEP.address());
            Ok(())
        }
        Err(Failure::Error(error)) => {
            cx.host.notice(&format!("COMMAND.X cannot start: {error}"));
            exit::exit2(cx, problem::NOT_LOADABLE)
        }
        Err(failure) => Err(failure),
    }
}

fn step(cx: &mut Context, shells: &mut Vec<Shell>) -> Outcome<()> {
    let process = Process::current(&mut cx.guest)?;
    // A program that has tampered with its parent has no shell to return to.
    let index = shells.iter().position(|shell| shell.process == process.0);
    let mut shell =
        shells.remove(index.ok_or(Failure::Stop(Served::Exited(cx.guest.cpu.d(0) as u16)))?);
    let advanced = shell.advance(cx);
    match advanced {
        Ok(false) => return exit::exit2(cx, shell.status),
        Ok(true) if shell.awaited != interpreter::Awaited::Program => cx.jump(STEP.address()),
        // Ctrl-C has ended the shell.
        Err(Failure::Diverted) => return Err(Failure::Diverted),
        _ => {}
    }
    shells.push(shell);
    advanced.map(drop)
}
