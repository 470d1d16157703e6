//! The running process, as Human68k and the start-up code of `x68kit build` leave it.

use core::ffi::CStr;

use super::raw::dos::{exit2, intvcs, setblock};

unsafe extern "C" {
    /// The header of the process's memory block.
    static x68kit_process: *const u8;
    /// At its length byte.
    static x68kit_command_line: *const u8;
    static x68kit_heap_start: usize;
    static mut x68kit_cleanup: Option<extern "C" fn()>;
    fn x68kit_on_break();
    /// Leaves the caller's place where x68kit finds it.
    pub(crate) safe fn x68kit_note_panic();
    /// Those of `.fini_array`, once.
    safe fn x68kit_run_destructors();
}

const BLOCK_END: usize = 0x08;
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
            intvcs(vector, x68kit_on_break as *const u8);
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

/// Runs `action` while the process's block holds half of the free memory above it as well.
pub(crate) fn keeping_room<T>(action: impl FnOnce() -> T) -> T {
    /// A refusal has the largest size in these bits.
    const SIZE: i32 = 0xFF_FFFF;
    // SAFETY: the block's header has its end, and the block is never smaller than it is now.
    unsafe {
        let block = x68kit_process.add(HEADER);
        let size = x68kit_process.add(BLOCK_END).cast::<usize>().read() - block.addr();
        let largest = (setblock(block, SIZE as usize) & SIZE) as usize;
        setblock(block, size.midpoint(largest).max(size));
        let result = action();
        setblock(block, size);
        result
    }
}
