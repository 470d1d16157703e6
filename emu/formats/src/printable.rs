//! Makes what a guest or its files say safe to show, on a terminal and in XML.

use std::borrow::Cow;

/// A name, with every control character spelled out.
pub fn name<'a>(name: impl Into<Cow<'a, str>>) -> Cow<'a, str> {
    spell_out(name.into(), &[])
}

/// Lines of text, with every control character but newline and tab spelled out.
pub fn text(text: &str) -> String {
    spell_out(text.into(), &['\n', '\t']).into_owned()
}

fn spell_out<'a>(text: Cow<'a, str>, kept: &[char]) -> Cow<'a, str> {
    // XML forbids the last two.
    let is_unsafe =
        |c: char| c.is_control() && !kept.contains(&c) || matches!(c, '\u{FFFE}' | '\u{FFFF}');
    if !text.contains(is_unsafe) {
        return text;
    }
    let mut shown = String::new();
    for character in text.chars() {
        if is_unsafe(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown.into()
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_text_keeps_its_lines() {
        let hostile = "表\t\x1B[2J\u{9B}\r\n\u{FFFF}";
        assert_eq!(super::text(hostile), "表\t\\u{1b}[2J\\u{9b}\\r\n\\u{ffff}");
        assert_eq!(super::name(hostile), r"表\t\u{1b}[2J\u{9b}\r\n\u{ffff}");
    }
}
