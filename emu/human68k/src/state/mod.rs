//! What DOS keeps outside guest memory. It is plain data, and part of a snapshot.

pub(crate) mod areas;
pub(crate) mod channel;
pub(crate) mod deliveries;
pub(crate) mod drive_map;
pub(crate) mod function_keys;
pub(crate) mod handles;
pub(crate) mod line_editor;
mod program;
pub(crate) mod searches;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use x68kit_iocs::call::Layer;

use self::function_keys::FunctionKeys;
use self::line_editor::LineEditor;
pub use self::program::LoadedProgram;
use crate::error::DosError;
use crate::fpack;

/// The state of DOS, and of the layers beneath it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct State {
    pub iocs: x68kit_iocs::State,
    pub fpack: fpack::State,
    pub programs: Vec<LoadedProgram>,
    pub handles: handles::Handles,
    pub deliveries: deliveries::Deliveries,
    pub con: deliveries::Con,
    pub keys: Keys,
    pub screen: Screen,
    pub areas: areas::Areas,
    pub drives: drive_map::DriveMap,
    pub searches: searches::Searches,
}

impl Layer for State {
    type Error = DosError;
}

/// What the console has been given and no program has taken yet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Keys {
    /// From the emulated keyboard, and from a terminal's arrow keys.
    pub typed: VecDeque<u8>,
    /// A terminal is left alone until a program asks for a key.
    pub has_been_asked: bool,
    /// A `_KFLUSH` is waiting, and must not drop keys again each time that it starts over.
    pub is_flushed: bool,
    pub editor: LineEditor,
    pub texts: FunctionKeys,
}

impl Keys {
    pub(crate) fn type_text_of(&mut self, scan_code: u8, is_shifted: bool) {
        self.typed.extend(self.texts.text(scan_code, is_shifted));
    }

    pub(crate) fn has_line_left(&self) -> bool {
        self.editor.has_line_left()
    }
}

/// What programs ask for at their start, to put it back at their end.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Screen {
    pub mode: u16,
    pub function_row: u16,
}
