//! The file formats of the Sharp X68000, with no emulation in them.
//!
//! Everything here reads bytes that somebody else wrote, so nothing panics on bad input and every
//! error says what is wrong.

mod digest;
mod executable;
pub mod host_file;
pub mod printable;
mod reader;
pub mod sjis;
mod time;
mod volume;

pub use digest::Digest;
pub use executable::{
    ConvertError, Executable, ExecutableError, Format, Placement, Relocation, RelocationSize,
    Section, Symbol, Symbols,
};
pub use time::{DateTime, ParseDateTimeError, Timestamp};
pub use volume::{ExtractError, Member, MemberName, Skipped, Volume, VolumeError, VolumeKind};
