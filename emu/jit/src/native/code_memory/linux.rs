//! Memory that is mapped twice, on x86-64 Linux: a file that exists only in memory.

use std::io;

use memmap2::{Mmap, MmapMut, MmapOptions};
use rustix::fs::{MemfdFlags, ftruncate, memfd_create};
use rustix::process::{Resource, getrlimit};

use super::Mapping;

pub(super) struct DoubleMapping {
    writable: MmapMut,
    executable: Mmap,
}

impl DoubleMapping {
    #[expect(unsafe_code, reason = "mappings have no safe interface")]
    pub(super) fn new(size: usize) -> io::Result<Self> {
        // Even this file is held to `ulimit -f`, by a signal that ends the process.
        if getrlimit(Resource::Fsize).current.is_some_and(|limit| limit < size as u64) {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let file = memfd_create("x68kit-jit", MemfdFlags::CLOEXEC)?;
        ftruncate(&file, size as u64)?;
        let mut options = MmapOptions::new();
        options.len(size);
        // SAFETY: nobody else has the file, and Rust code never reads the executable view.
        unsafe {
            Ok(Self { writable: options.map_mut(&file)?, executable: options.map_exec(&file)? })
        }
    }
}

impl Mapping for DoubleMapping {
    fn executable(&self) -> *const u8 {
        self.executable.as_ptr()
    }

    fn write(&mut self, offset: usize, code: &[u8]) -> io::Result<()> {
        self.writable[offset..][..code.len()].copy_from_slice(code);
        Ok(())
    }
}
