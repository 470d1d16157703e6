//! Writes a trace on another thread, since the file system can take as long as the run.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

/// How much is gathered for one write.
const CHUNK: usize = 1 << 18;

/// Two buffers take turns: one is filled while the other is written.
pub(super) struct Output {
    pub(super) buffer: Vec<u8>,
    /// The other buffer, unless the thread has it.
    spare: Option<Vec<u8>>,
    full: Sender<Vec<u8>>,
    written: Receiver<io::Result<Vec<u8>>>,
}

impl Output {
    pub(super) fn new(mut out: Box<dyn Write + Send>) -> io::Result<Self> {
        let (full, to_write) = mpsc::channel::<Vec<u8>>();
        let (done, written) = mpsc::channel();
        thread::Builder::new().name("trace".into()).spawn(move || {
            to_write.iter().try_for_each(|mut buffer| {
                let result = out.write_all(&buffer).and_then(|()| out.flush());
                buffer.clear();
                done.send(result.map(|()| buffer))
            })
        })?;
        Ok(Self { buffer: Vec::new(), spare: Some(Vec::new()), full, written })
    }

    /// Passes the buffer on if it holds enough.
    #[inline]
    pub(super) fn drain(&mut self) -> io::Result<()> {
        if self.buffer.len() < CHUNK { Ok(()) } else { self.pass_on() }
    }

    /// Returns when everything has been written.
    pub(super) fn flush(&mut self) -> io::Result<()> {
        self.pass_on()?;
        self.wait()
    }

    fn pass_on(&mut self) -> io::Result<()> {
        self.wait()?;
        let buffer = std::mem::replace(&mut self.buffer, self.spare.take().unwrap_or_default());
        self.full.send(buffer).map_err(io::Error::other)
    }

    fn wait(&mut self) -> io::Result<()> {
        if self.spare.is_none() {
            // After a failure, too, there is nothing left to wait for.
            self.spare = Some(Vec::new());
            self.spare = Some(self.written.recv().map_err(io::Error::other)??);
        }
        Ok(())
    }
}
