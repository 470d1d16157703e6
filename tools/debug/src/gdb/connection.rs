//! The socket to gdb. It is polled, so that a window stays alive while gdb holds the machine.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

/// The longest wait for gdb in one call of [`Connection::receive`].
pub(super) const POLL_TIMEOUT: Duration = Duration::from_millis(10);

pub(crate) struct Connection {
    stream: TcpStream,
    /// gdbstub writes byte by byte and flushes after each packet.
    outgoing: Vec<u8>,
}

impl Connection {
    pub(super) fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nonblocking(false)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(POLL_TIMEOUT))?;
        Ok(Self { stream, outgoing: Vec::new() })
    }

    pub(super) fn try_clone(&self) -> io::Result<Self> {
        Self::new(self.stream.try_clone()?)
    }

    pub(super) fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        Write::write_all(&mut self.stream, bytes)
    }

    /// What gdb has sent, which may be nothing. A closed connection is an error.
    pub(super) fn receive(&mut self, wait: bool) -> io::Result<Vec<u8>> {
        let mut buffer = [0; 4096];
        self.stream.set_nonblocking(!wait)?;
        let received = self.stream.read(&mut buffer);
        self.stream.set_nonblocking(false)?;
        match received {
            Ok(0) => Err(ErrorKind::UnexpectedEof.into()),
            Ok(length) => Ok(buffer[..length].to_vec()),
            Err(error) => match error.kind() {
                ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted => Ok(vec![]),
                _ => Err(error),
            },
        }
    }
}

impl gdbstub::conn::Connection for Connection {
    type Error = io::Error;

    fn write(&mut self, byte: u8) -> io::Result<()> {
        self.outgoing.push(byte);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        let packet = std::mem::take(&mut self.outgoing);
        self.send(&packet)
    }
}
