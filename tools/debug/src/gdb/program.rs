//! Hands gdb the program as an ELF, and says where it is loaded.
//!
//! gdb fetches the file over the connection when it is started without one, so symbols need no
//! setting up even for a built-in or an old .X. It is the only file that gdb can open here.

use std::convert::Infallible;

use gdbstub::common::Pid;
use gdbstub::target::TargetResult;
use gdbstub::target::ext::exec_file::ExecFile;
use gdbstub::target::ext::host_io::{
    HostIo, HostIoClose, HostIoCloseOps, HostIoErrno, HostIoError, HostIoOpen, HostIoOpenFlags,
    HostIoOpenMode, HostIoOpenOps, HostIoPread, HostIoPreadOps, HostIoResult,
};
use gdbstub::target::ext::section_offsets::{Offsets, SectionOffsets};
use object::{Object, ObjectSegment};

use super::Debuggee;
use crate::symbols::ProgramElf;

const NAME: &[u8] = b"/program.elf";
const DESCRIPTOR: u32 = 3;

/// Copies as much as there is of `length` bytes from `offset`, and returns how many that was.
fn copy_part(bytes: &[u8], offset: u64, length: usize, buffer: &mut [u8]) -> usize {
    let rest = bytes.get(offset as usize..).unwrap_or_default();
    let count = rest.len().min(length).min(buffer.len());
    buffer[..count].copy_from_slice(&rest[..count]);
    count
}

impl SectionOffsets for Debuggee {
    fn get_section_offsets(&mut self) -> Result<Offsets<u32>, Infallible> {
        let by_offset = |offset| Offsets::Sections { text: offset, data: offset, bss: None };
        let Some(ProgramElf { elf, base, load }) = &self.program else { return Ok(by_offset(0)) };
        let offset = load.wrapping_sub(*base);
        // gdb adds an offset in 64 bits, so a negative one does not wrap. From the address of the
        // first segment it works out the right one, and moves the other segments alike.
        Ok(match first_segment(elf).filter(|_| load < base) {
            Some(start) => {
                Offsets::Segments { text_seg: start.wrapping_add(offset), data_seg: None }
            }
            None => by_offset(offset),
        })
    }
}

fn first_segment(elf: &[u8]) -> Option<u32> {
    Some(object::File::parse(elf).ok()?.segments().next()?.address() as u32)
}

impl ExecFile for Debuggee {
    fn get_exec_file(
        &self,
        _: Option<Pid>,
        offset: u64,
        length: usize,
        buffer: &mut [u8],
    ) -> TargetResult<usize, Self> {
        Ok(copy_part(NAME, offset, length, buffer))
    }
}

impl HostIo for Debuggee {
    fn support_open(&mut self) -> Option<HostIoOpenOps<'_, Self>> {
        Some(self)
    }

    fn support_pread(&mut self) -> Option<HostIoPreadOps<'_, Self>> {
        Some(self)
    }

    fn support_close(&mut self) -> Option<HostIoCloseOps<'_, Self>> {
        Some(self)
    }
}

impl HostIoOpen for Debuggee {
    fn open(
        &mut self,
        name: &[u8],
        flags: HostIoOpenFlags,
        _: HostIoOpenMode,
    ) -> HostIoResult<u32, Self> {
        match (name, flags) {
            (NAME, HostIoOpenFlags::O_RDONLY) => Ok(DESCRIPTOR),
            (NAME, _) => Err(HostIoError::Errno(HostIoErrno::EROFS)),
            _ => Err(HostIoError::Errno(HostIoErrno::ENOENT)),
        }
    }
}

impl HostIoPread for Debuggee {
    fn pread(
        &mut self,
        descriptor: u32,
        length: usize,
        offset: u64,
        buffer: &mut [u8],
    ) -> HostIoResult<usize, Self> {
        let program = self.program.as_ref().filter(|_| descriptor == DESCRIPTOR);
        let program = program.ok_or(HostIoError::Errno(HostIoErrno::EBADF))?;
        Ok(copy_part(&program.elf, offset, length, buffer))
    }
}

impl HostIoClose for Debuggee {
    fn close(&mut self, _: u32) -> HostIoResult<(), Self> {
        Ok(())
    }
}
