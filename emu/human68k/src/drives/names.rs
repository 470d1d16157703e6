//! The names that Human68k can spell, and aliases for the others.
//!
//! An alias is the usable start of the name, `~`, six characters of a hash, and the extension:
//! `a very long file name.text` becomes `a_very_long~SNJFXR.te~`. It depends on nothing but the
//! name itself, so it is the same in every run, whatever else the folder holds. An extension that
//! is cut ends in `~`, so that `*.doc` does not take `thesis.docx`.

use x68kit_formats::sjis;

const STEM_LIMIT: usize = 18;
const EXTENSION_LIMIT: usize = 3;
const FORBIDDEN: &[u8] = b"\"'*,/:;<=>?[\\]|";
const HASH_DIGITS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const HASH_LENGTH: usize = 6;

/// Whether a guest can write this name, and a host would take it for nothing but a name.
pub fn is_spellable(name: &[u8]) -> bool {
    let (stem, extension) = split(name);
    !matches!(name, [] | [b'-' | b' ', ..] | [.., b'.' | b' '])
        && !stem.ends_with(b" ")
        && stem.len() <= STEM_LIMIT
        && extension.len() <= EXTENSION_LIMIT
        && sjis::characters(name).all(is_allowed)
}

/// The name under which the guest sees a file, given which upper-cased names are taken.
///
/// `spelling` is the file's own name in Shift-JIS, with `?` for what that lacks; `identity` is
/// the name as it is stored.
pub fn assign(spelling: &[u8], identity: &[u8], is_taken: impl Fn(&[u8]) -> bool) -> Vec<u8> {
    let mut name = spelling.to_vec();
    let mut hash = 0;
    while !is_spellable(&name) || is_taken(&sjis::to_uppercase(&name)) {
        let mut hasher = crc32fast::Hasher::new_with_initial(hash);
        hasher.update(identity);
        name = alias(spelling, hasher.finalize());
        hash += 1;
    }
    name
}

fn alias(spelling: &[u8], hash: u32) -> Vec<u8> {
    let (stem, extension) = split(spelling);
    let mut alias = usable_start(stem, STEM_LIMIT - HASH_LENGTH - 1);
    if let Some(first @ b'-') = alias.first_mut() {
        *first = b'_';
    }
    alias.push(b'~');
    alias.extend((0..HASH_LENGTH).map(|place| HASH_DIGITS[(hash >> (5 * place)) as usize % 32]));
    if !extension.is_empty() {
        alias.push(b'.');
        alias.extend(if extension.len() > EXTENSION_LIMIT {
            cut_extension(extension)
        } else {
            usable_start(extension, EXTENSION_LIMIT)
        });
    }
    alias
}

fn cut_extension(extension: &[u8]) -> Vec<u8> {
    [&usable_start(extension, EXTENSION_LIMIT - 1)[..], b"~"].concat()
}

/// Whether `name` is an alias that `spelling` would get, apart from its case and its hash.
pub(crate) fn is_alias_of(name: &[u8], spelling: &[u8]) -> bool {
    let model = alias(spelling, 0);
    let end = split(&model).0.len();
    let hash = end - HASH_LENGTH..end;
    name.len() == model.len()
        && sjis::eq_ignore_case(&name[..hash.start], &model[..hash.start])
        && sjis::eq_ignore_case(&name[hash.end..], &model[hash.end..])
}

/// The alias that a snapshot of version 1 means by `name`, if the file's extension is a long one.
pub(super) fn migrate_alias(name: &[u8]) -> Vec<u8> {
    let (stem, extension) = split(name);
    [stem, b".", &cut_extension(extension)].concat()
}

/// As many whole characters as fit in `limit` bytes, with `_` for the awkward ones.
fn usable_start(text: &[u8], limit: usize) -> Vec<u8> {
    let mut start = Vec::new();
    for character in sjis::characters(text) {
        let is_usable = is_allowed(character) && !matches!(character, b" " | b".");
        let character = if is_usable { character } else { b"_" };
        if start.len() + character.len() > limit {
            break;
        }
        start.extend_from_slice(character);
    }
    start
}

/// Splits at the last dot, unless that starts the name. No second byte is ever a dot.
fn split(name: &[u8]) -> (&[u8], &[u8]) {
    match name.iter().rposition(|&byte| byte == b'.') {
        Some(dot @ 1..) => (&name[..dot], &name[dot + 1..]),
        _ => (name, &[]),
    }
}

fn is_allowed(character: &[u8]) -> bool {
    match *character {
        [byte] => !byte.is_ascii_control() && !FORBIDDEN.contains(&byte) && !sjis::is_lead(byte),
        [_, second] => matches!(second, 0x40..=0x7E | 0x80..=0xFC),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_with_a_meaning_to_the_host_are_not_spellable() {
        for name in ["", ".", "..", "a/b", "a\\b", "c:", "a\0"] {
            assert!(!is_spellable(name.as_bytes()), "{name:?}");
        }
        assert!(!is_spellable(b"\x83/etc"), "a lead byte hides no separator");
        assert!(is_spellable(b"\x83\x5C.tar.gz"));
    }

    #[test]
    fn any_name_gets_a_spellable_one_that_is_free() {
        let mut random = fastrand::Rng::with_seed(68);
        for _ in 0..5000 {
            let length = random.usize(1..30);
            let pick = |_| *random.choice(b"ab. -/\\?\x83\x5C\xE0\x01").unwrap();
            let name: Vec<u8> = (0..length).map(pick).collect();
            let first = assign(&name, &name, |_| false);
            let second = assign(&name, &name, |taken| taken == sjis::to_uppercase(&first));
            assert!(is_spellable(&first) && is_spellable(&second), "{}", name.escape_ascii());
            assert!(!sjis::eq_ignore_case(&first, &second));
        }
    }
}
