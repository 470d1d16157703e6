//! Tables of calls.
//!
//! A call is an ordinary function, and one line of a [`calls!`](crate::calls) table gives its number, official
//! name, arguments and cost. That line drives dispatch, the cycle charge, the call trace, the
//! disassembler's names and `docs/calls.md`:
//!
//! ```text
//! pub(crate) const CALLS: &[Call] = calls![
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

/// How much of a call is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It does its work.
    Served,
    /// It only gives a fixed answer, on which programs can go on.
    Stub,
    /// It returns -1, and is named on stderr.
    Missing,
}

/// What the manual, the trace and the disassembler know of a call.
pub struct Declaration {
    /// Its number in its family.
    pub number: u8,
    /// The official name, without the underscore that assemblers put before it.
    pub name: &'static str,
    /// Each argument's name, and its register or "" for the stack.
    pub parameters: &'static [(&'static str, &'static str)],
    /// What it does, or why it is missing.
    pub summary: &'static str,
    /// The fixed part of its cost. [`Context::charge`](super::Context::charge) adds the rest.
    pub cycles: u32,
    /// How much of it is there.
    pub status: Status,
}

/// One entry of a call table.
pub struct Call<F> {
    /// What it is.
    pub declaration: Declaration,
    /// Fetches the arguments, runs the function and delivers its result.
    pub serve: Option<F>,
}

/// The calls of a family, by number.
pub type Index<F> = [Option<&'static Call<F>>; 256];

/// Joins tables, at compile time.
///
/// # Panics
///
/// If two calls share a number.
pub const fn index<F>(mut tables: &[&'static [Call<F>]]) -> Index<F> {
    let mut index: Index<F> = [None; 256];
    while let [table, other_tables @ ..] = tables {
        let mut calls = *table;
        while let [call, other_calls @ ..] = calls {
            let number = call.declaration.number as usize;
            assert!(index[number].is_none(), "two calls share a number");
            index[number] = Some(call);
            calls = other_calls;
        }
        tables = other_tables;
    }
    index
}

/// Declares a table of calls; see [`call::table`](crate::call::table).
#[macro_export]
macro_rules! calls {
    ($(
        $(#[doc = $doc:literal])+
        $number:literal $name:ident => $function:ident $(::<$($type:ty),+>)?
            ($($argument:ident $(: $register:ident)?),*) $(.$adapter:ident())?,
        $cycles:expr;
    )*) => {
        &[$($crate::call::Call {
            declaration: $crate::call::Declaration {
                number: $number,
                name: stringify!($name),
                parameters: &[$((stringify!($argument), stringify!($($register)?))),*],
                summary: concat!($($doc),+),
                cycles: $cycles,
                status: $crate::call::Status::Served,
            },
            serve: Some(|cx| {
                $(let $argument =
                    cx.argument(stringify!($argument), $crate::location!($($register)?))?;)*
                let result = $function$(::<$($type),+>)?(cx $(, $argument)*)$(.$adapter())?;
                cx.finish(result)
            }),
        }),*]
    };
}

/// Declares calls that only give a fixed answer, each with that and its cost.
#[macro_export]
macro_rules! stub_calls {
    ($($(#[doc = $doc:literal])+ $number:literal $name:ident = $answer:expr, $cycles:expr;)*) => {
        &[$($crate::call::Call {
            declaration: $crate::call::Declaration {
                number: $number,
                name: stringify!($name),
                parameters: &[],
                summary: concat!($($doc),+),
                cycles: $cycles,
                status: $crate::call::Status::Stub,
            },
            serve: Some(|cx| cx.finish::<u32>($answer)),
        }),*]
    };
}

/// Declares calls that the real system has and this one lacks, each with the reason.
#[macro_export]
macro_rules! missing_calls {
    ($($(#[doc = $doc:literal])+ $number:literal $name:ident;)*) => {
        &[$($crate::call::Call {
            declaration: $crate::call::Declaration {
                number: $number,
                name: stringify!($name),
                parameters: &[],
                summary: concat!($($doc),+),
                cycles: 0,
                status: $crate::call::Status::Missing,
            },
            serve: None,
        }),*]
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! location {
    () => {
        $crate::call::Location::Stack
    };
    ($register:ident) => {
        $crate::call::Location::$register
    };
}
