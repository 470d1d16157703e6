//! The DOS calls behind the console, files, the environment and the clock, in forms that are safe
//! to call.

use alloc::vec::Vec;
use core::ffi::CStr;
use core::ptr;

use super::disk_errors::{Access, check_drive, drive_of, guarded};
use super::raw::dos as raw;
use crate::io::{Error, Result};
use crate::sjis;

crate::dos_calls! {
    fn ioctrl(mode: u16, handle: u16) -> i32 = 0x44;
}

const ORDINARY_FILE: u16 = 0x20;
const READ: u16 = 0;
const READ_AND_WRITE: u16 = 2;

/// Stops a handler before it enters Human68k, which is not re-entrant, or the SDK's own state.
#[inline]
pub(crate) fn refuse_in_interrupt() {
    if super::in_interrupt() {
        crate::runtime::fail("an interrupt handler cannot allocate, print or use files\n");
    }
}

/// An open file or device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Handle(pub(super) u16);

impl Handle {
    pub(crate) const STDIN: Self = Self(0);
    pub(crate) const STDOUT: Self = Self(1);
    pub(crate) const STDERR: Self = Self(2);

    pub(crate) fn read(self, buffer: &mut [u8]) -> Result<usize> {
        #[cfg(not(target_arch = "m68k"))]
        if self == Self::STDIN {
            return super::host::read_stdin(buffer);
        }
        // SAFETY: the call stores at most the buffer's length.
        let count = unsafe { raw::read(self.0, buffer.as_mut_ptr(), buffer.len()) };
        Ok(Error::check(count)? as usize)
    }

    pub(crate) fn write_all(self, bytes: &[u8]) -> Result<()> {
        // Writing nothing would cut the file off.
        if bytes.is_empty() { Ok(()) } else { self.write(bytes) }
    }

    fn write(self, bytes: &[u8]) -> Result<()> {
        #[cfg(not(target_arch = "m68k"))]
        if matches!(self, Self::STDOUT | Self::STDERR) {
            return super::host::write(self, bytes);
        }
        // SAFETY: the call only reads the bytes.
        let count = Error::check(unsafe { raw::write(self.0, bytes.as_ptr(), bytes.len()) })?;
        if count as usize == bytes.len() { Ok(()) } else { Err(Error::DISK_FULL) }
    }

    pub(crate) fn read_file(self, buffer: &mut [u8]) -> Result<usize> {
        // SAFETY: the call stores at most the buffer's length.
        Ok(guarded(|| unsafe { raw::read(self.0, buffer.as_mut_ptr(), buffer.len()) })? as usize)
    }

    /// Writing nothing cuts the file off.
    pub(crate) fn write_file(self, bytes: &[u8]) -> Result<()> {
        // SAFETY: the call only reads the bytes.
        let count = guarded(|| unsafe { raw::write(self.0, bytes.as_ptr(), bytes.len()) })?;
        if count as usize == bytes.len() { Ok(()) } else { Err(Error::DISK_FULL) }
    }

    pub(crate) fn seek(self, offset: i32, origin: u16) -> Result<u32> {
        // SAFETY: the call touches no memory of the program's.
        guarded(|| unsafe { raw::seek(self.0, offset, origin) })
    }

    pub(crate) fn close(self) -> Result<()> {
        // SAFETY: the call touches no memory of the program's.
        guarded(|| unsafe { raw::close(self.0) }).map(drop)
    }

    pub(crate) fn kind(self) -> Kind {
        const CHARACTER_DEVICE: i32 = 0x80;
        const CAPTURED: i32 = 0x1000;
        // SAFETY: mode 0 only returns the handle's flags.
        let flags = if cfg!(target_arch = "m68k") { unsafe { ioctrl(0, self.0) } } else { 0 };
        match flags {
            0.. if flags & CAPTURED != 0 => Kind::CapturedConsole,
            0.. if flags & CHARACTER_DEVICE != 0 => Kind::Device,
            _ => Kind::File,
        }
    }
}

/// What is behind a handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    File,
    /// The console, a printer or the like.
    Device,
    /// The console of x68kit, when the host sends it to a file or a pipe. A real X68000 has none.
    CapturedConsole,
}

/// Text as Human68k takes it: Shift-JIS that ends in a zero.
pub(crate) struct Name(Vec<u8>);

impl Name {
    /// Refuses a character that Shift-JIS lacks, whose `?` would be a wildcard.
    pub(crate) fn new(text: &str) -> Result<Self> {
        refuse_in_interrupt();
        let mut bytes = sjis::encode(text);
        let marks = |bytes: &[u8]| bytes.split(|&byte| byte == b'?').count();
        if bytes.contains(&0) || marks(&bytes) != marks(text.as_bytes()) {
            return Err(Error::INVALID_NAME);
        }
        bytes.push(0);
        Ok(Self(bytes))
    }

    /// A path, on a drive that allows the `access`.
    fn on_disk(path: &str, access: Access) -> Result<Self> {
        let name = Self::new(path)?;
        check_drive(drive_of(&name.0), access).map(|()| name)
    }

    /// Without the zero.
    pub(crate) fn bytes(&self) -> &[u8] {
        until_zero(&self.0)
    }
}

pub(crate) fn until_zero(bytes: &[u8]) -> &[u8] {
    CStr::from_bytes_until_nul(bytes).map_or(bytes, CStr::to_bytes)
}

/// Declares safe forms of calls that read a name and return a handle or nothing.
macro_rules! calls_on_a_name {
    ($($access:ident fn $function:ident() = $call:ident($($passed:expr),*) => $result:ty;)*) => {$(
        pub(crate) fn $function(path: &str) -> Result<$result> {
            let name = Name::on_disk(path, Access::$access)?;
            // SAFETY: the call reads the name up to its zero, and stores nothing.
            let value = guarded(|| unsafe { raw::$call(name.0.as_ptr() $(, $passed)*) })?;
            Ok(Handle(value as u16).into())
        }
    )*};
}

impl From<Handle> for () {
    fn from(_: Handle) {}
}

calls_on_a_name! {
    Read fn open() = open(READ) => Handle;
    Read fn open_for_both() = open(READ_AND_WRITE) => Handle;
    Write fn create() = create(ORDINARY_FILE) => Handle;
    Write fn create_new() = newfile(ORDINARY_FILE) => Handle;
    Write fn delete() = delete() => ();
    Write fn make_directory() = mkdir() => ();
    Write fn remove_directory() = rmdir() => ();
    Read fn change_directory() = chdir() => ();
}

/// Opens a file for reading and writing. A device can be written whatever the drive.
pub(crate) fn edit(path: &str) -> Result<Handle> {
    let handle = open_for_both(path)?;
    if handle.kind() == Kind::File {
        check_drive(drive_of(path.as_bytes()), Access::Write)
            .inspect_err(|_| _ = handle.close())?;
    }
    Ok(handle)
}

pub(crate) fn rename(old: &str, new: &str) -> Result<()> {
    let (old, new) = (Name::on_disk(old, Access::Write)?, Name::new(new)?);
    // SAFETY: the call reads the names up to their zeros.
    guarded(|| unsafe { raw::rename(old.0.as_ptr(), new.0.as_ptr()) }).map(drop)
}

pub(crate) fn set_variable(name: &Name, value: &Name) -> Result<()> {
    // SAFETY: the call reads the two up to their zeros. No reference into the environment is kept.
    Error::check(unsafe { raw::setenv(name.0.as_ptr(), ptr::null(), value.0.as_ptr()) }).map(drop)
}

/// Finds a program, runs it, and gives its exit code.
pub(crate) fn execute(program: &Name, arguments: &Name) -> Result<u16> {
    const RUN: u16 = 0;
    const FIND: u16 = 2;
    /// `_EXEC` writes a path of up to 90 bytes over the name, and a command line of up to 256.
    const BUFFER: usize = 260;

    let length = u8::try_from(arguments.bytes().len()).or(Err(Error::INVALID_ARGUMENT))?;
    let (mut path, mut line) = (program.0.clone(), Vec::new());
    // The search would take what follows a space for arguments.
    if path.len() > BUFFER || path.contains(&b' ') {
        return Err(Error::INVALID_NAME);
    }
    path.resize(BUFFER, 0);
    line.resize(BUFFER, 0);
    // SAFETY: both buffers have the room that the call needs.
    Error::check(unsafe { raw::exec(FIND, path.as_mut_ptr(), line.as_mut_ptr(), ptr::null()) })?;

    // HUPAIR has its mark before the length, and the program's name after the arguments.
    let mark = b"#HUPAIR\0";
    let mut line = [mark, &[length][..], &arguments.0, &program.0].concat();
    // SAFETY: the call reads the two up to their zeros. The program has its own memory.
    let mut run = || unsafe {
        raw::exec(RUN, path.as_mut_ptr(), line.as_mut_ptr().add(mark.len()), ptr::null())
    };
    #[cfg(target_arch = "m68k")]
    let code = super::process::keeping_room(&mut run);
    #[cfg(not(target_arch = "m68k"))]
    let code = run();
    Error::check(code).map(|code| code as u16)
}

/// 0 is A:.
pub(crate) fn current_drive() -> u8 {
    refuse_in_interrupt();
    // SAFETY: the call touches no memory of the program's.
    unsafe { raw::curdrv() as u8 }
}

pub(crate) fn change_drive(drive: u8) -> Result<()> {
    // SAFETY: the call touches no memory of the program's.
    unsafe { raw::chgdrv(drive.into()) };
    if current_drive() == drive { Ok(()) } else { Err(Error::INVALID_DRIVE) }
}

/// Of the current drive, with no `\` at either end.
pub(crate) fn current_directory() -> Result<Vec<u8>> {
    let mut buffer = [0; 65];
    // SAFETY: the call stores at most 65 bytes.
    Error::check(unsafe { raw::curdir(0, buffer.as_mut_ptr()) })?;
    Ok(until_zero(&buffer).into())
}

/// As a directory entry has it, and then as hour, minute and second in a byte each.
pub(crate) fn date_and_time() -> (u16, u32) {
    refuse_in_interrupt();
    loop {
        // SAFETY: the calls touch no memory of the program's.
        let (date, time, date_after) = unsafe { (raw::getdate(), raw::gettim2(), raw::getdate()) };
        if date == date_after {
            return (date as u16, time as u32);
        }
    }
}

/// The buffer of `_FILES`: the state of a search, then the entry that it found.
#[repr(C, align(2))]
#[derive(Debug)]
pub(crate) struct Search([u8; 54]);

impl Search {
    /// Every kind of entry but the volume's label.
    const FILES_AND_DIRECTORIES: u16 = 0xF7;
    const ENTRY: usize = 21;

    pub(crate) fn start(pattern: &str) -> Result<Self> {
        let (pattern, mut this) = (Name::on_disk(pattern, Access::Read)?, Self([0; 54]));
        // SAFETY: the call reads the pattern up to its zero, and stores 53 bytes.
        let result = guarded(|| unsafe {
            raw::files(this.0.as_mut_ptr(), pattern.0.as_ptr(), Self::FILES_AND_DIRECTORIES)
        });
        result.map(|_| this)
    }

    pub(crate) fn advance(&mut self) -> Result<()> {
        refuse_in_interrupt();
        // SAFETY: the buffer holds what `_FILES` left, and the call stores 53 bytes.
        guarded(|| unsafe { raw::nfiles(self.0.as_mut_ptr()) }).map(drop)
    }

    /// Attributes, time, date, size and name.
    pub(crate) fn entry(&self) -> &[u8] {
        &self.0[Self::ENTRY..]
    }
}
