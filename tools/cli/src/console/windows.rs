//! Console modes, timed reads and control events on Windows. `unix.rs` is its counterpart.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::os::windows::io::AsHandle;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{LazyLock, OnceLock};
use std::thread;
use std::time::Duration;

use crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers};
use crossterm::terminal;
use winapi_util::file::typ;
use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};
use x68kit_machine::StdinRead;

use super::Signals;

const READ_SIZE: usize = 1 << 16;

pub(super) fn stdout_is_pipe() -> bool {
    typ(io::stdout()).is_ok_and(|it| it.is_pipe())
}

/// A console shows escape codes as text until it is told otherwise.
pub(super) fn enable_escape_codes() {
    crossterm::ansi_support::supports_ansi();
}

/// From now on Ctrl-C, Ctrl-Break and the closing of the console only set the status that is
/// given: that of SIGINT, SIGQUIT and SIGHUP on Unix.
///
/// Reference: Microsoft, "`HandlerRoutine` callback function".
#[expect(unsafe_code, reason = "the C library's signals cannot hold off a console that closes")]
pub(super) fn catch_signals() -> io::Result<Arc<AtomicUsize>> {
    static STATUS: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
    static IS_INSTALLED: OnceLock<bool> = OnceLock::new();

    extern "system" fn on_event(event: u32) -> i32 {
        let (status, is_fatal) = match event {
            CTRL_C_EVENT => (Signals::INTERRUPTED.into(), false),
            CTRL_BREAK_EVENT => (131, false),
            _ => (129, true),
        };
        STATUS.store(status, Ordering::Relaxed);
        if is_fatal {
            // This is a thread of its own, and Windows ends the process as soon as it returns.
            thread::sleep(Duration::MAX);
        }
        1
    }

    // SAFETY: the handler has the signature that Windows calls, and may run on any thread.
    let install = || unsafe { SetConsoleCtrlHandler(Some(on_event), 1) } != 0;
    if *IS_INSTALLED.get_or_init(install) {
        Ok(Arc::clone(&STATUS))
    } else {
        Err(io::Error::last_os_error())
    }
}

/// The process's standard input, which is looked at on first use.
#[derive(Default)]
pub(super) struct Stdin(Option<Source>);

enum Source {
    Console,
    /// A file or NUL. It never keeps a guest waiting, whose run would then depend on the host's pace.
    File(File),
    /// No read of a pipe has a time limit, so a thread does them.
    Pipe(Receiver<Vec<u8>>),
}

impl Stdin {
    pub(super) fn is_file_or_pipe() -> bool {
        typ(io::stdin()).is_ok_and(|it| it.is_disk() || it.is_pipe())
    }

    /// What arrives within `timeout`.
    pub(super) fn read(&mut self, timeout: Duration) -> StdinRead {
        match self.0.get_or_insert_with(Source::open) {
            Source::Console => read_keys(timeout).unwrap_or(StdinRead::Ended),
            Source::File(file) => read_some(file).map_or(StdinRead::Ended, StdinRead::Bytes),
            Source::Pipe(pipe) => match pipe.recv_timeout(timeout) {
                Ok(bytes) => StdinRead::Bytes(bytes),
                Err(RecvTimeoutError::Timeout) => StdinRead::NotYet,
                Err(RecvTimeoutError::Disconnected) => StdinRead::Ended,
            },
        }
    }
}

impl Source {
    fn open() -> Self {
        let stdin = io::stdin();
        if stdin.is_terminal() {
            return Self::Console;
        }
        if typ(&stdin).is_ok_and(|it| !it.is_pipe())
            && let Ok(handle) = stdin.as_handle().try_clone_to_owned()
        {
            return Self::File(handle.into());
        }
        let (sender, receiver) = mpsc::sync_channel(1);
        thread::spawn(move || {
            std::iter::from_fn(|| read_some(&stdin)).try_for_each(|bytes| sender.send(bytes))
        });
        Self::Pipe(receiver)
    }
}

/// Nothing at the end of the stream.
fn read_some(mut source: impl Read) -> Option<Vec<u8>> {
    let mut bytes = vec![0; READ_SIZE];
    let length = source.read(&mut bytes).ok().filter(|&length| length > 0)?;
    bytes.truncate(length);
    Some(bytes)
}

/// All that has been typed or pasted. The events between, such as of keys going up, are dropped.
fn read_keys(mut timeout: Duration) -> io::Result<StdinRead> {
    let mut text = String::new();
    while event::poll(std::mem::take(&mut timeout))? {
        text.extend(event::read()?.as_key_press_event().and_then(terminal_text));
    }
    Ok(if text.is_empty() { StdinRead::NotYet } else { StdinRead::Bytes(text.into_bytes()) })
}

/// What a Unix terminal sends for the key.
fn terminal_text(key: KeyEvent) -> Option<String> {
    // Windows reports AltGr as Ctrl with Alt.
    let is_control = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL;
    Some(match key.code {
        KeyCode::Char(typed @ (' ' | '@'..='~')) if is_control => {
            char::from(typed as u8 & 0x1F).into()
        }
        KeyCode::Char(typed) => typed.into(),
        KeyCode::Enter => "\r".into(),
        KeyCode::Tab => "\t".into(),
        KeyCode::Backspace => "\x08".into(),
        KeyCode::Esc => "\x1B".into(),
        KeyCode::Up => "\x1B[A".into(),
        KeyCode::Down => "\x1B[B".into(),
        KeyCode::Right => "\x1B[C".into(),
        KeyCode::Left => "\x1B[D".into(),
        _ => return None,
    })
}

/// While this lives, the console passes each key at once, unechoed. Ctrl-C is a key too; Ctrl-Break
/// still ends the run.
pub(super) struct RawMode {
    /// If so, another process has changed the mode, and will put it back itself.
    was_raw: bool,
}

impl RawMode {
    /// There are no background jobs here, so it does not matter whether a key `_must` come.
    pub(super) fn enter(_must: bool) -> Option<Self> {
        let was_raw = terminal::is_raw_mode_enabled().ok()?;
        terminal::enable_raw_mode().ok().map(|()| Self { was_raw })
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        if !self.was_raw {
            let _ = terminal::disable_raw_mode();
        }
    }
}
