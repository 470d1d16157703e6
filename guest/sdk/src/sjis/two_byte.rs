//! The characters of JIS X 0208.
//!
//! Nearly every program links this, so one table of 14 KB serves both directions. Encoding searches
//! it, and remembers where it found each character.

use core::ops::Range;
use core::sync::atomic::{AtomicU16, Ordering};

const ROW: u16 = 94;
/// A lead byte stands for two rows.
const PER_LEAD: u16 = 2 * ROW;
/// Rows 9 to 15 are empty, and left out of the table.
const GAP: Range<u16> = 8 * ROW..15 * ROW;
const LENGTH: usize = if cfg!(feature = "kanji") { 77 * ROW as usize } else { 0 };
const HINT_COUNT: usize = 1024;

/// Code points in the standard's order, with `?` for an empty cell.
static TABLE: [u16; LENGTH] = code_points(include_bytes!("jis-x-0208.txt"));
/// Places in the table, by the low bits of a code point.
static HINTS: [AtomicU16; HINT_COUNT] = [const { AtomicU16::new(0) }; HINT_COUNT];

/// Decodes lines of UTF-8.
const fn code_points(mut text: &[u8]) -> [u16; LENGTH] {
    let (mut table, mut rest_of_table) = ([0; LENGTH], LENGTH);
    while rest_of_table > 0 {
        let point;
        (point, text) = match *text {
            [b'\r' | b'\n', ref rest @ ..] => {
                text = rest;
                continue;
            }
            [a @ 0xE0..=0xFF, b, c, ref rest @ ..] => {
                ((a as u16) << 12 | (b as u16 & 0x3F) << 6 | c as u16 & 0x3F, rest)
            }
            [a @ 0xC0..=0xDF, b, ref rest @ ..] => ((a as u16 & 0x1F) << 6 | b as u16 & 0x3F, rest),
            [a, ref rest @ ..] => (a as u16, rest),
            [] => panic!("the table is too short"),
        };
        table[LENGTH - rest_of_table] = point;
        rest_of_table -= 1;
    }
    table
}

pub(super) fn decode(lead: u8, trail: u8) -> Option<char> {
    let pair = match lead {
        0x81..=0x9F => lead - 0x81,
        0xE0..=0xEF => lead - 0xC1,
        _ => return None,
    };
    let cell = match trail {
        0x40..=0x7E => trail - 0x40,
        0x80..=0xFC => trail - 0x41,
        _ => return None,
    };
    let place = match u16::from(pair) * PER_LEAD + u16::from(cell) {
        number if number < GAP.start => number,
        number => number.checked_sub(GAP.end)? + GAP.start,
    };
    char::from_u32((*TABLE.get(usize::from(place))?).into()).filter(|&found| found != '?')
}

pub(super) fn encode(character: char) -> Option<u16> {
    // Converters disagree on a few signs, and the table has Microsoft's choice for each.
    let point = match u16::try_from(character).ok()? {
        0x301C => 0xFF5E, // wave dash
        0x2016 => 0x2225, // double vertical line
        0x2014 => 0x2015, // dash
        0x2212 => 0xFF0D, // minus
        0xA2 => 0xFFE0,   // cent
        0xA3 => 0xFFE1,   // pound
        0xAC => 0xFFE2,   // not
        other => other,
    };
    let hint = &HINTS[usize::from(point) % HINT_COUNT];
    let mut place = hint.load(Ordering::Relaxed);
    if TABLE.get(usize::from(place)) != Some(&point) {
        place = TABLE.iter().position(|&known| known == point)? as u16;
        hint.store(place, Ordering::Relaxed);
    }
    let number = if place < GAP.start { place } else { place - GAP.start + GAP.end };
    let (pair, cell) = (number / PER_LEAD, number % PER_LEAD);
    let lead = pair + if pair < 0x1F { 0x81 } else { 0xC1 };
    Some(lead << 8 | (cell + if cell < 0x3F { 0x40 } else { 0x41 }))
}
