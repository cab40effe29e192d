// Plays the global game against a one-move scorer from the empty board, on all 225 sizes and with
// each colour. Fails on an illegal move or a lost game.

#include <gomoku.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EMPTY, ENGINE, SCORER };
static const int STEPS[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
static int rows, cols, board[19][19];

static int on_board(int row, int col) { return row >= 0 && row < rows && col >= 0 && col < cols; }

static void fail(const char *why) {
    printf("%dx%d: %s\n", rows, cols, why);
    exit(1);
}

// Adds up the windows through a cell that one side could still fill, by how full they are.
static long worth(int row, int col) {
    static const long OWN[5] = {2, 20, 300, 5000, 10000000}, THEIRS[5] = {1, 15, 220, 3000, 300000};
    long total = 0;
    for (int line = 0; line < 4; line++) {
        for (int first = -4; first <= 0; first++) {
            int stones[3] = {0, 0, 0}, cells = 0;
            for (int i = first; i < first + 5; i++) {
                int r = row + i * STEPS[line][0], c = col + i * STEPS[line][1];
                if (on_board(r, c)) stones[board[r][c]]++, cells++;
            }
            if (cells == 5 && !stones[ENGINE]) total += OWN[stones[SCORER]];
            if (cells == 5 && !stones[SCORER]) total += THEIRS[stones[ENGINE]];
        }
    }
    return total;
}

static void choose(int32_t *out_row, int32_t *out_col) {
    long best = -1;
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++) {
            long score = board[row][col] ? -1 : worth(row, col) * 16 + rand() % 16;
            if (score > best) best = score, *out_row = row, *out_col = col;
        }
    }
    board[*out_row][*out_col] = SCORER;
}

// Returns the game's outcome.
static int32_t play(int inicia) {
    int32_t row, col, outcome;
    memset(board, EMPTY, sizeof board);
    if (gomoku_start(rows, cols, inicia)) fail(gomoku_last_error());
    for (int32_t status = gomoku_last_move(&row, &col);; status = gomoku_joga(row, col, &row, &col)) {
        if (status < 0) fail(gomoku_last_error());
        if (status == GOMOKU_OK) {
            if (!on_board(row, col) || board[row][col]) fail("the engine's move is illegal");
            board[row][col] = ENGINE;
        }
        if (gomoku_outcome(&outcome)) fail(gomoku_last_error());
        if (outcome != GOMOKU_OUTCOME_PLAYING) return outcome;
        choose(&row, &col);
    }
}

int main(void) {
    int all_losses = 0;
    for (int inicia = 1; inicia >= 0; inicia--) {
        int wins = 0, draws = 0, losses = 0;
        for (rows = 5; rows <= 19; rows++) {
            for (cols = 5; cols <= 19; cols++) {
                int32_t outcome = play(inicia);
                if (outcome == GOMOKU_OUTCOME_DRAW) {
                    draws++;
                } else if ((outcome == GOMOKU_OUTCOME_WHITE_WINS) == inicia) {
                    wins++;
                } else {
                    losses++;
                    printf("lost on %dx%d\n", rows, cols);
                }
            }
        }
        printf("as %s: %d wins, %d draws, %d losses\n", inicia ? "white" : "black", wins, draws, losses);
        all_losses += losses;
    }
    return all_losses > 0;
}
