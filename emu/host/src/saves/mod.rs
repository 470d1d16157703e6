//! Saved data in the user's data folder.

mod autosave;
mod store;

pub use autosave::Autosave;
pub use store::{Store, StoreError, StoredFile};
