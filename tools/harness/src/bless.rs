//! Rewrites a case's expectations to match a run, keeping its comments and layout.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use toml_edit::{DocumentMut, Item, Value};
use x68kit_host::file;
use x68kit_machine::Ending;
use x68kit_player::Stop;

use crate::case::{Case, Content, Expectations, as_text};
use crate::files;
use crate::picture::Picture;
use crate::trial::Trial;

/// Which cases of a run use each file, so that blessing one does not break another.
#[derive(Default)]
pub(crate) struct FileUsers<'a> {
    reading: BTreeMap<PathBuf, &'a Case>,
    expecting: BTreeMap<PathBuf, Vec<&'a Case>>,
}

impl<'a> FileUsers<'a> {
    pub(crate) fn new(cases: impl Iterator<Item = &'a Case>) -> Self {
        let mut users = Self::default();
        for case in cases {
            users.reading.extend(case.input_files().map(|path| (file::resolve(&path), case)));
            for path in case.expected_files() {
                users.expecting.entry(file::resolve(&path)).or_default().push(case);
            }
        }
        users
    }

    /// Refuses new `contents` for an expected file that is an input too, or that a case expects
    /// but does not produce.
    fn check(
        &self,
        path: &Path,
        contents: &[u8],
        run: &impl Fn(&Case) -> anyhow::Result<Trial>,
    ) -> anyhow::Result<()> {
        let (name, file) = (path.display(), file::resolve(path));
        // A folder that holds the case itself holds its expectations as a matter of course.
        let reader = |given: &Path| {
            let holds_case = |case: &Case| file::resolve(&case.path).starts_with(given);
            self.reading.get(given).filter(|case| given == file || !holds_case(case))
        };
        if let Some(case) = file.ancestors().find_map(reader) {
            bail!("{name} is an input of {}", case.path.display());
        }
        let expecting = self.expecting.get(&file).filter(|cases| cases.len() > 1);
        for case in expecting.into_iter().flatten() {
            let produced = produced_files(case, &run(case)?)?;
            let mut shared = produced.iter().filter(|(path, _)| file::resolve(path) == file);
            ensure!(
                shared.all(|(_, produced)| produced.as_deref() == Some(contents)),
                "{} expects {name} too, for other output",
                case.path.display()
            );
        }
        Ok(())
    }
}

/// Updates what differs, and says whether anything did. A case without expectations gets its stdout.
/// Budgets and text on the screen are left alone. On an error, nothing has been written.
/// `run` runs the other cases that share a file.
pub(crate) fn bless(
    case: &Case,
    trial: &Trial,
    users: &FileUsers,
    run: impl Fn(&Case) -> anyhow::Result<Trial>,
) -> anyhow::Result<bool> {
    let status = trial.stop.status();
    if status != case.expect.as_ref().map_or(0, |expect| expect.status) {
        let finished = matches!(trial.stop, Stop::Ended(Ending::Exited(_)) | Stop::FrameLimit);
        ensure!(finished, "the run was cut short");
        // As when a batch file's command is not found.
        ensure!(status == 0 || trial.host.notices().is_empty(), "the run failed with a message");
    }
    let mut changes = Vec::new();
    for (path, produced) in produced_files(case, trial)? {
        if let Some(contents) =
            produced.filter(|new| !files::read(&path).is_ok_and(|old| old == *new))
        {
            users.check(&path, &contents, &run)?;
            changes.push((path, contents));
        }
    }
    changes.extend(edited_case(case, trial)?.map(|text| (case.path.clone(), text.into_bytes())));
    files::write(&changes)?;
    Ok(!changes.is_empty())
}

/// Each file that `case` expects, and what the run produced for it, if anything.
fn produced_files(case: &Case, trial: &Trial) -> anyhow::Result<Vec<(PathBuf, Option<Vec<u8>>)>> {
    let Some(expect) = &case.expect else { return Ok(Vec::new()) };
    let mut produced = Vec::new();
    for output in trial.outputs(expect) {
        if let Content::File { file } = output.expected {
            produced.push((case.folder().join(file), output.actual.ok()));
        }
    }
    for (file, _, actual) in trial.pictures(expect) {
        let path = case.folder().join(file);
        // The same pixels need no new file, however the old one is compressed.
        let contents = actual.map(|actual| {
            let is_held = Picture::read(&path).is_ok_and(|held| held == *actual);
            if is_held { files::read(&path) } else { actual.to_png() }
        });
        produced.push((path, contents.transpose()?));
    }
    if let Some(file) = &expect.sound {
        let (path, sound) = (case.folder().join(file), &trial.observation.sound);
        let is_held = matches!(sound.difference(&path), Ok(None));
        let contents = if is_held { files::read(&path)? } else { sound.to_wav()? };
        produced.push((path, Some(contents)));
    }
    Ok(produced)
}

/// The case's new text, if its status or an expectation that is written in place has to change.
fn edited_case(case: &Case, trial: &Trial) -> anyhow::Result<Option<String>> {
    let first = Expectations { stdout: Some(Content::Text(String::new())), ..Default::default() };
    let expect = case.expect.as_ref().unwrap_or(&first);
    let mut edits = Vec::new();
    if trial.stop.status() != expect.status {
        edits.push((vec!["status"], Value::from(i64::from(trial.stop.status()))));
    }
    for output in trial.outputs(expect) {
        if let (Content::Text(_), Ok(actual)) = (output.expected, &output.actual)
            && (case.expect.is_none() || !output.expected.matches(actual, case.folder())?)
        {
            let text = as_text(actual).with_context(|| {
                format!("{} is not text; expect it as {{ file = \"PATH\" }}", output.title)
            })?;
            edits.push((output.key, text.into()));
        }
    }
    if edits.is_empty() {
        return Ok(None);
    }

    let original = files::read_text(&case.path)?;
    ensure!(
        !original.contains(char::REPLACEMENT_CHARACTER),
        "a comment that is not UTF-8 would be lost; save the case as UTF-8"
    );
    let mut document: DocumentMut = original.parse()?;
    document.entry("expect").or_insert_with(toml_edit::table);
    for (key, value) in edits {
        replace(key.iter().fold(&mut document["expect"], |item, key| &mut item[key]), value);
    }
    let line_end = if original.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(Some(document.to_string().replace("\r\n", "\n").replace('\n', line_end)))
}

/// Sets a value, keeping the comment after it.
fn replace(item: &mut Item, mut value: Value) {
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}
