//! The IOCS: the `trap #15` calls.

use serde::{Deserialize, Serialize};

use crate::call::prelude::*;

pub(crate) const TABLES: &[&[Call]] = &[];
pub(crate) const INTERRUPTS: &[Call] = &[];
pub(crate) const CONTINUATIONS: &[Call] = &[];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct State {}

pub(crate) fn boot(_: &mut Context) -> Outcome<()> {
    Ok(())
}

pub(crate) fn draw_text(_: &mut Context, _: &[u8]) -> Outcome<()> {
    Ok(())
}

pub(crate) fn peek_key(_: &mut Context) -> Outcome<Option<u16>> {
    Ok(None)
}

pub(crate) fn take_key(_: &mut Context) -> Outcome<Option<u16>> {
    Ok(None)
}
