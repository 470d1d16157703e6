//! The command line and the environment.

use alloc::string::String;
use alloc::vec::Vec;

/// The arguments, without the program's name.
pub fn args() -> Vec<String> {
    std::env::args().skip(1).collect()
}
