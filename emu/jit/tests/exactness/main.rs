//! Compiled code against the interpreter, which must end in the same state at the same cycle.

mod changing_code;
mod generator;
mod instructions;
mod random_programs;
mod tiering;
mod twins;
