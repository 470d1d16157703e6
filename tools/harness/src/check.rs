//! Compares a run with a case's expectations.

use std::path::Path;

use x68kit_formats::printable;
use x68kit_machine::Ending;
use x68kit_player::Stop;

use crate::case::{Case, Content, Expectations};
use crate::picture::Picture;
use crate::sound::Sound;
use crate::trial::Trial;
use crate::{diff, files};

/// The ways in which `trial` is not what `case` expects. Pictures that differ are written to files
/// whose names start with `artifact`.
pub(crate) fn problems(case: &Case, trial: &Trial, artifact: &Path) -> anyhow::Result<Vec<String>> {
    let nothing = Expectations::default();
    let expect = case.expect.as_ref().unwrap_or(&nothing);
    let mut problems = Vec::new();
    if trial.stop.status() != expect.status {
        problems.push(wrong_status(trial, expect.status));
    }
    if let Some(budget) = case.cycle_budget.filter(|&budget| trial.cycles > budget) {
        problems.push(format!("took {} cycles, over the budget of {budget}", trial.cycles));
    }
    for output in trial.outputs(expect) {
        problems.extend(match output.actual {
            Ok(actual) => wrong_content(&output.title, output.expected, &actual, case.folder()),
            Err(reason) => Some(format!("{} {reason}", output.title)),
        });
    }
    for text in expect.screen_text.iter().filter(|&text| !trial.screen_text.contains(text)) {
        let screen = trial.screen_text.trim_end();
        problems.push(format!("the screen lacks \"{text}\"; it shows:\n{screen}"));
    }
    for (file, frame, actual) in trial.pictures(expect) {
        let (title, artifact) = match frame {
            Some(frame) => (
                format!("the picture of frame {frame}"),
                artifact.with_added_extension(frame.to_string()),
            ),
            None => ("the picture".into(), artifact.into()),
        };
        problems.extend(match actual {
            Some(actual) => wrong_picture(&title, &case.folder().join(file), actual, &artifact)?,
            None => Some(format!("the run ended before {title}")),
        });
    }
    let sound = &trial.observation.sound;
    problems.extend(expect.audible.iter().filter_map(|frames| sound.wrong_span(frames, true)));
    problems.extend(expect.silent.iter().filter_map(|frames| sound.wrong_span(frames, false)));
    if let Some(file) = &expect.sound {
        problems.extend(wrong_sound(&case.folder().join(file), sound, artifact)?);
    }
    problems.extend(trial.observation.too_many_dropped_frames(expect));
    Ok(problems.iter().map(|problem| printable::text(problem)).collect())
}

fn wrong_status(trial: &Trial, expected: u8) -> String {
    let cause = match trial.stop {
        Stop::CycleLimit => format!("still running after {} cycles (max_cycles)", trial.cycles),
        Stop::Ended(Ending::OutputClosed) => "wrote more output than a case may capture".to_owned(),
        _ => format!("exit status {}, expected {expected}", trial.stop.status()),
    };
    [cause, trial.explanation()].join("\n").trim_end().to_owned()
}

fn wrong_content(title: &str, expected: &Content, actual: &[u8], folder: &Path) -> Option<String> {
    if expected.matches(actual, folder).unwrap_or(false) {
        return None;
    }
    Some(match expected.bytes(folder) {
        Ok(expected) => format!("{title} differs:\n{}", diff::describe(&expected, actual)),
        Err(error) => format!("{title} has no expectation to match: {error:#}"),
    })
}

fn wrong_sound(file: &Path, actual: &Sound, artifact: &Path) -> anyhow::Result<Option<String>> {
    let problem = match actual.difference(file) {
        Ok(None) => return Ok(None),
        Ok(Some(seconds)) => format!("the sound differs from {seconds:.3} s on"),
        Err(error) => format!("{error:#}"),
    };
    let path = artifact.with_added_extension("actual.wav");
    files::write(&[(path.clone(), actual.to_wav()?)])?;
    Ok(Some(format!("{problem}\n    actual: {}", path.display())))
}

fn wrong_picture(
    title: &str,
    file: &Path,
    actual: &Picture,
    artifact: &Path,
) -> anyhow::Result<Option<String>> {
    let save = |role: &str, picture: &Picture| -> anyhow::Result<String> {
        let path = artifact.with_added_extension(format!("{role}.png"));
        files::write(&[(path.clone(), picture.to_png()?)])?;
        Ok(format!("\n{role:>10}: {}", path.display()))
    };
    Ok(match Picture::read(file) {
        Ok(expected) if expected == *actual => None,
        Ok(expected) => {
            let (difference, count) = actual.difference(&expected);
            let saved = [
                save("expected", &expected)?,
                save("actual", actual)?,
                save("difference", &difference)?,
            ];
            let sizes =
                [actual, &expected].map(|picture| format!("{}x{}", picture.width, picture.height));
            let [found, wanted] = sizes;
            let how = if found == wanted {
                format!("in {count} pixels")
            } else {
                format!("in size: {found}, expected {wanted}")
            };
            Some(format!("{title} differs {how}{}", saved.concat()))
        }
        Err(error) => Some(format!("{error:#}{}", save("actual", actual)?)),
    })
}
