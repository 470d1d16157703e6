//! What a machine was started with. A snapshot carries it, and is checked against it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use x68kit_formats::{Digest, sjis};

use crate::Config;
use crate::config::Setting;

/// The program and the configuration that a run began with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    /// The first program or batch file.
    pub program: ProgramId,
    /// Its arguments, in Shift-JIS.
    pub(crate) arguments: Vec<Vec<u8>>,
    /// Every setting but the drives.
    pub(crate) config: Config,
    /// The settings that were asked for, and not left to a default.
    pub(crate) requested: Config,
    /// What the settings `rom` and `system` have led to, by their names.
    pub(crate) images: BTreeMap<String, Digest>,
}

/// Tells one program from another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ProgramId {
    /// A built-in, which stays the same program when a release changes its bytes.
    BuiltIn(String),
    /// A program or batch file of the user's.
    File {
        /// Its file name.
        name: String,
        /// Differs for other code.
        code: Digest,
        /// Stays when it is rebuilt, and differs for a namesake in another folder or archive.
        title: Digest,
    },
    /// All that a snapshot of version 1 knows: the file name, unless it was a batch file.
    Named(Option<String>),
}

/// Why a snapshot is not what a run has asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message is its description")]
pub enum Mismatch {
    #[error("it is a snapshot of {0}")]
    Program(String),
    #[error("it was taken of another build of {0}, and would run that code")]
    Code(String),
    #[error("it was taken with {saved}, not {requested}")]
    Setting { saved: String, requested: String },
}

impl ProgramId {
    /// The name of its file, unless that is not known.
    pub fn file_name(&self) -> Option<String> {
        match self {
            Self::BuiltIn(name) => Some(format!("{name}.x")),
            Self::File { name, .. } => Some(name.clone()),
            Self::Named(name) => name.clone(),
        }
    }

    /// What all the builds of one program have in common, and no other program has.
    pub fn title(&self) -> Option<Digest> {
        match self {
            Self::BuiltIn(name) => Some(Digest::of(b"built-in").join(name.as_bytes())),
            Self::File { title, .. } => Some(*title),
            Self::Named(_) => None,
        }
    }

    /// Whether it is a batch file.
    pub fn is_batch_file(&self) -> bool {
        self.file_name().is_none_or(|name| name.to_ascii_lowercase().ends_with(".bat"))
    }

    fn check(&self, saved: &Self) -> Result<(), Mismatch> {
        let name = saved.file_name();
        let is_namesake =
            name.clone().zip(self.file_name()).is_some_and(|(a, b)| a.eq_ignore_ascii_case(&b));
        let name = name.unwrap_or_else(|| "a batch file".into());
        match (self, saved) {
            (Self::File { code, .. }, Self::File { code: saved, .. }) if code == saved => Ok(()),
            (Self::BuiltIn(_), Self::BuiltIn(_)) | (_, Self::Named(_)) if is_namesake => Ok(()),
            (_, Self::Named(None)) if self.is_batch_file() => Ok(()),
            _ if self.title() == saved.title() => Err(Mismatch::Code(name)),
            (_, Self::BuiltIn(name)) => Err(Mismatch::Program(format!("the built-in {name}"))),
            _ if is_namesake => Err(Mismatch::Program(format!("another {name}"))),
            _ => Err(Mismatch::Program(name)),
        }
    }
}

impl Origin {
    /// Whether a machine of the origin `saved` is what this one has asked for. The arguments and
    /// settings that this one leaves out may be anything.
    pub fn check(&self, saved: &Self) -> Result<(), Mismatch> {
        self.program.check(&saved.program)?;
        let image = |origin: &Self, name: &str| {
            origin
                .images
                .get(name)
                .map(|digest| format!("{digest:.8}"))
                .into_iter()
                .collect::<Vec<_>>()
        };
        if let Some(name) = self
            .images
            .keys()
            .chain(saved.images.keys())
            .find(|it| image(self, it) != image(saved, it))
        {
            return Err(differing(name, &image(saved, name), &image(self, name)));
        }
        let is_recorded = |values: &[_]| !(values.is_empty() && saved.is_incomplete());
        for setting in Setting::ALL {
            let (requested, saved) = (setting.get(&self.requested), setting.get(&saved.config));
            if is_recorded(&saved) && !requested.iter().all(|value| saved.contains(value)) {
                return Err(differing(setting.name, &saved, &requested));
            }
        }
        let [requested, saved] = [self, saved]
            .map(|origin| origin.arguments.iter().map(|it| sjis::decode(it)).collect::<Vec<_>>());
        if is_recorded(&saved) && !requested.is_empty() && requested != saved {
            return Err(differing("arguments", &saved, &requested));
        }
        Ok(())
    }

    /// Whether [`check`](Self::check) has had to take on trust something that this origin asks for.
    pub fn is_unverified_by(&self, saved: &Self) -> bool {
        let Config { date, start_in, environment, .. } = &self.requested;
        let asks = date.is_some() || start_in.is_some() || !environment.is_empty();
        let is_built_in = matches!(self.program, ProgramId::BuiltIn(_));
        saved.is_incomplete() && (asks || !is_built_in || !self.arguments.is_empty())
    }

    fn is_incomplete(&self) -> bool {
        matches!(self.program, ProgramId::Named(_))
    }
}

fn differing(name: &str, saved: &[String], requested: &[String]) -> Mismatch {
    let saved = match saved {
        [] => format!("no {name}"),
        values => format!("{name} '{}'", values.join(" ")),
    };
    let requested =
        if requested.is_empty() { "none".into() } else { format!("'{}'", requested.join(" ")) };
    Mismatch::Setting { saved, requested }
}
