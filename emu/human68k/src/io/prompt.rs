//! Waiting for a key, and for the answer to a question, where nobody may be there to give one.

use x68kit_formats::sjis;
use x68kit_iocs::call::{END_OF_TEXT, Served};

use super::{STDIN, console, keys};
use crate::kernel::prelude::*;
use crate::state::channel::Target;

/// How far into the host's stdin the end of an answer's line is looked for.
const MAX_ANSWER: usize = 4096;

/// The next key, unless the input has ended.
fn next_key(cx: &mut Context) -> Outcome<Option<u8>> {
    match console::getc(cx) {
        Ok(key) => Ok(Some(key as u8).filter(|&key| key != END_OF_TEXT)),
        Err(Failure::Error(_) | Failure::Stop(Served::EndOfInput)) => Ok(None),
        Err(failure) => Err(failure),
    }
}

/// Waits for a key, unless nobody is there to press one.
pub(crate) fn wait_for_key(cx: &mut Context) -> Outcome<()> {
    next_key(cx).map(drop)
}

/// Shows a question to whoever is to answer it.
pub(crate) fn ask(cx: &mut Context, question: &[u8]) -> Outcome<()> {
    let question = [question, b" <Y/N> "].concat();
    let is_piped = cx.state.handles.channel(STDIN)?.target == Target::HostStdin;
    if is_piped && cx.peek_stdin().is_none() && !cx.common.stdin.has_ended() {
        cx.host.notice(&format!("waiting for stdin to answer: {}", sjis::decode(&question)));
    }
    keys::echo(cx, &question)
}

/// Waits for Y or N, and passes over other keys. Gives nothing if no answer can come.
pub(crate) fn yes_or_no(cx: &mut Context) -> Outcome<Option<bool>> {
    if cx.state.handles.channel(STDIN)?.target == Target::HostStdin {
        return piped_answer(cx);
    }
    loop {
        let key = next_key(cx)?;
        let answer = key.and_then(as_answer);
        if answer.is_some() || key.is_none() {
            keys::echo(cx, &[key.as_slice(), b"\r\n"].concat())?;
            return Ok(answer);
        }
    }
}

fn as_answer(key: u8) -> Option<bool> {
    match key.to_ascii_uppercase() {
        b'Y' => Some(true),
        b'N' => Some(false),
        _ => None,
    }
}

/// Takes the next line of the host's stdin if it is `yes` or `no`, and its first letter if it has
/// only Ys and Ns. Any other line is data for a later program, and stays.
fn piped_answer(cx: &mut Context) -> Outcome<Option<bool>> {
    let is_line_end = |byte: &u8| b"\r\n".contains(byte);
    loop {
        let unread = cx.common.stdin.unread();
        let unread = &unread[..unread.len().min(MAX_ANSWER)];
        let start = unread.iter().take_while(|byte| is_line_end(byte)).count();
        let end = unread[start..].iter().position(|&byte| byte == b'\n').map(|it| start + it + 1);
        if end.is_none() && unread.len() < MAX_ANSWER && !cx.common.stdin.has_ended() {
            cx.await_stdin(unread.len() + 1)?;
            continue;
        }
        let end = end.unwrap_or(unread.len());
        let line = unread[start..end].trim_ascii_end().to_ascii_uppercase();
        let used = match &line[..] {
            b"Y" | b"N" | b"YES" | b"NO" => end,
            [_, ..] if line.iter().all(|&key| as_answer(key).is_some()) => start + 1,
            _ => return Ok(None),
        };
        cx.common.stdin.take(used);
        return Ok(as_answer(line[0]));
    }
}
