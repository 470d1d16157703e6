//! Mistakes in a case that TOML's parser lets through, or describes poorly.

use anyhow::{bail, ensure};
use toml_edit::{DocumentMut, Item};
use x68kit_machine::DateTime;
use x68kit_player::Script;

const NOT_UTF_8: &str =
    "the case has text that is not UTF-8, outside its comments; save it as UTF-8";

/// `text` is as [`crate::files::read_text`] gives it. Other errors are left to the parser.
pub(super) fn check(text: &str) -> anyhow::Result<()> {
    let is_damaged = |text: &str| text.contains(char::REPLACEMENT_CHARACTER);
    if is_damaged(text) {
        let is_in_the_way = match text.parse::<toml::Table>() {
            Ok(values) => is_damaged(&values.to_string()),
            Err(error) => error.span().is_some_and(|span| {
                let line = text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
                text.lines().nth(line).is_some_and(is_damaged)
            }),
        };
        ensure!(!is_in_the_way, NOT_UTF_8);
    }
    text.parse().map_or(Ok(()), |document| check_placement(&document))
}

/// A key that stands below `[files]` or `[env]` belongs to that table, which takes any name. So a
/// misplaced expectation would be no error, and the case would pass without it.
fn check_placement(case: &DocumentMut) -> anyhow::Result<()> {
    let arguments = case.get("args").and_then(Item::as_array).into_iter().flatten();
    let arguments: Vec<_> = arguments.filter_map(|argument| argument.as_str()).collect();
    for section in ["files", "env"] {
        let Some(table) = case.get(section).and_then(Item::as_table) else { continue };
        for (name, value) in table.iter().filter(|_| !table.is_dotted()) {
            let (home, advice) = match (name, value.as_str()) {
                ("stdout" | "stderr" | "picture", _) => (case.get("expect"), "under [expect]"),
                ("sound" | "audible" | "silent", Some(text))
                    if text.contains("..") || text.to_ascii_lowercase().contains(".wav") =>
                {
                    (case.get("expect"), "under [expect]")
                }
                ("input", Some(text)) if text.parse::<Script>().is_err() => continue,
                ("date", Some(text)) if text.parse::<DateTime>().is_err() => continue,
                (
                    "stdin" | "input" | "date" | "read_only" | "start_in" | "frames" | "max_cycles"
                    | "cycle_budget" | "memory" | "clock",
                    _,
                ) => (Some(case.as_item()), "above the first table"),
                _ => continue,
            };
            let is_meant = table.key(name).is_some_and(|key| key.display_repr() != name)
                || home.is_some_and(|home| home.get(name).is_some())
                || arguments.iter().any(|argument| argument.eq_ignore_ascii_case(name));
            if !is_meant {
                bail!(
                    "`{name}` stands under [{section}]; move it {advice}, or write \"{name}\" in \
                     quotes if it belongs there"
                );
            }
        }
    }
    Ok(())
}
