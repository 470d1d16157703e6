//! One owner at a time for each piece of hardware.

use core::fmt;
use core::sync::atomic::{AtomicBool, Ordering};

/// The hardware already has an owner, in this program or in a resident one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InUse(pub(crate) &'static str);

impl fmt::Display for InUse {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "the {} is already in use", self.0)
    }
}

impl core::error::Error for InUse {}

/// Records whether a piece of hardware has an owner.
pub(crate) struct Claim {
    name: &'static str,
    held: AtomicBool,
}

impl Claim {
    pub(crate) const fn new(name: &'static str) -> Self {
        Self { name, held: AtomicBool::new(false) }
    }

    pub(crate) fn take(&self) -> Result<(), InUse> {
        if self.held.swap(true, Ordering::SeqCst) { Err(self.refusal()) } else { Ok(()) }
    }

    /// Returns whether it was held, so that `Drop` and an exit hook can share their clean-up.
    pub(crate) fn release(&self) -> bool {
        self.held.swap(false, Ordering::SeqCst)
    }

    pub(crate) fn refusal(&self) -> InUse {
        InUse(self.name)
    }
}
