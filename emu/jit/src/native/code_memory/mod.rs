//! Executable memory. No address is ever writable and executable at once.
//!
//! Blocks are small and many, so a write should need no system call. On x86-64 Linux and Windows the
//! same memory is mapped twice for that. Elsewhere, and where that fails, each write changes the
//! protection of its pages.
//!
//! macOS allows that without `MAP_JIT`, and Wasmtime does the same. A program that is signed with the
//! hardened runtime needs the entitlement `com.apple.security.cs.allow-unsigned-executable-memory`.
//!
//! On AArch64 `clear_cache` reaches the instruction caches of all cores, but only this thread's
//! pipeline. That is enough: code is written by the thread that runs it.

#[cfg_attr(all(target_arch = "x86_64", target_os = "linux"), path = "linux.rs")]
#[cfg_attr(all(target_arch = "x86_64", windows), path = "windows.rs")]
#[cfg(all(target_arch = "x86_64", any(target_os = "linux", windows)))]
mod double;

use std::io;

use memmap2::MmapMut;
use region::Protection;

pub(super) struct CodeMemory {
    mapping: Box<dyn Mapping>,
    address: usize,
    size: usize,
}

trait Mapping: Send + Sync {
    /// Where the code runs.
    fn executable(&self) -> *const u8;

    /// The bytes must lie inside, and no code may be running.
    fn write(&mut self, offset: usize, code: &[u8]) -> io::Result<()>;
}

impl CodeMemory {
    /// Memory of `size` bytes that starts with `code`.
    pub(super) fn new(size: usize, code: &[u8]) -> io::Result<Self> {
        let mut mapping = match map_twice(size) {
            Some(mapping) => mapping,
            None => Box::new(MmapMut::map_anon(size)?),
        };
        mapping.write(0, code)?;
        Ok(Self { address: mapping.executable().expose_provenance(), mapping, size })
    }

    pub(super) fn len(&self) -> usize {
        self.size
    }

    /// Where the code runs.
    #[inline]
    pub(super) fn address(&self) -> usize {
        self.address
    }

    pub(super) fn write(&mut self, offset: usize, code: &[u8]) {
        self.mapping.write(offset, code).expect("the host has allowed the first write");
    }
}

#[expect(unsafe_code, reason = "page protection and caches have no safe interface")]
impl Mapping for MmapMut {
    fn executable(&self) -> *const u8 {
        self.as_ptr()
    }

    fn write(&mut self, offset: usize, code: &[u8]) -> io::Result<()> {
        let place = &mut self[offset..][..code.len()];
        let bounds = place.as_ptr_range();
        // SAFETY: the pages belong to the map, and none of their code runs meanwhile.
        let protect = |how| unsafe { region::protect(bounds.start, code.len(), how) };
        protect(Protection::READ_WRITE).map_err(io::Error::other)?;
        place.copy_from_slice(code);
        protect(Protection::READ_EXECUTE).map_err(io::Error::other)?;
        // SAFETY: the range is mapped and readable.
        let is_flushed = unsafe { clear_cache::clear_cache(bounds.start, bounds.end) };
        if is_flushed { Ok(()) } else { Err(io::Error::last_os_error()) }
    }
}

#[cfg(not(all(target_arch = "x86_64", any(target_os = "linux", windows))))]
fn map_twice(_size: usize) -> Option<Box<dyn Mapping>> {
    None
}

#[cfg(all(target_arch = "x86_64", any(target_os = "linux", windows)))]
fn map_twice(size: usize) -> Option<Box<dyn Mapping>> {
    let mapping = double::DoubleMapping::new(size);
    let mut mapping =
        mapping.inspect_err(|error| log::debug!("no double mapping: {error}")).ok()?;
    // An emulated processor, such as qemu-user's, may miss a write through another address, and go
    // on with the old code.
    let runs_new_code = |value: u8| {
        mapping.write(0, &[0xB0, value, 0xC3]).is_ok() && {
            #[expect(unsafe_code, reason = "generated code has to be called")]
            // SAFETY: the code is `mov al, value; ret`, or an earlier one of that form.
            let result = unsafe {
                std::mem::transmute::<*const u8, extern "C" fn() -> u8>(mapping.executable())()
            };
            result == value
        }
    };
    [1, 2].into_iter().all(runs_new_code).then(|| Box::new(mapping) as _)
}
