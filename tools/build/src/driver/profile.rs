//! The settings of cargo's profile.
//!
//! The user's `config.toml` outranks `Cargo.toml`, but must not change the program. So all that
//! matters is said again on the command line, which outranks both.

use std::fs;

use toml::{Table, Value};

use super::package::Package;
use super::tools::{Tools, output};
use crate::Profile;
use crate::error::{AtPath, BuildError, Built};

/// What the translator depends on, whatever the project says.
fn fixed_settings() -> Table {
    toml::toml! {
        lto = "fat"
        codegen-units = 1
        incremental = false
        split-debuginfo = "off"
        strip = false
    }
}

/// Cargo's profile for programs, and the one for tests that inherits from it.
pub(super) fn names(profile: Profile) -> [&'static str; 2] {
    match profile {
        Profile::Release => ["release", "bench"],
        Profile::Debug => ["dev", "test"],
    }
}

/// Values for `--config`, which set the profile called `name`.
pub(super) fn settings(
    tools: &Tools,
    package: &Package,
    profile: Profile,
    name: &str,
) -> Built<Vec<String>> {
    let path = package.workspace.join("Cargo.toml");
    let manifest: Table = fs::read_to_string(&path).at(&path)?.parse().unwrap_or_default();
    let [base, _] = names(profile);
    let own = manifest.get("profile").and_then(|profiles| profiles.get(base));
    let chosen = |key: &str| own?.get(key).cloned();
    let is_debug = profile == Profile::Debug;
    let defaults: [(_, Value); 3] = [
        ("opt-level", if is_debug { 0 } else { 3 }.into()),
        ("debug-assertions", is_debug.into()),
        ("overflow-checks", chosen("debug-assertions").unwrap_or(is_debug.into())),
    ];
    let mut values = fixed_settings();
    values.insert("debug".into(), if is_debug { "full" } else { "line-tables-only" }.into());
    values.extend(defaults.map(|(key, default)| (key.into(), chosen(key).unwrap_or(default))));
    let mut settings: Vec<_> =
        values.iter().map(|(key, value)| format!("profile.{name}.{key}={value}")).collect();

    // Each setting that the user's configuration makes for a package goes back to the project's.
    let configuration = configuration(tools, package)?;
    let overrides = [base, name].map(|name| configuration["profile"][name]["package"].as_object());
    for (spec, table) in overrides.into_iter().flatten().flatten() {
        for key in table.as_object().into_iter().flat_map(|table| table.keys()) {
            let for_package = |spec: &str| own?.get("package")?.get(spec)?.get(key);
            let for_all = for_package("*").filter(|_| !package.is_workspace_member(spec));
            if let Some(value) = for_package(spec).or(for_all).or(values.get(key)) {
                let spec = Value::from(spec.as_str());
                settings.push(format!("profile.{name}.package.{spec}.{key}={value}"));
            }
        }
    }
    Ok(settings)
}

fn configuration(tools: &Tools, package: &Package) -> Built<serde_json::Value> {
    let mut cargo = tools.rust("cargo");
    cargo.env("RUSTC_BOOTSTRAP", "1").current_dir(package.folder());
    let json = output(cargo.args(["-Zunstable-options", "config", "get", "--format=json"]))?;
    serde_json::from_str(&json).map_err(|error| BuildError::Tool {
        tool: "cargo config".into(),
        output: error.to_string(),
    })
}
