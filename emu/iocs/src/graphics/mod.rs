//! The graphics screen: its pages, its window, and drawing on it.

mod canvas;
mod drawing;
mod images;
mod pages;

pub(crate) use self::drawing::CALLS as DRAWING_CALLS;
pub(crate) use self::images::CALLS as IMAGE_CALLS;
pub(crate) use self::pages::CALLS as PAGE_CALLS;

/// What a call gives when no `_G_CLR_ON` has followed the last `_CRTMOD`.
const UNUSABLE: i32 = -1;
/// What it gives for a colour or a position that the mode does not have.
const OUT_OF_RANGE: i32 = -2;
