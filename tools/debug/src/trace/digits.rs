//! Numbers as text, fast enough for every instruction.

/// Appends `value`, with spaces in front of it up to `width`.
#[inline]
pub(super) fn decimal(out: &mut Vec<u8>, value: u64, width: usize) {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(value).as_bytes();
    out.resize(out.len() + width.saturating_sub(digits.len()), b' ');
    out.extend_from_slice(digits);
}

/// Eight lower-case digits, all worked out at once.
#[inline]
pub(super) fn hexadecimal(value: u32) -> [u8; 8] {
    const EACH_BYTE: u64 = u64::from_be_bytes([1; 8]);
    let halves = (u64::from(value) << 16 | u64::from(value)) & 0x0000_FFFF_0000_FFFF;
    let bytes = (halves << 8 | halves) & 0x00FF_00FF_00FF_00FF;
    let nibbles = (bytes << 4 | bytes) & (0x0F * EACH_BYTE);
    let letters = (nibbles + 6 * EACH_BYTE) >> 4 & EACH_BYTE;
    (nibbles + u64::from(b'0') * EACH_BYTE + u64::from(b'a' - b'0' - 10) * letters).to_be_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_those_of_the_standard_library() {
        let mut random = fastrand::Rng::with_seed(1);
        let values = (0..2000).map(|n| random.u64(..) >> (n % 64)).chain([0, 10, 100, u64::MAX]);
        for (value, width) in values.zip((0..=20).cycle()) {
            let mut text = Vec::new();
            decimal(&mut text, value, width);
            assert_eq!(text, format!("{value:width$}").as_bytes());
            assert_eq!(hexadecimal(value as u32), format!("{:08x}", value as u32).as_bytes());
        }
    }
}
