//! The COMMAND.X that programs get when no drive has one, as `system()` and `make` need.

use m68000::addressing_modes::AddressingMode::AbsLong;
use m68000::assembler as asm;
use x68kit_formats::{Executable, sjis};

use super::script::Script;
use super::{STACK_SIZE, START, Shell, syntax};
use crate::call::prelude::*;
use crate::dos::memory::{Chain, HEADER_SIZE};
use crate::dos::process::environment::Environment;
use crate::dos::process::{Field, Process};
use crate::drives::{Drive, GuestPath};

const NAME: &[u8] = b"COMMAND.X";
const SUPER_JSR: u16 = 0xFFF6;
/// The room for its copy of the environment, which is also the most that can be copied.
const ENVIRONMENT_SIZE: u32 = 0x8000;

/// Where it claims to be.
pub(in crate::dos) fn path() -> GuestPath {
    GuestPath::root(Drive::A).join(NAME)
}

pub(in crate::dos) fn has_name(name: &[u8]) -> bool {
    sjis::eq_ignore_case(name, NAME)
}

/// The program as a .X file. All that it does is to call the ROM.
pub(in crate::dos) fn file() -> Vec<u8> {
    let code = asm::pea(AbsLong(START.stub().0)).into_iter().chain([SUPER_JSR]);
    let text = code.flat_map(u16::to_be_bytes).collect();
    let program =
        Executable { text, bss_size: ENVIRONMENT_SIZE + STACK_SIZE, ..Executable::default() };
    program.to_x().unwrap_or_default()
}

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
    while let ([b'/' | b'-', ..], rest) = syntax::first_word(command) {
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
