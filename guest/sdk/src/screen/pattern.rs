//! The pictures that sprites and backgrounds are made of.

const FLIP_X: u16 = 1 << 14;
const FLIP_Y: u16 = 1 << 15;

/// A picture of 16 x 16 pixels, each an index into a block of 16 colours. 0 is transparent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern(pub(super) [u16; 64]);

impl Pattern {
    /// Reads rows of hexadecimal digits, in which `.` stands for 0.
    ///
    /// # Panics
    /// If a row is not 16 such characters. In a constant, that stops the build.
    #[track_caller]
    pub const fn from_art(rows: [&str; 16]) -> Self {
        let mut pattern = Self([0; 64]);
        let mut index = 0;
        while index < 256 {
            let (x, y) = (index % 16, index / 16);
            assert!(rows[y].len() == 16, "a row of a pattern has 16 pixels");
            let digit = match rows[y].as_bytes()[x] {
                b'.' => Some(0),
                character => (character as char).to_digit(16),
            };
            pattern.add(x, y, digit.expect("a pixel is a hexadecimal digit or a dot") as u8);
            index += 1;
        }
        pattern
    }

    /// Asks `pixel(x, y)` for each index, of which the low four bits count.
    pub fn from_fn(mut pixel: impl FnMut(u8, u8) -> u8) -> Self {
        let mut pattern = Self([0; 64]);
        for y in 0..16 {
            for x in 0..16 {
                pattern.add(x.into(), y.into(), pixel(x, y) & 0xF);
            }
        }
        pattern
    }

    /// The hardware stores the left half first, in rows of two words.
    const fn add(&mut self, x: usize, y: usize, index: u8) {
        self.0[x / 8 * 32 + y * 2 + x / 4 % 2] |= (index as u16) << (12 - 4 * (x % 4));
    }
}

/// How a pattern is shown: which one, in which colours, and which way round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile(pub(super) u16);

impl Tile {
    /// A pattern in the colours of a palette block (1 to 15).
    ///
    /// Backgrounds of 8 x 8 tiles number the quarters of the patterns instead: those of pattern
    /// `n` are `4n` to `4n + 3`, down the left half and then down the right.
    pub const fn new(pattern: u8, block: u8) -> Self {
        Self(u16::from_be_bytes([block & 0xF, pattern]))
    }

    /// With left and right exchanged.
    #[must_use]
    pub const fn mirrored(self) -> Self {
        Self(self.0 ^ FLIP_X)
    }

    /// With top and bottom exchanged.
    #[must_use]
    pub const fn upside_down(self) -> Self {
        Self(self.0 ^ FLIP_Y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_left_half_is_stored_before_the_right() {
        let mut rows = ["................"; 16];
        rows[1] = "12345678abcdef.9";
        let Pattern(words) = Pattern::from_art(rows);
        assert_eq!((&words[2..4], &words[34..36]), (&[0x1234, 0x5678][..], &[0xABCD, 0xEF09][..]));
    }
}
