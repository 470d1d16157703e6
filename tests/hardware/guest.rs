//! Running a fragment of assembly in supervisor mode, with the macros of `hardware.s`.

use x68kit_machine::Frame;
use x68kit_tests::Run;

// What the colour words of `hardware.s` look like.
pub(crate) const BLACK: u32 = 0;
pub(crate) const RED: u32 = 0xFB_0000;
pub(crate) const GREEN: u32 = 0x00_FB00;
pub(crate) const BLUE: u32 = 0x00_00FB;

/// Long enough for any guest here to set its scene, and for a whole frame to show it.
const FRAMES: u64 = 8;

pub(crate) fn guest(source: &str) -> Run {
    Run::new(&format!("{}\n{source}\n exit\n", include_str!("hardware.s")))
}

/// The longs that the guest reports.
pub(crate) fn reports(source: &str) -> Vec<u32> {
    guest(source).run().longs()
}

/// What the screen shows while the guest idles at its end.
pub(crate) fn picture(source: &str) -> Picture {
    Picture(guest(&format!("{source}\n bra.s .")).frames(FRAMES).run().frame().clone())
}

pub(crate) struct Picture(pub(crate) Frame);

impl Picture {
    pub(crate) fn at(&self, x: usize, y: usize) -> u32 {
        self.0.pixels[y * self.0.width + x]
    }

    /// `N` pixels of the top line, from the left.
    pub(crate) fn start<const N: usize>(&self) -> [u32; N] {
        std::array::from_fn(|x| self.at(x, 0))
    }

    /// The position and colour of every pixel that is not black, in reading order.
    pub(crate) fn lit(&self) -> Vec<(usize, usize, u32)> {
        let lit = self.0.pixels.iter().enumerate().filter(|&(_, &colour)| colour != BLACK);
        lit.map(|(at, &colour)| (at % self.0.width, at / self.0.width, colour)).collect()
    }
}
