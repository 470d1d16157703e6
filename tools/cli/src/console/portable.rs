//! Terminal modes and timed reads through crossterm, where there is no `unix.rs`.

use std::io::{self, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers};
use crossterm::terminal;
use x68kit_machine::StdinRead;

pub(super) fn stdout_is_pipe() -> bool {
    !io::stdout().is_terminal()
}

/// Standard input. A file or a pipe is read by a thread that starts on first use.
#[derive(Default)]
pub(super) struct Stdin(Option<Receiver<Vec<u8>>>);

impl Stdin {
    pub(super) fn is_file_or_pipe() -> bool {
        !io::stdin().is_terminal()
    }

    pub(super) fn read(&mut self, timeout: Duration) -> StdinRead {
        if io::stdin().is_terminal() {
            return read_key(timeout).unwrap_or(StdinRead::Ended);
        }
        match self.0.get_or_insert_with(spawn_reader).recv_timeout(timeout) {
            Ok(bytes) => StdinRead::Bytes(bytes),
            Err(RecvTimeoutError::Timeout) => StdinRead::NotYet,
            Err(RecvTimeoutError::Disconnected) => StdinRead::Ended,
        }
    }
}

fn spawn_reader() -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::sync_channel(1);
    thread::spawn(move || {
        let mut buffer = [0; 4096];
        while let Ok(length @ 1..) = io::stdin().read(&mut buffer) {
            if sender.send(buffer[..length].to_vec()).is_err() {
                break;
            }
        }
    });
    receiver
}

fn read_key(timeout: Duration) -> io::Result<StdinRead> {
    let event = event::poll(timeout)?.then(event::read).transpose()?;
    let typed = event.and_then(|event| terminal_text(event.as_key_press_event()?));
    Ok(typed.map_or(StdinRead::NotYet, |text| StdinRead::Bytes(text.into_bytes())))
}

/// What a Unix terminal sends for the key.
fn terminal_text(key: KeyEvent) -> Option<String> {
    // Windows reports AltGr as Ctrl with Alt.
    let is_control = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL;
    Some(match key.code {
        KeyCode::Char(typed @ '@'..='~') if is_control => char::from(typed as u8 & 0x1F).into(),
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

/// While this lives, the terminal passes each key at once, unechoed. Ctrl-C is a key too.
pub(super) struct RawMode;

impl RawMode {
    /// There are no background jobs here, so it does not matter whether a key `_must` come.
    pub(super) fn enter(_must: bool) -> Option<Self> {
        terminal::enable_raw_mode().ok().map(|()| Self)
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        let _ = terminal::disable_raw_mode();
    }
}
