//! What every DOS call stands on: the way in and out, the work area, memory blocks and PSPs.
//!
//! What programs read directly is kept in guest memory and nowhere else: the memory chain, the
//! PSPs, the environment, the vectors. What belongs to the host's files is kept in [`State`], and
//! mirrored into the work area.

pub(crate) mod chain;
pub(crate) mod clock;
pub(crate) mod entry;
pub(crate) mod numbers;
pub(crate) mod psp;
pub(crate) mod rom;
pub(crate) mod work;

use x68kit_iocs::call;

use crate::error::DosError;
use crate::host::Host;
use crate::state::State;

/// What a running DOS call can reach.
pub(crate) type Context<'a> = call::Context<'a, State, dyn Host + 'a>;
pub(crate) type Failure = call::Failure<DosError>;
pub(crate) type Outcome<T> = call::Outcome<T, DosError>;
pub(crate) type Serve = fn(&mut Context) -> Outcome<()>;
pub(crate) type Call = call::Call<Serve>;

/// What a file of calls needs.
pub(crate) mod prelude {
    pub(crate) use x68kit_iocs::call::Text;
    pub(crate) use x68kit_iocs::calls;
    pub(crate) use x68kit_m68k::Address;

    pub(crate) use super::{Call, Context, Failure, Outcome};
}

/// Calls the IOCS's host code, past its vectors.
pub(crate) fn in_iocs<T>(
    cx: &mut Context,
    work: impl FnOnce(&mut x68kit_iocs::Context) -> call::Outcome<T>,
) -> Outcome<T> {
    cx.descend(|state| &mut state.iocs, work)
}
