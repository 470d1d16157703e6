//! A shell that a program starts, by running the built-in COMMAND.X.

use x68kit_formats::sjis;

use super::script::Script;
use super::{Shell, syntax};
use crate::kernel::chain::{Chain, HEADER_SIZE};
use crate::kernel::prelude::*;
use crate::kernel::psp::{Field, Process};
use crate::process::command_x::{ENVIRONMENT_SIZE, NAME};
use crate::process::environment::Environment;

/// Makes a shell of the current process, to run the command that follows its switches.
pub(super) fn start(cx: &mut Context) -> Outcome<Shell> {
    let process = Process::current(&mut cx.guest)?;
    let (bss, end) =
        (process.get(&mut cx.guest, Field::Bss)?, process.get(&mut cx.guest, Field::BssEnd)?);
    Chain::read(cx)?.resize(&mut cx.guest, process.block(), end - (process.0 + HEADER_SIZE))?;
    Environment::read(cx, Address(0))?.copy_to(&mut cx.guest, bss, ENVIRONMENT_SIZE)?;
    process.set(&mut cx.guest, Field::Environment, bss)?;

    let line = process.get(&mut cx.guest, Field::CommandLine)?;
    let line = cx.guest.read_string(line + 1)?;
    let mut command = line.trim_ascii();
    while let (switch @ [b'/' | b'-', ..], rest) = syntax::first_word(command) {
        log::debug!("COMMAND.X needs no {}", switch.escape_ascii());
        command = rest;
    }
    if command.is_empty() {
        cx.report_missing("an interactive COMMAND.X");
    }
    // A command that is quoted as a whole, as by a C library, means what is inside.
    if let [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] = command
        && !inner.contains(&command[0])
    {
        command = inner;
    }
    let mut shell = Shell::new(process.0, end);
    shell.push(Script::new(sjis::decode(NAME), command, Vec::new()));
    Ok(shell)
}
