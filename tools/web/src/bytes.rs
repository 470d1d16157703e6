//! Files, pictures and sound travel beside the JSON that mentions them, as numbered buffers.

use std::cell::RefCell;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

thread_local! {
    /// Those of the request that is being read, or of the reply that is being written.
    pub(crate) static BUFFERS: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
}

/// A `Uint8Array` of the page's, which JSON spells `{"buffer": NUMBER}`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bytes(pub(crate) Vec<u8>);

#[derive(Serialize, Deserialize)]
struct Reference {
    buffer: usize,
}

/// Adds a buffer, and gives its number.
pub(crate) fn attach(bytes: Vec<u8>) -> usize {
    BUFFERS.with_borrow_mut(|buffers| {
        buffers.push(bytes);
        buffers.len() - 1
    })
}

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Reference { buffer: attach(self.0.clone()) }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Reference { buffer } = Reference::deserialize(deserializer)?;
        let taken = BUFFERS.with_borrow_mut(|buffers| buffers.get_mut(buffer).map(std::mem::take));
        taken.map(Self).ok_or_else(|| D::Error::custom("there is no such buffer"))
    }
}
