//! What the answers so far say about the secret, and the search for grids that fit them.

use alloc::vec::Vec;
use core::fmt::{self, Display};

use crate::grid::MAX_SIDE;
use crate::line_set::{LineSet, Members, Prefix};
use crate::rules::MAX_COLOURS;
use crate::{Grid, Line, Rules, Turn};

/// Why an answer cannot be true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contradiction {
    /// No pieces at all would earn this line its mark.
    Impossible(Line),
    /// Each star counts once in a row and once in a column, so the totals must agree.
    StarTotals {
        /// The stars in all rows.
        rows: u8,
        /// The stars in all columns.
        columns: u8,
    },
    /// This line's mark disagrees with its earlier ones.
    WithEarlier(Line),
    /// Each line is possible alone, but the supply makes no grid that satisfies them all.
    NoGrid,
}

impl Display for Contradiction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Impossible(line) => write!(f, "no pieces give {line} that mark"),
            Self::StarTotals { rows, columns } => {
                write!(f, "the rows have {rows} stars but the columns have {columns}")
            }
            Self::WithEarlier(line) => write!(f, "{line} contradicts its earlier marks"),
            Self::NoGrid => f.write_str("no grid fits all of the marks together"),
        }
    }
}

impl core::error::Error for Contradiction {}

/// The sequences that still fit each line.
#[derive(Clone)]
pub(crate) struct Knowledge {
    pub(crate) rules: Rules,
    /// In the order of [`crate::Level::lines`].
    pub(crate) lines: Vec<LineSet>,
}

impl Knowledge {
    pub(crate) fn new(rules: Rules) -> Self {
        let full = |line| LineSet::full(rules.level.length(line), rules.colours());
        Self { rules, lines: rules.level.lines().map(full).collect() }
    }

    /// The knowledge after `turn`. It may be that no whole grid fits it.
    pub(crate) fn after(&self, turn: &Turn) -> Result<Self, Contradiction> {
        let mut next = self.clone();
        for ((line, mark), set) in turn.answer.lines().zip(&mut next.lines) {
            let (pieces, length) = turn.guess.line(line);
            if !set.narrow(&pieces[..length], mark) {
                let mut unasked = LineSet::full(length as u8, self.rules.colours());
                return Err(if unasked.narrow(&pieces[..length], mark) {
                    Contradiction::WithEarlier(line)
                } else {
                    Contradiction::Impossible(line)
                });
            }
        }
        let (rows, columns) = turn.answer.marks().split_at(self.rules.level.rows().into());
        let [rows, columns] = [rows, columns].map(|marks| marks.iter().map(|m| m.stars).sum());
        if rows == columns { Ok(next) } else { Err(Contradiction::StarTotals { rows, columns }) }
    }

    /// The first `most` grids that fit, in reading order.
    pub(crate) fn fitting(&self, most: usize) -> Vec<Grid> {
        let level = self.rules.level;
        let (rows, columns) = self.lines.split_at(level.rows().into());
        let mut search = Search {
            rows,
            columns,
            column_prefixes: Default::default(),
            supply: [level.pieces(); MAX_COLOURS],
            grid: Grid::from_colours(level, []),
            found: Vec::new(),
            most,
        };
        search.fill(0, 0, Prefix::default(), u8::MAX);
        search.found
    }
}

/// Backtracking that places only colours with which both the row and the column can go on.
struct Search<'a> {
    rows: &'a [LineSet],
    columns: &'a [LineSet],
    column_prefixes: [Prefix; MAX_SIDE],
    supply: [u8; MAX_COLOURS],
    grid: Grid,
    found: Vec<Grid>,
    most: usize,
}

impl Search<'_> {
    /// Fills this cell and all after it in every way, and tells whether enough has been found.
    fn fill(&mut self, row: u8, column: u8, row_prefix: Prefix, in_stock: u8) -> bool {
        let Some(row_set) = self.rows.get(usize::from(row)) else {
            self.found.push(self.grid);
            return self.found.len() == self.most;
        };
        let index = usize::from(column);
        let column_prefix = self.column_prefixes[index];
        let allowed = row_set.followers(row_prefix) & self.columns[index].followers(column_prefix);
        for colour in Members(allowed & in_stock) {
            self.grid[(row, column)] = colour;
            self.column_prefixes[index] = column_prefix.then(colour);
            let left = &mut self.supply[usize::from(colour)];
            *left -= 1;
            let in_stock = if *left == 0 { in_stock & !(1 << colour) } else { in_stock };
            let enough = if index + 1 == self.columns.len() {
                self.fill(row + 1, 0, Prefix::default(), in_stock)
            } else {
                self.fill(row, column + 1, row_prefix.then(colour), in_stock)
            };
            if enough {
                return true;
            }
            self.supply[usize::from(colour)] += 1;
        }
        self.column_prefixes[index] = column_prefix;
        false
    }
}
