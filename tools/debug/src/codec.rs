//! Plain data as CBOR, with field names.
//!
//! There is one kind of stream each way, and decoding goes by way of a tree. That keeps the code
//! which is generated for the machine's hundreds of types small, and quick to compile.

use std::io::{self, Read, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Hands each byte buffer in `value` to `out` in a single write. `out` must not fail.
pub(crate) fn encode(value: &impl Serialize, out: &mut dyn Write) {
    ciborium::into_writer(value, out).expect("plain data can be written to memory");
}

/// Takes from `input` no more than the value's own bytes.
pub(crate) fn decode<T: DeserializeOwned>(input: &mut dyn Read) -> io::Result<T> {
    let tree: ciborium::Value = ciborium::from_reader(input).map_err(io::Error::other)?;
    tree.deserialized().map_err(|ciborium::value::Error::Custom(reason)| io::Error::other(reason))
}
