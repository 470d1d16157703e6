//! What cargo knows about the package to build.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use cargo_metadata::{MetadataCommand, TargetKind};
use x68kit_host::file;

use super::tools::{Tools, output};
use crate::error::{AtPath, BuildError, Built};
use crate::{Options, Target};

pub(crate) struct Package {
    member: cargo_metadata::Package,
    /// The names of all the workspace's packages.
    members: Vec<String>,
    pub(crate) workspace: PathBuf,
    /// Apart from the host's builds, whose settings differ.
    pub(crate) target_folder: PathBuf,
}

/// The nearest `Cargo.toml` at or above `folder`.
pub(crate) fn manifest_for(folder: &Path) -> Built<PathBuf> {
    let start = file::canonicalize(folder).at(folder)?;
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
        let metadata = MetadataCommand::parse(json).map_err(|error| BuildError::Tool {
            tool: "cargo metadata".into(),
            output: error.to_string(),
        })?;
        let members = metadata.packages.iter().map(|member| member.name.to_string()).collect();
        let member = metadata.packages.into_iter().find(|member| member.manifest_path == manifest);
        let member = member.ok_or_else(|| {
            BuildError::Project(format!(
                "{} is a workspace; name the folder of one package",
                manifest.display()
            ))
        })?;
        let target_folder = metadata.target_directory.join("x68kit").into();
        Ok(Self { member, members, workspace: metadata.workspace_root.into(), target_folder })
    }

    pub(crate) fn name(&self) -> &str {
        &self.member.name
    }

    pub(crate) fn folder(&self) -> PathBuf {
        self.member.manifest_path.with_file_name("").into()
    }

    pub(super) fn is_workspace_member(&self, name: &str) -> bool {
        self.members.iter().any(|member| member == name)
    }

    fn targets_of(&self, kinds: &[TargetKind]) -> impl Iterator<Item = &cargo_metadata::Target> {
        self.member.targets.iter().filter(|it| it.kind.iter().any(|kind| kinds.contains(kind)))
    }

    /// The features that are on, as `required-features` spells them: `own` or `dependency/its`.
    fn features(&self, options: &Options) -> BTreeSet<String> {
        let own_prefix = format!("{}/", self.name());
        let asked = options.features.iter().flat_map(|list| list.split([',', ' ']));
        let mut pending: Vec<String> =
            asked.map(|name| name.strip_prefix(&own_prefix).unwrap_or(name).into()).collect();
        pending.extend((!options.no_default_features).then(|| "default".into()));
        let mut features = BTreeSet::new();
        while let Some(feature) = pending.pop() {
            if features.insert(feature.replace("?/", "/")) {
                pending.extend(self.member.features.get(&feature).into_iter().flatten().cloned());
                pending.extend(feature.split_once('/').map(|(dependency, _)| dependency.into()));
            }
        }
        for dependency in &self.member.dependencies {
            let name = dependency.rename.as_ref().unwrap_or(&dependency.name);
            features.extend(dependency.features.iter().map(|its| format!("{name}/{its}")));
        }
        features
    }

    /// The binary that `cargo run` would choose.
    pub(crate) fn default_binary(&self) -> Built<Target> {
        let binaries: Vec<_> =
            self.targets_of(&[TargetKind::Bin]).map(|it| it.name.clone()).collect();
        let problem = match (&self.member.default_run, binaries.as_slice()) {
            (Some(name), _) | (None, [name]) => return Ok(Target::Binary(name.clone())),
            (None, []) => "has no binary".into(),
            (None, _) => {
                format!("has several binaries; choose with --bin: {}", binaries.join(", "))
            }
        };
        Err(BuildError::Project(format!("`{}` {problem}", self.name())))
    }

    /// Those that `cargo test` would build.
    pub(crate) fn test_targets(&self, options: &Options) -> Vec<Target> {
        let features = self.features(options);
        let tested = |kinds: &[TargetKind], target: fn(String) -> Target| {
            let is_tested = |it: &&cargo_metadata::Target| {
                it.test && it.required_features.iter().all(|feature| features.contains(feature))
            };
            self.targets_of(kinds).filter(is_tested).map(|it| target(it.name.clone())).collect()
        };
        let targets: [Vec<_>; 4] = [
            tested(&[TargetKind::Lib, TargetKind::RLib], Target::LibraryTests),
            tested(&[TargetKind::Bin], Target::BinaryTests),
            tested(&[TargetKind::Test], Target::IntegrationTests),
            tested(&[TargetKind::Example], Target::ExampleTests),
        ];
        targets.concat()
    }
}
