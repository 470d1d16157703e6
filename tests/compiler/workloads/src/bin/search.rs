//! Alpha-beta search of four in a row, on a board of four by four.

#![no_std]
#![no_main]

use workloads::report;

x68kit_sdk::entry!(main);

fn main() -> x68kit_sdk::io::Result<()> {
    report(run)
}

static LINES: [[u8; 4]; 10] = [
    [0, 1, 2, 3],
    [4, 5, 6, 7],
    [8, 9, 10, 11],
    [12, 13, 14, 15],
    [0, 4, 8, 12],
    [1, 5, 9, 13],
    [2, 6, 10, 14],
    [3, 7, 11, 15],
    [0, 5, 10, 15],
    [3, 6, 9, 12],
];
static WEIGHTS: [i16; 9] = [-500, -30, -7, -1, 0, 1, 7, 30, 500];

struct Search {
    board: [i8; 16],
    nodes: u32,
}

impl Search {
    #[inline(never)]
    fn line(&self, cells: &[u8; 4]) -> i32 {
        let sum: i32 = cells.iter().map(|&cell| i32::from(self.board[usize::from(cell)])).sum();
        WEIGHTS[(4 + sum) as usize].into()
    }

    #[inline(never)]
    fn evaluate(&self, side: i8) -> i32 {
        let sum: i32 = LINES.iter().map(|cells| self.line(cells)).sum();
        if side > 0 { sum } else { -sum }
    }

    #[inline(never)]
    fn value(&mut self, depth: u32, mut alpha: i32, beta: i32, side: i8) -> i32 {
        self.nodes += 1;
        if depth == 0 {
            return self.evaluate(side);
        }
        for cell in 0..16 {
            if self.board[cell] == 0 {
                self.board[cell] = side;
                alpha = alpha.max(-self.value(depth - 1, -beta, -alpha, -side));
                self.board[cell] = 0;
                if alpha >= beta {
                    break;
                }
            }
        }
        alpha
    }
}

fn run(count: u32) -> u32 {
    let (mut search, mut sum) = (Search { board: [0; 16], nodes: 0 }, 0_u32);
    for round in 0..count as usize {
        search.board[round % 16] = -1;
        sum = sum.wrapping_mul(33).wrapping_add_signed(search.value(6, -9999, 9999, 1));
        search.board[round % 16] = 0;
    }
    sum ^ search.nodes
}
