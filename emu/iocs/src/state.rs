//! What the IOCS keeps outside guest memory. It is plain data, and part of a snapshot.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use x68kit_hardware::{CELL_HEIGHT, TextWindow};
use x68kit_m68k::{Address, Cycles};

use crate::call::{Layer, OutputError, Stream};
use crate::geometry::Point;

/// What the IOCS keeps outside guest memory.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub(crate) console: ConsoleState,
    pub(crate) graphics: GraphicsState,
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

pub(crate) const POINTER_SHAPES: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct MouseState {
    /// Since the last `_MS_GETDT`.
    pub motion: [i8; 2],
    pub shapes: [PointerShape; POINTER_SHAPES],
    /// The shapes that take turns. None means the first.
    pub animation: Vec<u8>,
    /// How far the animation has gone round, in ticks.
    pub phase: usize,
    pub pointer: Pointer,
}

/// A picture of 16x16 pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PointerShape {
    pub hot_spot: Point,
    /// 1 where the screen shows through.
    pub mask: [u16; 16],
    /// 1 where the pointer is dark.
    pub dark: [u16; 16],
}

/// A light arrow with a dark edge.
impl Default for PointerShape {
    fn default() -> Self {
        const SILHOUETTE: [u16; 16] = [
            0x8000, 0xC000, 0xE000, 0xF000, 0xF800, 0xFC00, 0xFE00, 0xFF00, 0xFF80, 0xFFC0, 0xFFC0,
            0xFE00, 0xEF00, 0xCF00, 0x0780, 0x0300,
        ];
        let row = |y: usize| SILHOUETTE.get(y).copied().unwrap_or(0);
        let inside = |y: usize| row(y) << 1 & row(y) >> 1 & row(y.wrapping_sub(1)) & row(y + 1);
        let dark = std::array::from_fn(|y| row(y) & !inside(y));
        Self { hot_spot: (0, 0), mask: SILHOUETTE.map(|row| !row), dark }
    }
}

/// The pointer as it stands on the screen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Drawn {
    pub look: (PointerShape, Point),
    /// The offset in text VRAM and the bit of each pixel that drawing it flipped, and the bit's
    /// old value.
    pub covered: Vec<(usize, u8, u8)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pointer(pub Option<Drawn>);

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
