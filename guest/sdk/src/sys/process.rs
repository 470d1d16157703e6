//! The running process, as Human68k and the start-up code of `x68kit build` leave it.

use core::ffi::CStr;

crate::dos_calls! {
    fn intvcs(vector: u16, handler: unsafe extern "C" fn()) = 0x25;
    fn setblock(block: *const u8, size: usize) -> i32 = 0x4A;
    fn exit2(code: u16) -> ! = 0x4C;
}

unsafe extern "C" {
    /// The header of the process's memory block.
    static x68kit_process: *const u8;
    /// At its length byte.
    static x68kit_command_line: *const u8;
    static x68kit_heap_start: usize;
    static mut x68kit_cleanup: Option<extern "C" fn()>;
    fn x68kit_on_break();
    /// Those of `.fini_array`, once.
    safe fn x68kit_run_destructors();
}

const HEADER: usize = 0x10;
const ENVIRONMENT: usize = 0x10;
const DIRECTORY: usize = 0x80;
const FILE_NAME: usize = 0xC4;
/// Where Human68k goes on after Ctrl-C, and after the user aborts on a device's error.
const ABORT_VECTORS: [u16; 2] = [0xFFF1, 0xFFF2];

pub(crate) fn exit(code: u16) -> ! {
    x68kit_run_destructors();
    // SAFETY: the call touches no memory of the program's.
    unsafe { exit2(code) }
}

/// Has `cleanup` run after Ctrl-C or a stack overflow.
pub(crate) fn on_abnormal_end(cleanup: extern "C" fn()) {
    // SAFETY: only the start-up code reads the variable. Human68k restores the vectors at exit.
    unsafe {
        x68kit_cleanup = Some(cleanup);
        for vector in ABORT_VECTORS {
            intvcs(vector, x68kit_on_break);
        }
    }
}

pub(crate) fn command_line() -> &'static [u8] {
    // SAFETY: the text follows its length, ends in a zero, and is the parent's until the exit.
    unsafe { CStr::from_ptr(x68kit_command_line.add(1).cast()) }.to_bytes()
}

/// The directory, which ends in `\`, and the file's name.
pub(crate) fn program_path() -> [&'static [u8]; 2] {
    // SAFETY: both fields of the PSP end in a zero, and never change.
    [DIRECTORY, FILE_NAME]
        .map(|field| unsafe { CStr::from_ptr(x68kit_process.add(field).cast()) }.to_bytes())
}

/// Gives each `name=value` to `visit`, which must not change the environment.
pub(crate) fn each_variable(mut visit: impl FnMut(&[u8])) {
    // SAFETY: the PSP points to the environment, or holds -1. The block has its size, then strings
    // up to an empty one.
    unsafe {
        let block = x68kit_process.add(ENVIRONMENT).cast::<*const u8>().read();
        if block.addr() == usize::MAX {
            return;
        }
        let mut next = block.add(size_of::<u32>());
        while let entry @ [_, ..] = CStr::from_ptr(next.cast()).to_bytes() {
            visit(entry);
            next = next.add(entry.len() + 1);
        }
    }
}

/// Where the process's memory block ends at first.
pub(crate) fn heap_start() -> usize {
    // SAFETY: it is set once, before `main`.
    unsafe { x68kit_heap_start }
}

/// Asks Human68k to let the process's block reach up to `end`.
pub(crate) fn extend_to(end: usize) -> bool {
    // SAFETY: the heap never asks for less than it has.
    unsafe {
        let block = x68kit_process.add(HEADER);
        setblock(block, end - block.addr()) >= 0
    }
}
