//! Reading standard input.

use alloc::string::String;
use alloc::vec::Vec;
use core::cell::{RefCell, RefMut};
use core::ops::Range;

use crate::sys::dos::{Handle, refuse_in_interrupt};
use crate::{io, sjis};

/// Ctrl-Z, which ends a text file.
const END_OF_TEXT: u8 = 0x1A;

/// What was read beyond the end of a line.
struct Buffer {
    bytes: [u8; 512],
    unread: Range<usize>,
}

struct Shared(RefCell<Buffer>);

#[expect(unsafe_code)]
// SAFETY: a guest has one thread, and `buffer` keeps interrupt handlers out.
unsafe impl Sync for Shared {}

fn buffer() -> RefMut<'static, Buffer> {
    static SHARED: Shared = Shared(RefCell::new(Buffer { bytes: [0; _], unread: 0..0 }));
    refuse_in_interrupt();
    #[cfg(not(target_arch = "m68k"))]
    {
        static READER: std::sync::OnceLock<std::thread::ThreadId> = std::sync::OnceLock::new();
        let thread = std::thread::current().id();
        assert_eq!(*READER.get_or_init(|| thread), thread, "only one thread may read stdin");
    }
    SHARED.0.borrow_mut()
}

impl Buffer {
    /// Empty only at the end of the input.
    fn fill(&mut self) -> io::Result<&[u8]> {
        if self.unread.is_empty() {
            self.unread = 0..Handle::STDIN.read(&mut self.bytes)?;
        }
        Ok(&self.bytes[self.unread.clone()])
    }
}

/// Reads bytes from standard input as they are, and returns their number: 0 at its end.
pub fn read(into: &mut [u8]) -> io::Result<usize> {
    let mut buffer = buffer();
    if buffer.unread.is_empty() {
        return Handle::STDIN.read(into);
    }
    let count = into.len().min(buffer.unread.len());
    into[..count].copy_from_slice(&buffer.fill()?[..count]);
    buffer.unread.start += count;
    Ok(count)
}

/// The next line of standard input without its line end, or `None` at the end of the input or at a
/// Ctrl-Z. At the console, Human68k lets the user edit the line first.
pub fn read_line() -> Option<String> {
    let (mut buffer, mut line) = (buffer(), Vec::new());
    loop {
        let bytes = buffer.fill().unwrap_or_default();
        let length = bytes.iter().take_while(|byte| !matches!(**byte, b'\n' | END_OF_TEXT)).count();
        line.extend_from_slice(&bytes[..length]);
        let stop = bytes.get(length).copied();
        buffer.unread.start += length;
        match stop {
            Some(b'\n') => buffer.unread.start += 1,
            None if length > 0 => continue,
            _ if line.is_empty() => return None,
            _ => {}
        }
        return Some(sjis::decode(line.strip_suffix(b"\r").unwrap_or(&line)));
    }
}
