//! Lists the SDK's sources for embedding. `sdk/` links to them, so that they are packaged too.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=sdk/src");
    let mut table = String::from("&[");
    list("src", &mut table)?;
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(out.join("sdk_sources.rs"), table + "]")
}

fn list(name: &str, table: &mut String) -> io::Result<()> {
    let path = Path::new("sdk").join(name);
    if path.is_file() {
        let source = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/sdk/\", {name:?})");
        return writeln!(table, "({name:?}, include_bytes!({source})),").map_err(io::Error::other);
    }
    let entries = fs::read_dir(path)?.map(|entry| Ok(entry?.file_name()));
    let mut entries = entries.collect::<io::Result<Vec<_>>>()?;
    entries.sort();
    entries.iter().try_for_each(|entry| list(&format!("{name}/{}", entry.display()), table))
}
