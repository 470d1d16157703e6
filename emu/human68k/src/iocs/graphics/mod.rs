//! The graphics screen: its pages, its window, and drawing on it.

mod canvas;
mod drawing;
mod images;
mod pages;

use serde::{Deserialize, Serialize};

pub(super) use self::drawing::CALLS as DRAWING_CALLS;
pub(super) use self::images::CALLS as IMAGE_CALLS;
pub(super) use self::pages::CALLS as PAGE_CALLS;

/// What a call gives when no `_G_CLR_ON` has followed the last `_CRTMOD`.
const UNUSABLE: i32 = -1;
/// What it gives for a colour or a position that the mode does not have.
const OUT_OF_RANGE: i32 = -2;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct State {
    /// Whether lines, boxes, fills and symbols invert what is there instead of having a colour.
    inverting: bool,
}
