//! Which lines need drawing again.
//!
//! Drawing a line advances a counter. Each part of the scene notes the counter when it changes and
//! each line when it is drawn, so a line is current if all that it shows is older than it is. That
//! holds even when a change falls between two lines of one frame.

use crate::video::Scene;
use crate::video::graphics::SIDE;

const TEXT_BLOCKS: usize = 256;

#[derive(Clone, Debug)]
pub(crate) struct Changes {
    counter: u64,
    /// Registers, palettes and sprites, which may show on any line.
    everything: u64,
    text_blocks: [u64; TEXT_BLOCKS],
    graphics_rows: [u64; SIDE],
    lines: Vec<u64>,
}

impl Default for Changes {
    fn default() -> Self {
        Self {
            counter: 0,
            everything: 0,
            text_blocks: [0; TEXT_BLOCKS],
            graphics_rows: [0; SIDE],
            lines: Vec::new(),
        }
    }
}

impl Changes {
    pub(crate) fn everything(&mut self) {
        self.everything = self.counter;
    }

    pub(crate) fn text_block(&mut self, block: usize) {
        self.text_blocks[block % TEXT_BLOCKS] = self.counter;
    }

    pub(crate) fn graphics_row(&mut self, row: usize) {
        self.graphics_rows[row % SIDE] = self.counter;
    }

    /// Starts over with a picture of `height` lines, none of them drawn.
    pub(super) fn reset(&mut self, height: usize) {
        self.lines = vec![0; height];
    }

    /// Says whether `line`, which shows row `y` of text and graphics, is out of date, and counts it
    /// as drawn.
    pub(super) fn claim(&mut self, scene: &Scene, line: usize, y: usize) -> bool {
        let text = self.text_blocks[(scene.crtc.text_scroll().1 + y) / 4 % TEXT_BLOCKS];
        let graphics = |page| self.graphics_rows[(scene.crtc.graphics_scroll(page).1 + y) % SIDE];
        let changed = (0..4).map(graphics).fold(self.everything.max(text), u64::max);
        self.counter += 1;
        std::mem::replace(&mut self.lines[line], self.counter) <= changed
    }

    /// Notes that `line` shows something older than the scene.
    pub(super) fn invalidate(&mut self, line: usize) {
        self.lines[line] = 0;
    }
}
