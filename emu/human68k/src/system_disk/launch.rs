//! The launcher, which stands in for the shell. Its file only calls the host, which then writes the
//! rest of it: a run of DOS calls whose arguments are all known by then.

use m68000::addressing_modes::AddressingMode::{self, AbsLong, Ariwpr, Drd, Immediate};
use m68000::assembler as asm;
use m68000::instruction::Size::{self, Long, Word};
use serde::{Deserialize, Serialize};
use x68kit_iocs::call::{Fault, Guest, InputSource, Stream};
use x68kit_m68k::Address;

use super::Stub;
use super::remote::{Remote, STREAM_NAMES};
use crate::drives::{Drive, GuestPath};
use crate::process::command_line;
use crate::{BootConfig, Host, LoadedProgram};

const CHGDRV: u8 = 0x0E;
const CONCTRL: u8 = 0x23;
const DRVXCHG: u8 = 0x34;
const CHDIR: u8 = 0x3B;
const OPEN: u8 = 0x3D;
const CLOSE: u8 = 0x3E;
const DUP2: u8 = 0x46;
const SETBLOCK: u8 = 0x4A;
const EXEC: u8 = 0x4B;
const SUPER_JSR: u8 = 0xF6;

/// From a memory block's header to what a process owns of it, and to its program.
const BLOCK_HEADER: u32 = 0x10;
const TEXT: u32 = 0x100;
/// More than the launcher's code can take. Its data follows.
const CODE_BYTES: u32 = 0x1000;
/// The program starts on this stack too.
const STACK_BYTES: u32 = 0x2000;
/// The room that the environment has for variables set later.
const SPARE_ENVIRONMENT: usize = 0x2000;
/// Where Sharp's disk keeps its programs.
const SYSTEM_DIRECTORIES: [&str; 5] = ["", "SYS", "BIN", "BASIC2", "ETC"];

/// What is to be started, and where.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Launch {
    /// For debuggers, but for its addresses.
    pub(super) program: LoadedProgram,
    arguments: Vec<Vec<u8>>,
    environment: Vec<(Vec<u8>, Vec<u8>)>,
    directory: GuestPath,
    /// The letter that each floppy drive is to have, unless any will do.
    floppies: Vec<Option<Drive>>,
    /// How many drives Human68k counts before the floppies: a booted hard disk's partitions.
    first_floppy: u8,
}

/// The launcher's file, of the .R format.
pub(super) fn program() -> Vec<u8> {
    let code = [asm::pea(AbsLong(Stub::Launch.address().0)), vec![dos(SUPER_JSR)]].concat();
    code.into_iter().flat_map(u16::to_be_bytes).collect()
}

fn dos(call: u8) -> u16 {
    u16::from_be_bytes([0xFF, call])
}

type Argument = (Size, AddressingMode);

fn word(value: impl Into<u32>) -> Argument {
    (Word, Immediate(value.into()))
}

fn pointer(address: Address) -> Argument {
    (Long, Immediate(address.0))
}

/// Code and data, as they grow.
struct Assembly {
    code: Vec<u16>,
    data: Vec<u8>,
    data_start: Address,
}

impl Assembly {
    /// Leaves the arguments on the stack, where the next call may find them.
    fn call(&mut self, call: u8, arguments: &[Argument]) {
        for &(size, source) in arguments.iter().rev() {
            self.code.extend(asm::r#move(size, Ariwpr(7), source));
        }
        self.code.push(dos(call));
    }

    /// Stores `bytes` and a NUL, at an even address.
    fn store(&mut self, bytes: &[u8]) -> Address {
        let address = self.data_start + self.data.len() as u32;
        self.data.extend(bytes);
        self.data.resize((self.data.len() + 1).next_multiple_of(2), 0);
        address
    }
}

impl Launch {
    /// `program` says where `config` has its program, and what that is.
    pub fn new(
        config: BootConfig,
        program: LoadedProgram,
        floppies: Vec<Option<Drive>>,
        first_floppy: u8,
    ) -> Self {
        let BootConfig { arguments, environment, directory, .. } = config;
        Self { program, arguments, environment, directory, floppies, first_floppy }
    }

    /// The program, now that it is in the memory block at `block`.
    pub(super) fn loaded(&self, block: Address) -> LoadedProgram {
        LoadedProgram { load: block + TEXT, block, ..self.program.clone() }
    }

    /// The drive, as Human68k has counted them, that each letter is to stand for. Those that the
    /// user has not named get the last free letters, the system disk first.
    fn letters(&self, remote: &Remote) -> Vec<u8> {
        let floppies = (self.first_floppy..).zip(self.floppies.iter().copied());
        let named: Vec<_> =
            floppies.filter_map(|(n, it)| Some((n, it?))).chain(remote.letters()).collect();
        let mut others = (0..Drive::COUNT).filter(|&it| named.iter().all(|&(own, _)| own != it));
        let number = |letter| {
            let own = named.iter().find(|&&(_, it)| it == letter).map(|&(number, _)| number);
            own.or_else(|| others.next()).unwrap_or(0)
        };
        let mut numbers: Vec<_> = Drive::all().rev().map(number).collect();
        numbers.reverse();
        numbers
    }

    /// Writes what follows the launcher's first call, whose process is at a0.
    pub(super) fn write_code(
        &self,
        guest: &mut Guest,
        host: &mut dyn Host,
        remote: &Remote,
    ) -> Result<(), Fault> {
        let block = Address(guest.cpu.a(0));
        let start = block + TEXT + program().len() as u32;
        let mut body =
            Assembly { code: Vec::new(), data: Vec::new(), data_start: start + CODE_BYTES };
        let letters = self.letters(remote);
        exchange_letters(&mut body, &letters);
        body.call(CHGDRV, &[word(self.directory.drive.index())]);
        let directory = body.store(&self.directory.to_bytes());
        body.call(CHDIR, &[pointer(directory)]);
        // Clears the screen.
        body.call(CONCTRL, &[word(10_u8), word(2_u8)]);
        let remote_letter = letters.iter().position(|&number| number == remote.first_drive);
        redirect(&mut body, host, b'A' + remote_letter.unwrap_or(0) as u8);
        let system_letter = letters.iter().position(|&number| number == 0).unwrap_or(0);
        self.run(&mut body, b'A' + system_letter as u8);

        let end = body.data_start + body.data.len() as u32 + STACK_BYTES;
        let mut head = Assembly { code: asm::lea(7, AbsLong(end.0)), data: Vec::new(), ..body };
        let owned = block + BLOCK_HEADER;
        head.call(SETBLOCK, &[pointer(owned), (Long, Immediate(end.0 - owned.0))]);
        let code = head.code.into_iter().chain(body.code).flat_map(u16::to_be_bytes);
        guest.write_bytes(start, &code.collect::<Vec<_>>())?;
        guest.write_bytes(body.data_start, &body.data)
    }

    fn run(&self, body: &mut Assembly, system_letter: u8) {
        let (mut path, mut line) =
            (self.program.path.to_bytes(), command_line::join(&self.arguments));
        if path.to_ascii_lowercase().ends_with(b".bat") {
            // Commands are not echoed, as in our own shell.
            line = [b"ECHO OFF||", &path[..], b" ", &line].concat().trim_ascii_end().into();
            path = [&[system_letter][..], b":\\COMMAND.X"].concat();
        }
        let (line, length_byte) = command_line::image(&line, &path);
        let line = body.store(&line) + length_byte;
        let environment = body.store(&self.environment_block(system_letter));
        let path = body.store(&path);
        body.call(EXEC, &[word(1_u8), pointer(path), pointer(line), pointer(environment)]);
        body.code.extend(asm::r#move(Long, Ariwpr(7), Drd(0)));
        body.call(SUPER_JSR, &[pointer(Stub::Loaded.address())]);
        body.code.extend(asm::addq(4, Long, AddressingMode::Ard(7)));
        body.call(EXEC, &[word(4_u8)]);
        body.call(SUPER_JSR, &[pointer(Stub::Exit.address())]);
    }

    /// Unless `path` is given, it is the program's directory and then the system disk's.
    fn environment_block(&self, system_letter: u8) -> Vec<u8> {
        let own = self.program.path.parent().unwrap_or_default().to_bytes();
        let system =
            SYSTEM_DIRECTORIES.map(|name| format!(";{}:\\{name}", char::from(system_letter)));
        let path = (b"path".to_vec(), [own, system.concat().into()].concat());
        let default = self.environment.iter().all(|(name, _)| *name != path.0).then_some(&path);
        let variables = default.into_iter().chain(&self.environment);
        let mut text: Vec<_> =
            variables.flat_map(|(name, value)| [name, &b"="[..], value, &[0]].concat()).collect();
        text.resize(text.len().next_multiple_of(2) + SPARE_ENVIRONMENT, 0);
        [&(text.len() as u32 + 4).to_be_bytes()[..], &text].concat()
    }
}

fn exchange_letters(body: &mut Assembly, wanted: &[u8]) {
    let mut present: Vec<_> = (0..Drive::COUNT).collect();
    for (letter, number) in wanted.iter().enumerate() {
        if let Some(other) = present.iter().position(|it| it == number).filter(|&it| it != letter) {
            present.swap(letter, other);
            body.call(DRVXCHG, &[word(letter as u8 + 1), word(other as u8 + 1)]);
        }
    }
}

/// Makes a file of the remote drive out of each of the host's streams that is not a terminal.
fn redirect(body: &mut Assembly, host: &mut dyn Host, remote_letter: u8) {
    const READ_AND_WRITE: u8 = 2;
    let is_file = [
        host.input_source() == InputSource::Redirected,
        !host.is_terminal(Stream::Stdout),
        !host.is_terminal(Stream::Stderr),
    ];
    for (handle, name) in (0_u8..).zip(STREAM_NAMES).filter(|(it, _)| is_file[usize::from(*it)]) {
        let name = body.store(&[&[remote_letter, b':', b'\\'], name].concat());
        body.call(OPEN, &[pointer(name), word(READ_AND_WRITE)]);
        body.call(DUP2, &[(Word, Drd(0)), word(handle)]);
        body.call(CLOSE, &[]);
    }
}
