//! The shell: the process that starts the first program.

use x68kit_formats::Executable;
use x68kit_m68k::status;

use super::memory::{Chain, Fit};
use super::process::environment::Environment;
use super::process::loader::{self, Inheritance};
use super::process::psp::PSP_SIZE;
use super::process::{Field, Process, command_line};
use super::work;
use crate::boot::{BootConfig, LoadError};
use crate::call::prelude::*;
use crate::call::{CallId, Family};
use crate::drives::{Drive, GuestPath};
use crate::entry::Return;
use crate::os::Served;

pub(crate) const CONTINUATIONS: &[Call] = calls![
    /// Runs the shell's next command.
    0xC0 SHELL => step(), 0;
];
const STEP: CallId = CallId::new(Family::Continuation, 0xC0);

/// Programs run on their parent's stack until they set up their own, and many never do.
const STACK_SIZE: u32 = 0x1_0000;
/// The room that the environment has for variables set later.
const SPARE_ENVIRONMENT: u32 = 0x2000;

pub(super) fn boot(cx: &mut Context, config: &BootConfig) -> Result<(), LoadError> {
    let text = command_line::join(&config.arguments);
    start_shell(cx, config, text.len() as u32)?;
    let name = config.program.name().unwrap_or_default();
    let program = Executable::detect_and_parse(name, &config.contents)?;
    if text.len() > command_line::PLAIN_LIMIT && !program.is_hupair() {
        return Err(LoadError::CommandLine(text.len()));
    }
    let no_room = no_room_for(cx, &program)?;
    let command_line = command_line::push(&mut cx.guest, &text, &config.program.to_bytes())?;
    let inheritance = Inheritance { command_line, environment: Address(0) };
    let entry = loader::load(cx, program, &config.program, inheritance).map_err(|_| no_room)?;
    let back = Return { sr: status::SUPERVISOR, pc: STEP.stub(), ssp: work::SUPERVISOR_STACK.0 };
    Ok(loader::start(cx, entry, back)?)
}

fn start_shell(cx: &mut Context, config: &BootConfig, line_size: u32) -> Outcome<()> {
    let sizes = config.environment.iter().map(|(name, value)| name.len() + value.len() + 2);
    let environment_size = sizes.sum::<usize>().next_multiple_of(16) as u32 + SPARE_ENVIRONMENT;
    let size = environment_size + line_size.next_multiple_of(16) + STACK_SIZE;
    let path = GuestPath::root(Drive::A).join(b"COMMAND.X");
    let nothing = Inheritance { command_line: Address(0), environment: Address(0) };
    let shell = loader::create_process(cx, Fit::Lowest, size, &path, nothing)?;

    let guest = &mut cx.guest;
    guest.cpu.set_usp((shell.text() + size).0);
    let command_line = command_line::push(guest, b"", &path.to_bytes())?;
    shell.set(guest, Field::CommandLine, command_line)?;
    shell.set(guest, Field::IsShell, Address(u32::MAX))?;
    shell.set(guest, Field::Environment, shell.text())?;
    let mut environment = Environment::create(guest, shell.text(), environment_size)?;
    environment.set(guest, b"path", &config.program.parent().unwrap_or_default().to_bytes())?;
    config.environment.iter().try_for_each(|(name, value)| environment.set(guest, name, value))
}

/// What to tell the user if the first program turns out not to fit.
fn no_room_for(cx: &mut Context, program: &Executable) -> Outcome<LoadError> {
    let (needed, free_end) = (program.memory_size(), cx.guest.ram.len());
    let free = Chain::read(cx)?.largest().unwrap_or(0).saturating_sub(PSP_SIZE);
    Ok(program.fixed_address().map_or(LoadError::Memory { needed, free }, |start| {
        LoadError::Address { start, end: start + needed, free_start: free_end - free, free_end }
    }))
}

fn step(cx: &mut Context) -> Outcome<()> {
    let _ = Process::current(&mut cx.guest)?;
    Err(Failure::Stop(Served::Exited(cx.guest.cpu.d(0) as u16)))
}
