//! Lists the files of the crates that x68kit carries to users' projects, for embedding.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

const GUEST_FOLDER: &str = "../../guest";
const CARRIED: [&str; 4] = ["sdk/Cargo.toml", "sdk/src", "assets/Cargo.toml", "assets/src"];

fn main() -> io::Result<()> {
    let mut table = String::from("&[");
    for name in CARRIED {
        println!("cargo::rerun-if-changed={GUEST_FOLDER}/{name}");
        list(name, &mut table)?;
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(out.join("carried_files.rs"), table + "]")
}

fn list(name: &str, table: &mut String) -> io::Result<()> {
    let path = Path::new(GUEST_FOLDER).join(name);
    if path.is_file() {
        let source =
            format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{GUEST_FOLDER}/\", {name:?})");
        return writeln!(table, "({name:?}, include_bytes!({source})),").map_err(io::Error::other);
    }
    let entries = fs::read_dir(path)?.map(|entry| Ok(entry?.file_name()));
    let mut entries = entries.collect::<io::Result<Vec<_>>>()?;
    entries.sort();
    entries.iter().try_for_each(|entry| list(&format!("{name}/{}", entry.display()), table))
}
