/* A Gomoku player. Try it with:  gomoku check THIS-FILE
 * Um jogador de Gomoku. Teste-o com:  gomoku check ESTE-ARQUIVO */
#include <stdint.h>
#include <string.h>

enum { FREE, MINE, THEIRS };
static int board[20][20];
static int rows, cols;

/* Change this: the best free cell is played. / Mude isto: joga-se a melhor casa livre. */
static int worth(int row, int col) {
    int neighbours = 0;
    for (int r = row - 1; r <= row + 1; r++)
        for (int c = col - 1; c <= col + 1; c++)
            if (r >= 0 && r < rows && c >= 0 && c < cols && board[r][c] != FREE) neighbours++;
    return neighbours;
}

/* Both functions return 0 for success. / As duas funções devolvem 0 se deu certo. */
int32_t gomoku_start(int32_t board_rows, int32_t board_cols, int32_t inicia) {
    (void)inicia;
    rows = board_rows;
    cols = board_cols;
    memset(board, FREE, sizeof board);
    return 0;
}

/* Answers the opponent's move; (-1, -1) asks for the game's first move.
 * Responde à jogada do oponente; (-1, -1) pede a primeira jogada da partida. */
int32_t gomoku_joga(int32_t row, int32_t col, int32_t *out_row, int32_t *out_col) {
    int best_row = -1, best_col = -1;
    if (row >= 0) board[row][col] = THEIRS;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++)
            if (board[r][c] == FREE && (best_row < 0 || worth(r, c) > worth(best_row, best_col))) {
                best_row = r;
                best_col = c;
            }
    board[best_row][best_col] = MINE;
    *out_row = best_row;
    *out_col = best_col;
    return 0;
}
