//! Writes archives and floppy images. `volume` reads them.

mod floppy;
mod lh5;
mod lzh;
mod zip;

pub use self::floppy::{BOOT_SECTOR_BYTES, xdf};
pub use self::lzh::lzh;
pub use self::zip::zip;
use crate::EditError;

/// Why files cannot be packed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message is its description")]
pub enum PackError {
    #[error("the files take {needed} KB, and a floppy holds {room}")]
    TooLarge { needed: usize, room: usize },
    #[error("there are {0} files and folders at the top, and a floppy has room for 192 there")]
    TooManyInRoot(usize),
    #[error(
        "{0} and {1} are one file on a floppy, where Human68k tells names apart by 8 bytes and the extension"
    )]
    SameStart(String, String),
    #[error(transparent)]
    Disk(#[from] EditError),
    #[error("{0}")]
    Archiver(String),
}
