//! What the IOCS keeps outside guest memory. It is plain data, and part of a snapshot.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use x68kit_hardware::{CELL_HEIGHT, TextWindow};
use x68kit_m68k::{Address, Cycles};

use crate::call::{Layer, OutputError, Stream};

/// What the IOCS keeps outside guest memory.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub(crate) console: ConsoleState,
    pub(crate) graphics: GraphicsState,
    pub(crate) ipl: Ipl,
    pub(crate) mouse: MouseState,
    pub(crate) sound: LongSample,
    pub(crate) user_glyphs: UserGlyphs,
    pub(crate) waiting: Waiting,
    /// Present while a DOS passes its console's traffic through the vectors.
    pub relay: Option<Relay>,
}

impl Layer for State {
    type Error = OutputError;
}

/// How the console calls treat the host's streams while it is a DOS that makes them.
///
/// They leave a redirected stdin alone, since to DOS that is a file and not the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Relay {
    /// Where output goes.
    pub stream: Stream,
    /// Whether any has gone there.
    pub has_printed: bool,
}

/// How the IPL boots a disk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BootOptions {
    /// Whether it tries the hard disks before the floppies.
    pub prefers_hard_disk: bool,
    /// Whether the machine is left to the disk's system, as a real one is. If not, it runs one
    /// program: a reset ends the run, and so does an exception that reaches the ROM.
    pub is_unsupervised: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ipl {
    pub options: BootOptions,
    /// The SCSI disk that it has booted, if it has.
    pub scsi_id: Option<u8>,
}

/// What the console keeps outside the work area.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ConsoleState {
    /// The start of a character or an escape sequence.
    pub pending: Vec<u8>,
    /// The column, row and attribute that `ESC [ s` saved.
    pub saved: Option<(usize, usize, u8)>,
    pub cursor: Cursor,
}

/// The bits that the cursor inverts, in each plane.
pub(crate) type CursorShape = [[u8; CELL_HEIGHT]; 2];
pub(crate) const BLOCK: CursorShape = [[0xFF; CELL_HEIGHT]; 2];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cursor {
    pub shape: CursorShape,
    pub blinks: bool,
    /// The window, column and row of the cell that is inverted now.
    pub drawn_at: Option<(TextWindow, usize, usize)>,
}

impl Default for Cursor {
    fn default() -> Self {
        Self { shape: BLOCK, blinks: true, drawn_at: None }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct GraphicsState {
    /// Whether lines, boxes, fills and symbols invert what is there instead of having a colour.
    pub inverting: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct MouseState {
    /// Since the last `_MS_GETDT`.
    pub motion: [i8; 2],
}

/// The part of a long sample that the DMAC has yet to be given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct LongSample {
    pub next: Address,
    pub remaining: u32,
}

/// The rows of the user's glyphs, by height and code.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct UserGlyphs(pub BTreeMap<u32, Vec<u8>>);

/// How things stood when a call began to wait.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct WaitStart {
    pub time: Cycles,
    pub mouse: [i16; 2],
    pub frame: u64,
}

/// By stack pointer, since an interrupt handler may wait while its program does.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Waiting(pub BTreeMap<u32, WaitStart>);
