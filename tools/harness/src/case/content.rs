//! Bytes that a case gives or expects: text written in place, or a file beside it.

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use serde::Deserialize;
use x68kit_formats::sjis;

use crate::files;

#[derive(Debug, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "a string, or { file = \"PATH\" }")]
pub(crate) enum Content {
    /// Unicode with LF line ends, which stands for Shift-JIS with CR LF.
    Text(String),
    /// Exact bytes.
    File { file: PathBuf },
}

impl Content {
    /// The bytes as the guest has them.
    pub(crate) fn bytes(&self, folder: &Path) -> anyhow::Result<Vec<u8>> {
        match self {
            Self::Text(text) => sjis::encode(&unix_lines(text).replace('\n', "\r\n"))
                .map_err(|character| anyhow!("Shift-JIS has no {character:?}")),
            Self::File { file } => files::read(&folder.join(file)),
        }
    }

    /// Whether the guest's `actual` bytes are this content. Text allows either line end.
    pub(crate) fn matches(&self, actual: &[u8], folder: &Path) -> anyhow::Result<bool> {
        Ok(match self {
            Self::Text(text) => {
                // Shift-JIS has one code for some pairs of characters, such as `¥` and `\`.
                let expected = sjis::encode(text).map_or(text.clone(), |it| sjis::decode(&it));
                as_text(actual) == Some(unix_lines(&expected))
            }
            Self::File { .. } => self.bytes(folder)? == actual,
        })
    }
}

/// Guest bytes as a case would write them in place, if they are valid Shift-JIS.
pub(crate) fn as_text(bytes: &[u8]) -> Option<String> {
    sjis::try_decode(bytes).map(|text| unix_lines(&text))
}

fn unix_lines(text: &str) -> String {
    text.replace("\r\n", "\n")
}
