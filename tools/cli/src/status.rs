//! Exit statuses, and how an error becomes one.

use std::io;
use std::process::ExitCode;

/// Prints `error` and returns the status that it stands for.
pub(crate) fn report(error: &anyhow::Error) -> ExitCode {
    let reader_left = error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe);
    if reader_left {
        return ExitCode::SUCCESS;
    }
    eprintln!("x68kit: {error:#}");
    ExitCode::FAILURE
}
