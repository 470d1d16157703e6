//! The system's calls, by their official names in lower case. They are `unsafe`, since they take
//! pointers, and go behind the back of the SDK's owners of hardware. Strings are Shift-JIS, and end in
//! a zero. [`dos_calls!`](crate::dos_calls) and its kin declare any other.

pub mod dos;
pub mod iocs;
