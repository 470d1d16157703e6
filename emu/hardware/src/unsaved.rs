//! State that the host keeps beside the machine's.

use std::ops::{Deref, DerefMut};

/// A value that the guest cannot observe. It goes in a `#[serde(skip)]` field, and any two are
/// equal, so that it is no part of a snapshot or of a comparison of machines.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Unsaved<T>(pub(crate) T);

impl<T> PartialEq for Unsaved<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Unsaved<T> {}

impl<T> Deref for Unsaved<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Unsaved<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
