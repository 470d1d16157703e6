//! `_EXEC`: one program loads and runs another.

use x68kit_formats::{Executable, Format};
use x68kit_iocs::call::describe_bytes;

use super::environment::Environment;
use super::loader::{self, Inheritance};
use super::{command_line, lookup};
use crate::drives::{FileError, GuestPath};
use crate::error::DosError;
use crate::kernel::entry::Return;
use crate::kernel::prelude::*;
use crate::kernel::psp::Process;
use crate::storage::{self, Name};

pub(crate) const CALLS: &[Call] = calls![
    /// Modes 0 to 5: run a program, load it, find it on `path`, load it at an address, start it, find a module.
    0x4B EXEC => exec(mode), 20_000;
];

fn exec(cx: &mut Context, mode: u16) -> Outcome<u32> {
    let [module, mode] = mode.to_be_bytes();
    match mode {
        0 => {
            let entry = load(cx, module)?;
            run(cx, entry)
        }
        1 => {
            let entry = load(cx, module)?;
            return_loaded(cx, entry)
        }
        2 => search(cx),
        3 => load_at(cx, module),
        4 => {
            let entry = cx.next("entry")?;
            run(cx, entry)
        }
        5 => find_module(cx),
        _ => Err(DosError::BadParameter.into()),
    }
}

fn load(cx: &mut Context, module: u8) -> Outcome<Address> {
    let name = cx.next("name")?;
    let command_line: Address = cx.next("command_line")?;
    let inheritance = Inheritance { command_line, environment: cx.next("environment")? };
    let text = cx.guest.read_string(command_line + 1).unwrap_or_default();
    cx.note("text", || describe_bytes(&text));
    let (path, file, program) = read_program(cx, &name, module)?;
    loader::load(cx, program, &path, &file, inheritance)
}

fn run(cx: &mut Context, entry: Address) -> Outcome<u32> {
    let back = Return::unwind(&mut cx.guest)?;
    loader::start(cx, entry, back)?;
    Err(Failure::Diverted)
}

/// Returns to the caller with the registers that the child will start with.
fn return_loaded(cx: &mut Context, entry: Address) -> Outcome<u32> {
    let back = Return::unwind(&mut cx.guest)?;
    Process::current(&mut cx.guest)?.set_return(&mut cx.guest, back)?;
    loader::set_entry_registers(&mut cx.guest, entry)?;
    back.resume(cx);
    Ok(entry.0)
}

/// The file's extension names the format, or else the top byte of the name's address does.
fn read_program(
    cx: &mut Context,
    name: &Text,
    module: u8,
) -> Outcome<(GuestPath, Vec<u8>, Executable)> {
    let path = Name::parse(cx, name)?.into_entry_path()?;
    let forced = match name.address.0 >> 24 {
        0 => None,
        1 => Some(Format::R),
        2 => Some(Format::Z),
        _ => Some(Format::X),
    };
    let named = Format::from_name(path.name().unwrap_or_default()).or(forced);
    let (bytes, format) = match (lookup::read(cx, &path), named) {
        (Ok(bytes), _) if Format::detect(b"", &bytes) == Ok(Format::Elf) => (bytes, Format::Elf),
        (bytes, Some(format)) => (bytes?, format),
        (_, None) => return Err(FileError::BadName.into()),
    };
    let module = if module == 0 { &bytes } else { super::bound::module(&bytes, module)? };
    let program = Executable::parse(module, format).map_err(|_| DosError::BadExecutable)?;
    Ok((path, bytes, program))
}

/// Human68k ends a command's name at a switch or a quote too: `cc/o` is `cc` and `/o`. Before that we
/// try the whole word, since names such as `gcc-cpp` and `bin/as` are common on a host.
fn search(cx: &mut Context) -> Outcome<u32> {
    let line: Text = cx.next("line")?;
    let (arguments_buffer, environment): (Address, _) =
        (cx.next("command_line")?, cx.next("environment")?);
    let environment = Environment::read(cx, environment)?;
    let text = line.trim_ascii_start();
    let found = [&b" \t"[..], b" \t/-\"'"].into_iter().find_map(|ends| {
        let length = text.iter().position(|byte| ends.contains(byte)).unwrap_or(text.len());
        let (name, arguments) = text.split_at(length);
        let found = lookup::find(cx, name, lookup::PROGRAM_EXTENSIONS, &environment).ok()?;
        Some((found.text, arguments.trim_ascii_start()))
    });
    let (path, arguments) = found
        .filter(|(_, arguments)| arguments.len() <= command_line::PLAIN_LIMIT)
        .ok_or(FileError::FileNotFound)?;
    cx.guest.write_u8(arguments_buffer, arguments.len() as u8)?;
    cx.guest.write_string(arguments_buffer + 1, arguments)?;
    cx.guest.write_string(line.address, &path)?;
    Ok(0)
}

fn load_at(cx: &mut Context, module: u8) -> Outcome<u32> {
    let name = cx.next("name")?;
    let (address, limit): (Address, Address) = (cx.next("address")?, cx.next("limit")?);
    let (.., program) = read_program(cx, &name, module)?;
    let address = program.fixed_address().map_or(address.masked(), Address);
    if u64::from(address.0) + u64::from(program.memory_size()) > limit.0.into() {
        return Err(DosError::OutOfMemory.into());
    }
    loader::copy_in(cx, &program, address)?;
    Ok(program.memory_size())
}

fn find_module(cx: &mut Context) -> Outcome<u32> {
    let (file, module): (Text, Text) = (cx.next("file")?, cx.next("module")?);
    let path = Name::parse(cx, &file)?.into_path()?;
    let bytes = storage::read_whole(cx, &path)?;
    Ok(u32::from(super::bound::number(&bytes, &module)?) << 8)
}
