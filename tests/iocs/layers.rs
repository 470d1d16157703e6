//! The firmware's crates stay in layers.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use x68kit_tests::repository;

fn source(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

/// The first name of each path that starts at `root`, in `root::a::b` and in `root::{a, b}`.
fn first_names<'a>(code: &'a str, root: &str) -> impl Iterator<Item = &'a str> {
    let paths = code.split(root).skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(','),
        None => rest[..rest.find(',').unwrap_or(rest.len())].split(','),
    });
    paths.filter_map(|path| path.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next())
}

/// The files and folders at the top of a crate that use, or are part of, a circle.
fn entangled(name: &str) -> Vec<String> {
    let mut imports: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for entry in fs::read_dir(repository().join("emu").join(name).join("src")).unwrap() {
        let path = entry.unwrap().path();
        let (module, text) = (path.file_stem().unwrap().to_str().unwrap(), source(&path));
        let code: String = text.lines().filter(|it| !it.trim().starts_with("//")).collect();
        let used = first_names(&code, "crate::").filter(|used| *used != module);
        imports.insert(module.into(), used.map(String::from).collect());
    }
    assert!(
        imports.values().filter(|used| used.len() > 2).count() > 5,
        "the imports were not found"
    );
    while let Some(leaf) =
        imports.iter().find(|it| !it.1.iter().any(|used| imports.contains_key(used)))
    {
        imports.remove(&leaf.0.clone());
    }
    imports.into_keys().collect()
}

#[test]
fn no_modules_use_each_other_in_a_circle() {
    assert_eq!([entangled("iocs"), entangled("human68k")], [[""; 0]; 2]);
}
