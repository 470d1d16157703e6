//! `.m3u` lists, which name the disks of one title in their order.

/// The most that a list's file may take.
#[cfg(feature = "host")]
pub(super) const MAX_MEGABYTES: u32 = 1;
const MAX_ENTRIES: usize = 100;

pub(super) fn is_list(name: &str) -> bool {
    let extension = name.rsplit_once('.').unwrap_or_default().1;
    ["m3u", "m3u8"].iter().any(|it| it.eq_ignore_ascii_case(extension))
}

/// The paths in a list, with `/` between their names. It is in UTF-8, or in whatever encoding its
/// byte order mark names. What is not valid does no harm in a comment or a label.
pub(super) fn parse(bytes: &[u8]) -> Result<Vec<String>, String> {
    let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n");
    let mut paths = Vec::new();
    for (number, line) in (1..).zip(text.trim_end_matches('\x1A').split(['\n', '\r'])) {
        // RetroArch's lists may have a label after the path.
        let path = line.split('|').next().unwrap_or_default().trim().trim_matches('"');
        if path.is_empty() || path.starts_with('#') {
            continue;
        }
        if path.contains([char::REPLACEMENT_CHARACTER, '\0']) {
            return Err(format!("line {number} is not UTF-8; save the list in that encoding"));
        }
        paths.push(path.replace('\\', "/"));
    }
    match paths.len() {
        0 => Err("it names no disk".into()),
        1..=MAX_ENTRIES => Ok(paths),
        _ => Err(format!("it names more than {MAX_ENTRIES} disks")),
    }
}
