/* Scores each free cell by the windows of five through it that one side could still fill. */
#include <stdint.h>

enum { FREE, MINE, THEIRS, OUTSIDE };
static int board[20][20];
static int rows, cols;

static int at(int row, int col) {
    return row >= 0 && row < rows && col >= 0 && col < cols ? board[row][col] : OUTSIDE;
}

static int worth(int row, int col) {
    static const int steps[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    static const int to_build[5] = {2, 12, 90, 900, 90000}, to_block[5] = {0, 8, 60, 500, 20000};
    int total = 0;
    for (int line = 0; line < 4; line++) {
        for (int first = -4; first <= 0; first++) {
            int count[4] = {0};
            for (int i = first; i < first + 5; i++) count[at(row + i * steps[line][0], col + i * steps[line][1])]++;
            if (count[OUTSIDE] == 0 && count[THEIRS] == 0) total += to_build[count[MINE]];
            if (count[OUTSIDE] == 0 && count[MINE] == 0) total += to_block[count[THEIRS]];
        }
    }
    return total;
}

int32_t gomoku_start(int32_t board_rows, int32_t board_cols, int32_t inicia) {
    (void)inicia;
    rows = board_rows;
    cols = board_cols;
    for (int cell = 0; cell < rows * cols; cell++) board[cell / cols][cell % cols] = FREE;
    return 0;
}

int32_t gomoku_joga(int32_t row, int32_t col, int32_t *out_row, int32_t *out_col) {
    int best = -1;
    if (row >= 0) board[row][col] = THEIRS;
    for (int cell = 0; cell < rows * cols; cell++) {
        int value = at(cell / cols, cell % cols) == FREE ? worth(cell / cols, cell % cols) : -1;
        if (value > best) {
            best = value;
            *out_row = cell / cols;
            *out_col = cell % cols;
        }
    }
    board[*out_row][*out_col] = MINE;
    return 0;
}
