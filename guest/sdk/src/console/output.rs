//! What the printing macros call.

use core::fmt::{self, Write};

use crate::sys::dos::{Handle, Kind, refuse_in_interrupt};
use crate::sys::iocs;
use crate::{process, runtime, sjis};

const BUFFER_BYTES: usize = 128;

/// Whether a format string stands for itself, in Shift-JIS too.
pub const fn is_plain(format: &str) -> bool {
    let mut rest = format.as_bytes();
    while let [byte, after @ ..] = rest {
        if matches!(byte, b'{' | b'}' | 0x80..) {
            return false;
        }
        rest = after;
    }
    true
}

#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Stream(Handle);

impl Stream {
    pub const OUT: Self = Self(Handle::STDOUT);
    pub const ERROR: Self = Self(Handle::STDERR);

    #[inline(never)]
    pub fn print_plain(self, text: &str) {
        self.check(Printer::run(self, |printer| printer.put_plain(text)));
    }

    #[inline(never)]
    pub fn print(self, text: fmt::Arguments, end: &str) {
        self.check(Printer::run(self, |printer| {
            let _ = printer.write_fmt(text);
            printer.put_plain(end);
        }));
    }

    fn check(self, is_written: bool) {
        if !is_written && self.0 == Handle::STDOUT {
            runtime::fail("cannot write to standard output\n");
        }
    }
}

/// Gathers one `print!` into as few DOS calls as it can.
struct Printer {
    handle: Handle,
    kind: Kind,
    has_failed: bool,
    length: usize,
    buffer: [u8; BUFFER_BYTES],
}

impl Printer {
    /// Returns whether all was written.
    fn run(Stream(handle): Stream, print: impl FnOnce(&mut Self)) -> bool {
        // A program that ends inside an interrupt handler may still say why.
        if !process::is_ending() {
            refuse_in_interrupt();
        }
        let kind = handle.kind();
        let mut this = Self { handle, kind, has_failed: false, length: 0, buffer: [0; _] };
        print(&mut this);
        this.flush();
        !this.has_failed
    }

    #[inline(never)]
    fn put_plain(&mut self, text: &str) {
        text.bytes().for_each(|byte| self.put_ascii(byte));
    }

    fn put_ascii(&mut self, byte: u8) {
        if byte == b'\n' { self.end_line() } else { self.put(byte) }
    }

    #[inline(never)]
    fn end_line(&mut self) {
        if self.kind == Kind::Device {
            self.put(b'\r');
        }
        self.put(b'\n');
        if self.kind == Kind::CapturedConsole {
            // The screen needs the return that the host is spared.
            self.flush();
            iocs::cursor_left(u8::MAX);
        }
    }

    fn put(&mut self, byte: u8) {
        if self.length >= BUFFER_BYTES {
            self.flush();
        }
        self.buffer[self.length % BUFFER_BYTES] = byte;
        self.length += 1;
    }

    #[inline(never)]
    fn flush(&mut self) {
        let bytes = &self.buffer[..self.length.min(BUFFER_BYTES)];
        self.has_failed |= self.handle.write_all(bytes).is_err();
        self.length = 0;
    }
}

impl Write for Printer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|character| self.write_char(character))
    }

    fn write_char(&mut self, character: char) -> fmt::Result {
        if character.is_ascii() {
            self.put_ascii(character as u8);
        } else {
            sjis::encode_character(character, |byte| self.put(byte));
        }
        Ok(())
    }
}
