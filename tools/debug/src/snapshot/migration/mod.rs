//! Brings the contents of an older snapshot up to the current version.
//!
//! The contents are migrated as an untyped [`Tree`], before they are deserialised, so the machine's
//! types know only their present shape. A release that changes what is stored adds one module here,
//! with a step for each change. A module that has been released never changes.

mod tree;
mod version_2;

use ciborium::Value;

use self::tree::{Malformed, Tree};
use super::SnapshotError;

/// One change of what is stored.
type Step = fn(&mut Tree) -> Result<(), Malformed>;

/// The steps from version 1 to 2, then those from 2 to 3, and so on.
const MIGRATIONS: &[&[Step]] = &[version_2::STEPS];

/// The version that is written.
pub(super) const VERSION: u32 = MIGRATIONS.len() as u32 + 1;

/// `version` is from 1 to [`VERSION`].
pub(super) fn migrate(contents: &mut Value, version: u32) -> Result<(), SnapshotError> {
    let mut steps = MIGRATIONS[version as usize - 1..].iter().copied().flatten();
    steps
        .try_for_each(|step| step(&mut Tree(contents)))
        .map_err(|error| SnapshotError::Damaged(error.to_string()))
}
