//! The built-in guests, as they were built from `guest/`.

/// Each built-in's name and .X file.
pub const GUESTS: &[(&str, &[u8])] = &[];

/// The .X file of the built-in called `name`.
pub fn guest(name: &str) -> Option<&'static [u8]> {
    GUESTS.iter().find(|&&(known, _)| known == name).map(|&(_, program)| program)
}
