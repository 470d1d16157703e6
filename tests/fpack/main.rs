//! The FPACK calls. Expected flags and texts are what FLOAT2.X 2.03 gives.

mod call;
mod numbers;
mod text;
