//! FLOAT2.X: the `$FEnn` calls.
//!
//! Flags, number formats and random sequences are FLOAT2.X's. The arithmetic is IEEE 754's, with
//! functions from `libm` so that every host gives the same bits; FLOAT2.X's own results can differ
//! from these in the last places. The calls' costs are those of FLOAT2.X 2.03 on ordinary numbers.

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

use serde::{Deserialize, Serialize};

use crate::call::prelude::*;
use crate::call::{CallId, Family};
use answer::Answer;

pub(crate) const TABLES: &[&[Call]] = &[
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
];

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

fn identify(_: &mut Context) -> Answer<u64> {
    Answer::ok(u64::from_be_bytes(*b"IEEESOFT"))
}

fn set_vector(cx: &mut Context, number: u32, handler: Address) -> Outcome<Answer<u32>> {
    let call = u16::try_from(number).ok().and_then(CallId::from_opcode);
    let vector = call.filter(|call| call.family == Family::Fpack).and_then(CallId::vector);
    let Some(vector) = vector else { return Ok(Answer::ok(u32::MAX)) };
    let old = cx.guest.read_u32(vector)?;
    cx.guest.write_u32(vector, handler.0)?;
    Ok(Answer::ok(old))
}
