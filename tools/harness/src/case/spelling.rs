//! Values in a case, which are spelt as on the command line, with or without TOML's quotes.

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
