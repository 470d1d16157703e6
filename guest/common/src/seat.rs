//! Who plays a side of a board game.

use core::str::FromStr;

/// A computer player `P`, or `None` for the word `human`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat<P>(pub Option<P>);

impl<P: FromStr> FromStr for Seat<P> {
    type Err = P::Err;

    fn from_str(name: &str) -> Result<Self, P::Err> {
        Ok(Self(if name.eq_ignore_ascii_case("human") { None } else { Some(name.parse()?) }))
    }
}
