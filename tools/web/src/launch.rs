//! From what a link or the user has given to a [`Setup`].

use anyhow::{Context, anyhow, ensure};
use serde::Deserialize;
use x68kit_machine::config::{Setting, spelling};
use x68kit_machine::{Config, Saves, Setup};
use x68kit_player::{Launch, Limits, Script};

use crate::bytes::Bytes;

/// Besides those of the machine itself, the settings that name no file of a host's.
const GUEST_SETTINGS: [&str; 2] = ["env", "start-in"];

#[derive(Deserialize)]
pub(crate) struct File {
    pub(crate) path: String,
    pub(crate) bytes: Bytes,
}

pub(crate) fn contents(files: Vec<File>) -> Vec<(String, Vec<u8>)> {
    files.into_iter().map(|file| (file.path, file.bytes.0)).collect()
}

/// A program, and how it is to run.
#[derive(Deserialize)]
pub(crate) struct Title {
    /// What messages call the files, or a built-in's name if there are none.
    name: String,
    files: Vec<File>,
    /// See [`Setup::from_files`].
    start: String,
    arguments: Vec<String>,
    /// By the names of the command's options. Others are a link's own business, and passed over.
    options: Vec<(String, String)>,
    /// More drives, each with its letter.
    drives: Vec<(char, File)>,
    script: Option<File>,
}

impl Title {
    /// What `start` can be, if its present value leaves a choice.
    pub(crate) fn choices(self, saves: Saves) -> Vec<String> {
        let is_one_of_files =
            self.files.len() > 1 && self.files.iter().any(|it| it.path == self.start);
        let folder = if is_one_of_files { format!("{}/", self.start) } else { String::new() };
        let setup = Setup::from_files(&self.name, contents(self.files), &self.start).saves(saves);
        setup.choices().iter().map(|path| format!("{folder}{path}")).collect()
    }

    /// The guest's clock starts at `date`, unless the title says otherwise.
    pub(crate) fn into_launch(self, saves: Saves, date: &str) -> anyhow::Result<Launch> {
        let mut setup = if self.files.is_empty() {
            Setup::new(&self.name)
        } else {
            Setup::from_files(&self.name, contents(self.files), &self.start)
        };
        for (letter, file) in self.drives {
            setup = setup.drive_from_bytes(letter, &file.path, file.bytes.0);
        }
        let (mut config, mut now, mut limits) =
            (Config::default(), Config::default(), Limits::default());
        // A clock that is outside the X68000's years leaves the guest's at its beginning.
        now.date = date.parse().ok();
        for (name, value) in &self.options {
            let outcome = match Setting::named(name) {
                _ if name == "frames" => {
                    spelling::count(value).map(|it| limits.frames = Some(it)).map_err(Into::into)
                }
                Some(it) if it.is_of_machine || GUEST_SETTINGS.contains(&it.name) => {
                    it.set(&mut config, value)
                }
                Some(_) => Err("only the command has this option".into()),
                None => Ok(()),
            };
            outcome.map_err(|cause| anyhow!("{name}={value}: {cause}"))?;
        }
        let script = self.script.map(|File { path, bytes }| {
            ensure!(bytes.0.len() >> 20 < Script::FILE_MEGABYTES as usize, "{path} is too large");
            Script::from_bytes(&bytes.0).context(path)
        });
        let setup = setup.arguments(self.arguments).saves(saves).defaults(now).config(config);
        Ok(Launch::new(setup, script.transpose()?.unwrap_or_default(), limits))
    }
}
