//! Open files.

use alloc::vec::Vec;
use core::mem::ManuallyDrop;

use crate::io::{Error, Result};
use crate::sys::dos::{self, Handle, refuse_in_interrupt};

/// A position in a file. Human68k refuses one before the start or past the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeekFrom {
    /// Bytes from the start.
    Start(u32),
    /// Bytes from the present position.
    Current(i32),
    /// Bytes from the end, so zero or negative.
    End(i32),
}

/// An open file or device, closed when dropped. Each read or write is a DOS call.
#[derive(Debug)]
pub struct File(Handle);

impl File {
    /// Opens a file for reading.
    pub fn open(path: &str) -> Result<Self> {
        dos::open(path).map(Self)
    }

    /// Opens a file that exists for reading and writing, at its start.
    pub fn edit(path: &str) -> Result<Self> {
        dos::edit(path).map(Self)
    }

    /// Makes an empty file for reading and writing, in place of any that exists.
    pub fn create(path: &str) -> Result<Self> {
        dos::create(path).map(Self)
    }

    /// As [`create`](Self::create), but fails with [`Error::FILE_EXISTS`] instead of replacing.
    pub fn create_new(path: &str) -> Result<Self> {
        dos::create_new(path).map(Self)
    }

    /// Opens a file at its end, and makes it if there is none.
    pub fn append(path: &str) -> Result<Self> {
        let mut file = match Self::edit(path) {
            Err(Error::NOT_FOUND) => Self::create(path)?,
            other => other?,
        };
        file.seek(SeekFrom::End(0))?;
        Ok(file)
    }

    fn handle(&self) -> Handle {
        refuse_in_interrupt();
        self.0
    }

    /// Reads as much as there is and as fits, and returns the number of bytes: 0 at the end.
    pub fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        self.handle().read_file(buffer)
    }

    /// Fills the buffer, or fails with [`Error::OUTSIDE_FILE`].
    pub fn read_exact(&mut self, mut buffer: &mut [u8]) -> Result<()> {
        while !buffer.is_empty() {
            match self.read(buffer)? {
                0 => return Err(Error::OUTSIDE_FILE),
                count => buffer = &mut buffer[count..],
            }
        }
        Ok(())
    }

    /// Reads the rest of the file, or fails with [`Error::OUT_OF_MEMORY`].
    pub fn read_to_end(&mut self) -> Result<Vec<u8>> {
        const STEP: usize = 256;
        // A device has no length, and is read in steps.
        let mut wanted = self.bytes_left().map_or(STEP, |left| left as usize + 1);
        let (mut bytes, mut length) = (Vec::new(), 0);
        loop {
            if length == bytes.len() {
                bytes.try_reserve(wanted).or(Err(Error::OUT_OF_MEMORY))?;
                bytes.resize(length + wanted, 0);
                wanted = STEP;
            }
            match self.read(&mut bytes[length..])? {
                0 => break,
                count => length += count,
            }
        }
        bytes.truncate(length);
        Ok(bytes)
    }

    fn bytes_left(&mut self) -> Result<u32> {
        let here = self.seek(SeekFrom::Current(0))?;
        let end = self.seek(SeekFrom::End(0))?;
        Ok(end - self.seek(SeekFrom::Start(here))?)
    }

    /// Writes all the bytes, or fails.
    pub fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
        if bytes.is_empty() { Ok(()) } else { self.handle().write_file(bytes) }
    }

    /// Moves within the file, and returns the distance from its start.
    pub fn seek(&mut self, to: SeekFrom) -> Result<u32> {
        match to {
            SeekFrom::Start(offset) => {
                self.handle().seek(offset.try_into().or(Err(Error::OUTSIDE_FILE))?, 0)
            }
            SeekFrom::Current(offset) => self.handle().seek(offset, 1),
            SeekFrom::End(offset) => self.handle().seek(offset, 2),
        }
    }

    /// Cuts the file off at the present position.
    pub fn truncate(&mut self) -> Result<()> {
        self.handle().write_file(&[])
    }

    /// Closes the file, and reports an error that dropping it would hide.
    pub fn close(self) -> Result<()> {
        ManuallyDrop::new(self).handle().close()
    }
}

impl Drop for File {
    fn drop(&mut self) {
        let _ = self.handle().close();
    }
}
