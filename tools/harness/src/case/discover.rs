//! Finds the case files under some paths.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{anyhow, ensure};
use walkdir::{DirEntry, WalkDir};

/// What a Rust project holds that is no case.
const SKIPPED: [&str; 6] =
    ["Cargo.toml", "rust-toolchain.toml", "rustfmt.toml", "clippy.toml", "deny.toml", "target"];

/// The files among `paths` and the `.toml` files below its folders, in order of name. It is an
/// error for any of the paths to give no case.
pub fn find_cases(paths: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
    let mut cases = BTreeSet::new();
    for path in paths {
        let mut found = false;
        for entry in WalkDir::new(path).follow_links(true).into_iter().filter_entry(is_wanted) {
            let entry = entry.map_err(|error| {
                let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
                anyhow!("cannot search {}: {cause}", error.path().unwrap_or(path).display())
            })?;
            let is_toml = entry.path().extension().is_some_and(|e| e.eq_ignore_ascii_case("toml"));
            if entry.file_type().is_file() && (is_toml || entry.depth() == 0) {
                found = true;
                cases.insert(entry.into_path());
            }
        }
        ensure!(found, "no test case (a .toml file) in {}", path.display());
    }
    Ok(cases.into_iter().collect())
}

fn is_wanted(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.depth() == 0 || !(name.starts_with('.') || SKIPPED.contains(&&*name))
}
