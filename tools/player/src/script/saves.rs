//! The saved data that a recording starts from: a `.x68save` file in Base64, over many lines.

use std::fmt;

use data_encoding::BASE64;
use x68kit_machine::Saves;

use super::Script;

pub(super) const KEYWORD: &str = "saves";
const BYTES_PER_LINE: usize = 66;
/// Leaves a third of a script's room for the events.
const MAX_MEGABYTES: usize = Script::FILE_MEGABYTES as usize / 2;

/// Why a script cannot hold saved data.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the saved data takes more than {MAX_MEGABYTES} MB")]
pub struct SavesTooLarge;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct EmbeddedSaves {
    pub(super) saves: Saves,
    /// Empty if nothing is saved.
    pub(super) file: Vec<u8>,
}

impl EmbeddedSaves {
    pub(super) fn new(saves: &Saves) -> Result<Self, SavesTooLarge> {
        if saves.media.is_empty() {
            return Ok(Self::default());
        }
        let file = saves.to_bytes().ok().filter(|file| file.len() <= MAX_MEGABYTES << 20);
        Ok(Self { saves: saves.clone(), file: file.ok_or(SavesTooLarge)? })
    }

    pub(super) fn read_line(&mut self, text: &str) -> Result<(), String> {
        let bytes = BASE64.decode(text.as_bytes());
        self.file
            .extend(bytes.map_err(|_| "expected saved data in Base64, as --record writes it")?);
        Ok(())
    }

    /// To be called after the last line.
    pub(super) fn unpack(&mut self) -> Result<(), String> {
        self.saves = Saves::parse(&self.file)
            .map_err(|cause| format!("cannot read the saved data: {cause}"))?;
        Ok(())
    }
}

impl fmt::Display for EmbeddedSaves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = self.file.chunks(BYTES_PER_LINE);
        lines.try_for_each(|bytes| writeln!(f, "{KEYWORD} {}", BASE64.encode_display(bytes)))
    }
}
