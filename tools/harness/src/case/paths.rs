//! The host files that a case refers to.

use std::path::{Path, PathBuf};

use super::{Case, Content, ProgramSource, drive_path};

/// The case at `path`, and all files that it gives or expects, as far as it can be read.
pub fn files_of(path: &Path) -> Vec<PathBuf> {
    Case::load(path).map_or_else(
        |_| vec![path.into()],
        |case| case.input_files().chain(case.expected_files()).collect(),
    )
}

impl Case {
    /// What a run is made from: the case itself, its program, its drives and the files it gives.
    pub(crate) fn input_files(&self) -> impl Iterator<Item = PathBuf> {
        let program = match &self.program {
            ProgramSource::Named(name) => Some(self.folder().join(drive_path(name))),
            ProgramSource::Built(_) => None,
        };
        let drives = self.config.drives.iter();
        let drives = drives.map(|it| self.folder().join(drive_path(&it.path.to_string_lossy())));
        let contents = self.files.values().chain(&self.stdin).chain(&self.input);
        [self.path.clone()]
            .into_iter()
            .chain(program)
            .chain(drives)
            .chain(self.files_among(contents))
    }

    /// The files that a run is compared with.
    pub(crate) fn expected_files(&self) -> impl Iterator<Item = PathBuf> {
        self.expect.iter().flat_map(|expect| {
            let contents = expect.files.values().chain(&expect.stdout).chain(&expect.stderr);
            let media = expect
                .picture
                .iter()
                .chain(expect.pictures.values())
                .chain(&expect.sound)
                .map(|file| self.folder().join(file));
            self.files_among(contents).chain(media)
        })
    }

    fn files_among<'a>(
        &self,
        contents: impl Iterator<Item = &'a Content>,
    ) -> impl Iterator<Item = PathBuf> {
        contents.filter_map(|content| match content {
            Content::File { file } => Some(self.folder().join(file)),
            Content::Text(_) => None,
        })
    }
}
