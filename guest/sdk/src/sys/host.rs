//! The standard streams, when the crate is compiled for the host.

use std::io::{Read, Write, stderr, stdin, stdout};

use super::dos::Handle;
use crate::io::{Error, Result};

pub(super) fn read_stdin(buffer: &mut [u8]) -> Result<usize> {
    stdin().read(buffer).map_err(|_| Error::WRONG_ACCESS_MODE)
}

pub(super) fn write(handle: Handle, bytes: &[u8]) -> Result<()> {
    let stream: &mut dyn Write =
        if handle == Handle::STDOUT { &mut stdout() } else { &mut stderr() };
    stream.write_all(bytes).and_then(|()| stream.flush()).map_err(|_| Error::DISK_FULL)
}
