//! Points the standard handles at files and pipes for the length of a command.

use serde::{Deserialize, Serialize};
use x68kit_iocs::call::END_OF_TEXT;

use super::syntax::Operator;
use crate::drives::{Attributes, Existing, FileError};
use crate::error::DosError;
use crate::handles::{self, open};
use crate::io::{STDIN, STDOUT, transfer};
use crate::kernel::prelude::*;
use crate::process::environment::Environment;
use crate::state::channel::{Device, Mode};
use crate::storage::{self, Name, devices, files};

/// Each standard handle that has been redirected, and a copy of it from before.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Redirected(Vec<(u16, u16)>);

impl Redirected {
    pub(super) fn open(
        &mut self,
        cx: &mut Context,
        operator: Operator,
        name: &[u8],
    ) -> Outcome<()> {
        let (standard, handle) = match operator {
            Operator::Read => (STDIN, open::open_file(cx, name, Mode::Read)?),
            Operator::Write => (STDOUT, create(cx, name)?),
            Operator::Append => match open::open_file(cx, name, Mode::Both) {
                Err(Failure::Error(DosError::File(FileError::FileNotFound))) => {
                    (STDOUT, create(cx, name)?)
                }
                opened => (STDOUT, opened?),
            },
        };
        let placed = if operator == Operator::Append { seek_text_end(cx, handle) } else { Ok(()) };
        placed.and(self.adopt(cx, standard, handle))
    }

    /// Sends standard output into a new pipe, and gives a handle for reading that later.
    ///
    /// A pipe is a file, in the directory `temp` or else the current one, that has no name left.
    pub(super) fn pipe_out(&mut self, cx: &mut Context) -> Outcome<u16> {
        let environment = Environment::read(cx, Address(0))?;
        let mut name = storage::join(environment.get(b"temp").unwrap_or(b"."), b"PIPE????.$$$");
        let pipe = open::create_temporary(cx, &mut name, Attributes::ARCHIVE)?;
        files::delete_file(cx, &name)?;
        let copy = handles::dup(cx, pipe)? as u16;
        self.adopt(cx, STDOUT, copy).map(|()| pipe)
    }

    pub(super) fn pipe_in(&mut self, cx: &mut Context, pipe: u16) -> Outcome<()> {
        transfer::seek(cx, pipe, 0, 0)?;
        self.adopt(cx, STDIN, pipe)
    }

    /// Moves `handle` to a standard one.
    fn adopt(&mut self, cx: &mut Context, standard: u16, handle: u16) -> Outcome<()> {
        let moved = handles::dup(cx, standard).and_then(|copy| {
            self.0.push((standard, copy as u16));
            handles::dup2(cx, handle, standard)
        });
        moved.and(handles::close(cx, handle)).map(drop)
    }

    /// Puts the handles back. A program may have closed the copies, which leaves nothing to do.
    pub(super) fn undo(&mut self, cx: &mut Context) {
        for (standard, copy) in self.0.drain(..).rev() {
            let _ = handles::dup2(cx, copy, standard).and_then(|_| handles::close(cx, copy));
        }
    }

    /// Leaves what `inner` has redirected in place until this is undone.
    pub(super) fn absorb(&mut self, inner: &mut Self) {
        self.0.append(&mut inner.0);
    }
}

/// The device that `name` stands for. A bad name is none, and fails when it is used.
pub(super) fn device(cx: &mut Context, name: &[u8]) -> Outcome<Option<Device>> {
    Name::parse(cx, name).map_or(Ok(None), |name| Ok(devices::named(cx, &name)?))
}

/// Opens a device, or makes a file.
pub(super) fn create(cx: &mut Context, name: &[u8]) -> Outcome<u16> {
    if device(cx, name)?.is_some() {
        return open::open_file(cx, name, Mode::Both);
    }
    open::create_file(cx, name, Attributes::ARCHIVE, Existing::Replace)
}

/// Goes to the end of a file, or to the `$1A` that ends its text and would hide what is added.
fn seek_text_end(cx: &mut Context, handle: u16) -> Outcome<()> {
    const FROM_END: u16 = 2;
    if transfer::seek(cx, handle, 0, FROM_END)? != 0 {
        transfer::seek(cx, handle, -1, FROM_END)?;
        if transfer::read_bytes(cx, handle, 1)? == [END_OF_TEXT] {
            transfer::seek(cx, handle, -1, FROM_END)?;
        }
    }
    Ok(())
}
