//! The mouse pointer, which is drawn into text planes 2 and 3.

use serde::{Deserialize, Serialize};
use x68kit_hardware::TEXT_PLANE_BYTES;

use crate::call::prelude::*;
use crate::iocs::geometry::{Area, Point};
use crate::iocs::text_planes;

const PLANES: [usize; 2] = [2 * TEXT_PLANE_BYTES, 3 * TEXT_PLANE_BYTES];

/// A picture of 16x16 pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Shape {
    hot_spot: Point,
    /// 1 where the screen shows through.
    mask: [u16; 16],
    /// 1 where the pointer is dark.
    dark: [u16; 16],
}

impl Shape {
    pub(super) fn read(cx: &mut Context, address: Address) -> Outcome<Self> {
        let [x, y] = cx.read_words(address)?;
        let mut rows = |offset| Outcome::Ok(cx.read_words(address + offset)?.map(|row| row as u16));
        Ok(Self { hot_spot: (x, y), mask: rows(4)?, dark: rows(36)? })
    }
}

/// A light arrow with a dark edge.
impl Default for Shape {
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
struct Drawn {
    look: (Shape, Point),
    /// The offset in text VRAM and the bit of each pixel that drawing it flipped, and the bit's
    /// old value.
    covered: Vec<(usize, u8, u8)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Pointer(Option<Drawn>);

/// Brings the screen up to date: a shape at a position, or no pointer.
pub(super) fn show(cx: &mut Context, look: Option<(Shape, Point)>) {
    let Pointer(drawn) = &mut cx.os.iocs.mouse.pointer;
    if drawn.as_ref().map(|drawn| drawn.look) == look {
        return;
    }
    let vram = cx.guest.hardware.text_vram(cx.guest.cpu.cycles());
    for (offset, bit, old) in drawn.take().into_iter().flat_map(|drawn| drawn.covered) {
        if let Some(byte) = vram.get_mut(offset) {
            *byte = *byte & !bit | old;
        }
    }
    *drawn = look.map(|look| Drawn { look, covered: draw(vram, look) });
}

fn draw(vram: &mut [u8], (shape, (x, y)): (Shape, Point)) -> Vec<(usize, u8, u8)> {
    let mut covered = Vec::new();
    for (u, v) in Area::between((0, 0), (15, 15)).points() {
        let pixel = (x - shape.hot_spot.0 + u, y - shape.hot_spot.1 + v);
        let Some((offset, bit)) = text_planes::locate(pixel) else { continue };
        let [clear, dark] =
            [shape.mask, shape.dark].map(|rows| rows[v as usize] << u & 0x8000 != 0);
        let [first, second] = PLANES.map(|plane| vram[plane + offset] & bit != 0);
        let changes = [!first && !clear, second != (second && clear || dark)];
        for (plane, _) in PLANES.into_iter().zip(changes).filter(|&(_, changes)| changes) {
            covered.push((plane + offset, bit, vram[plane + offset] & bit));
            vram[plane + offset] ^= bit;
        }
    }
    covered
}
