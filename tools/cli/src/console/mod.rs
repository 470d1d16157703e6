//! The [`Host`] of a run from the command line: this process's streams, and the mounted drives.

mod escapes;
mod input;
mod output;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;
mod progress;
mod saves;
mod signals;

use std::io::{self, IsTerminal};
use std::time::Duration;

use x68kit_formats::printable;
use x68kit_host::saves::Autosave;
use x68kit_machine::drives::{Drives, FileSystem};
use x68kit_machine::{Host, InputSource, OutputError, StdinRead, Stream};

use input::Input;
pub(crate) use input::StdinUse;
use output::{Output, Translation};
use progress::ProgressLine;
pub(crate) use signals::Signals;

/// Connects a guest to stdin, stdout and stderr. Dropping it restores the terminal.
pub(crate) struct Console {
    drives: Drives,
    /// `None` if nothing is to be kept.
    autosave: Option<Autosave>,
    signals: Signals,
    input: Input,
    stdout: Output,
    stderr: Output,
    progress: ProgressLine,
    /// Whether the terminal's cursor is on a line that holds none of the guest's text.
    on_fresh_line: bool,
    /// Why output was lost after the guest had been told that it was written.
    lost: Option<io::Error>,
}

impl Console {
    /// With `utf8`, output to a file or pipe is converted from Shift-JIS. From now on a signal to
    /// end the process is only noted, for [`interruption`](Self::interruption).
    pub(crate) fn new(
        drives: Drives,
        autosave: Option<Autosave>,
        stdin: StdinUse,
        utf8: bool,
    ) -> io::Result<Self> {
        #[cfg(windows)]
        platform::enable_escape_codes();
        let translation = |is_terminal| match (is_terminal, utf8) {
            (true, _) => Translation::Terminal,
            (false, true) => Translation::Utf8,
            (false, false) => Translation::None,
        };
        Ok(Self {
            drives,
            autosave,
            signals: Signals::catch()?,
            input: Input::new(stdin),
            stdout: Output::new(Box::new(io::stdout()), translation(io::stdout().is_terminal())),
            stderr: Output::new(Box::new(io::stderr()), translation(io::stderr().is_terminal())),
            progress: ProgressLine::new(),
            on_fresh_line: true,
            lost: None,
        })
    }

    /// Keeps what the guest has saved, and then shows what it has written, which may say so. To be
    /// called many times a second.
    pub(crate) fn tick(&mut self) {
        self.input.tick();
        self.with_autosave(Autosave::tick);
        self.flush_output();
    }

    fn flush_output(&mut self) {
        self.flush(Stream::Stdout);
        self.flush(Stream::Stderr);
    }

    /// Shows on a terminal that a long run is alive, unless the guest is using the terminal.
    pub(crate) fn show_progress(&mut self, uptime: Duration) {
        if self.on_fresh_line && !self.input.holds_terminal() {
            self.progress.update(uptime);
        }
    }

    /// The exit status for the signal, or the unanswered Ctrl-C, that should end the run.
    pub(crate) fn interruption(&mut self) -> Option<u8> {
        self.signals
            .status()
            .or_else(|| self.input.break_is_ignored().then_some(Signals::INTERRUPTED))
    }

    /// Writes the last of the output and restores the terminal. Fails if any output was lost.
    pub(crate) fn finish(&mut self) -> io::Result<()> {
        self.progress.erase();
        self.input.restore_terminal();
        let results = [self.stdout.finish(), self.stderr.finish()];
        let mut errors =
            self.lost.take().into_iter().chain(results.into_iter().filter_map(Result::err));
        errors.find(|error| error.kind() != io::ErrorKind::BrokenPipe).map_or(Ok(()), Err)
    }

    fn output(&mut self, stream: Stream) -> &mut Output {
        if stream == Stream::Stdout { &mut self.stdout } else { &mut self.stderr }
    }

    fn flush(&mut self, stream: Stream) {
        if let Err(error) = self.output(stream).flush() {
            self.lost = Some(error);
        }
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        let _ = self.finish();
        if std::thread::panicking() {
            self.write_saves();
        }
    }
}

impl Host for Console {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), OutputError> {
        // The write may block, and what it says may be that the game has been saved.
        if self.has_unsaved_changes() {
            self.with_autosave(Autosave::tick);
        }
        if self.is_terminal(stream) {
            self.progress.erase();
            self.on_fresh_line = bytes.ends_with(b"\n");
        }
        // The two streams may lead to one place, where their order matters.
        self.flush(if stream == Stream::Stdout { Stream::Stderr } else { Stream::Stdout });
        self.output(stream).write(bytes).map_err(|error| {
            if error.kind() == io::ErrorKind::BrokenPipe {
                return OutputError::Closed;
            }
            self.lost = Some(error);
            OutputError::Failed
        })
    }

    fn is_terminal(&self, stream: Stream) -> bool {
        if stream == Stream::Stdout { &self.stdout } else { &self.stderr }.is_terminal()
    }

    fn input_source(&self) -> InputSource {
        self.input.source()
    }

    fn read_stdin(&mut self, wait: bool) -> StdinRead {
        if wait {
            self.progress.erase();
            self.tick();
        }
        // A wait for a pipe may last until the process is killed.
        if wait && self.input.source() == InputSource::Redirected && self.has_unsaved_changes() {
            match self.input.read(false, &self.signals) {
                StdinRead::NotYet => self.write_saves(),
                read => return read,
            }
        }
        self.input.read(wait, &self.signals)
    }

    fn notice(&mut self, text: &str) {
        self.progress.erase();
        self.tick();
        warn(text);
    }

    fn files(&mut self) -> &mut dyn FileSystem {
        &mut self.drives
    }

    fn save_sram(&mut self, sram: &[u8]) {
        self.with_autosave(|autosave, _| autosave.note_sram(sram));
    }

    fn save_disk(&mut self, disk: &x68kit_machine::Disk) {
        self.with_autosave(|autosave, _| autosave.note_disk(disk));
    }
}

/// Prints a message of our own, which may quote a guest or its files, on stderr.
pub(crate) fn warn(text: &str) {
    use io::Write;

    let _ = writeln!(io::stderr(), "x68kit: {}", printable::text(text.trim_end()));
}
