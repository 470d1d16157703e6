//! New projects, and the copies of the SDK and the asset converter that they build against.
//!
//! The SDK and the translator have to be of one version, and an installed x68kit has no checkout to
//! point at. So it carries those crates, and keeps copies up to date inside each project that uses them.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;
use x68kit_host::reserved;

use crate::error::{AtPath, BuildError, Built};
use crate::files::write;

/// Where the copies are, from the project's root.
const COPIES_FOLDER: &str = ".x68kit";
/// Path and contents.
const CARRIED_FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/carried_files.rs"));
/// A copy's manifest ends before this.
const MANIFEST_END: &str = "[dev-dependencies]";

const TEMPLATE: [(&str, &str); 3] = [
    ("Cargo.toml", include_str!("../template/manifest.toml")),
    ("src/main.rs", include_str!("../template/main.rs")),
    (".gitignore", "/target/\n"),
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
    if reserved::is_reserved(&name) {
        return Err(BuildError::Project(format!(
            "`{name}` cannot name a package: Windows has a device of that name"
        )));
    }
    for (path, contents) in TEMPLATE {
        write(&folder.join(path), contents.replace("{name}", &name))?;
    }
    write_copies(folder)
}

/// Renews the copies beside each manifest, at or above `manifest`, that names them.
pub(crate) fn refresh_copies(manifest: &Path) -> Built<()> {
    let sdk = format!("{COPIES_FOLDER}/sdk");
    let wants_copies = |folder: &&Path| {
        fs::read_to_string(folder.join("Cargo.toml")).is_ok_and(|text| text.contains(&sdk))
    };
    manifest.ancestors().skip(1).filter(wants_copies).try_for_each(write_copies)
}

fn write_copies(project: &Path) -> Built<()> {
    let folder = project.join(COPIES_FOLDER);
    for &(path, contents) in CARRIED_FILES {
        let Some(name) = path.strip_suffix("/Cargo.toml") else {
            write(&folder.join(path), contents)?;
            continue;
        };
        let manifest = String::from_utf8_lossy(contents);
        write(&folder.join(path), manifest.split(MANIFEST_END).next().unwrap_or_default())?;
        remove_old_sources(&folder, name)?;
    }
    Ok(())
}

/// Another version's `x.rs` would clash with this one's `x/mod.rs`.
fn remove_old_sources(folder: &Path, name: &str) -> Built<()> {
    let files = WalkDir::new(folder.join(name).join("src")).into_iter().flatten();
    for file in files.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path)
    {
        if !CARRIED_FILES.iter().any(|(path, _)| folder.join(path) == file) {
            fs::remove_file(&file).at(&file)?;
        }
    }
    Ok(())
}
