//! Rewrites a case's expectations to match a run, keeping its comments and layout.

use anyhow::Context;
use toml_edit::{DocumentMut, Item, Value};
use x68kit_machine::Ending;

use crate::case::{Case, Content, Expectations, as_text};
use crate::files;
use crate::picture::Picture;
use crate::playback::Stop;
use crate::trial::Trial;

/// Updates what differs, and says whether anything did. A case without expectations gets its stdout.
/// A run that was cut short is never blessed, and neither are budgets and text on the screen.
pub(crate) fn bless(case: &Case, trial: &Trial) -> anyhow::Result<bool> {
    let first = Expectations { stdout: Some(Content::Text(String::new())), ..Default::default() };
    let expect = case.expect.as_ref().unwrap_or(&first);
    let finished = matches!(trial.stop, Stop::Ended(Ending::Exited(_)) | Stop::FrameLimit);
    if !finished && trial.stop.status() != expect.status {
        return Ok(false);
    }

    let original = files::read_text(&case.path)?;
    let mut document: DocumentMut = original.parse()?;
    document.entry("expect").or_insert_with(toml_edit::table);
    let (mut edited, mut changes) = (false, Vec::new());
    if trial.stop.status() != expect.status {
        replace(&mut document["expect"]["status"], i64::from(trial.stop.status()).into());
        edited = true;
    }
    for output in trial.outputs(expect) {
        let Ok(actual) = output.actual else { continue };
        if case.expect.is_some() && output.expected.matches(&actual, case.folder()).unwrap_or(false)
        {
            continue;
        }
        if let Content::File { file } = output.expected {
            changes.push((case.folder().join(file), actual));
        } else {
            let text = as_text(&actual).with_context(|| {
                format!("{} is not text; expect it as {{ file = \"PATH\" }}", output.title)
            })?;
            let item = output.key.iter().fold(&mut document["expect"], |item, key| &mut item[key]);
            replace(item, text.into());
            edited = true;
        }
    }
    if let (Some(file), Some(actual)) = (&expect.picture, &trial.picture) {
        let path = case.folder().join(file);
        if !Picture::read(&path).is_ok_and(|held| held == *actual) {
            changes.push((path, actual.to_png()?));
        }
    }
    if edited {
        let line_end = if original.contains("\r\n") { "\r\n" } else { "\n" };
        let text = document.to_string().replace("\r\n", "\n").replace('\n', line_end);
        changes.push((case.path.clone(), text.into_bytes()));
    }
    for (path, bytes) in &changes {
        files::write(path, bytes)?;
    }
    Ok(!changes.is_empty())
}

/// Sets a value, keeping the comment after it.
fn replace(item: &mut Item, mut value: Value) {
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}
