/* Recursive alpha-beta on a 4x4 four-in-a-row board: calls, MOVEM, data-dependent branches. */
#include "w.h"

static signed char board[16];
static u32 nodes;
static const u8 LINES[10][4] = {
    {0, 1, 2, 3},  {4, 5, 6, 7},   {8, 9, 10, 11}, {12, 13, 14, 15}, {0, 4, 8, 12},
    {1, 5, 9, 13}, {2, 6, 10, 14}, {3, 7, 11, 15}, {0, 5, 10, 15},   {3, 6, 9, 12},
};
static const short WEIGHTS[9] = {-500, -30, -7, -1, 0, 1, 7, 30, 500};

static NOINLINE int weigh(const u8 *line) {
    return WEIGHTS[4 + board[line[0]] + board[line[1]] + board[line[2]] + board[line[3]]];
}

static NOINLINE int evaluate(int side) {
    int sum = 0;
    for (int i = 0; i < 10; i++) sum += weigh(LINES[i]);
    return side > 0 ? sum : -sum;
}

static NOINLINE int search(int depth, int alpha, int beta, int side) {
    nodes++;
    if (!depth) return evaluate(side);
    for (int move = 0; move < 16; move++)
        if (!board[move]) {
            board[move] = side;
            int value = -search(depth - 1, -beta, -alpha, -side);
            board[move] = 0;
            if (value > alpha) {
                alpha = value;
                if (alpha >= beta) break;
            }
        }
    return alpha;
}

u32 run(u32 count) {
    u32 sum = 0;
    for (u32 round = 0; round < count; round++) {
        board[round & 15] = -1;
        sum = sum * 33 + search(6, -9999, 9999, 1);
        board[round & 15] = 0;
    }
    return sum ^ nodes;
}
