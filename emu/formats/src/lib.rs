//! The file formats of the Sharp X68000, with no emulation in them.
//!
//! Everything here reads bytes that somebody else wrote, so nothing panics on bad input and every
//! error says what is wrong.

mod digest;
mod disk;
mod executable;
mod limit;
#[cfg(feature = "local-time")]
mod local_time;
mod object_file;
pub mod pack;
pub mod printable;
mod reader;
pub mod saves;
pub mod sjis;
mod time;
mod volume;
mod volume_id;

pub use digest::Digest;
pub use disk::{Disk, DiskError, DiskKind, Flaw, Sector, SectorId};
pub use executable::{
    ConvertError, Executable, ExecutableError, Format, Placement, Relocation, RelocationSize,
    Section, Symbol, Symbols, is_compiled_for_later_cpu,
};
pub use limit::check_size;
pub use object_file::{Fragment, ObjectError, ObjectFile, ObjectSection, Term};
pub use time::{DateTime, ParseDateTimeError, Timestamp};
pub use volume::{
    EditError, ExtractError, Member, MemberName, NotBootable, Skipped, Volume, VolumeError,
    VolumeKind,
};
pub use volume_id::VolumeId;
