//! FLOAT2.X: the `$FEnn` calls.

use serde::{Deserialize, Serialize};

use crate::call::Call;

pub(crate) const TABLES: &[&[Call]] = &[];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct State {}
