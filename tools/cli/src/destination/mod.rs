//! Output files: what they may replace, and writing them.

mod kind;

use std::cell::OnceCell;
use std::collections::HashSet;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use same_file::Handle;
use x68kit_host::file::{self, Replacement};

pub(crate) use self::kind::Kind;

/// Checks a command's outputs before it starts, so that none destroys a file that the user needs.
/// The usual slip is an option whose file name was forgotten, and which takes the next word.
pub(crate) struct OutputGuard {
    inputs: Vec<PathBuf>,
    /// The same by [`file_key`]. Most commands have no output to check, so it is made on demand.
    input_keys: OnceCell<HashSet<PathBuf>>,
    /// The key of each file that an option has spoken for.
    outputs: Vec<(PathBuf, &'static str)>,
}

impl OutputGuard {
    /// For a command that reads `inputs`, and whatever the shell has redirected to it.
    pub(crate) fn new(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let inputs = inputs.into_iter().map(|path| path.as_ref().to_owned()).collect();
        Self { inputs, input_keys: OnceCell::new(), outputs: Vec::new() }
    }

    /// For a run of `command`, whose arguments may name the guest's files, and which reads `others`.
    pub(crate) fn for_run(command: &[OsString], others: &[Option<&Path>]) -> Self {
        let as_path = |word: &OsString| word.to_string_lossy().replace('\\', "/").into();
        let others = others.iter().flatten().map(PathBuf::from);
        Self::new(command.iter().map(as_path).chain(others))
    }

    /// Says why `option` may not write a file of this `kind` to `path`, if it is given one.
    pub(crate) fn check(
        &mut self,
        option: &'static str,
        path: Option<&Path>,
        kind: Kind,
    ) -> anyhow::Result<()> {
        let Some(path) = path.filter(|path| !file::is_stream(path)) else { return Ok(()) };
        self.claim(option, path, kind)
            .with_context(|| format!("{option}: cannot write {}", path.display()))
    }

    fn claim(&mut self, option: &'static str, path: &Path, kind: Kind) -> anyhow::Result<()> {
        let file = file::resolve(path);
        ensure!(
            kind.gets_its_folder() || file.parent().is_some_and(Path::is_dir),
            "no such folder"
        );
        file::check_replaceable(&file)?;
        let existing = Handle::from_path(&file).ok();
        let is_redirected =
            |stream: io::Result<Handle>| existing.is_some() && stream.ok() == existing;
        let keys = || self.inputs.iter().map(|input| file_key(input)).collect();
        let is_input =
            file.exists() && self.input_keys.get_or_init(keys).contains(&file_key(&file));
        ensure!(!is_input && !is_redirected(Handle::stdin()), "this command reads it");
        ensure!(!is_redirected(Handle::stdout()), "stdout goes there too");
        ensure!(!is_redirected(Handle::stderr()), "stderr goes there too");
        if let Some((_, other)) = self.outputs.iter().find(|(taken, _)| *taken == file_key(&file)) {
            bail!("{other} goes there too");
        }
        kind.check_existing(&file)?;
        kind.check_name(path)?;
        if !kind.gets_its_folder() {
            // A folder that cannot be written to is found now, not after an hour of play.
            Replacement::begin(&file)?;
        }
        self.outputs.push((file_key(&file), option));
        Ok(())
    }
}

/// A guest finds a file by its name in any case, and so do Windows and macOS.
fn file_key(path: &Path) -> PathBuf {
    file::resolve(path).into_os_string().to_ascii_lowercase().into()
}

/// Replaces the file in one step. A failure to make `bytes` is reported under its name too.
pub(crate) fn save(path: &Path, bytes: anyhow::Result<Vec<u8>>) -> anyhow::Result<()> {
    bytes.and_then(|bytes| Ok(file::replace(path, &bytes)?)).with_context(|| failure(path))
}

pub(crate) fn failure(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
