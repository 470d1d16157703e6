//! Human68k, the IOCS and FLOAT2.X as host code.

pub mod drives;
