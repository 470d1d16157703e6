//! Memory that is mapped twice, on x86-64 Windows: two views of a section of the paging file.
//!
//! Reference: Microsoft, `CreateFileMappingW`, `MapViewOfFile` and `FlushInstructionCache`.

#![expect(unsafe_code, reason = "mappings have no safe interface")]

use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::{io, ptr, slice};

use windows_sys::Win32::Foundation::INVALID_HANDLE_VALUE;
use windows_sys::Win32::System::Diagnostics::Debug::FlushInstructionCache;
use windows_sys::Win32::System::Memory::{
    CreateFileMappingW, FILE_MAP, FILE_MAP_EXECUTE, FILE_MAP_READ, FILE_MAP_WRITE,
    MEMORY_MAPPED_VIEW_ADDRESS, MapViewOfFile, PAGE_EXECUTE_READWRITE, UnmapViewOfFile,
};
use windows_sys::Win32::System::Threading::GetCurrentProcess;

use super::Mapping;

pub(super) struct DoubleMapping {
    writable: View,
    executable: View,
    size: usize,
}

impl DoubleMapping {
    pub(super) fn new(size: usize) -> io::Result<Self> {
        let (file, how) = (INVALID_HANDLE_VALUE, PAGE_EXECUTE_READWRITE);
        let low = u32::try_from(size).map_err(io::Error::other)?;
        // SAFETY: the pointers may be null, and the result is a new handle or null.
        let section = unsafe {
            let handle = CreateFileMappingW(file, ptr::null(), how, 0, low, ptr::null());
            HandleOrNull::from_raw_handle(handle)
        };
        let section = OwnedHandle::try_from(section).map_err(|_| io::Error::last_os_error())?;
        Ok(Self {
            writable: View::new(&section, FILE_MAP_WRITE)?,
            executable: View::new(&section, FILE_MAP_READ | FILE_MAP_EXECUTE)?,
            size,
        })
    }
}

impl Mapping for DoubleMapping {
    fn executable(&self) -> *const u8 {
        self.executable.start()
    }

    fn write(&mut self, offset: usize, code: &[u8]) -> io::Result<()> {
        // SAFETY: the view is of this size, and Rust code never reads the other one.
        let all = unsafe { slice::from_raw_parts_mut(self.writable.start(), self.size) };
        all[offset..][..code.len()].copy_from_slice(code);
        // Windows on AArch64 emulates x86-64, and learns of new code from this.
        // SAFETY: the range is mapped.
        let flushed = unsafe {
            FlushInstructionCache(
                GetCurrentProcess(),
                self.executable().add(offset).cast(),
                code.len(),
            )
        };
        if flushed == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
    }
}

/// The address of a view of a whole section, which it keeps alive.
struct View(usize);

impl View {
    fn new(section: &OwnedHandle, access: FILE_MAP) -> io::Result<Self> {
        // SAFETY: the handle is open.
        let start = unsafe { MapViewOfFile(section.as_raw_handle(), access, 0, 0, 0) }.Value;
        if start.is_null() {
            Err(io::Error::last_os_error())
        } else {
            Ok(Self(start.expose_provenance()))
        }
    }

    fn start(&self) -> *mut u8 {
        ptr::with_exposed_provenance_mut(self.0)
    }
}

impl Drop for View {
    fn drop(&mut self) {
        // SAFETY: the view is this value's own, and nothing borrows from it.
        unsafe { UnmapViewOfFile(MEMORY_MAPPED_VIEW_ADDRESS { Value: self.start().cast() }) };
    }
}
