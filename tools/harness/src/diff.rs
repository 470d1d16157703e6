//! Shows how two outputs differ, as text that is safe on a terminal and in XML.

use std::fmt::Write;

use similar::TextDiff;
use x68kit_formats::{printable, sjis};

const MAX_LINES: usize = 60;
const MAX_COLUMNS: usize = 400;
const BYTES_SHOWN: usize = 16;

/// A unified diff of two guest texts, or where two binaries first differ.
pub(crate) fn describe(expected: &[u8], actual: &[u8]) -> String {
    let is_binary = |bytes: &[u8]| bytes.contains(&0);
    let shown = |bytes| sjis::decode(bytes).replace("\r\n", "\n");
    let (old, new) = (shown(expected), shown(actual));
    if is_binary(expected) || is_binary(actual) || old == new {
        return first_difference(expected, actual);
    }
    let diff =
        TextDiff::configure().timeout(std::time::Duration::from_secs(2)).diff_lines(&old, &new);
    let diff = diff.unified_diff().header("expected", "actual").to_string();
    let mut lines: Vec<String> =
        diff.split_terminator('\n').map(|line| shorten(&printable::text(line))).collect();
    if lines.len() > MAX_LINES {
        let more = format!("... and {} more lines", lines.len() - MAX_LINES);
        lines.splice(MAX_LINES.., [more]);
    }
    lines.join("\n")
}

fn shorten(line: &str) -> String {
    match line.char_indices().nth(MAX_COLUMNS) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line.to_owned(),
    }
}

fn first_difference(expected: &[u8], actual: &[u8]) -> String {
    let at = expected.iter().zip(actual).take_while(|(old, new)| old == new).count();
    let mut text = format!("first at byte {at}:");
    for (sign, bytes) in [('-', expected), ('+', actual)] {
        let hex: Vec<_> =
            bytes[at..].iter().take(BYTES_SHOWN).map(|b| format!("{b:02x}")).collect();
        let _ = write!(text, "\n{sign}{} (of {} bytes)", hex.join(" "), bytes.len());
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_differ_by_line_and_escapes_stay_harmless() {
        let diff = describe(b"one\r\ntwo\r\n", b"one\r\n\x1b[2J\x95\x5c\r\n");
        assert_eq!(diff, "--- expected\n+++ actual\n@@ -1,2 +1,2 @@\n one\n-two\n+\\u{1b}[2J表");
    }

    #[test]
    fn a_difference_in_line_ends_alone_is_shown_in_bytes() {
        assert_eq!(
            describe(b"a\n", b"a\r\n"),
            "first at byte 1:\n-0a (of 2 bytes)\n+0d 0a (of 3 bytes)"
        );
    }
}
