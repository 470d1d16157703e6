//! The contest's maze format: the time limit, the width and height, and then the rows.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt::{self, Display};

use super::{Cell, Floor, Maze, Place};
use crate::{Direction, Kind, Monster};

const BYTE_ORDER_MARK: char = '\u{FEFF}';
/// Editors on Human68k and MS-DOS end a file with this.
const END_OF_FILE: char = '\x1A';
const MAX_TIME_LIMIT: u32 = 1_000_000_000;
const MAX_SIDE: u16 = 1000;

impl Maze {
    /// Reads a maze file. It may have a byte order mark, CR LF line ends, blanks at the ends of
    /// lines, and blank lines.
    pub fn parse(bytes: &[u8]) -> Result<Self, MazeError> {
        let text = file_text(bytes)?;
        let line_end = if text.contains('\n') { '\n' } else { '\r' };
        let lines = (1..).zip(text.split(line_end).map(str::trim_end));
        let mut lines = lines.filter(|(_, text)| !text.is_empty());

        let (limit_line, text) = lines.next().ok_or(Fault::TimeLimit.at(1))?;
        let time_limit = read_time_limit(text).ok_or(Fault::TimeLimit.at(limit_line))?;
        let (size_line, text) = lines.next().ok_or(Fault::Size.at(limit_line + 1))?;
        let (width, height) = read_size(text).ok_or(Fault::Size.at(size_line))?;

        let mut builder = Builder::new(width, height);
        let mut last_line = size_line;
        for y in 0..height {
            let missing = Fault::TooFewRows { found: y, height }.at(last_line + 1);
            let (line, row) = lines.next().ok_or(missing)?;
            builder.add_row(y, row, line).map_err(|fault| fault.at(line))?;
            last_line = line;
        }
        match lines.next() {
            Some((line, _)) => Err(Fault::TooManyRows { height }.at(line)),
            None => builder.finish(time_limit, last_line),
        }
    }
}

/// The text of a file of a maze or of moves, without the marks that editors put at its ends.
pub fn file_text(bytes: &[u8]) -> Result<String, MazeError> {
    let text = str::from_utf8(bytes).map_err(|error| {
        Fault::Encoding.at(bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count())
    })?;
    Ok(text.trim_start_matches(BYTE_ORDER_MARK).trim_end().trim_end_matches(END_OF_FILE).into())
}

fn read_time_limit(text: &str) -> Option<u32> {
    text.trim().parse().ok().filter(|limit| (1..=MAX_TIME_LIMIT).contains(limit))
}

fn read_size(text: &str) -> Option<(u16, u16)> {
    let side = |word: &str| word.parse().ok().filter(|side| (3..=MAX_SIDE).contains(side));
    let mut words = text.split_whitespace();
    let (width, height) = (side(words.next()?)?, side(words.next()?)?);
    words.next().is_none().then_some((width, height))
}

/// A maze whose rows are being read.
struct Builder {
    width: u16,
    height: u16,
    floor: Vec<Floor>,
    /// For each column, the cell read last there, or `None` if that was a wall.
    latest: Vec<Option<Cell>>,
    start: Option<Cell>,
    dots: Vec<Cell>,
    /// Each with the line that it is on.
    monsters: Vec<(Monster, usize)>,
}

impl Builder {
    fn new(width: u16, height: u16) -> Self {
        let latest = vec![None; width.into()];
        Self { width, height, floor: vec![], latest, start: None, dots: vec![], monsters: vec![] }
    }

    fn add_row(&mut self, y: u16, row: &str, line: usize) -> Result<(), Fault> {
        let is_known = |symbol| "#. @".contains(symbol) || Kind::from_letter(symbol).is_some();
        if let Some((column, symbol)) = (1..).zip(row.chars()).find(|&(_, c)| !is_known(c)) {
            return Err(Fault::UnknownCharacter { column, symbol });
        }
        if row.len() != usize::from(self.width) {
            return Err(Fault::RowLength { found: row.len(), width: self.width });
        }
        for (x, symbol) in (0..).zip(row.chars()) {
            let cell = if symbol == '#' { None } else { Some(self.add_floor(Place { y, x })?) };
            self.latest[usize::from(x)] = cell;
            let Some(cell) = cell else { continue };
            if let Some(kind) = Kind::from_letter(symbol) {
                self.monsters.push((Monster::new(kind, cell), line));
            } else if symbol == '.' {
                self.dots.push(cell);
            } else if symbol == '@' && self.start.replace(cell).is_some() {
                return Err(Fault::SecondPlayer { column: x + 1 });
            }
        }
        Ok(())
    }

    fn add_floor(&mut self, place: Place) -> Result<Cell, Fault> {
        let Place { x, y } = place;
        if x == 0 || y == 0 || x + 1 == self.width || y + 1 == self.height {
            return Err(Fault::OpenBorder { column: x + 1 });
        }
        if self.floor.len() == Cell::MAX_COUNT {
            return Err(Fault::TooMuchFloor);
        }
        let cell = Cell(self.floor.len() as u16);
        self.floor.push(Floor {
            neighbours: [cell; 4],
            place,
            exits: 0,
            exit_count: 0,
            padding: 0,
        });
        for (direction, column) in [(Direction::Up, x), (Direction::Left, x - 1)] {
            if let Some(other) = self.latest[usize::from(column)] {
                self.open(cell, direction, other);
                self.open(other, direction.opposite(), cell);
            }
        }
        Ok(cell)
    }

    fn open(&mut self, from: Cell, direction: Direction, to: Cell) {
        let floor = &mut self.floor[from.index()];
        floor.neighbours[direction as usize] = to;
        floor.exits |= direction.bit();
        floor.exit_count += 1;
    }

    fn finish(self, time_limit: u32, last_line: usize) -> Result<Maze, MazeError> {
        let Self { width, height, floor, dots, .. } = self;
        for &(monster, line) in &self.monsters {
            let Floor { exits, place, .. } = floor[monster.cell().index()];
            if exits == 0 {
                return Err(Fault::WalledInMonster { column: place.x + 1 }.at(line));
            }
        }
        let start = self.start.ok_or(Fault::NoPlayer.at(last_line))?;
        if dots.is_empty() {
            return Err(Fault::NoDot.at(last_line));
        }
        let monsters = self.monsters.into_iter().map(|(monster, _)| monster).collect();
        Ok(Maze { time_limit, width, height, floor, start, dots, monsters })
    }
}

/// Why a maze file is refused, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MazeError {
    /// The line of the file, from 1.
    pub line: usize,
    /// What is wrong there.
    pub fault: Fault,
}

impl Display for MazeError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.fault)
    }
}

impl core::error::Error for MazeError {}

/// What can be wrong with a maze file. Columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the messages below say what each variant means")]
pub enum Fault {
    Encoding,
    TimeLimit,
    Size,
    TooFewRows { found: u16, height: u16 },
    TooManyRows { height: u16 },
    RowLength { found: usize, width: u16 },
    UnknownCharacter { column: usize, symbol: char },
    OpenBorder { column: u16 },
    TooMuchFloor,
    SecondPlayer { column: u16 },
    WalledInMonster { column: u16 },
    NoPlayer,
    NoDot,
}

impl Fault {
    fn at(self, line: usize) -> MazeError {
        MazeError { line, fault: self }
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Encoding => {
                f.write_str("the file is UTF-16 or another encoding; save it as ASCII or UTF-8")
            }
            Self::TimeLimit => {
                write!(f, "expected the time limit, a number from 1 to {MAX_TIME_LIMIT}")
            }
            Self::Size => {
                write!(f, "expected the width and the height, two numbers from 3 to {MAX_SIDE}")
            }
            Self::TooFewRows { found, height } => {
                write!(f, "the file ends after {found} rows, but the height is {height}")
            }
            Self::TooManyRows { height } => {
                write!(f, "the file goes on, but the height is only {height}")
            }
            Self::RowLength { found, width } => {
                write!(f, "the row has {found} characters, but the width is {width}")
            }
            Self::UnknownCharacter { column, symbol } => {
                if symbol.is_ascii_graphic() {
                    write!(f, "'{symbol}'")?;
                } else {
                    write!(f, "U+{:04X}", u32::from(symbol))?;
                }
                write!(f, " in column {column} is none of # . @ V H L R J and space")
            }
            Self::OpenBorder { column } => {
                write!(f, "the border must be all '#', but is open in column {column}")
            }
            Self::TooMuchFloor => write!(f, "there are more than {} floor cells", Cell::MAX_COUNT),
            Self::SecondPlayer { column } => write!(f, "a second '@' is in column {column}"),
            Self::WalledInMonster { column } => {
                write!(f, "the monster in column {column} has no floor next to it")
            }
            Self::NoPlayer => f.write_str("the maze ends without an '@' for the player"),
            Self::NoDot => f.write_str("the maze ends without a single dot"),
        }
    }
}
