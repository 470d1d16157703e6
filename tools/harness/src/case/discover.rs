//! Finds the case files under a path.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};
use walkdir::{DirEntry, WalkDir};

use super::{Case, GuestCrate};
use crate::files;

/// The settings of Rust's tools. A file of such a name is a case only if it names a program.
const TOOL_SETTINGS: [&str; 5] =
    ["Cargo.toml", "rust-toolchain.toml", "rustfmt.toml", "clippy.toml", "deny.toml"];

/// `path` if it is a file, or else the `.toml` files below it, in order of name. Whatever cannot be
/// searched is an error, since it may hold cases.
pub fn find_cases(path: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let mut cases = Vec::new();
    let search = WalkDir::new(path).follow_links(true).sort_by_file_name();
    for entry in search.into_iter().filter_entry(is_wanted) {
        let entry = match entry {
            Err(error) if error.depth() > 0 && error.path().is_some_and(is_hidden) => continue,
            entry => entry.map_err(|error| search_failure(&error, path))?,
        };
        let is_toml = entry.path().extension().is_some_and(|e| e.eq_ignore_ascii_case("toml"));
        if !entry.file_type().is_dir() && (is_toml || entry.depth() == 0) {
            ensure!(entry.file_type().is_file(), "{} is not a file", entry.path().display());
            cases.push(entry.into_path());
        }
    }
    Ok(cases)
}

/// The Rust guest that the case at `path` builds, if any.
pub fn guest_crate_of(path: &Path) -> anyhow::Result<Option<GuestCrate>> {
    Ok(Case::load(path)?.guest_crate())
}

fn search_failure(error: &walkdir::Error, root: &Path) -> anyhow::Error {
    let path = error.path().unwrap_or(root);
    let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
    let link = fs::read_link(path).map(|target| format!(", a link to {}", target.display()));
    anyhow!("cannot search {}{}: {cause}", path.display(), link.unwrap_or_default())
}

fn is_wanted(entry: &DirEntry) -> bool {
    let path = entry.path();
    entry.depth() == 0 || !(is_hidden(path) || is_build_output(path) || is_tool_settings(path))
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn is_build_output(path: &Path) -> bool {
    path.ends_with("target")
        && (path.with_file_name("Cargo.toml").exists() || path.join("CACHEDIR.TAG").exists())
}

fn is_tool_settings(path: &Path) -> bool {
    let has_no_program = || {
        let table: toml::Table = files::read_text(path)?.parse()?;
        anyhow::Ok(!table.contains_key("program"))
    };
    // One that cannot be read is taken for a case, which reports why.
    TOOL_SETTINGS.iter().any(|name| path.ends_with(name)) && has_no_program().unwrap_or(false)
}
