//! What a file of IOCS calls needs.

pub(crate) use x68kit_m68k::Address;

pub(crate) use crate::call::{Failure, Outcome, Text};
pub(crate) use crate::{calls, missing_calls, stub_calls};

/// What a running IOCS call can reach.
pub type Context<'a> = crate::call::Context<'a, crate::state::State>;
pub(crate) type Serve = fn(&mut Context) -> Outcome<()>;
pub(crate) type Call = crate::call::Call<Serve>;
