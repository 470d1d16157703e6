//! The opening book, which `examples/make_book.rs` generates.
//!
//! | Bytes | Content |
//! |---|---|
//! | 5 | `MMSB` and the version, 1 |
//! | 6 x 8 | The opening of each variant, in the order of [`Rules::all`] |
//! | n x 8 | Level 1 with six colours: an answer to the opening (3 bytes) and the reply, sorted |
//!
//! Grids are colours in reading order and answers are the marks' codes, both four bits each with
//! the first in the high half of a byte.

use alloc::vec::Vec;
use core::fmt::{self, Display};

use crate::{Answer, Grid, Level, Rules, Turn};

const SIGNATURE: [u8; 4] = *b"MMSB";
const VERSION: u8 = 1;
const VARIANTS: usize = 6;
const RECORD_SIZE: usize = 8;
const KEY_SIZE: usize = 3;

type Record = [u8; RECORD_SIZE];

/// Guesses worked out in advance.
#[derive(Clone, Copy)]
pub struct Book<'a> {
    openings: &'a [Record; VARIANTS],
    replies: &'a [Record],
}

impl<'a> Book<'a> {
    /// The book that the `best` strategy plays from.
    pub const BUILT_IN: Book<'static> = match Book::parse(include_bytes!("../../book.bin")) {
        Ok(book) => book,
        Err(_) => panic!("book.bin is damaged, or has another version"),
    };

    /// Reads a book in place.
    pub const fn parse(bytes: &'a [u8]) -> Result<Self, BookError> {
        let Some((&[a, b, c, d, version], body)) = bytes.split_first_chunk() else {
            return Err(BookError::NotABook);
        };
        if !matches!([a, b, c, d], SIGNATURE) {
            return Err(BookError::NotABook);
        }
        if version != VERSION {
            return Err(BookError::Version(version));
        }
        let (records, remainder) = body.as_chunks();
        match records.split_first_chunk() {
            Some((openings, replies)) if remainder.is_empty() => Ok(Self { openings, replies }),
            _ => Err(BookError::Truncated),
        }
    }

    /// Writes a book: an opening for each of [`Rules::all`], and replies to answers to the first.
    pub fn encode(openings: &[Grid], replies: &[(Answer, Grid)]) -> Vec<u8> {
        let reply = |(answer, guess): &(Answer, Grid)| pack(codes(answer).chain(guess.colours()));
        let mut replies: Vec<Record> = replies.iter().map(reply).collect();
        replies.sort_unstable();
        let records = openings.iter().map(|grid| pack(grid.colours())).chain(replies);
        SIGNATURE.into_iter().chain([VERSION]).chain(records.flatten()).collect()
    }

    /// The guess to make after `turns`, if the book has one.
    pub fn guess(&self, rules: Rules, turns: &[Turn]) -> Option<Grid> {
        let opening = unpack(rules.level, &self.openings[Rules::all().position(|r| r == rules)?]);
        match turns {
            [] => Some(opening),
            [first] if rules == Rules::default() && first.guess == opening => {
                let key = pack(codes(&first.answer));
                let order = |record: &Record| record[..KEY_SIZE].cmp(&key[..KEY_SIZE]);
                let index = self.replies.binary_search_by(order).ok()?;
                Some(unpack(rules.level, &self.replies[index][KEY_SIZE..]))
            }
            _ => None,
        }
    }
}

fn codes(answer: &Answer) -> impl Iterator<Item = u8> {
    answer.marks().iter().map(|mark| mark.code())
}

fn pack(mut nibbles: impl Iterator<Item = u8>) -> Record {
    let mut next = || nibbles.next().unwrap_or(0);
    core::array::from_fn(|_| next() << 4 | next())
}

fn unpack(level: Level, bytes: &[u8]) -> Grid {
    Grid::from_colours(level, bytes.iter().flat_map(|byte| [byte >> 4, byte & 0xF]))
}

/// Why a book cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BookError {
    /// It does not begin with the signature.
    NotABook,
    /// It has this version, which is not ours.
    Version(u8),
    /// It ends in the middle of a record, or before the last opening.
    Truncated,
}

impl Display for BookError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotABook => f.write_str("not an opening book"),
            Self::Version(version) => write!(f, "the book has version {version}, not {VERSION}"),
            Self::Truncated => f.write_str("the book is cut short"),
        }
    }
}

impl core::error::Error for BookError {}
