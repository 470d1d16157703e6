//! Master Mind Square: always guess the first grid, in reading order, that fits every answer.

/// Stars and points.
type Mark = (usize, usize);

struct Game {
    secret: Vec<u8>,
    width: usize,
    pieces: usize,
    colours: u8,
    /// The cells of each row, and then of each column.
    lines: Vec<Vec<usize>>,
    turns: Vec<(Vec<u8>, Vec<Mark>)>,
}

fn mark(line: &[usize], guess: &[u8], secret: &[u8]) -> Mark {
    let stars = line.iter().filter(|&&cell| guess[cell] == secret[cell]).count();
    let count = |grid: &[u8], colour| line.iter().filter(|&&cell| grid[cell] == colour).count();
    let common = (0..8).map(|colour| count(guess, colour).min(count(secret, colour)));
    (stars, common.sum::<usize>() - stars)
}

impl Game {
    /// Whether the lines that the last piece of `grid` completes agree with every answer.
    fn fits(&self, grid: &[u8]) -> bool {
        let lines = self.lines.iter().enumerate();
        lines.filter(|(_, line)| line.last() == Some(&(grid.len() - 1))).all(|(number, line)| {
            self.turns.iter().all(|(guess, marks)| mark(line, guess, grid) == marks[number])
        })
    }

    /// Completes `grid` to the first that fits, if there is one.
    fn complete(&self, grid: &mut Vec<u8>) -> bool {
        grid.len() == self.secret.len()
            || (0..self.colours).any(|colour| {
                let used = grid.iter().map(|&piece| usize::from(piece == colour)).sum::<usize>();
                grid.push(colour);
                let is_found = used < self.pieces && self.fits(grid) && self.complete(grid);
                if !is_found {
                    grid.pop();
                }
                is_found
            })
    }

    fn show(&self, guess: &[u8], marks: &[Mark]) -> String {
        let row = |row: &[u8]| row.iter().map(u8::to_string).collect::<String>();
        let rows: Vec<_> = guess.chunks(self.width).map(row).collect();
        let marks: Vec<_> =
            marks.iter().map(|(stars, points)| format!("{stars},{points}")).collect();
        format!("{} {}", rows.join("/"), marks.join(" "))
    }
}

/// The lines that `mms solve` should print for a secret such as `510/351/024`.
pub(crate) fn solve(secret: &str, pieces: usize, colours: u8) -> Vec<String> {
    let width = secret.find('/').expect("several rows");
    let secret: Vec<u8> = secret.bytes().filter_map(|byte| byte.checked_sub(b'0')).collect();
    let rows = (0..secret.len()).step_by(width).map(|first| (first..first + width).collect());
    let columns = (0..width).map(|first| (first..secret.len()).step_by(width).collect());
    let lines = rows.chain(columns).collect();
    let mut game = Game { secret, width, pieces, colours, lines, turns: Vec::new() };
    while game.turns.last().is_none_or(|(guess, _)| *guess != game.secret) {
        let mut guess = Vec::new();
        assert!(game.complete(&mut guess), "the secret itself fits");
        let marks = game.lines.iter().map(|line| mark(line, &guess, &game.secret)).collect();
        game.turns.push((guess, marks));
    }
    game.turns.iter().map(|(guess, marks)| game.show(guess, marks)).collect()
}
