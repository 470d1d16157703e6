//! A number as the decimal digits that all printing calls start from.

/// FLOAT2.X knows no more digits of a number than these.
pub(super) const SIGNIFICANT: i32 = 14;

/// A magnitude: 0.`digits` × 10 to the `point`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Decimal {
    /// In ASCII, with no zero at either end, and so empty for 0.
    digits: Vec<u8>,
    /// How many digits stand before the point; if negative, how many zeros follow it.
    pub point: i32,
}

impl Decimal {
    /// The magnitude of `x`, or else the name of what it is instead of a number.
    pub(super) fn new(x: f64) -> Result<Self, &'static str> {
        if !x.is_finite() {
            return Err(if x.is_nan() { "#NAN" } else { "#INF" });
        }
        let text = format!("{:.17e}", x.abs());
        let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        let digits = mantissa.bytes().filter(u8::is_ascii_digit).collect();
        let point = if x == 0.0 { 0 } else { exponent.parse().unwrap_or(0) + 1 };
        Ok(Self { digits, point }.rounded(SIGNIFICANT))
    }

    fn len(&self) -> i32 {
        self.digits.len() as i32
    }

    pub(super) fn is_zero(&self) -> bool {
        self.digits.is_empty()
    }

    /// Rounds half up to the first `count` digits, of which there may be none or fewer.
    pub(super) fn rounded(mut self, count: i32) -> Self {
        let round_up = self.digit(count) >= '5';
        self.digits.truncate(count.max(0) as usize);
        let vanishing = if round_up { b'9' } else { b'0' };
        while self.digits.pop_if(|last| *last == vanishing).is_some() {}
        match self.digits.last_mut() {
            _ if !round_up => {}
            Some(last) => *last += 1,
            None => return Self { digits: vec![b'1'], point: self.point + 1 },
        }
        self
    }

    /// Rounds half up to `count` digits after the point.
    pub(super) fn rounded_to_places(self, count: i32) -> Self {
        let count = self.point + count;
        self.rounded(count)
    }

    /// The digits at these positions, with zeros on either side of the significant ones.
    pub(super) fn digits(&self, positions: std::ops::Range<i32>) -> String {
        positions.map(|position| self.digit(position)).collect()
    }

    fn digit(&self, position: i32) -> char {
        let digit = usize::try_from(position).ok().and_then(|index| self.digits.get(index));
        digit.map_or('0', |&digit| digit.into())
    }

    /// The number in at most `count` digits, with an exponent if it needs more. The point is left
    /// out only when whole digits fill the count: `0.05`, `12.`, `1.E+020`.
    pub(super) fn general(self, count: i32) -> String {
        let number = self.rounded(count);
        let (point, length) = (number.point, number.len());
        let whole = number.digits(0..point);
        // With zeros after the point, the point and the zero before it count too.
        let fits = if point < 0 { length - point + 2 <= count } else { point <= count };
        if !fits {
            format!("{}.{}{}", number.digit(0), number.digits(1..length), exponent(point - 1))
        } else if point == count && point > 0 {
            whole
        } else {
            format!("{whole:0>1}.{}", number.digits(point..length))
        }
    }
}

pub(super) fn exponent(power: i32) -> String {
    format!("E{power:+04}")
}
