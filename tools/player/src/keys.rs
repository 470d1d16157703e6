//! The names of the X68000's keys, and which of them type a character.

/// The scan code of the Shift key.
pub const SHIFT: u8 = 0x70;
const RETURN: u8 = 0x1D;
const TAB: u8 = 0x10;
const SPACE: u8 = 0x35;

/// The rows of character keys: the first scan code, and what each key types without and with Shift.
/// A space marks a key that types nothing that way.
const ROWS: [(u8, &str, &str); 4] = [
    (0x02, "1234567890-^\\", "!\"#$%&'() =~|"),
    (0x11, "qwertyuiop@[", "QWERTYUIOP`{"),
    (0x1E, "asdfghjkl;:]", "ASDFGHJKL+*}"),
    (0x2A, "zxcvbnm,./ ", "ZXCVBNM<>?_"),
];

/// Runs of other keys: the first scan code, and the names.
const NAMED: [(u8, &str); 8] = [
    (0x01, "Esc"),
    (0x0F, "Backspace Tab"),
    (RETURN, "Return"),
    (0x34, "_ Space Home Del RollUp RollDown Undo Left Up Right Down Clr"),
    (0x40, "PadDivide PadMultiply PadMinus Pad7 Pad8 Pad9 PadPlus Pad4 Pad5 Pad6 PadEqual"),
    (0x4B, "Pad1 Pad2 Pad3 Enter Pad0 PadComma PadPeriod Kigou Touroku Help XF1 XF2 XF3 XF4 XF5"),
    (0x5A, "Kana Romaji Code Caps Ins Hiragana Zenkaku Break Copy F1 F2 F3 F4 F5 F6 F7 F8 F9 F10"),
    (SHIFT, "Shift Ctrl Opt1 Opt2 Num"),
];

const ALIASES: [(&str, &str); 5] =
    [("Escape", "Esc"), ("BS", "Backspace"), ("Delete", "Del"), ("Insert", "Ins"), ("Yen", "\\")];

fn all() -> impl Iterator<Item = (u8, &'static str)> {
    let named = NAMED.into_iter().flat_map(|(first, names)| (first..).zip(names.split(' ')));
    let typing = ROWS.into_iter().flat_map(|(first, row, _)| {
        (first..).zip((0..row.len()).map(|at| &row[at..=at])).filter(|&(_, name)| name != " ")
    });
    named.chain(typing)
}

/// The scan code of the key called `name` in any case, or written as `$1D`.
pub fn code(name: &str) -> Option<u8> {
    if let Some(digits) = name.strip_prefix('$') {
        return u8::from_str_radix(digits, 16).ok().filter(|code| (1..0x80).contains(code));
    }
    let alias = ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(name));
    let name = alias.map_or(name, |&(_, name)| name);
    all().find(|(_, known)| known.eq_ignore_ascii_case(name)).map(|(code, _)| code)
}

/// A name that [`code`] reads back.
pub fn name(code: u8) -> String {
    let known = all().find(|&(known, _)| known == code);
    known.map_or_else(|| format!("${code:02X}"), |(_, name)| name.to_owned())
}

/// The keys to hold together to type `character`.
pub fn chord(character: char) -> Option<Vec<u8>> {
    match character {
        ' ' => Some(vec![SPACE]),
        '\t' => Some(vec![TAB]),
        '\n' => Some(vec![RETURN]),
        _ => ROWS.into_iter().find_map(|(first, plain, shifted)| {
            let key = |row: &str| row.find(character).map(|at| first + at as u8);
            key(plain).map(|key| vec![key]).or_else(|| key(shifted).map(|key| vec![SHIFT, key]))
        }),
    }
}
