//! The frame for calls that guest code makes and host code serves.
//!
//! It knows no particular call, so the IOCS and any DOS above it share it. A call is a function
//! that takes a [`Context`], and is declared in a [`table`].

mod argument;
mod console;
mod context;
pub mod detour;
mod dispatch;
mod exception;
mod guest;
mod pause;
mod record;
mod reply;
mod stdio;
pub mod stub;
pub mod table;

pub use argument::{Argument, Location, Text, describe_bytes};
pub use console::{Console, InputSource, OutputError, StdinRead, Stream};
pub use context::{Common, Context, Frame, Layer};
pub use dispatch::Request;
pub use exception::Crash;
pub use guest::{Fault, Guest};
pub(crate) use pause::pause;
pub use record::CallRecord;
pub use reply::{CallError, Failure, IntoOutcome, Outcome, Reply, Served};
pub use stdio::{END_OF_TEXT, Stdin};
pub use stub::{Family, Stub};
pub use table::{Call, Declaration, Status};
