//! The Rust source that the program includes.

use std::collections::BTreeSet;
use std::fmt::Display;

use crate::Asset;
use crate::error::{InFile, Result, bail};

const LINTS: &str = "#[allow(dead_code, unreachable_pub, clippy::all, clippy::pedantic)]";

#[derive(Default)]
pub(crate) struct Output {
    items: Vec<String>,
    names: BTreeSet<String>,
}

impl Output {
    pub(crate) fn public(&mut self, asset: &Asset, kind: &str, value: &str) -> Result<()> {
        let Asset { name, path } = asset;
        self.claim(name).in_file(path)?;
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let summary =
            format!("From `{}`.", file.replace(|it: char| it.is_control() || it == '`', " "));
        self.items
            .push(format!("#[doc = {summary:?}] {LINTS}\npub static {name}: {kind} = {value};"));
        Ok(())
    }

    /// Adds a static that only others refer to, and gives its name.
    pub(crate) fn private(&mut self, kind: &str, value: &str) -> String {
        let name = format!("X68KIT_{}", self.items.len());
        self.items.push(format!("{LINTS}\nstatic {name}: {kind} = {value};"));
        name
    }

    fn claim(&mut self, name: &str) -> Result<()> {
        let is_word = name.chars().all(|it| it.is_alphanumeric() || it == '_');
        if !is_word || !name.starts_with(char::is_alphabetic) || name != name.to_uppercase() {
            bail!("{name:?} cannot name a static: use capitals, digits and `_`, as in `SHIP_2`");
        }
        if !self.names.insert(name.into()) {
            bail!("two assets are named `{name}`");
        }
        Ok(())
    }

    pub(crate) fn into_source(self) -> String {
        self.items.join("\n") + "\n"
    }
}

pub(crate) fn array<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    format!("[{}]", items.join(", "))
}

/// A byte string, which compiles far quicker than an array.
pub(crate) fn bytes(bytes: &[u8]) -> String {
    format!("b\"{}\"", bytes.escape_ascii())
}

pub(crate) fn colors(colors: &[u16]) -> String {
    array(colors.iter().map(|bits| format!("x68kit_sdk::screen::Color::from_bits({bits:#06X})")))
}
