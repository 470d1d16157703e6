//! New projects, and the copy of the SDK that they build against.
//!
//! The SDK and the translator have to be of one version, and an installed x68kit has no checkout to
//! point at. So it carries the SDK, and keeps a copy up to date inside each project that uses one.

use std::fs;
use std::path::Path;

use crate::error::{AtPath, BuildError, Built};
use crate::files::write;

/// Where the copy is, from the project's root.
const SDK_FOLDER: &str = ".x68kit/sdk";
const SDK_MANIFEST: &str = include_str!("../sdk/manifest.toml");
/// Path and contents.
const SDK_SOURCES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/sdk_sources.rs"));

const TEMPLATE: [(&str, &str); 3] = [
    ("Cargo.toml", include_str!("../template/manifest.toml")),
    ("src/main.rs", include_str!("../template/main.rs")),
    (".gitignore", "/target/\n/.x68kit/\n"),
];

/// Starts a guest in `folder`, which must be new or empty. The package is named after it.
pub fn new_project(folder: &Path) -> Built<()> {
    if folder.exists() && fs::read_dir(folder).at(folder)?.next().is_some() {
        return Err(BuildError::Project(format!("{} exists and is not empty", folder.display())));
    }
    let absolute = std::path::absolute(folder).at(folder)?;
    let name = absolute.file_name().unwrap_or_default().to_string_lossy();
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_');
    if !name.starts_with(|first: char| first.is_ascii_alphabetic()) || !name.chars().all(is_allowed)
    {
        return Err(BuildError::Project(format!(
            "`{name}` cannot name a package: start with a letter, and use only letters, digits, `-` and `_`"
        )));
    }
    for (path, contents) in TEMPLATE {
        write(&folder.join(path), contents.replace("{name}", &name))?;
    }
    write_sdk(folder)
}

/// Renews the copy beside each manifest, at or above `manifest`, that depends on one.
pub(crate) fn refresh_sdk(manifest: &Path) -> Built<()> {
    let dependency = format!("\"{SDK_FOLDER}\"");
    let wants_copy = |folder: &&Path| {
        fs::read_to_string(folder.join("Cargo.toml")).is_ok_and(|text| text.contains(&dependency))
    };
    manifest.ancestors().skip(1).filter(wants_copy).try_for_each(write_sdk)
}

fn write_sdk(project: &Path) -> Built<()> {
    let folder = project.join(SDK_FOLDER);
    let manifest = SDK_MANIFEST.split("[dev-dependencies]").next().unwrap_or_default();
    write(&folder.join("Cargo.toml"), manifest)?;
    SDK_SOURCES.iter().try_for_each(|(path, contents)| write(&folder.join(path), contents))
}
