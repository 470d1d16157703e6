//! Reads a trace back, a line at a time, and refuses what is not one.

use std::io::{self, BufRead, Read};

use super::{TraceFormat, VERSION, json, text};

/// Far more than any line has. It keeps a file of another kind from filling the memory.
const MAX_LINE_LENGTH: u64 = 1 << 20;

/// Why a trace cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("cannot read {name}: {fault}")]
pub struct TraceError {
    name: String,
    fault: LineError,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum LineError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("line {0} is not a line of a trace")]
    Foreign(u64),
    #[error("it has format version {0}, and this x68kit reads version {VERSION}")]
    Version(u64),
    #[error("one trace is text and the other is JSON Lines")]
    Mixed,
}

/// A trace in either format.
pub struct TraceReader<R> {
    name: String,
    input: R,
    bytes: Vec<u8>,
    /// How many lines have been read.
    count: u64,
}

impl<R: BufRead> TraceReader<R> {
    /// Reads `input`, which errors call `name`.
    pub fn new(name: impl Into<String>, input: R) -> Self {
        Self { name: name.into(), input, bytes: Vec::new(), count: 0 }
    }

    /// The next line, without its end and without the version that the first one carries.
    pub(super) fn next_line(&mut self) -> Result<Option<String>, TraceError> {
        self.read().map_err(|fault| self.error(fault))
    }

    pub(super) fn error(&self, fault: LineError) -> TraceError {
        TraceError { name: self.name.clone(), fault }
    }

    fn read(&mut self) -> Result<Option<String>, LineError> {
        self.bytes.clear();
        let length =
            self.input.by_ref().take(MAX_LINE_LENGTH).read_until(b'\n', &mut self.bytes)?;
        if length == 0 {
            return Ok(None);
        }
        self.count += 1;
        // A run that was killed may have stopped anywhere in its last line.
        let is_cut_short = !self.bytes.ends_with(b"\n") && self.count > 1;
        let is_trace = |line: &&str| is_cut_short || split_cycle(line).is_some();
        let line = str::from_utf8(self.bytes.trim_ascii_end()).ok().filter(is_trace);
        let line = line
            .filter(|_| (length as u64) < MAX_LINE_LENGTH)
            .ok_or(LineError::Foreign(self.count))?;
        if self.count > 1 {
            return Ok(Some(line.to_owned()));
        }
        // A part that was cut out of a trace has lost the mark.
        let marked = match format_of(line) {
            TraceFormat::Text => text::split_version(line),
            TraceFormat::Json => json::split_version(line),
        };
        match marked.unwrap_or_else(|| (line.to_owned(), VERSION)) {
            (line, VERSION) => Ok(Some(line)),
            (_, other) => Err(LineError::Version(other)),
        }
    }
}

pub(super) fn format_of(line: &str) -> TraceFormat {
    if line.starts_with('{') { TraceFormat::Json } else { TraceFormat::Text }
}

/// What follows the cycle, with which both formats open a line. `None` if `line` does not.
pub(super) fn split_cycle(line: &str) -> Option<&str> {
    let (number, follower) = match line.strip_prefix(json::OPENING) {
        Some(number) => (number, ","),
        None => (line.trim_start_matches(' '), " $"),
    };
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    (rest.len() < number.len() && rest.starts_with(follower)).then_some(rest)
}
