//! The errors of Human68k.

use core::fmt;

/// The result of a call that Human68k may refuse.
pub type Result<T> = core::result::Result<T, Error>;

/// An error code of Human68k. The common ones have names, which work as patterns.
///
/// ```no_run
/// use x68kit_sdk::{fs, io};
///
/// let scores = match fs::read("scores.dat") {
///     Err(io::Error::NOT_FOUND) => Vec::new(),
///     other => other?,
/// };
/// # Ok::<(), io::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Error(i32);

macro_rules! errors {
    ($($name:ident = $code:literal, $message:literal;)*) => {
        impl Error {
            $(#[doc = concat!("`", $code, "`: ", $message, ".")]
            pub const $name: Self = Self($code);)*

            fn message(self) -> Option<&'static str> {
                match self {
                    $(Self::$name => Some($message),)*
                    _ => None,
                }
            }
        }
    };
}

errors! {
    NOT_FOUND = -2, "file not found";
    DIRECTORY_NOT_FOUND = -3, "directory not found";
    TOO_MANY_OPEN_FILES = -4, "too many open files";
    IS_A_DIRECTORY = -5, "is a directory";
    OUT_OF_MEMORY = -8, "out of memory";
    WRONG_ACCESS_MODE = -12, "the file is not open for that";
    INVALID_NAME = -13, "invalid file name";
    INVALID_ARGUMENT = -14, "invalid argument";
    INVALID_DRIVE = -15, "no such drive";
    IS_CURRENT_DIRECTORY = -16, "is the current directory";
    READ_ONLY = -19, "not writable";
    DIRECTORY_EXISTS = -20, "the directory exists";
    DIRECTORY_NOT_EMPTY = -21, "the directory is not empty";
    CANNOT_RENAME = -22, "cannot rename";
    DISK_FULL = -23, "the disk is full";
    DIRECTORY_FULL = -24, "the directory is full";
    OUTSIDE_FILE = -25, "outside the file";
    LOCKED = -33, "the file is locked";
    FILE_EXISTS = -80, "the file exists";
    // The SDK's own numbers, for what Human68k has only a box.
    NOT_READY = -256, "the drive has no disk";
    DEVICE = -257, "the disk or device has failed";
}

impl Error {
    /// Splits what a DOS call returns into a value and an error, which is negative.
    pub const fn check(result: i32) -> Result<u32> {
        if result < 0 { Err(Self(result)) } else { Ok(result as u32) }
    }

    /// Human68k's negative number for the error.
    pub const fn code(self) -> i32 {
        self.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.message() {
            Some(message) => formatter.pad(message),
            None => write!(formatter, "Human68k error {}", self.0),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Error({}: {self})", self.0)
    }
}

impl core::error::Error for Error {}
