//! The names that Windows keeps for devices, in every folder and with any extension.
//!
//! Reference: Microsoft, "Naming Files, Paths, and Namespaces".

use std::borrow::Cow;

/// Whether Windows would take a file of this name for a device.
pub fn is_reserved(name: &str) -> bool {
    let stem = split(name).0.trim_end_matches(' ').to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    matches!(&*stem, "CON" | "PRN" | "AUX" | "NUL" | "CONIN$" | "CONOUT$")
        || port.is_some_and(|port| matches!(port.parse(), Ok('0'..='9' | '¹' | '²' | '³')))
}

/// The name under which a guest's file is kept. On Windows `COM1.TXT` becomes `[COM1].TXT`, which
/// is no other file's, since Human68k allows no brackets.
pub fn escape(name: &str) -> Cow<'_, str> {
    if cfg!(windows) && is_reserved(name) { bracketed(name).into() } else { name.into() }
}

/// The name that [`escape`] has turned into `kept`, if it has. So it is on every host, as folders travel.
pub(crate) fn unescape(kept: &str) -> Option<String> {
    let name = kept.strip_prefix('[')?.replacen(']', "", 1);
    (is_reserved(&name) && bracketed(&name) == kept).then_some(name)
}

fn bracketed(name: &str) -> String {
    let (stem, rest) = split(name);
    format!("[{stem}]{rest}")
}

fn split(name: &str) -> (&str, &str) {
    name.split_at(name.find('.').unwrap_or(name.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_names_of_devices_are_reserved_and_they_come_back() {
        for name in ["con", "NUL.txt", "Com1.tar.gz", "LPT9", "aux .c", "CONOUT$", "COM²"] {
            assert_eq!(unescape(&bracketed(name)).as_deref(), Some(name));
        }
        for name in ["COM", "COM10", "CONFIG.SYS", "a.con", ".nul", "[COM1].TXT"] {
            assert!(!is_reserved(name), "{name}");
        }
        assert_eq!(["[GAME].X", "[COM]1.X", "[COM1.X]"].map(unescape), [None, None, None]);
    }
}
