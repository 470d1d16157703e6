//! Marking a guess: stars and points for each line.

use core::fmt::{self, Display};

use crate::grid::MAX_SIDE;
use crate::{Colour, Grid, Level, Line};

/// The most lines that a grid has.
pub(crate) const MAX_LINES: usize = 2 * MAX_SIDE;

/// How one line of a guess compares with that line of the secret.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark {
    /// Pieces of the right colour in the right place.
    pub stars: u8,
    /// Further pieces whose colour is elsewhere in the line.
    pub points: u8,
}

impl Mark {
    /// One more than the greatest [`Self::code`].
    pub(crate) const CODES: usize = 16;

    /// A number from 1 to 15 that differs for every mark of at most four pieces.
    #[inline]
    pub(crate) fn code(self) -> u8 {
        const FIRST_WITH_STARS: [u8; MAX_SIDE + 1] = [1, 6, 10, 13, 15];
        FIRST_WITH_STARS[usize::from(self.stars)] + self.points
    }
}

/// The pieces of one line, as sets of colours that make marking a matter of AND and count.
#[derive(PartialEq, Eq)]
pub(crate) struct Sequence {
    /// A byte for each cell: the set that holds just its colour.
    placed: u32,
    /// Byte n, from the lowest, is the set of colours that occur more than n times.
    pub(crate) repeated: u32,
}

/// Counts the bits one by one. They are few, and the 68000 has no instruction for it.
#[inline]
fn size(mut set: u32) -> u8 {
    let mut size = 0;
    while set != 0 {
        set &= set - 1;
        size += 1;
    }
    size
}

impl Sequence {
    pub(crate) fn new(pieces: &[Colour]) -> Self {
        let mut sequence = Self { placed: 0, repeated: 0 };
        for &colour in pieces {
            let mut bit = 1 << colour;
            sequence.placed = sequence.placed << 8 | bit;
            while sequence.repeated & bit != 0 {
                bit <<= 8;
            }
            sequence.repeated |= bit;
        }
        sequence
    }

    pub(crate) fn of(grid: &Grid, line: Line) -> Self {
        let (pieces, length) = grid.line(line);
        Self::new(&pieces[..length])
    }

    #[inline]
    pub(crate) fn mark(&self, other: &Self) -> Mark {
        let stars = size(self.placed & other.placed);
        Mark { stars, points: size(self.repeated & other.repeated) - stars }
    }
}

/// The marks of all rows, top to bottom, then of all columns, left to right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Answer {
    level: Level,
    marks: [Mark; MAX_LINES],
}

impl Answer {
    /// No stars and no points on any line.
    pub fn blank(level: Level) -> Self {
        Self { level, marks: Default::default() }
    }

    /// Marks `guess`. Both grids must have passed [`crate::Rules::check`].
    pub fn between(guess: &Grid, secret: &Grid) -> Self {
        let mut answer = Self::blank(guess.level());
        for (mark, line) in answer.marks.iter_mut().zip(guess.level().lines()) {
            *mark = Sequence::of(guess, line).mark(&Sequence::of(secret, line));
        }
        answer
    }

    /// Reads the written form, `0,2 0,1 1,0 0,2 0,1 1,1`. The commas may be left out.
    pub fn parse(level: Level, text: &str) -> Result<Self, AnswerError> {
        let mut answer = Self::blank(level);
        let (found, expected) = (text.split_whitespace().count(), answer.marks().len());
        if found != expected {
            return Err(AnswerError::Count { found, expected });
        }
        for ((line, word), mark) in
            level.lines().zip(text.split_whitespace()).zip(&mut answer.marks)
        {
            let ([stars @ b'0'..=b'9', b',', points @ b'0'..=b'9']
            | [stars @ b'0'..=b'9', points @ b'0'..=b'9']) = word.as_bytes()
            else {
                return Err(AnswerError::NotAMark(line));
            };
            *mark = Mark { stars: stars - b'0', points: points - b'0' };
        }
        Ok(answer)
    }

    /// The marks, in the order of [`Level::lines`].
    pub fn marks(&self) -> &[Mark] {
        &self.marks[..usize::from(self.level.rows() + self.level.columns())]
    }

    /// The marks, to be filled in.
    pub fn marks_mut(&mut self) -> &mut [Mark] {
        &mut self.marks[..usize::from(self.level.rows() + self.level.columns())]
    }

    /// Each line with its mark.
    pub fn lines(&self) -> impl Iterator<Item = (Line, Mark)> {
        self.level.lines().zip(self.marks)
    }

    /// Whether the guess was the secret.
    pub fn is_win(&self) -> bool {
        self.lines().all(|(line, mark)| mark.stars == self.level.length(line))
    }
}

impl Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, mark) in self.marks().iter().enumerate() {
            let gap = if index == 0 { "" } else { " " };
            write!(f, "{gap}{},{}", mark.stars, mark.points)?;
        }
        Ok(())
    }
}

/// Why a written answer cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the messages below say what each variant means")]
pub enum AnswerError {
    Count { found: usize, expected: usize },
    NotAMark(Line),
}

impl Display for AnswerError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Count { found, expected } => {
                write!(f, "expected {expected} marks, the rows and then the columns, not {found}")
            }
            Self::NotAMark(line) => write!(f, "write the mark of {line} as stars,points"),
        }
    }
}

impl core::error::Error for AnswerError {}

/// A guess and its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// What was asked.
    pub guess: Grid,
    /// How it was marked.
    pub answer: Answer,
}

impl Turn {
    /// Marks `guess` against `secret`.
    pub fn new(guess: Grid, secret: &Grid) -> Self {
        Self { guess, answer: Answer::between(&guess, secret) }
    }
}

impl Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.guess, self.answer)
    }
}
