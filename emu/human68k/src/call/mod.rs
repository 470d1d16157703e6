//! How a call is declared.
//!
//! A call is an ordinary function, and one line of a [`calls!`] table gives its number, official
//! name, arguments and cost. That line drives dispatch, the cycle charge, the call trace, the
//! disassembler's names and `docs/calls.md`:
//!
//! ```text
//! pub(super) const CALLS: &[Call] = calls![
//!     /// Closes a handle.
//!     0x3E CLOSE => close(handle), 2_000;
//!     /// Moves the cursor.
//!     0x23 B_LOCATE => b_locate(column: D1, row: D2), 300;
//! ];
//!
//! fn close(cx: &mut Context, handle: u16) -> Outcome<i32> { .. }
//! ```
//!
//! An argument without a register is the next one on the caller's stack. Its type, which the
//! function's signature gives, says how wide it is and how the trace shows it. A generic function
//! names its types, and one method may adapt the result: `add::<f32>(x, y).on_stack()`.

mod argument;
mod catalogue;
mod context;
mod dispatch;
mod pause;
mod record;
mod registry;
mod reply;

pub use catalogue::catalogue;
pub use record::CallRecord;
pub use registry::{CallId, Family};

pub(crate) use argument::{Argument, Place, Text, describe_bytes};
pub(crate) use context::Context;
pub(crate) use reply::{Failure, IntoOutcome, Outcome, Reply};

/// What a file of calls needs.
pub(crate) mod prelude {
    pub(crate) use x68kit_m68k::Address;

    pub(crate) use super::{Call, Context, Failure, Outcome, Text, calls, missing_calls};
}

/// One entry of a call table.
pub(crate) struct Call {
    pub(crate) number: u8,
    /// The official name, without the underscore that assemblers put before it.
    pub(crate) name: &'static str,
    /// Each argument's name, and its register or "" for the stack.
    pub(crate) parameters: &'static [(&'static str, &'static str)],
    /// What it does, or why it is missing.
    pub(crate) summary: &'static str,
    /// The fixed part of its cost. [`Context::charge`] adds what depends on the arguments.
    pub(crate) cycles: u32,
    /// Fetches the arguments, runs the function and delivers its result.
    pub(crate) serve: Option<fn(&mut Context) -> Outcome<()>>,
}

/// Declares a table of calls; see the module's documentation.
macro_rules! calls {
    ($(
        $(#[doc = $doc:literal])+
        $number:literal $name:ident => $function:ident $(::<$($type:ty),+>)?
            ($($argument:ident $(: $register:ident)?),*) $(.$adapter:ident())?,
        $cycles:expr;
    )*) => {
        &[$($crate::call::Call {
            number: $number,
            name: stringify!($name),
            parameters: &[$((stringify!($argument), stringify!($($register)?))),*],
            summary: concat!($($doc),+),
            cycles: $cycles,
            serve: Some(|cx| {
                $(let $argument =
                    cx.argument(stringify!($argument), $crate::call::place!($($register)?))?;)*
                let result = $function$(::<$($type),+>)?(cx $(, $argument)*)$(.$adapter())?;
                cx.finish(result)
            }),
        }),*]
    };
}

/// Declares calls that the real system has and this one lacks, each with the reason.
/// They return -1 and are named on stderr.
macro_rules! missing_calls {
    ($($(#[doc = $doc:literal])+ $number:literal $name:ident;)*) => {
        &[$($crate::call::Call {
            number: $number,
            name: stringify!($name),
            parameters: &[],
            summary: concat!($($doc),+),
            cycles: 0,
            serve: None,
        }),*]
    };
}

macro_rules! place {
    () => {
        $crate::call::Place::Stack
    };
    ($register:ident) => {
        $crate::call::Place::$register
    };
}

pub(crate) use {calls, missing_calls, place};
