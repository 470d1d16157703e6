//! A batch file: its lines, its labels and its parameters.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use x68kit_formats::sjis;

use super::syntax;
use crate::dos::process::environment::Environment;
use crate::stdio::END_OF_TEXT;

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
}

impl Script {
    /// The text is Shift-JIS unless it starts with a byte-order mark, and ends at any `$1A`.
    pub(super) fn new(name: String, file: &[u8], parameters: Vec<Vec<u8>>) -> Self {
        let text = encoding_rs::Encoding::for_bom(file)
            .map_or(Cow::from(file), |(encoding, _)| to_shift_jis(&encoding.decode(file).0).into());
        let text = text.split(|&byte| byte == END_OF_TEXT).next().unwrap_or_default().to_vec();
        Self { name, text, parameters, ..Self::default() }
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
        let origin = self.line_number;
        (self.position, self.line_number) = (0, 0);
        while let Some(line) = self.next_line() {
            let found = line.strip_prefix(b":").map(|line| syntax::first_word(line).0);
            if found.is_some_and(|found| sjis::eq_ignore_case(found, label)) {
                return true;
            }
        }
        self.line_number = origin;
        false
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

/// What Shift-JIS lacks becomes a space if it looks like one, or else the printers' mark for missing
/// type. The usual `?` would be a wildcard, and make `DEL` take other files.
fn to_shift_jis(text: &str) -> Vec<u8> {
    const MISSING: &[u8] = b"\x81\xAC";
    let encode = |character: char| {
        sjis::encode(character.encode_utf8(&mut [0; 4]))
            .unwrap_or_else(|_| if character.is_whitespace() { b" " } else { MISSING }.to_vec())
    };
    text.chars().flat_map(encode).collect()
}

/// The name and value of the variable that `text` starts with, if it is set and a `%` ends it.
fn variable<'a>(text: &'a [u8], environment: &'a Environment) -> Option<(&'a [u8], &'a [u8])> {
    let name = &text[..text.iter().position(|&byte| byte == b'%')?];
    // `PATH` and `TEMP` set names in lower case, which few who write `%PATH%` know.
    let value = environment.get(name).or_else(|| environment.get(&name.to_ascii_lowercase()))?;
    Some((name, value))
}
