//! Which unit tests and cases the paths on the command line stand for.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use x68kit_build::Target;
use x68kit_harness::{find_cases, guest_crate_of};
use x68kit_host::file;

use crate::build::uses_sdk;

const CASE_FOLDER: &str = "tests";

#[derive(Default)]
pub(super) struct Plan {
    /// The folders of Rust guests, whose unit tests run.
    pub(super) packages: Vec<PathBuf>,
    pub(super) cases: Vec<PathBuf>,
}

impl Plan {
    /// Every path has to hold something to run. A guest may have cases in its `tests`.
    pub(super) fn search(paths: &[PathBuf]) -> anyhow::Result<Self> {
        let mut plan = Self::default();
        let default = paths.is_empty().then(default_path).transpose()?;
        for path in paths.iter().chain(&default) {
            if uses_sdk(path)? {
                let folder = path.join(CASE_FOLDER);
                if is_there(&folder) {
                    plan.cases.extend(find_cases(&folder)?);
                }
                plan.packages.push(path.clone());
                continue;
            }
            let cases = match find_cases(path) {
                Err(error) if !is_there(path) && path.extension().is_none() => {
                    bail!("{error}\nTo choose tests by their names, use --filter.")
                }
                cases => cases?,
            };
            ensure!(!cases.is_empty(), "no test case (a .toml file) in {}", path.display());
            plan.cases.extend(cases);
        }
        plan.cases.sort();
        remove_duplicates(&mut plan.cases);
        remove_duplicates(&mut plan.packages);
        Ok(plan)
    }

    /// Keeps the cases that run this binary or example, and those that cannot be read to tell.
    pub(super) fn keep_cases_of(&mut self, target: &Target) {
        let example = matches!(target, Target::Example(_)).then(|| target.name());
        self.cases.retain(|case| {
            guest_crate_of(case)
                .map_or(true, |guest| guest.is_some_and(|it| it.example.as_deref() == example))
        });
    }
}

fn default_path() -> anyhow::Result<PathBuf> {
    let is_in_tests = Path::new(CASE_FOLDER).is_dir() && !uses_sdk(Path::new("."))?;
    Ok(if is_in_tests { CASE_FOLDER } else { "." }.into())
}

/// Unlike [`Path::exists`], this is true of a dangling link and of what may not be looked at.
fn is_there(path: &Path) -> bool {
    !path.symlink_metadata().is_err_and(|error| error.kind() == std::io::ErrorKind::NotFound)
}

/// A link to a case is another case, since its paths start from its own folder.
fn remove_duplicates(paths: &mut Vec<PathBuf>) {
    let identity = |path: &Path| {
        let path = std::path::absolute(path).ok()?;
        Some(file::canonicalize(path.parent()?).ok()?.join(path.file_name()?))
    };
    let mut seen = HashSet::new();
    paths.retain(|path| identity(path).is_none_or(|identity| seen.insert(identity)));
}
