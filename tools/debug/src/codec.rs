//! Plain data as `MessagePack` with field names.
//!
//! The format is reached through trait objects. Instantiated for each of the machine's types and
//! each kind of stream, it would take minutes to compile.

use std::io::{Read, Write};

use serde::de::DeserializeOwned;

/// Hands each byte buffer in `value` to `out` in a single write. `out` must not fail.
pub(crate) fn encode(value: &dyn erased_serde::Serialize, out: &mut dyn Write) {
    let mut format = rmp_serde::Serializer::new(out).with_struct_map();
    erased_serde::serialize(value, &mut format).expect("plain data can be written to memory");
}

/// Takes from `input` no more than the value's own bytes.
pub(crate) fn decode<T: DeserializeOwned>(input: &mut dyn Read) -> erased_serde::Result<T> {
    let mut format = rmp_serde::Deserializer::new(input);
    erased_serde::deserialize(&mut <dyn erased_serde::Deserializer>::erase(&mut format))
}
