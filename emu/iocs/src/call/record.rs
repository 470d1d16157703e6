//! A line of the call trace.

use std::fmt;

use x68kit_m68k::{Address, Cycles};

/// One finished call. Displays as `DOS _OPEN(name="A.TXT", mode=0) = 5`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CallRecord {
    /// Its name, as a manual writes it.
    pub call: String,
    /// When it began to be served.
    pub cycle: Cycles,
    /// The instruction that made it.
    pub caller: Address,
    /// Its arguments, each as `name=value`.
    pub arguments: Vec<String>,
    /// Its result or error; empty if it has none.
    pub result: String,
}

impl fmt::Display for CallRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({})", self.call, self.arguments.join(", "))?;
        if !self.result.is_empty() {
            write!(f, " = {}", self.result)?;
        }
        Ok(())
    }
}
