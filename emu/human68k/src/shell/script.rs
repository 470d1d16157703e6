//! A batch file: its lines, its labels and its parameters.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use x68kit_formats::sjis::{self, Unmarked};
use x68kit_iocs::call::END_OF_TEXT;

use super::problem::{Attempt, Problem};
use super::syntax;
use crate::kernel::Context;
use crate::process::environment::Environment;

/// The longest line, once its variables have been replaced.
pub(super) const LINE_LIMIT: usize = 8191;

/// A batch file, and how far it has been read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Script {
    name: String,
    #[serde(with = "serde_bytes")]
    text: Vec<u8>,
    /// Where the next line starts, and the number of the one before it.
    position: usize,
    line_number: usize,
    /// `%0` and on.
    parameters: Vec<Vec<u8>>,
    /// The position and line number after each upper-cased label, from the first `GOTO` on.
    #[serde(default)]
    labels: BTreeMap<Vec<u8>, (usize, usize)>,
    /// By line number, a character of the file that Shift-JIS lacks.
    #[serde(default)]
    lacking: BTreeMap<usize, char>,
    /// Whether the file is as valid in UTF-8 as in Shift-JIS.
    #[serde(default)]
    is_ambiguous: bool,
}

impl Script {
    /// Commands in Shift-JIS, which end at any `$1A`.
    pub(super) fn new(name: String, text: &[u8], parameters: Vec<Vec<u8>>) -> Self {
        let text = text.split(|&byte| byte == END_OF_TEXT).next().unwrap_or_default().to_vec();
        Self { name, text, parameters, ..Self::default() }
    }

    /// A file in Shift-JIS, in UTF-8, or in UTF-16 with a byte-order mark.
    pub(super) fn from_file(name: String, file: &[u8], parameters: Vec<Vec<u8>>) -> Self {
        let marked = encoding_rs::Encoding::for_bom(file).map(|(it, _)| it.decode(file).0);
        let mut lacking = BTreeMap::new();
        match marked.as_deref().map_or_else(|| Unmarked::new(file), Unmarked::Utf8) {
            Unmarked::ShiftJis => Self::new(name, file, parameters),
            Unmarked::Ambiguous(_) => {
                Self { is_ambiguous: true, ..Self::new(name, file, parameters) }
            }
            Unmarked::Utf8(unicode) => {
                let text = to_shift_jis(unicode, &mut lacking);
                Self { lacking, ..Self::new(name, &text, parameters) }
            }
        }
    }

    /// Refuses the line just read if it has lost a character that may be part of a name, and tells
    /// the user if it may have been misread.
    pub(super) fn check_encoding(&self, cx: &mut Context, only_shows_text: bool) -> Attempt<()> {
        let before = &self.text[..self.position.min(self.text.len())];
        let line = before.trim_ascii_end().rsplit(|byte| b"\r\n".contains(byte)).next();
        if self.is_ambiguous && line.is_some_and(|line| !line.is_ascii()) {
            cx.tell_once(&format!(
                "{} is read as Shift-JIS, but may be UTF-8; if it is, save it with a byte-order mark",
                self.name
            ));
        }
        match self.lacking.get(&self.line_number) {
            Some(character) if !only_shows_text => {
                Err(Problem::new(format!("Shift-JIS has no {character:?}")))
            }
            _ => Ok(()),
        }
    }

    /// Whether this can be text at all.
    pub(super) fn is_text(&self) -> bool {
        !self.text.contains(&0)
    }

    pub(super) fn len(&self) -> usize {
        self.text.len()
    }

    /// The file and the line that was read last, for a message.
    pub(super) fn place(&self) -> String {
        if self.line_number == 0 {
            self.name.clone()
        } else {
            format!("{}:{}", self.name, self.line_number)
        }
    }

    pub(super) fn next_line(&mut self) -> Option<&[u8]> {
        let rest = self.text.get(self.position..).filter(|rest| !rest.is_empty())?;
        let length = rest.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(rest.len());
        self.position += length + if rest[length..].starts_with(b"\r\n") { 2 } else { 1 };
        self.line_number += 1;
        Some(rest[..length].trim_ascii_start())
    }

    /// Continues after a label, if there is that one, and otherwise at the end.
    pub(super) fn go_to(&mut self, label: &[u8]) -> bool {
        if self.labels.is_empty() {
            self.index_labels();
        }
        let found = self.labels.get(&sjis::to_uppercase(label)).copied();
        (self.position, self.line_number) = found.unwrap_or((self.text.len(), self.line_number));
        found.is_some()
    }

    /// Of two labels with one name, the first counts.
    fn index_labels(&mut self) {
        let origin = (self.position, self.line_number);
        (self.position, self.line_number) = (0, 0);
        while let Some(line) = self.next_line() {
            if let Some(rest) = line.strip_prefix(b":") {
                let label = sjis::to_uppercase(syntax::first_word(rest).0);
                self.labels.entry(label).or_insert((self.position, self.line_number));
            }
        }
        (self.position, self.line_number) = origin;
    }

    pub(super) fn skip_to_end(&mut self) {
        self.position = self.text.len();
    }

    pub(super) fn shift(&mut self) {
        self.parameters.drain(..self.parameters.len().min(1));
    }

    /// Replaces `%0` to `%9`, `%%` and each `%name%` that is set, unless the line gets too long.
    pub(super) fn expand(&self, line: &[u8], environment: &Environment) -> Option<Vec<u8>> {
        let (mut expanded, mut rest) = (Vec::new(), line);
        while !rest.is_empty() {
            let (text, used) = match rest {
                [b'%', b'%', ..] => (&b"%"[..], 2),
                [b'%', digit @ b'0'..=b'9', ..] => (
                    self.parameters.get(usize::from(digit - b'0')).map_or(&[][..], Vec::as_slice),
                    2,
                ),
                [b'%', after @ ..] if let Some((name, value)) = variable(after, environment) => {
                    (value, name.len() + 2)
                }
                _ => (&rest[..1], 1),
            };
            expanded.extend_from_slice(text);
            rest = rest.get(used..).filter(|_| expanded.len() <= LINE_LIMIT)?;
        }
        Some(expanded)
    }
}

/// What Shift-JIS lacks becomes a space if it looks like one, or else [`sjis::GETA`].
///
/// Notes the first such character of each line in `lacking`, by the line's number.
fn to_shift_jis(text: &str, lacking: &mut BTreeMap<usize, char>) -> Vec<u8> {
    let (mut encoded, mut number) = (Vec::with_capacity(text.len()), 1);
    for line in text.split_inclusive(['\r', '\n']) {
        // The LF of a CR LF is no line of its own.
        let is_line = line != "\n" || !encoded.ends_with(b"\r");
        encoded.extend(sjis::encode_or(line, |character| {
            if character.is_whitespace() {
                return b" ";
            }
            lacking.entry(number).or_insert(character);
            sjis::GETA
        }));
        number += usize::from(is_line);
    }
    encoded
}

/// The name and value of the variable that `text` starts with, if it is set and a `%` ends it.
fn variable<'a>(text: &'a [u8], environment: &'a Environment) -> Option<(&'a [u8], &'a [u8])> {
    let name = &text[..text.iter().position(|&byte| byte == b'%')?];
    // `PATH` and `TEMP` set names in lower case, which few who write `%PATH%` know.
    let own = [b"path", b"temp"].into_iter().find(|own| own.eq_ignore_ascii_case(name));
    let value = environment.get(name).or_else(|| environment.get(own?))?;
    Some((name, value))
}
