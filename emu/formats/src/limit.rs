//! The one wording for a file that is too large.

use std::io::{self, ErrorKind};

/// Refuses a file of more than `megabytes`.
pub fn check_size(bytes: u64, megabytes: u32) -> io::Result<()> {
    let refusal =
        || io::Error::new(ErrorKind::FileTooLarge, format!("it is larger than {megabytes} MB"));
    (bytes <= u64::from(megabytes) << 20).then_some(()).ok_or_else(refusal)
}
