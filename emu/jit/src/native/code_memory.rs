//! Executable memory. No address is ever writable and executable at once.

use std::io;

#[cfg(target_os = "linux")]
use memmap2::Mmap;
use memmap2::MmapMut;

/// Blocks are small and many, so a write should need no system call. On Linux, the same memory is
/// mapped twice for that.
pub(super) struct CodeMemory {
    writable: MmapMut,
    #[cfg(target_os = "linux")]
    executable: Mmap,
}

#[expect(unsafe_code, reason = "mappings and caches have no safe interface")]
impl CodeMemory {
    /// Memory of `size` bytes that starts with `code`.
    pub(super) fn new(size: usize, code: &[u8]) -> io::Result<Self> {
        let mut memory = Self::map(size)?;
        memory.try_write(0, code)?;
        Ok(memory)
    }

    #[cfg(target_os = "linux")]
    fn map(size: usize) -> io::Result<Self> {
        let file = rustix::fs::memfd_create("x68kit-jit", rustix::fs::MemfdFlags::CLOEXEC)?;
        rustix::fs::ftruncate(&file, size as u64)?;
        let mut options = memmap2::MmapOptions::new();
        options.len(size);
        // SAFETY: nobody else has the file, and Rust code never reads the executable view.
        unsafe {
            Ok(Self { writable: options.map_mut(&file)?, executable: options.map_exec(&file)? })
        }
    }

    #[cfg(not(target_os = "linux"))]
    fn map(size: usize) -> io::Result<Self> {
        Ok(Self { writable: MmapMut::map_anon(size)? })
    }

    pub(super) fn len(&self) -> usize {
        self.writable.len()
    }

    /// Where the code runs.
    #[inline]
    pub(super) fn address(&self) -> usize {
        #[cfg(target_os = "linux")]
        return self.executable.as_ptr().expose_provenance();
        #[cfg(not(target_os = "linux"))]
        self.writable.as_ptr().expose_provenance()
    }

    pub(super) fn write(&mut self, offset: usize, code: &[u8]) {
        self.try_write(offset, code).expect("the host has allowed the first write");
    }

    fn try_write(&mut self, offset: usize, code: &[u8]) -> io::Result<()> {
        let start = std::ptr::with_exposed_provenance::<u8>(self.address() + offset);
        #[cfg(not(target_os = "linux"))]
        // SAFETY: the pages belong to the map, and none of their code runs meanwhile.
        let protect =
            |how| unsafe { region::protect(start, code.len(), how) }.map_err(io::Error::other);
        #[cfg(not(target_os = "linux"))]
        protect(region::Protection::READ_WRITE)?;
        self.writable[offset..][..code.len()].copy_from_slice(code);
        #[cfg(not(target_os = "linux"))]
        protect(region::Protection::READ_EXECUTE)?;
        // SAFETY: the range is mapped and readable.
        let is_flushed = unsafe { clear_cache::clear_cache(start, start.add(code.len())) };
        if is_flushed { Ok(()) } else { Err(io::Error::last_os_error()) }
    }
}
