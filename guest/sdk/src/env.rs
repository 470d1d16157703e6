//! The command line, the environment and the current directory.

use alloc::string::String;
use alloc::vec::Vec;

use crate::sys::dos::{self, Name};
#[cfg(target_arch = "m68k")]
use crate::sys::process;
use crate::{io, sjis};

/// The arguments, without the program's name.
///
/// They are split as the HUPAIR convention says: at spaces, except between a pair of `"` or `'`.
pub fn args() -> Vec<String> {
    #[cfg(target_arch = "m68k")]
    return split(process::command_line());
    #[cfg(not(target_arch = "m68k"))]
    return std::env::args().skip(1).collect();
}

/// No byte of a two-byte character looks like a space or a quote.
#[cfg(any(test, target_arch = "m68k"))]
pub(crate) fn split(line: &[u8]) -> Vec<String> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<Vec<u8>>, None);
    for &byte in line {
        match (quote, byte) {
            (None, b' ') => words.extend(word.take().map(|word| sjis::decode(&word))),
            (None, b'"' | b'\'') => {
                word.get_or_insert_default();
                quote = Some(byte);
            }
            (Some(open), _) if open == byte => quote = None,
            _ => word.get_or_insert_default().push(byte),
        }
    }
    words.extend(word.map(|word| sjis::decode(&word)));
    words
}

/// The program's own full path, such as `A:\GAMES\MAZE.X`.
pub fn current_exe() -> String {
    #[cfg(target_arch = "m68k")]
    return sjis::decode(&process::program_path().concat());
    #[cfg(not(target_arch = "m68k"))]
    return std::env::args().next().unwrap_or_default();
}

/// The names and values of all variables.
pub fn vars() -> Vec<(String, String)> {
    let mut found = Vec::new();
    each_variable(|name, value| found.push((sjis::decode(name), sjis::decode(value))));
    found
}

/// The value of a variable. Case matters in its name.
pub fn var(name: &str) -> Option<String> {
    let (wanted, mut found) = (Name::new(name).ok()?, None);
    each_variable(|name, value| {
        if name == wanted.bytes() {
            found.get_or_insert_with(|| sjis::decode(value));
        }
    });
    found
}

fn each_variable(mut visit: impl FnMut(&[u8], &[u8])) {
    #[cfg(target_arch = "m68k")]
    process::each_variable(|entry| {
        let mut halves = entry.splitn(2, |&byte| byte == b'=');
        visit(halves.next().unwrap_or_default(), halves.next().unwrap_or_default());
    });
    #[cfg(not(target_arch = "m68k"))]
    std::env::vars().for_each(|(name, value)| visit(&sjis::encode(&name), &sjis::encode(&value)));
}

/// Sets a variable, or removes it if `value` is empty. The parent shares the environment, so the
/// change outlasts the program.
pub fn set_var(name: &str, value: &str) -> io::Result<()> {
    if name.is_empty() || name.contains('=') {
        return Err(io::Error::INVALID_ARGUMENT);
    }
    let encode = |text| Name::new(text).or(Err(io::Error::INVALID_ARGUMENT));
    dos::set_variable(&encode(name)?, &encode(value)?)
}

/// The current drive and its current directory, such as `A:\GAMES`.
pub fn current_dir() -> io::Result<String> {
    let root = [b'A' + dos::current_drive(), b':', b'\\'];
    Ok(sjis::decode(&[&root[..], &dos::current_directory()?].concat()))
}

/// Changes the current directory, and the current drive too if `path` names one.
pub fn set_current_dir(path: &str) -> io::Result<()> {
    dos::change_directory(path)?;
    match path.as_bytes() {
        [letter, b':', ..] => dos::change_drive(letter.to_ascii_uppercase().wrapping_sub(b'A')),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn quotes_join_pieces_and_keep_each_other() {
        let words = super::split(b"  a\"b c\"d '\"' \"\" \x95\x5c\\ \"open");
        assert_eq!(words, ["ab cd", "\"", "", "表\\", "open"]);
    }
}
