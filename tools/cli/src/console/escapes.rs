//! Turns Human68k's control codes and escape sequences into a terminal's.
//!
//! Only what is rebuilt here reaches the terminal, so a guest cannot set its title, write to the
//! clipboard or make it answer.

use std::fmt::Write;

const ESC: char = '\x1B';
const CLEAR_AND_HOME: &str = "\x1B[2J\x1B[H";
const SHOW_CURSOR: &str = "\x1B[?25h";
/// Human68k's own buffer for a sequence is this long.
const MAX_SEQUENCE: usize = 10;

/// The console's attribute: a colour in the low two bits, and these.
const BOLD: u8 = 4;
const REVERSE: u8 = 8;
const WHITE: u8 = 3;

/// The state of the translation, since a sequence may arrive in pieces.
pub(super) struct Escapes {
    /// What has followed an ESC so far.
    sequence: Option<String>,
    attribute: u8,
    saved_attribute: u8,
    cursor_hidden: bool,
    /// Without colours, bold and reverse video remain.
    has_colours: bool,
}

impl Escapes {
    pub(super) fn new(has_colours: bool) -> Self {
        Self {
            sequence: None,
            attribute: WHITE,
            saved_attribute: WHITE,
            cursor_hidden: false,
            has_colours,
        }
    }

    /// Appends to `out` what the guest's next character amounts to.
    pub(super) fn translate(&mut self, character: char, out: &mut String) {
        if let Some(mut sequence) = self.sequence.take() {
            sequence.push(character);
            if !self.complete(&sequence, out) {
                self.sequence = Some(sequence);
            }
            return;
        }
        match character {
            ESC => self.sequence = Some(String::new()),
            '\x07' | '\x08' | '\t' | '\n' | '\r' => out.push(character),
            '\x0B' => out.push_str("\x1B[A"),
            '\x0C' => out.push_str("\x1B[C"),
            '\x1A' => out.push_str(CLEAR_AND_HOME),
            '\x1E' => out.push_str("\x1B[H"),
            _ if character.is_control() => {}
            _ => out.push(character),
        }
    }

    /// Appends what undoes the guest's colours and hidden cursor.
    pub(super) fn reset(&mut self, out: &mut String) {
        if self.attribute != WHITE {
            self.set_attribute(WHITE, out);
        }
        if std::mem::take(&mut self.cursor_hidden) {
            out.push_str(SHOW_CURSOR);
        }
    }

    /// Acts on `sequence` and returns true, unless more of it is to come.
    fn complete(&mut self, sequence: &str, out: &mut String) -> bool {
        let characters: Vec<char> = sequence.chars().collect();
        match characters[..] {
            ['=', row, column] => {
                let [row, column] = [row, column].map(|c| u32::from(c).saturating_sub(0x1F));
                let _ = write!(out, "{ESC}[{row};{column}H");
            }
            ['[', .., last] if last.is_ascii_alphabetic() || last == '@' => {
                self.control(&sequence[1..sequence.len() - 1], last, out);
            }
            ['[' | '=', ..] => return characters.len() > MAX_SEQUENCE,
            [letter @ ('D' | 'E' | 'M')] => out.extend([ESC, letter]),
            ['*'] => out.push_str(CLEAR_AND_HOME),
            _ => {}
        }
        true
    }

    fn control(&mut self, parameters: &str, command: char, out: &mut String) {
        let numeric = parameters.chars().all(|c| c.is_ascii_digit() || c == ';');
        match (parameters, command) {
            (">5", 'h' | 'l') => {
                self.cursor_hidden = command == 'h';
                out.push_str(if self.cursor_hidden { "\x1B[?25l" } else { SHOW_CURSOR });
            }
            ("2", 'J') => out.push_str(CLEAR_AND_HOME),
            ("", 's') => {
                self.saved_attribute = self.attribute;
                out.push_str("\x1B7");
            }
            ("", 'u') => {
                self.attribute = self.saved_attribute;
                out.push_str("\x1B8");
            }
            (_, 'm') if numeric => {
                let numbers = parameters.split(';').map(|number| number.parse().unwrap_or(0));
                self.set_attribute(numbers.fold(self.attribute, next_attribute), out);
            }
            ("" | "0" | "1", 'J') | (_, '@' | 'A'..='D' | 'H' | 'K'..='M' | 'P' | 'X' | 'f')
                if numeric =>
            {
                let _ = write!(out, "{ESC}[{parameters}{command}");
            }
            _ => {}
        }
    }

    /// White is shown in the terminal's own colour, which suits a light background too.
    fn set_attribute(&mut self, attribute: u8, out: &mut String) {
        self.attribute = attribute;
        let colour = if self.has_colours { attribute & WHITE } else { WHITE };
        let colour = [";30", ";36", ";33", ""][usize::from(colour)];
        let bold = if attribute & BOLD == 0 { "" } else { ";1" };
        let reverse = if attribute & REVERSE == 0 { "" } else { ";7" };
        let _ = write!(out, "{ESC}[0{colour}{bold}{reverse}m");
    }
}

fn next_attribute(attribute: u8, number: u8) -> u8 {
    match number {
        0 => WHITE,
        1 => attribute ^ BOLD,
        7 => attribute ^ REVERSE,
        30..=37 => number - 30,
        40..=47 => number - 40 + REVERSE,
        _ => attribute,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str) -> String {
        shown_by(Escapes::new(true), text)
    }

    fn shown_by(mut escapes: Escapes, text: &str) -> String {
        let mut out = String::new();
        for character in text.chars() {
            escapes.translate(character, &mut out);
        }
        escapes.reset(&mut out);
        out.replace(ESC, "^")
    }

    #[test]
    fn colours_are_not_ansis_and_are_reset_at_the_end() {
        assert_eq!(shown("\x1B[31ma\x1B[1;7mb\x1B[46mc"), "^[0;36ma^[0;36;1;7mb^[0;33;1;7mc^[0m");
    }

    #[test]
    fn without_colours_emphasis_remains() {
        assert_eq!(shown_by(Escapes::new(false), "\x1B[31ma\x1B[46mb"), "^[0ma^[0;1;7mb^[0m");
    }

    #[test]
    fn cursor_codes_are_rebuilt() {
        assert_eq!(shown("\x1B=\x22\x25\x1B[3;4H\x1A\x0C"), "^[3;6H^[3;4H^[2J^[H^[C");
        assert_eq!(shown("\x1B[>5h"), "^[?25l^[?25h");
    }

    #[test]
    fn nothing_else_reaches_the_terminal() {
        assert_eq!(shown("\x1B]0;x\x05\x1B[6n\x1B[3J\x1B[?1049h\x1Bc\x0E\u{9B}."), "0;x.");
    }
}
