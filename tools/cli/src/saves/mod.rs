//! `x68kit saves`: what guests have saved on archives, on disk images and in SRAM.

mod export;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use x68kit_formats::saves::{MediumId, SavedContents, SavedMedium, Saves};
use x68kit_formats::{DateTime, Digest, Disk, printable};
use x68kit_host::file;
use x68kit_host::saves::{Store, StoredFile};
use x68kit_machine::Setup;

use crate::console;

const EXAMPLES: &str = "\
Examples:
  x68kit saves
  x68kit saves export GAME.LZH my-saves
  x68kit saves export GAME.LZH game.x68save
  x68kit saves import game.x68save
  x68kit saves reset sram";

/// How much of a medium's id is shown, and the least that selects it.
const SHORT_ID: usize = 8;

// The option of every command that uses saved data.
#[derive(clap::Args)]
pub(crate) struct StoreArgs {
    /// Keep saved data in this folder [default: x68kit in the user's data folder]
    #[arg(long, value_name = "DIR", global = true)]
    data_dir: Option<PathBuf>,
}

impl StoreArgs {
    pub(crate) fn store(&self) -> Store {
        self.data_dir.as_deref().map_or_else(Store::of_user, Store::in_folder)
    }
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Option<Action>,
    #[command(flatten)]
    store: StoreArgs,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the saved data and its backups (the default)
    List,
    /// Copy a title's saved data out: as plain files into a folder, or as one .x68save file
    Export {
        /// An archive or disk image, `sram`, or an id or name from the list
        title: PathBuf,
        /// A folder, or a new file that ends in .x68save
        destination: PathBuf,
    },
    /// Put a .x68save file, such as an export or a backup, in place of the saved data that it is for
    Import {
        #[arg(value_name = "F.x68save")]
        file: PathBuf,
    },
    /// Make a title start as it came. Its saved data becomes a backup
    Reset {
        /// An archive or disk image, `sram`, or an id or name from the list
        title: PathBuf,
    },
}

impl Args {
    pub(crate) fn execute(&self) -> anyhow::Result<ExitCode> {
        let store = self.store.store();
        match self.action.as_ref().unwrap_or(&Action::List) {
            Action::List => return list(&store),
            Action::Export { title, destination } => {
                let mut saves = Saves::default();
                for file in select(&store, title)? {
                    saves.media.extend(file.saves?.media);
                }
                export::export(&saves, title, destination)?;
            }
            Action::Import { file } => {
                for (id, medium) in Store::read(file)?.media {
                    let name = medium.name.clone();
                    let replaced = store.put(id, medium)?.map(|it| it.display().to_string());
                    let replaced = replaced.map(|path| format!("; what it replaces is in {path}"));
                    console::warn(&format!("imported {name}{}", replaced.unwrap_or_default()));
                }
            }
            Action::Reset { title } => {
                for file in select(&store, title)? {
                    let (backup, title) = (store.reset(&file.path)?, title.display());
                    console::warn(&format!(
                        "reset {title}; its saved data is in {}",
                        backup.display()
                    ));
                }
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// A file that cannot be read is named, and makes the status 1.
fn list(store: &Store) -> anyhow::Result<ExitCode> {
    let (mut out, mut status, mut heading) = (io::stdout().lock(), ExitCode::SUCCESS, None);
    let folder = printable::name(store.folder()?.to_string_lossy());
    for StoredFile { path, is_backup, saves } in store.files()? {
        let Ok(saves) = saves.inspect_err(|error| console::warn(&error.to_string())) else {
            status = ExitCode::FAILURE;
            continue;
        };
        match heading.replace(is_backup) {
            Some(before) if before == is_backup => {}
            _ if is_backup => writeln!(out, "Backups, which `x68kit saves import FILE` restores:")?,
            _ => writeln!(out, "Saved data in {folder}:")?,
        }
        let written = DateTime::from_system_time(path.metadata()?.modified()?);
        for (id, medium) in &saves.media {
            let (name, summary) = (printable::name(&medium.name), summary(*id, medium));
            writeln!(out, "  {id:SHORT_ID$.SHORT_ID$}  {written}  {name}: {summary}")?;
        }
        if is_backup {
            writeln!(out, "    {}", printable::name(path.to_string_lossy()))?;
        }
    }
    if heading.is_none() {
        writeln!(out, "Nothing is saved in {folder}.")?;
    }
    Ok(status)
}

fn summary(id: MediumId, medium: &SavedMedium) -> String {
    let files = medium.changes.files.values();
    let written = files.clone().flatten().map(|file| match &file.contents {
        SavedContents::Written(bytes) => bytes.len(),
        SavedContents::Original(_) => 0,
    });
    let bytes: usize = written.chain(medium.changes.blocks.values().map(|it| it.len())).sum();
    match (id, files.count()) {
        (MediumId::Sram, _) => format!("{bytes} bytes"),
        (_, 0) => format!("sectors, {bytes} bytes"),
        (_, 1) => format!("1 file, {bytes} bytes"),
        (_, count) => format!("{count} files, {bytes} bytes"),
    }
}

/// The files that hold the saved data of `title`: its own, and that of the disks inside it.
fn select(store: &Store, title: &Path) -> anyhow::Result<Vec<StoredFile>> {
    let word = title.to_string_lossy().to_lowercase();
    let id = if title.is_file() && word != MediumId::Sram.to_string() {
        let bytes = file::read(title, Disk::MAX_MEGABYTES);
        Digest::of(&bytes.with_context(|| format!("cannot read {}", title.display()))?).to_string()
    } else {
        word.clone()
    };
    // A list stands for the disks that it names.
    let disks = Setup::disks_on_host(title).unwrap_or_default();
    let is_listed = |it: &str| disks.iter().any(|disk| disk.id.digest.to_string() == it);
    let is_id = |it: &str| it == id || is_listed(it) || id.len() >= SHORT_ID && it.starts_with(&id);
    let media = |file: &StoredFile| {
        file.saves
            .iter()
            .flat_map(|it| {
                it.media.values().map(|it| (it.name.to_lowercase(), it.containers.clone()))
            })
            .collect::<Vec<_>>()
    };
    let (mut by_id, mut by_name) = (Vec::new(), Vec::new());
    for file in store.files()?.take_while(|file| !file.is_backup) {
        let media = media(&file);
        let containers = media.iter().flat_map(|(_, containers)| containers);
        if is_id(&file.path.file_stem().unwrap_or_default().to_string_lossy())
            || containers.map(Digest::to_string).any(|it| is_id(&it))
        {
            by_id.push(file);
        } else if !title.is_file() && media.iter().any(|(name, _)| *name == word) {
            by_name.push(file);
        }
    }
    let title = title.display();
    if by_id.is_empty() {
        ensure!(!by_name.is_empty(), "nothing is saved for {title}; `x68kit saves` lists what is");
        ensure!(by_name.len() == 1, "several titles are called {title}; give the file, or its id");
        return Ok(by_name);
    }
    Ok(by_id)
}
