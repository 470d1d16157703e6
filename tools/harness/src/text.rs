//! Text files as editors save them.

use std::fs;
use std::path::Path;

use anyhow::{Context, ensure};

/// The text of a file in UTF-8, or in whatever encoding its byte order mark names.
pub(crate) fn read(path: &Path) -> anyhow::Result<String> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!malformed, "{} is not text in UTF-8", path.display());
    Ok(text.into_owned())
}
