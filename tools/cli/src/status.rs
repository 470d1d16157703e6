//! Exit statuses, and how an error becomes one.

use std::io;
use std::process::ExitCode;

use x68kit_machine::BootError;

use crate::console;

/// Prints `error` and returns the status that it stands for.
pub(crate) fn report(error: &anyhow::Error) -> ExitCode {
    let reader_left = error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe);
    if reader_left {
        return ExitCode::SUCCESS;
    }
    console::warn(&format!("{error:#}"));
    error.downcast_ref::<BootError>().map_or(ExitCode::FAILURE, |error| error.status().into())
}
