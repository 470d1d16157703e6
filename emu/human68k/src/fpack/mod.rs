//! FLOAT2.X: the `$FEnn` calls.
//!
//! Flags, number formats and random sequences are FLOAT2.X's. The arithmetic is IEEE 754's, with
//! functions from `libm` so that every host gives the same bits; FLOAT2.X's own results can differ
//! from these in the last places. The calls' costs are those of FLOAT2.X 2.03 on ordinary numbers.
//! Their numbers and names are as in `misc/include/fefunc.mac` of `XEiJ`.

mod answer;
mod arithmetic;
mod convert;
mod decimal;
mod float;
mod functions;
mod integer;
mod parse;
mod print;
mod random;
mod rounding;
mod using;

use answer::Answer;
use serde::{Deserialize, Serialize};
use x68kit_iocs::call::table::{Index, index};
use x68kit_iocs::call::{Family, Layer, OutputError};

use self::prelude::*;

/// What a file of FPACK calls needs.
mod prelude {
    pub(super) use x68kit_iocs::call::Outcome;
    pub(super) use x68kit_iocs::calls;
    pub(super) use x68kit_m68k::Address;

    pub(super) type Context<'a> = x68kit_iocs::call::Context<'a, super::State>;
    pub(super) type Serve = fn(&mut Context) -> Outcome<()>;
    pub(super) type Call = x68kit_iocs::call::Call<Serve>;
}

/// The opcodes `$FEnn`.
pub(crate) const FAMILY: Family =
    Family { index: 3, title: "FPACK", name_prefix: "__", number_prefix: "$FE" };
pub(crate) const PREFIX: u8 = 0xFE;

/// Where a call's vector is. FLOAT2.X keeps this table to itself, so any supervisor memory will do.
pub(crate) const fn vector(number: u8) -> Address {
    Address(0x2000 + 4 * number as u32)
}

pub(crate) static TABLE: Index<Serve> = index(&[
    CALLS,
    arithmetic::CALLS,
    convert::CALLS,
    functions::CALLS,
    integer::CALLS,
    parse::CALLS,
    print::CALLS,
    random::CALLS,
    rounding::CALLS,
    using::CALLS,
]);

const CALLS: &[Call] = calls![
    /// Names the package: `IEEE` in d0 and `SOFT` in d1.
    0xFE FEVARG => identify(), 260;
    /// Replaces the handler of a call, and gives the old one or -1.
    0xFF FEVECS => set_vector(number: D0, handler: A0), 100;
];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct State {
    random: random::Generators,
}

impl Layer for State {
    type Error = OutputError;
}

fn identify(_: &mut Context) -> Answer<u64> {
    Answer::ok(u64::from_be_bytes(*b"IEEESOFT"))
}

fn set_vector(cx: &mut Context, number: u32, handler: Address) -> Outcome<Answer<u32>> {
    let [0, 0, PREFIX, number] = number.to_be_bytes() else { return Ok(Answer::ok(u32::MAX)) };
    let vector = vector(number);
    let old = cx.guest.read_u32(vector)?;
    cx.guest.write_u32(vector, handler.0)?;
    Ok(Answer::ok(old))
}
