//! What cargo knows about the package to build.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::tools::{Tools, output};
use crate::Target;
use crate::error::{AtPath, BuildError, Built};

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Member>,
    target_directory: PathBuf,
    workspace_root: PathBuf,
}

#[derive(Deserialize)]
struct Member {
    name: String,
    manifest_path: PathBuf,
    default_run: Option<String>,
    targets: Vec<MemberTarget>,
}

#[derive(Deserialize)]
struct MemberTarget {
    name: String,
    kind: Vec<String>,
    test: bool,
}

pub(crate) struct Package {
    member: Member,
    pub(crate) workspace: PathBuf,
    /// Apart from the host's builds, whose settings differ.
    pub(crate) target_folder: PathBuf,
}

/// The nearest `Cargo.toml` at or above `folder`.
pub(crate) fn manifest_for(folder: &Path) -> Built<PathBuf> {
    let start = folder.canonicalize().at(folder)?;
    start.ancestors().map(|above| above.join("Cargo.toml")).find(|path| path.is_file()).ok_or_else(
        || {
            BuildError::Project(format!(
                "{} has no Cargo.toml; `x68kit new` starts a project",
                folder.display()
            ))
        },
    )
}

impl Package {
    pub(crate) fn read(tools: &Tools, manifest: &Path) -> Built<Self> {
        let mut cargo = tools.rust("cargo");
        cargo
            .args(["metadata", "--no-deps", "--format-version=1", "--manifest-path"])
            .arg(manifest);
        let json = output(cargo.current_dir(manifest.with_file_name("")))?;
        let metadata: Metadata = serde_json::from_str(&json).map_err(|error| BuildError::Tool {
            tool: "cargo metadata".into(),
            output: error.to_string(),
        })?;
        let member = metadata.packages.into_iter().find(|member| member.manifest_path == manifest);
        let member = member.ok_or_else(|| {
            BuildError::Project(format!(
                "{} is a workspace; name the folder of one package",
                manifest.display()
            ))
        })?;
        let target_folder = metadata.target_directory.join("x68kit");
        Ok(Self { member, workspace: metadata.workspace_root, target_folder })
    }

    pub(crate) fn name(&self) -> &str {
        &self.member.name
    }

    pub(crate) fn folder(&self) -> PathBuf {
        self.member.manifest_path.with_file_name("")
    }

    fn targets_of(&self, kinds: &[&str]) -> impl Iterator<Item = &MemberTarget> {
        let is_wanted =
            |target: &&MemberTarget| target.kind.iter().any(|kind| kinds.contains(&&**kind));
        self.member.targets.iter().filter(is_wanted)
    }

    /// The binary that `cargo run` would choose.
    pub(crate) fn default_binary(&self) -> Built<Target> {
        let binaries: Vec<_> = self.targets_of(&["bin"]).map(|it| it.name.clone()).collect();
        let problem = match (&self.member.default_run, binaries.as_slice()) {
            (Some(name), _) | (None, [name]) => return Ok(Target::Binary(name.clone())),
            (None, []) => "has no binary".into(),
            (None, _) => {
                format!("has several binaries; choose with --bin: {}", binaries.join(", "))
            }
        };
        Err(BuildError::Project(format!("`{}` {problem}", self.name())))
    }

    pub(crate) fn test_targets(&self) -> Vec<Target> {
        let tested = |kinds| self.targets_of(kinds).filter(|it| it.test).map(|it| it.name.clone());
        let library = tested(&["lib", "rlib"]).map(Target::LibraryTests);
        let binaries = tested(&["bin"]).map(Target::BinaryTests);
        library.chain(binaries).chain(tested(&["test"]).map(Target::IntegrationTests)).collect()
    }
}
