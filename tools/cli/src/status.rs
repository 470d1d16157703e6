//! Exit statuses, and how an error becomes one.

use std::io::{self, Write};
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

/// Prints the help, the version or a mistake in the options. Unlike clap, it notices a full disk.
pub(crate) fn report_usage(usage: &clap::Error) -> ExitCode {
    match usage.print().and_then(|()| io::stdout().flush()) {
        Err(error) if !usage.use_stderr() => report(&error.into()),
        _ => (usage.exit_code() as u8).into(),
    }
}
