//! Counting and reordering the bits of an integer of any width, a word at a time.

use super::expression::Expr;

/// Calls `name8`, `name16` or `name32` in `prelude.h`, whichever is the smallest to hold `bits`.
fn helper(name: &str, word: &Expr, bits: u32) -> (Expr, u32) {
    let size = bits.next_power_of_two().clamp(8, 32);
    (Expr::int(32, format!("(u32){name}{size}({word})")).within_unsigned(6), size)
}

fn number(value: u32) -> Expr {
    Expr::number(value, 32)
}

impl Expr {
    pub(super) fn count_ones(&self) -> Self {
        let counts =
            self.words().into_iter().map(|word| helper("ones", &word, word.unsigned_bits).0);
        self.count(&counts.reduce(|sum, count| sum.add(&count)).unwrap_or_else(|| number(0)))
    }

    pub(super) fn leading_zeros(&self) -> Self {
        let width = self.width();
        let mut result = None;
        for (index, word) in (0..).zip(self.words()) {
            let (zeros, size) = helper("leading_zeros", &word, width);
            let here = zeros.add(&number(width.wrapping_sub(32 * index + size)));
            result =
                Some(result.map_or(here.clone(), |below| word.is_zero().select(&below, &here)));
        }
        self.count(&result.unwrap_or_else(|| number(0)))
    }

    pub(super) fn trailing_zeros(&self, may_be_zero: bool) -> Self {
        let width = self.width();
        let mut result = may_be_zero.then(|| number(width));
        for (index, word) in self.words().iter().enumerate().rev() {
            let here = helper("trailing_zeros", word, width).0.add(&number(32 * index as u32));
            result =
                Some(result.map_or(here.clone(), |above| word.is_zero().select(&above, &here)));
        }
        self.count(&result.unwrap_or_else(|| number(0)))
    }

    /// A number of this value's bits, at this value's width.
    fn count(&self, count: &Self) -> Self {
        count.resize(self.width()).within_unsigned(self.width().ilog2() + 1)
    }

    pub(super) fn swap_bytes(&self) -> Self {
        if self.width() == 16 {
            return self.shift_left_by(8).or(&self.shift_right_by(8));
        }
        self.reversed("swap_bytes32")
    }

    pub(super) fn reverse_bits(&self) -> Self {
        self.reversed("reverse_bits32")
    }

    fn reversed(&self, reverse_word: &str) -> Self {
        let reverse = |word: &Self| Self::int(32, format!("{reverse_word}({word})"));
        let words: Vec<_> = self.words().iter().rev().map(reverse).collect();
        let padded = self.width().next_multiple_of(32);
        Self::from_words(padded, &words).shift_right_by(padded - self.width()).resize(self.width())
    }
}
