//! Functions' names as people write them.

/// The segments of a mangled name's path, without generic arguments, and with a method under its
/// type: `<game::Ship<u8> as core::fmt::Debug>::fmt` is `game::Ship::fmt`.
pub(crate) fn plain_path(label: &str) -> Option<Vec<String>> {
    Some(segments(&format!("{:#}", rustc_demangle::try_demangle(label).ok()?)))
}

/// Splits at each `separator` that is outside all brackets.
fn split_outside<'t>(text: &'t str, separator: &str) -> Vec<&'t str> {
    let (mut parts, mut depth, mut start) = (Vec::new(), 0, 0);
    for (at, character) in text.char_indices() {
        match character {
            '<' | '(' | '[' | '{' => depth += 1,
            '>' if text[..at].ends_with('-') => {}
            '>' | ')' | ']' | '}' => depth -= 1,
            _ if depth == 0 && at >= start && text[at..].starts_with(separator) => {
                parts.push(&text[start..at]);
                start = at + separator.len();
            }
            _ => {}
        }
    }
    parts.push(&text[start..]);
    parts
}

fn segments(path: &str) -> Vec<String> {
    let mut found = Vec::new();
    for (index, part) in split_outside(path, "::").into_iter().enumerate() {
        match part.strip_prefix('<').and_then(|inner| inner.strip_suffix('>')) {
            // A reference or a slice has no path, so its method goes under the trait.
            Some(qualified) if index == 0 => {
                let sides = split_outside(qualified, " as ");
                let is_path = |side: &&&str| {
                    side.starts_with(char::is_alphabetic) && !side.starts_with("dyn ")
                };
                found = sides
                    .iter()
                    .find(is_path)
                    .map_or(vec![qualified.into()], |side| segments(side));
            }
            Some(_) => {}
            None => found.push(part.split('<').next().unwrap_or(part).into()),
        }
    }
    found
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_method_goes_under_its_type_without_generic_arguments() {
        for (name, plain) in [
            ("<swarm::World>::step", "swarm::World::step"),
            ("<a::B<fn() -> c::D> as e::F<u8>>::g::<h::I>::{closure#0}", "a::B::g::{closure#0}"),
            ("<&[a::B] as core::fmt::Debug>::fmt", "core::fmt::Debug::fmt"),
            ("<[u8]>::len", "[u8]::len"),
        ] {
            assert_eq!(super::segments(name).join("::"), plain);
        }
    }
}
