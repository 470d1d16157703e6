//! From the paths on the command line to the members of a volume.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use walkdir::WalkDir;
use x68kit_formats::{DateTime, Member, MemberName, Volume, sjis};
use x68kit_host::file;
use x68kit_machine::drives::{Attributes, is_spellable};

use crate::build::{CargoArgs, uses_sdk};
use crate::console;

/// What Human68k allows a path's directories, with their separators.
const MAX_DIRECTORY_BYTES: usize = 64;
/// Human68k takes these for devices, whatever the extension.
const DEVICES: [&str; 6] = ["NUL", "CON", "AUX", "PRN", "LPT", "CLOCK"];

struct Gatherer {
    members: Vec<Member>,
    /// Where each came from, by its path in upper case.
    sources: HashMap<Vec<Vec<u8>>, (PathBuf, usize)>,
    size: u64,
}

/// In the order of `paths`. A folder keeps its name, unless its path ends in `.`.
pub(super) fn members(
    paths: &[PathBuf],
    cargo: &CargoArgs,
    output: &Path,
) -> anyhow::Result<Vec<Member>> {
    let mut gatherer = Gatherer { members: Vec::new(), sources: HashMap::new(), size: 0 };
    let mut has_guest = false;
    for path in paths {
        let guest = if uses_sdk(path)? { cargo.build(Some(path))? } else { None };
        has_guest |= guest.is_some();
        gatherer
            .add_tree(guest.as_ref().map_or(path, |guest| &guest.path), &file::resolve(output))?;
    }
    if !has_guest {
        cargo.build(None)?;
    }
    ensure!(gatherer.members.iter().any(|it| !it.is_directory()), "there is no file to pack");
    Ok(gatherer.members)
}

fn guest_name(name: &OsStr) -> anyhow::Result<MemberName> {
    let spelling = match sjis::from_os_str(name) {
        Ok(spelling) => spelling,
        Err(character) => bail!("Shift-JIS has no `{character}`"),
    };
    ensure!(
        is_spellable(&spelling) && spelling.split(|&byte| byte == b'.').count() <= 2,
        "Human68k allows a name 18 bytes, one dot and an extension of 3, with no `-` first and none \
         of \"'*,:;<=>?[\\]|"
    );
    let stem = spelling.split(|&byte| byte == b'.').next().unwrap_or_default();
    let is_device = DEVICES.iter().any(|device| stem.eq_ignore_ascii_case(device.as_bytes()));
    ensure!(!is_device, "Human68k has a device of that name");
    Ok(MemberName::from_unicode(&sjis::decode(&spelling)))
}

fn is_hidden(entry: &walkdir::DirEntry) -> bool {
    #[cfg(windows)]
    if entry.metadata().is_ok_and(|it| {
        winapi_util::file::is_hidden(std::os::windows::fs::MetadataExt::file_attributes(&it).into())
    }) {
        return true;
    }
    entry.file_name().as_encoded_bytes().starts_with(b".")
}

impl Gatherer {
    fn add_tree(&mut self, root: &Path, output: &Path) -> anyhow::Result<()> {
        let last =
            root.as_os_str().as_encoded_bytes().rsplit(|&it| std::path::is_separator(it.into()));
        let is_nameless = matches!(last.into_iter().find(|it| !it.is_empty()), Some(b"." | b".."));
        let own_name = root.file_name().filter(|_| !is_nameless);
        let is_wanted = |entry: &walkdir::DirEntry| {
            let is_hidden = entry.depth() > 0 && is_hidden(entry);
            if is_hidden {
                console::warn(&format!("{} is hidden, and left out", entry.path().display()));
            }
            !is_hidden && file::resolve(entry.path()) != output
        };
        let walk = WalkDir::new(root).follow_links(true).sort_by_file_name();
        for entry in walk.into_iter().filter_entry(is_wanted) {
            let source = entry?.into_path();
            let names: Vec<_> = own_name.into_iter().chain(source.strip_prefix(root)?).collect();
            if !names.is_empty() {
                self.add(&source, &names)
                    .with_context(|| format!("cannot pack {}", source.display()))?;
            }
        }
        Ok(())
    }

    fn add(&mut self, source: &Path, names: &[&OsStr]) -> anyhow::Result<()> {
        let metadata = fs::metadata(source)?;
        ensure!(metadata.is_dir() || metadata.is_file(), "it is neither a file nor a folder");
        let mut path =
            names.iter().map(|name| guest_name(name)).collect::<anyhow::Result<Vec<_>>>()?;
        let directories = &path[..path.len() - usize::from(metadata.is_file())];
        let length = 1 + directories.iter().map(|name| name.spelling().len() + 1).sum::<usize>();
        ensure!(
            length <= MAX_DIRECTORY_BYTES,
            "Human68k allows its folders {MAX_DIRECTORY_BYTES} bytes"
        );

        let key: Vec<_> = path.iter().map(|name| sjis::to_uppercase(name.spelling())).collect();
        // Folders of one name are merged, under the first's spelling.
        if let Some(&(_, parent)) = self.sources.get(&key[..key.len() - 1]) {
            path.splice(..key.len() - 1, self.members[parent].path.clone());
        }
        if let Some((other, index)) = self.sources.get(&key) {
            let are_folders = metadata.is_dir() && self.members[*index].is_directory();
            ensure!(are_folders, "{} has the same name on Human68k", other.display());
            return Ok(());
        }
        let (attributes, contents) = if metadata.is_dir() {
            (Attributes::DIRECTORY, Vec::new())
        } else {
            self.size += metadata.len();
            ensure!(
                self.size <= Volume::SIZE_LIMIT,
                "the files are over {} MB",
                Volume::SIZE_LIMIT >> 20
            );
            (Attributes::ARCHIVE, fs::read(source)?)
        };
        let modified = DateTime::from_system_time(metadata.modified()?).timestamp();
        self.sources.insert(key, (source.into(), self.members.len()));
        self.members.push(Member { path, attributes: attributes.0, modified, contents });
        Ok(())
    }
}
