//! The mouse pointer, which is drawn into text planes 2 and 3.

use x68kit_hardware::TEXT_PLANE_BYTES;

use crate::geometry::{Area, Point};
use crate::prelude::*;
use crate::state::{Drawn, Pointer, PointerShape};
use crate::text_planes;

const PLANES: [usize; 2] = [2 * TEXT_PLANE_BYTES, 3 * TEXT_PLANE_BYTES];

pub(super) fn read_shape(cx: &mut Context, address: Address) -> Outcome<PointerShape> {
    let [x, y] = cx.read_words(address)?;
    let mut rows = |offset| Outcome::Ok(cx.read_words(address + offset)?.map(|row| row as u16));
    Ok(PointerShape { hot_spot: (x, y), mask: rows(4)?, dark: rows(36)? })
}

/// Brings the screen up to date: a shape at a position, or no pointer.
pub(super) fn show(cx: &mut Context, look: Option<(PointerShape, Point)>) {
    let Pointer(drawn) = &mut cx.state.mouse.pointer;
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

fn draw(vram: &mut [u8], (shape, (x, y)): (PointerShape, Point)) -> Vec<(usize, u8, u8)> {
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
