/* Answers at once, in a pattern with no five, so that each game fills most of its board. */
static char taken[400];
static int area, width, white;

int gomoku_start(int rows, int cols, int inicia) {
    area = rows * cols;
    width = cols;
    white = inicia;
    return 0;
}

int gomoku_joga(int row, int col, int *out_row, int *out_col) {
    int choice = -1;
    if (row >= 0) taken[row * width + col] = 1;
    for (int cell = 0; cell < area; cell++) {
        int is_own = (cell % width / 2 + cell / width) % 2 == white;
        if (!taken[cell] && (is_own || choice < 0)) choice = cell;
    }
    taken[choice] = 1;
    *out_row = choice / width;
    *out_col = choice % width;
    return 0;
}
