//! Values in a case, which are spelt as on the command line, with or without TOML's quotes.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use toml::Value;
use x68kit_machine::Config;
use x68kit_machine::config::{Setting, spelling};

/// What a flag would be given, once for each time that it would be given.
#[derive(Debug)]
pub(super) struct Spelling(Vec<String>);

impl<'de> Deserialize<'de> for Spelling {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let texts = match Value::deserialize(deserializer)? {
            Value::Array(values) => values.into_iter().map(text).collect(),
            Value::Table(table) => {
                let mut pairs: Vec<_> = table.into_iter().collect();
                pairs.sort_by(|a, b| a.0.cmp(&b.0));
                let pair = |(name, value)| text(value).map(|value| format!("{name}={value}"));
                pairs.into_iter().map(pair).collect()
            }
            value => text(value).map(|text| vec![text]),
        };
        texts.map(Self).map_err(D::Error::custom)
    }
}

fn text(value: Value) -> Result<String, String> {
    match value {
        Value::String(text) => Ok(text),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Float(number) => Ok(number.to_string()),
        Value::Datetime(date) => Ok(date.to_string()),
        other => Err(format!("expected a text, a number or a date, not this {}", other.type_str())),
    }
}

/// A whole number, such as `50_000_000` or `5e7`.
pub(super) fn count<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u64>, D::Error> {
    let text = text(Value::deserialize(deserializer)?).map_err(D::Error::custom)?;
    spelling::count(&text).map(Some).map_err(D::Error::custom)
}

/// A table whose keys are numbers of frames, from 1.
pub(super) fn by_frame<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<BTreeMap<u64, PathBuf>, D::Error> {
    let mut table = BTreeMap::new();
    for (key, path) in BTreeMap::<String, PathBuf>::deserialize(deserializer)? {
        let frame =
            spelling::count(&key).ok().filter(|frame| *frame > 0 && !table.contains_key(frame));
        let wrong = || {
            D::Error::custom(format!("`{key}` must be a number of frames, from 1, and stand once"))
        };
        table.insert(frame.ok_or_else(wrong)?, path);
    }
    Ok(table)
}

/// One `"FROM..TO"`, which leaves `TO` out, or a list of them.
pub(super) fn frame_ranges<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<Range<u64>>, D::Error> {
    let range = |text: &String| {
        let ends =
            text.split_once("..").map(|(from, to)| [from, to].map(|it| spelling::count(it.trim())));
        match ends {
            Some([Ok(from), Ok(to)]) if from < to => Ok(from..to),
            _ => {
                Err(D::Error::custom(format!("`{text}` is no range of frames, such as \"60..90\"")))
            }
        }
    };
    Spelling::deserialize(deserializer)?.0.iter().map(range).collect()
}

/// The configuration that these keys give. The length makes a case take every setting there is.
pub(super) fn config(
    keys: &[(&str, &Option<Spelling>); Setting::ALL.len()],
) -> anyhow::Result<Config> {
    let mut config = Config::default();
    for (key, spelling) in keys {
        let Some(Spelling(texts)) = spelling else { continue };
        let setting = Setting::named(key).with_context(|| format!("there is no setting {key}"))?;
        ensure!(setting.repeats || texts.len() == 1, "`{key}` takes one value");
        for text in texts {
            setting.set(&mut config, text).map_err(|cause| anyhow!("{key} = {text}: {cause}"))?;
        }
    }
    Ok(config)
}
